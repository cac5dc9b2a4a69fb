"""The map of a flight that has not begun, for its briefing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.transforms import FORWARD, heading_of
from game.scenes.flight.player.chart import PIXELS, Chart
from game.scenes.flight.scene import FlightScene
from game.scenes.readouts import Map, Spot
from game.world.course.route import Route
from game.world.flight.flyer import Flyer
from game.world.flight.units import FOES, Unit


class Force(NamedTuple):
    spot: Spot
    is_foe: bool
    is_plane: bool


class Overview(NamedTuple):
    """The map's goals are the rings, or the targets of a practice."""

    map: Map
    forces: list[Force]
    span_m: float


def overview_of(scene: FlightScene) -> Overview:
    chart, world, pose = scene.chart, scene.flight.world, scene.player.flyer.pose
    goals, forces = [ring[0] for ring in world.rings], []
    if scene.is_fight:
        planes = [each for each in world.flyers[scene.player_count :] if each.wreck is None]
        fighters: list[Unit | Flyer] = [*world.units, *planes]
        chart = _battle_chart(scene, [pose.position, *(each.position for each in fighters)])
        forces = [Force(chart.spot(e.position), e.team == FOES, e in planes) for e in fighters]
    else:
        goals += [unit.position for unit in world.units]
    strip = scene.venue.airstrip
    sites = [("runway", chart.spot(scene.venue.route.places[-1]))] if strip else []
    start = chart.map(pose.position, heading_of(pose.attitude * FORWARD), markers=())
    marked = start._replace(goals=list(map(chart.spot, goals)), sites=sites)
    return Overview(marked._replace(route=[]) if world.any_order else marked, forces, chart.span_m)


def _battle_chart(scene: FlightScene, places: Sequence[glm.dvec3]) -> Chart:
    """It takes in all who fight, wherever they start, and the course if that is to be followed."""
    venue = scene.venue
    course = venue.route.places if scene.chart.route else []
    points = np.array([tuple(place) for place in (*places, *course)])
    # With less land than a cell for each pixel, the shading would show the cells.
    middle, reach_m = (points.min(0) + points.max(0)) / 2, PIXELS * venue.terrain.cell_m / 2
    bounds = Route(np.vstack([points, middle - reach_m, middle + reach_m]), np.zeros(0))
    chart = Chart(venue.terrain, venue.level.ground, bounds, whole=False)
    chart.route = list(map(chart.spot, course[::4]))
    return chart
