"""Lines that explain: axes, equators, the ecliptic, sunlight, shadows and lines of sight."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import NO_LINES, View
from game.geometry.mesh import Array, rgb, scaled
from game.geometry.transforms import FORWARD, RIGHT, UP, facing, turn
from game.i18n import _
from game.scenes.solar import sight
from game.scenes.solar.recipe import NOTHING, Shot
from game.scenes.solar.scale import UNIT_KM, PlacedSystem, ScaledSystem
from game.scenes.vertex_rows import line_rows
from game.world.space import eclipses, ephemeris
from game.world.space.bodies import BY_NAME, Body

AXIS, EQUATOR, ECLIPTIC, SUNLIGHT = "#ff6a5e", "#5fe0ff", "#7be08a", "#ffd84d"
SHADOW, SIGHT = "#b79cff", "#ffffff"
TURN = np.linspace(0, math.tau, 145)
# A body that looks smaller than this has no room for an axis or an equator.
MARKED_FROM = 0.006
AXIS_RADII, EQUATOR_RADII = 1.6, 1.012
# These are shares of the camera's distance.
RAY_FROM, RAY_TO, RAY_GAP, RAY_HEAD = 0.42, 0.31, 0.06, 0.014
ECLIPTIC_RINGS = (0.12, 0.24, 0.36, 0.48)
SHADOW_LENGTH_KM = 520_000


class Guide(NamedTuple):
    points: Array
    colour: str
    strength: float = 0.9
    half_width_px: float = 1.7
    # Translated words, each at its place.
    labels: Sequence[tuple[str, glm.dvec3]] = ()


def lines_of(guides: Sequence[Guide]) -> Array:
    return np.concatenate([NO_LINES, *map(_rows, guides)])


def _rows(guide: Guide) -> Array:
    # It covers a little of what is behind it, or it would be lost in a bright sky.
    rgba = (*scaled(rgb(guide.colour), guide.strength), max(guide.strength - 0.5, 0) * 2)
    return line_rows(guide.points, -guide.half_width_px, rgba)


def path(*places: glm.dvec3) -> Array:
    return np.array([tuple(place) for place in places])


def circle(centre: glm.dvec3, normal: glm.dvec3, radius: float) -> Array:
    across = path(*(facing(normal) * axis * radius for axis in (RIGHT, UP)))
    return np.asarray(np.stack([np.cos(TURN), np.sin(TURN)], 1) @ across + tuple(centre))


def on_globes(
    bodies: list[Body], system: PlacedSystem, view: View, shown: Shot, subject: str
) -> Iterator[Guide]:
    """Axes and equators. Only those of the `subject` are named."""
    for name in (body.name for body in bodies if shown.axes or shown.equators):
        size = sight.zoomed_size(name, system, view)
        if size < MARKED_FROM or (name == "Sun" and subject != "Sun"):
            continue
        place, radius = system.places[name], system.radii[name]
        pole, is_named = system.states[name].axes * UP, name == subject
        if shown.axes:
            tip = pole * (radius * AXIS_RADII)
            yield Guide(
                path(place - tip, place, place + tip),
                AXIS,
                labels=[(_("Axis, north"), place + tip)] * is_named,
            )
        if shown.equators:
            to_eye = view.eye - place
            front = glm.normalize(to_eye - pole * glm.dot(to_eye, pole) + 1e-9) * (radius * 1.02)
            points = circle(place, pole, radius * EQUATOR_RADII)
            yield Guide(
                points, EQUATOR, labels=[(_("Equator"), place + turn(0.6, pole) * front)] * is_named
            )


def in_space(
    system: ScaledSystem, view: View, shown: Shot, followed: str, since_days: float
) -> Iterator[Guide]:
    centre = system.places[followed]
    distance = glm.distance(centre, view.eye)
    if shown.ecliptic:
        yield from _ecliptic(centre * glm.dvec3(1, 0, 1), distance, view)
    if shown.rays and followed not in ("", "Sun"):
        yield from _rays(centre, -glm.normalize(system.states[followed].from_sun), distance, view)
    if shown.shadows and system.true_share == 1:
        yield _umbra(BY_NAME["Earth"], system, view)
        if glm.length(system.places["Moon"]) < glm.length(system.places["Earth"]):
            yield _umbra(BY_NAME["Moon"], system, view)
    if shown.sight_line != NOTHING:
        earth, seen = system.places["Earth"], system.places[shown.sight_line]
        way, length = glm.normalize(seen - earth), glm.distance(seen, earth) + distance * 0.11
        yield Guide(path(earth, earth + way * length), SIGHT, 0.6)
        yield _arrow_head(earth + way * length, way, distance, view, SIGHT)
        # Only at true scale do the drawn places give the true direction.
        first = earth + _way_from_earth(shown.sight_line, since_days) * length
        if system.true_share == 1 and glm.distance(first, earth + way * length) > distance * 0.01:
            yield Guide(path(earth, first), SIGHT, 0.28, labels=[(_("At the start"), first)])


@lru_cache(1)
def _way_from_earth(name: str, days: float) -> glm.dvec3:
    states = ephemeris.states_at(days)
    return glm.normalize(states[name].from_sun - states["Earth"].from_sun)


def _ecliptic(centre: glm.dvec3, distance: float, view: View) -> Iterator[Guide]:
    """Rings and spokes in the plane of the Earth's orbit."""
    *inner, rim = (circle(centre, UP, distance * share) for share in ECLIPTIC_RINGS)
    side = centre - view.rotation * RIGHT * (distance * ECLIPTIC_RINGS[-1])
    yield Guide(rim, ECLIPTIC, 0.7, labels=[(_("Ecliptic"), side)])
    spokes = (np.linspace(rim[index], rim[index + 72], 9) for index in range(0, 72, 12))
    for points in (*inner, *spokes):
        yield Guide(points, ECLIPTIC, 0.25, half_width_px=1.1)


