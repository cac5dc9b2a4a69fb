"""Which bodies stand between another and the Sun, in the true geometry."""

import math
from functools import cache
from typing import NamedTuple

import astronomy
from pyglm import glm

from game.geometry.transforms import angle_between, clamp
from game.world.space.bodies import AU_KM, BODIES, BY_NAME, Body
from game.world.space.ephemeris import BodyState


class Shadows(NamedTuple):
    """In the shaded body's own axes and radii."""

    sun: glm.dvec3
    # The Sun's radius as an angle.
    sun_size: float
    # The centre and the radius of each body whose shadow touches it.
    casters: list[glm.dvec4]


@cache
def neighbours(body: Body) -> list[Body]:
    """Those that can cast a shadow on it: its planet, and that planet's other moons."""
    return [other for other in BODIES if other is not body and other.planet == body.planet]


def shadows_on(body: Body, states: dict[str, BodyState]) -> Shadows:
    here = states[body.name]
    to_local, distance = glm.transpose(here.axes), glm.length(here.from_sun)
    # To a moving planet the sunlight comes from a little ahead: 40 km of the Moon's shadow.
    sun = to_local * glm.normalize(
        states[body.planet].velocity / astronomy.C_AUDAY - here.from_sun / distance
    )
    sun_size = BY_NAME["Sun"].radius_km / AU_KM / distance
    casters = []
    for other in neighbours(body):
        centre = to_local * (states[other.name].from_sun - here.from_sun) * (AU_KM / body.radius_km)
        sunward, radius = glm.dot(centre, sun), other.radius_km / body.radius_km
        if sunward > 0 and glm.length(centre - sun * sunward) < 1 + radius + sunward * sun_size:
            casters.append(glm.dvec4(centre, radius))
    return Shadows(sun, sun_size, casters)


def covered_share(sun: float, other: float, apart: float) -> float:
    """Of the Sun's disc by another, from their radii and the gap between their centres."""
    if apart >= sun + other:
        return 0.0
    if apart <= abs(sun - other):
        return min(other / sun, 1) ** 2
    area = 0.0
    # The overlap is two circular segments.
    for own, opposite in ((sun, other), (other, sun)):
        angle = math.acos(clamp((apart**2 + own**2 - opposite**2) / (2 * apart * own), -1, 1))
        area += own**2 * (angle - math.sin(2 * angle) / 2)
    return area / (math.pi * sun**2)


def sunshine_on(body: Body, states: dict[str, BodyState]) -> float:
    """The share of the sunlight that reaches its centre."""
    shadows, share = shadows_on(body, states), 1.0
    for caster in shadows.casters:
        way, size = caster.xyz, caster.w / glm.length(caster.xyz)
        share *= 1 - covered_share(shadows.sun_size, size, angle_between(way, shadows.sun))
    return share


def umbra_radius_km(body: Body, state: BodyState, behind_km: float, side: int = 1) -> float:
    """Negative beyond the tip of its cone. With a `side` of -1 it is the penumbra's."""
    narrowing = side * BY_NAME["Sun"].radius_km - body.radius_km
    return body.radius_km - behind_km * narrowing / (glm.length(state.from_sun) * AU_KM)
