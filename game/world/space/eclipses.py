"""Which bodies stand between another and the Sun, in the true geometry."""

from functools import cache
from typing import NamedTuple

import astronomy
from pyglm import glm

from game.world.space.bodies import AU_KM, BODIES, BY_NAME, Body
from game.world.space.ephemeris import BodyState


class Shadows(NamedTuple):
    """In the shaded body's own axes and radii."""

    sun: glm.dvec3
    # The Sun's radius as an angle.
    sun_size: float
    # The centre and the radius of each body whose shadow touches it.
    casters: list[glm.dvec4]


def _planet(body: Body) -> str:
    return body.name if body.parent == "Sun" else body.parent


@cache
def neighbours(body: Body) -> list[Body]:
    """Those that can cast a shadow on it: its planet, and that planet's other moons."""
    return [other for other in BODIES if other is not body and _planet(other) == _planet(body)]


def shadows_on(body: Body, states: dict[str, BodyState]) -> Shadows:
    here = states[body.name]
    to_local, distance = glm.transpose(here.axes), glm.length(here.from_sun)
    # To a moving planet the sunlight comes from a little ahead: 40 km of the Moon's shadow.
    sun = to_local * glm.normalize(
        states[_planet(body)].velocity / astronomy.C_AUDAY - here.from_sun / distance
    )
    sun_size = BY_NAME["Sun"].radius_km / AU_KM / distance
    casters = []
    for other in neighbours(body):
        centre = to_local * (states[other.name].from_sun - here.from_sun) * (AU_KM / body.radius_km)
        sunward, radius = glm.dot(centre, sun), other.radius_km / body.radius_km
        if sunward > 0 and glm.length(centre - sun * sunward) < 1 + radius + sunward * sun_size:
            casters.append(glm.dvec4(centre, radius))
    return Shadows(sun, sun_size, casters)
