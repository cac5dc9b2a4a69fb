"""How the things of a course look: rings, targets, and the rings that lead down to an airstrip."""

from functools import lru_cache

from pyglm import glm

from game.frame import Item
from game.geometry.transforms import direction, facing, pose
from game.scenes.flight.look import props
from game.scenes.flight.look.beacons import draw_beacon
from game.scenes.flight.look.draw_list import DrawList
from game.world.course.airstrip import Airstrip
from game.world.flight.flyer import Flyer
from game.world.flight.rings import OPEN_RINGS
from game.world.flight.world import FlightWorld

UNIT_MESHES = {"balloon": props.balloon, "drone": props.drone}
UNITS_SEEN_WITHIN_M = 2500
GUIDE_RINGS_M = (1700, 1250, 850, 500)


def hoop(centre: glm.dvec3, way: glm.dvec3, radius_m: float) -> glm.dmat4:
    return glm.scale(pose(centre, facing(way)), glm.dvec3(radius_m))


@lru_cache(maxsize=1)
def _guides(strip: Airstrip) -> list[Item]:
    way = direction(strip.heading)
    places = ((strip.place(0, strip.slope_m(-m), -m), m) for m in GUIDE_RINGS_M)
    return [Item(props.ring(False), hoop(place, way, 12 + m / 90)) for place, m in places]


class CourseLook:
    def __init__(self, world: FlightWorld) -> None:
        self._world = world
        self._rings = [hoop(ring.centre, ring.way, ring.radius_m) for ring in world.rings]

    def draw(self, drawn: DrawList, viewer: Flyer) -> None:
        frame, world, passed = drawn.frame, self._world, viewer.rings_passed
        if world.any_order:
            self._draw_sights(drawn, viewer)
        else:
            for number, ring in enumerate(world.rings[passed : passed + OPEN_RINGS], passed):
                place = self._rings[number]
                if ring.sway is not None:
                    place = hoop(ring.at(drawn.world_time_s).centre, ring.way, ring.radius_m)
                frame.items.append(Item(props.ring(number == passed), place))
        for unit in world.live_units if world.units else ():
            if unit.is_practice and (
                drawn.sight.distance_m(unit.position, 2 * unit.hit_radius_m) < UNITS_SEEN_WITHIN_M
            ):
                place = glm.scale(
                    pose(unit.position, facing(unit.way)), glm.dvec3(unit.hit_radius_m)
                )
                frame.items.append(Item(UNIT_MESHES[unit.kind](), place))
                if unit.kind == "drone":
                    draw_beacon(drawn, unit.position, (*props.LIME, 1))
        if world.airstrip and passed == len(world.rings):
            frame.items += _guides(world.airstrip)

    def _draw_sights(self, drawn: DrawList, viewer: Flyer) -> None:
        """They count from any side, so each turns to face the eye."""
        for number, ring in enumerate(self._world.rings):
            if number not in viewer.rings_taken:
                place = hoop(ring.centre, ring.centre - drawn.sight.eye, ring.radius_m)
                drawn.frame.items.append(Item(props.ring(True), place))