def _across(way: glm.dvec3, view: View) -> glm.dvec3:
    """At right angles to a direction, on the screen."""
    return glm.normalize(glm.cross(way, view.rotation * FORWARD) + 1e-12)


def _arrow_head(tip: glm.dvec3, way: glm.dvec3, distance: float, view: View, colour: str) -> Guide:
    back, aside = way * (distance * RAY_HEAD), _across(way, view) * (distance * RAY_HEAD / 2)
    return Guide(path(tip - back + aside, tip, tip, tip - back - aside), colour)


def _rays(centre: glm.dvec3, sunward: glm.dvec3, distance: float, view: View) -> Iterator[Guide]:
    for index in range(-2, 3):
        middle = centre + _across(sunward, view) * (index * RAY_GAP * distance)
        tail, tip = (middle + sunward * (share * distance) for share in (RAY_FROM, RAY_TO))
        labels = [(_("Sunlight"), (tail + tip) / 2)] * (index == 0)
        yield Guide(path(tail, tip), SUNLIGHT, labels=labels)
        yield _arrow_head(tip, -sunward, distance, view, SUNLIGHT)


def _umbra(body: Body, system: ScaledSystem, view: View) -> Guide:
    """The two edges of its cone of full shadow. Only at true scale do they meet what they shade."""
    state, start = system.states[body.name], system.places[body.name]
    away = -(state.axes * eclipses.shadows_on(body, system.states).sun)
    tip_km = body.radius_km / (body.radius_km - eclipses.umbra_radius_km(body, state, 1))
    behind_km = np.linspace(0, min(tip_km, SHADOW_LENGTH_KM), 33)[:, None]
    spine = behind_km / UNIT_KM * tuple(away) + tuple(start)
    aside = (1 - behind_km / tip_km) * tuple(_across(away, view) * system.radii[body.name])
    words = _("The Earth's shadow") if body.name == "Earth" else _("The Moon's shadow")
    label = (words, glm.dvec3(*(spine + aside)[12]))
    edges = np.concatenate([spine + aside, (spine - aside)[::-1]])
    return Guide(edges, SHADOW, 0.7, half_width_px=1.3, labels=[label])
