"""A light that keeps its size on the screen, so that a far plane or target is never lost."""

from pyglm import glm

from game.frame import Shape
from game.scenes.flight.look.draw_list import DrawList
from game.world.particles import Rgba

# It grows between the first two distances.
FROM_M, FULL_M, WITHIN_M = 200, 700, 6000
RADIUS_RAD = 0.0135
# It stands in front of what carries it, which would hide it.
NEARER = 0.96
# Red alone would be lost on orange rock.
CORE: Rgba = (1, 1, 0.95, 0.8)


def draw_beacon(drawn: DrawList, place: glm.dvec3, colour: Rgba, size: float = 1) -> None:
    away_m = drawn.sight.distance_m(place, 0)
    if FROM_M < away_m < WITHIN_M:
        radius_m = away_m * RADIUS_RAD * size * min((away_m - FROM_M) / (FULL_M - FROM_M), 1)
        lamp = glm.mix(drawn.sight.eye, place, NEARER)
        drawn.add_light(Shape.GLOW, lamp, radius_m, colour)
        drawn.add_light(Shape.STAR, lamp, radius_m * 1.1, CORE)
