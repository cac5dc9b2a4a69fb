"""The few shapes that units are made of, and the paints that both sides use."""

import math
from collections.abc import Sequence

from pyglm import glm

from game.geometry.mesh import JOINT, Mesh, Point, Rgb, joined, rgb
from game.geometry.transforms import facing, xyz
from game.scenes.flight.look.battle.sides import Side
from game.world.landmarks.settlements.model import Model, Rect

PALE, STEEL, BLACK = rgb("#f1ead6"), rgb("#8b9099"), rgb("#17181c")
CONCRETE, SANDBAGS = rgb("#d4d0c4"), rgb("#b9a77c")
# Paint shines a little by itself, so that a unit shows in a canyon's shade and at night.
GLOW = 0.14
# A badge lies this far above its roof.
BADGE_LIFT_M = 0.2


class UnitModel(Model):
    def turned(
        self, start: Point, end: Point, outline: Sequence[tuple[float, float, Rgb]], sides: int = 6
    ) -> None:
        """Like `spun`, about any axis. Rows are a radius, a share of the way, and a colour."""
        first, last = glm.dvec3(*start), glm.dvec3(*end)
        attitude, angles = facing(first - last), [math.tau * n / sides for n in range(sides)]
        spokes = [attitude * glm.dvec3(math.cos(a), math.sin(a), 0) for a in angles]
        rings = [
            [xyz(glm.mix(first, last, share) + spoke * radius_m) for spoke in spokes]
            for radius_m, share, _colour in outline
        ]
        self.loft_through(rings, [colour for *_place, colour in outline[1:]])

    def bar(self, start: Point, end: Point, radius_m: float, colour: Rgb, sides: int = 4) -> None:
        """Its ends are open."""
        self.turned(start, end, [(radius_m, 0, colour), (radius_m, 1, colour)], sides)

    def drum(self, start: Point, end: Point, radius_m: float, colour: Rgb, ends: Rgb) -> None:
        outline = [(0, 0, ends), (radius_m, 0, ends), (radius_m, 1, colour), (0, 1, ends)]
        self.turned(start, end, outline, 8)

    def barrel(self, breech: Point, muzzle: Point, radius_m: float) -> None:
        brake_m = radius_m * 1.6
        outline = [(brake_m, 0, STEEL), (radius_m, 0.86, STEEL), (brake_m, 0.86, BLACK)]
        self.turned(breech, muzzle, [*outline, (brake_m, 1, BLACK), (0, 1, BLACK)], 5)

    def rocket(self, tail: Point, nose: Point, radius_m: float, body: Rgb, tip: Rgb) -> None:
        outline = [(0, 0, BLACK), (radius_m * 0.7, 0, BLACK), (radius_m, 0.25, body)]
        self.turned(tail, nose, [*outline, (radius_m, 0.76, body), (0, 1, tip)])
        back, front = glm.dvec3(*tail), glm.dvec3(*nose)
        attitude, root = facing(front - back), glm.mix(back, front, 0.34)
        for right, up in ((1, 1), (1, -1), (-1, -1), (-1, 1)):
            point = back + attitude * glm.dvec3(right, up, 0) * (radius_m * 2)
            self.sheet([tail, xyz(point), xyz(root)], tip)

    def hump(
        self, area: Rect, bottom: float, top: float, inset_m: float, colour: Rgb, lid: Rgb
    ) -> None:
        """A block whose walls lean in."""
        self.loft(area.ring(bottom), area.grown(-inset_m).ring(top), colour, lid)

    def badge(self, at: Point, radius_m: float, side: Side) -> None:
        """On a roof: a triangle for a foe and a disc for a friend, in a pale border."""
        x, y, z = at
        angles = [math.tau * n / side.badge_corners for n in range(side.badge_corners)]
        for layer, (share, colour) in enumerate(((1, PALE), (0.68, side.flash)), 1):
            reach_m, height = radius_m * share, y + layer * BADGE_LIFT_M
            ring = [(x - reach_m * math.sin(a), height, z - reach_m * math.cos(a)) for a in angles]
            self.face(ring, colour)


def assembled(still: Model, moving: Model | None = None) -> Mesh:
    """What moves is joint 1."""
    parts = [still.mesh(GLOW), *([moving.mesh(GLOW).filled(JOINT, 1)] if moving else [])]
    return joined(parts).welded()
