"""Where each body is and how it is turned, from astronomy-engine.

Places are in AU, in the game's axes: x toward the March equinox, y toward the ecliptic's north.
"""

import math
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Any, NamedTuple

import astronomy
import numpy as np
from pyglm import glm

from game.geometry.mesh import Array, unit
from game.world.space.bodies import AU_KM, BODIES, BY_NAME

J2000 = datetime(2000, 1, 1, 12, tzinfo=UTC)
DAY_S = 86_400
# Newton's constant in AU, kilograms and days.
GRAVITATION = 6.6743e-20 * DAY_S**2 / AU_KM**3
_TO_ECLIPTIC = astronomy.Rotation_EQJ_ECL().rot
FROM_EQUATORIAL = glm.dmat3(*(v for x, y, z in _TO_ECLIPTIC for v in (x, z, -y)))


class BodyState(NamedTuple):
    # From the parent, and per day.
    offset: glm.dvec3
    velocity: glm.dvec3
    from_sun: glm.dvec3
    # Its columns point to longitude 0, to the north pole, and to 90 degrees west.
    axes: glm.dmat3


def days_of(moment: datetime) -> float:
    return (moment - J2000).total_seconds() / DAY_S


def moment_of(days: float) -> datetime:
    """To the nearest second."""
    return J2000 + timedelta(seconds=round(days * DAY_S))


def equatorial(right_ascension_h: float, declination_deg: float) -> glm.dvec3:
    around, up = math.radians(right_ascension_h * 15), math.radians(declination_deg)
    level = math.cos(up)
    return FROM_EQUATORIAL * glm.dvec3(
        level * math.cos(around), level * math.sin(around), math.sin(up)
    )


def _axes(meridian: glm.dvec3, north: glm.dvec3) -> glm.dmat3:
    return glm.dmat3(*meridian, *north, *glm.cross(meridian, north))


def _spin(name: str, time: Any) -> glm.dmat3:
    if name == "Earth":
        of_date = FROM_EQUATORIAL * glm.dmat3(*chain(*astronomy.Rotation_EQD_EQJ(time).rot))
        angle = math.radians(astronomy.SiderealTime(time) * 15)
        greenwich = of_date * glm.dvec3(math.cos(angle), math.sin(angle), 0)
        return _axes(greenwich, of_date * glm.dvec3(0, 0, 1))
    # By the IAU's rule, the meridian's angle counts from the node on the Earth's equator.
    axis = astronomy.RotationAxis(astronomy.Body[name], time)
    north, node = equatorial(axis.ra, axis.dec), equatorial(axis.ra + 6, 0)
    angle = math.radians(axis.spin)
    return _axes(node * math.cos(angle) + glm.cross(north, node) * math.sin(angle), north)


def states_at(days: float, only: Collection[str] = BY_NAME) -> dict[str, BodyState]:
    """`only` must hold the parent of each body that it holds."""
    time = astronomy.Time(days)
    jovian, states = None, dict[str, BodyState]()
    for body in (body for body in BODIES if body.name in only):
        if body.parent == "Jupiter":
            jovian = jovian or astronomy.JupiterMoons(time)
            state = getattr(jovian, body.name.lower())
        elif body.name == "Moon":
            state = astronomy.GeoMoonState(time)
        else:
            state = astronomy.HelioState(astronomy.Body[body.name], time)
        offset = FROM_EQUATORIAL * glm.dvec3(state.x, state.y, state.z)
        velocity = FROM_EQUATORIAL * glm.dvec3(state.vx, state.vy, state.vz)
        if body.parent == "Jupiter":
            # These keep one face to their planet.
            axes = _axes(-glm.normalize(offset), glm.normalize(glm.cross(offset, velocity)))
        else:
            axes = _spin(body.name, time)
        from_sun = offset + states[body.parent].from_sun if body.parent else offset
        states[body.name] = BodyState(offset, velocity, from_sun, axes)
    return states


def ellipses(names: list[str], states: dict[str, BodyState], angles: Array) -> Array:
    """For each body, the orbit that it is on now, at these eccentric anomalies from its place."""
    r, v = (np.array([tuple(states[name][part]) for name in names]) for part in (0, 1))
    masses = [[BY_NAME[name].mass_kg + BY_NAME[BY_NAME[name].parent].mass_kg] for name in names]
    # mu is the standard gravitational parameter, and the axis follows from the vis-viva equation.
    mu, distance = GRAVITATION * np.array(masses), np.linalg.norm(r, axis=1, keepdims=True)
    semi_major_axis = 1 / (2 / distance - (v * v).sum(1, keepdims=True) / mu)
    # Lagrange's f and g: every place on the orbit is a sum of the present place and velocity.
    versine = 1 - np.cos(angles)
    f = 1 - semi_major_axis / distance * versine
    g = semi_major_axis * (r * v).sum(1, keepdims=True) / mu * versine
    g += distance * np.sqrt(semi_major_axis / mu) * np.sin(angles)
    return np.asarray(f[..., None] * r[:, None] + g[..., None] * v[:, None])


def galactic_axes() -> glm.dmat3:
    """Columns toward the Milky Way's centre, toward its north pole, and the third."""
    centre, pole = equatorial(17.7603, -28.936), equatorial(12.8573, 27.128)
    return _axes(centre, pole)


def star_directions(right_ascensions_h: Array, declinations_deg: Array) -> Array:
    return unit(
        np.array(
            [equatorial(*star) for star in zip(right_ascensions_h, declinations_deg, strict=True)]
        )
    )
