"""A frame for shader warm-up, with one of each kind of thing that a flight draws."""

from dataclasses import replace

import numpy as np
from pyglm import glm

from game.frame import (
    NO_LINES,
    NO_SPRITES,
    Frame,
    Item,
    Land,
    Light,
    Material,
    Picture,
    View,
    Weather,
)
from game.geometry import shapes
from game.geometry.transforms import FORWARD, UP, facing
from game.scenes.flight.endless import portal_look
from game.scenes.level import Level
from game.world.flight.rings import Ring
from game.world.plane.airframe import AT_REST
from game.world.recipes import SkyRecipe
from game.world.sky import daylight

CELLS = 64
SUNRISE_H, SUNSET_H, USUAL_FLIGHT_H = 6, 18, 0.25
CLOUD = np.array([(0, 8000, 0, 500, 0, 0)])
# The sun, the sky and the ground.
LIGHTS = [Light((0, 1, 0, 0))] * 3


def _sees_night(sky: SkyRecipe) -> bool:
    start_h = daylight.start_hour(sky)
    return start_h <= SUNRISE_H or start_h + sky.pace * USUAL_FLIGHT_H >= SUNSET_H


def warm_up_frame(level: Level) -> Frame | None:
    if level.scene != "flight":
        return None
    heights, blank = np.zeros((CELLS, CELLS), np.float32), np.zeros((CELLS, CELLS, 4), np.uint8)
    box, here = shapes.box(), glm.dmat4()
    plane = Item(box, here, joints=AT_REST, shadow=box)
    plain, rock = Item(box, here), Item(box, here, pictures=(Picture(blank),))
    ghost = Item(box, here, Material(opacity=0.5), AT_REST)
    # Only a portal or the pause menu changes the weather, and a pause can wait for its shaders.
    is_clear = level.weather.kind == "clear" and level.mode != "endless"
    has_night = level.mode == "endless" or _sees_night(level.sky)
    frame = Frame(
        # Looking up, so that no time goes on land.
        View(glm.dvec3(0, 5000, 0), facing(UP, FORWARD)),
        items=[plane, plain, rock, ghost] if level.variant != "free" else [plane, plain, rock],
        lights=LIGHTS,
        # Both the sun and the Moon are up for a moment as night falls.
        sky=daylight.sky(level.sky, hour=SUNSET_H if has_night else None),
        stars=daylight.stars() if has_night else None,
        land=Land(heights, 10, lambda: (blank, blank), CLOUD, [0] * 35, level.ground.fields > 0),
        weather=Weather() if is_clear else Weather(deck_m=9000, rain=1),
        sprites=np.zeros((1, NO_SPRITES.shape[1])),
        lines=np.zeros((2, NO_LINES.shape[1])),
    )
    # A ship's wake.
    frame.items.append(replace(rock, pictures=(Picture(blank, (False, False)),), see_through=True))
    if level.mode == "endless" and frame.land:
        # Its portals may lead to land with fields or without.
        frame.items += portal_look.portal_items(
            Ring(UP, FORWARD, 1), portal_look.window_onto(level), 0
        )
        frame.items.append(portal_look.flash(frame.view, opacity=0.5))
        other_land = replace(frame.land, is_farmed=not frame.land.is_farmed)
        frame.upcoming = replace(frame, land=other_land)
    return frame
