"""What each secret is called, where it is said to lie, and how it looks."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Item, Shape
from game.geometry import shapes, transforms
from game.geometry.eye_cache import EyeCache
from game.geometry.mesh import Mesh, rgb
from game.geometry.transforms import RIGHT, UP
from game.i18n import N_
from game.scenes.flight.look.draw_list import DrawList
from game.world.flight.world import FlightWorld
from game.world.landmarks.secrets import Secret

SIZE_M, TURN_RAD_PER_S = 5.5, 1.5
SEEN_WITHIN_M, GLINTS_WITHIN_M = 600, 1100
# Those in reach are looked up again when the eye has moved this far.
SLACK_M = 200
GLINT_EVERY_S, GLINT_S, GLINT_PIXELS = 2.2, 0.5, 15
# Rows of a radius and a height, from the bottom.
OUTLINES = {
    "coin": [(0, -0.14), (0.75, -0.1), (0.8, -0.18), (1, -0.18), (1, 0.18), (0.8, 0.18), (0, 0.1)],
    "crystal": [(0, -1.2), (0.5, -0.5), (0.5, 0.5), (0, 1.2)],
    "gem": [(0, -0.9), (1, 0.25), (0.6, 0.65), (0, 0.65)],
    "bell": [(0, -0.7), (0.9, -0.8), (0.6, -0.3), (0.5, 0.5), (0.15, 0.8), (0.15, 1), (0, 1)],
    "cup": [(0, -1), (0.55, -1), (0.12, -0.75), (0.12, -0.2), (0.65, 0.2), (0.8, 1), (0, 0.8)],
    "lantern": [(0, -0.9), (0.6, -0.9), (0.4, -0.6), (0.6, 0.45), (0.8, 0.45), (0, 1.1)],
    "egg": [(0, -0.9), (0.5, -0.75), (0.75, -0.25), (0.68, 0.3), (0.38, 0.85), (0, 1)],
}
FACETS = {"crystal": 5, "gem": 6, "lantern": 4}


class Treasure(NamedTuple):
    name: str
    clue: str
    shape: str
    colour: str


_HILL = N_("A secret lies on one of the higher hills"), "egg"
_HOLLOW = N_("A secret lies low, in a hollow"), "gem"
# By the site of a secret.
TREASURES = {
    "bridge": Treasure(N_("Bridge toll"), N_("A secret lies under a bridge"), "coin", "#ffc81e"),
    "arch": Treasure(N_("Crag crystal"), N_("A secret hangs among rocks"), "crystal", "#d07bff"),
    "airfield": Treasure(N_("Hangar trophy"), N_("A secret is kept indoors"), "cup", "#ffc81e"),
    "village": Treasure(N_("Village bell"), N_("A secret hangs over a village"), "bell", "#f0a040"),
    "dam": Treasure(N_("Sluice sapphire"), N_("A secret is caught in a dam"), "gem", "#50a0ff"),
    "lighthouse": Treasure(
        N_("Keeper's lantern"), N_("A secret shines over a lighthouse"), "lantern", "#fff0a0"
    ),
    "cable-car": Treasure(
        N_("Cable car token"), N_("A secret hangs under a cable car"), "coin", "#e0e8f0"
    ),
    "turbine": Treasure(
        N_("Wind farm chime"), N_("A secret rings between two turbines"), "bell", "#c0f0ff"
    ),
    "hill": Treasure(N_("Summit egg"), N_("A secret lies on the highest peak"), "egg", "#ffc81e"),
    "hollow": Treasure(
        N_("Gorge emerald"), N_("A secret lies in the deepest valley"), "gem", "#40ff90"
    ),
    "hill 0": Treasure(N_("Hilltop opal"), *_HILL, "#c0f0ff"),
    "hill 1": Treasure(N_("Ridge amber"), *_HILL, "#ff9a30"),
    "hill 2": Treasure(N_("Crest moonstone"), *_HILL, "#e8e0ff"),
    "hill 3": Treasure(N_("Highland jade"), *_HILL, "#70e0a0"),
    "hollow 0": Treasure(N_("Valley ruby"), *_HOLLOW, "#ff4060"),
    "hollow 1": Treasure(N_("Ravine topaz"), *_HOLLOW, "#ffd860"),
    "hollow 2": Treasure(N_("Glen amethyst"), *_HOLLOW, "#b070ff"),
    "hollow 3": Treasure(N_("Dell diamond"), *_HOLLOW, "#ffffff"),
}


@cache
def treasure_mesh(site: str) -> Mesh:
    """Each facet has vertices of its own, so that it flashes as the thing turns."""
    treasure = TREASURES[site]
    turned = shapes.lathe(OUTLINES[treasure.shape][::-1], FACETS.get(treasure.shape, 12))
    if treasure.shape == "coin":
        turned = turned.transformed(glm.rotate(math.pi / 2, RIGHT))
    points = turned.points[turned.triangles].reshape(-1, 3) * SIZE_M
    faceted = Mesh.of(points, np.arange(len(points)))
    return faceted.painted(rgb(treasure.colour), gloss=2.5, glow=0.4)


class SecretLook:
    def __init__(self, world: FlightWorld, secrets: Sequence[Secret]) -> None:
        self._world, self._secrets = world, secrets
        # Their numbers, and their nearest copies.
        self._near: EyeCache[list[tuple[int, glm.dvec3]]] = EyeCache(SLACK_M)

    def draw(self, drawn: DrawList) -> None:
        """From afar there is only a glint, now and then."""
        eye, time_s = drawn.sight.eye, drawn.world_time_s
        for number, centre in self._near.around(eye, self._around):
            if number not in self._world.secrets:
                continue
            away_m = glm.distance(centre, eye)
            if away_m < SEEN_WITHIN_M:
                spun = transforms.pose(centre, transforms.turn(time_s * TURN_RAD_PER_S, UP))
                drawn.items.append(Item(treasure_mesh(self._secrets[number].site), spun))
            glint = math.sin(min(time_s % GLINT_EVERY_S / GLINT_S, 1) * math.pi)
            if SIZE_M < away_m < GLINTS_WITHIN_M and glint > 0.01:
                before = glm.mix(centre, eye, SIZE_M / away_m)
                drawn.add_light(Shape.STAR, before, -GLINT_PIXELS * glint, (1, 0.95, 0.75, 0.3))

    def _around(self, eye: glm.dvec3) -> list[tuple[int, glm.dvec3]]:
        copies = (self._world.terrain.nearest_copy(each.place, eye) for each in self._secrets)
        reach_m = GLINTS_WITHIN_M + SLACK_M
        return [(n, place) for n, place in enumerate(copies) if glm.distance(place, eye) < reach_m]
