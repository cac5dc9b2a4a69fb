"""The map of a flight that has not begun, for its briefing."""

from typing import NamedTuple

from game.geometry.transforms import FORWARD, heading_of
from game.scenes.flight.scene import FlightScene
from game.scenes.readouts import Map, Spot
from game.world.flight.units import FOES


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
    goals = [chart.spot(ring[0]) for ring in world.rings]
    forces = []
    if scene.is_fight:
        planes = [each for each in world.flyers[scene.player_count :] if each.wreck is None]
        forces += [Force(chart.spot(u.position), u.team == FOES, False) for u in world.units]
        forces += [Force(chart.spot(p.position), p.team == FOES, True) for p in planes]
    else:
        goals += [chart.spot(unit.position) for unit in world.units]
    sites = [("runway", chart.spot(scene.venue.route.places[-1]))] if scene.venue.airstrip else []
    start = chart.map(pose.position, heading_of(pose.attitude * FORWARD), markers=())
    return Overview(start._replace(goals=goals, sites=sites), forces, chart.span_m)
