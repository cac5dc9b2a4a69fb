"""How the things of a course look: rings, targets, and the rings that lead down to an airstrip."""

from pyglm import glm

from game.frame import Frame, Item
from game.geometry.transforms import direction, facing, pose
from game.scenes.flight import props
from game.scenes.flight.beacons import draw_beacon
from game.scenes.flight.draw_list import DrawList
from game.world.course.airstrip import AIM_M, GLIDE_SLOPE, Airstrip
from game.world.flight.rings import OPEN_RINGS
from game.world.flight.world import FlightWorld

UNIT_MESHES = {"balloon": props.balloon, "drone": props.drone}
UNITS_SEEN_WITHIN_M = 2500
GUIDE_RINGS_M = (1700, 1250, 850, 500)


class AirstripLook:
    def __init__(self, strip: Airstrip) -> None:
        level = facing(direction(strip.heading))
        self._guides = [
            glm.scale(
                pose(strip.place(0, (AIM_M + back_m) * GLIDE_SLOPE, -back_m), level),
                glm.dvec3(12 + back_m / 90),
            )
            for back_m in GUIDE_RINGS_M
        ]

    def add_to(self, frame: Frame) -> None:
        frame.items += [Item(props.ring(False), guide) for guide in self._guides]


class CourseLook:
    def __init__(self, world: FlightWorld) -> None:
        self._world = world
        self._airstrip = world.airstrip and AirstripLook(world.airstrip)
        self._rings = [
            glm.scale(pose(ring.centre, facing(ring.way)), glm.dvec3(ring.radius_m))
            for ring in world.rings
        ]

    def draw(self, drawn: DrawList, rings_passed: int) -> None:
        frame = drawn.frame
        ahead = self._rings[rings_passed : rings_passed + OPEN_RINGS]
        frame.items += [Item(props.ring(not n), transform) for n, transform in enumerate(ahead)]
        for unit in self._world.live_units:
            if unit.is_practice and (
                drawn.sight.distance_m(unit.position, 2 * unit.hit_radius_m) < UNITS_SEEN_WITHIN_M
            ):
                place = glm.scale(
                    pose(unit.position, facing(unit.way)), glm.dvec3(unit.hit_radius_m)
                )
                frame.items.append(Item(UNIT_MESHES[unit.kind](), place))
                if unit.kind == "drone":
                    draw_beacon(drawn, unit.position, (*props.LIME, 1))
        if self._airstrip:
            self._airstrip.add_to(frame)
