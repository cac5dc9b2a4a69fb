"""Lines on the sky: its equator, the ecliptic, the Sun's path, the Earth's shadow, and trails."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
from pyglm import glm

from game import dates
from game.frame import View
from game.geometry.transforms import FORWARD, UP, angle_between, turn
from game.i18n import _
from game.scenes.solar import guides
from game.scenes.solar.guides import Guide, circle, path
from game.scenes.solar.recipe import Shot
from game.world.space import eclipses
from game.world.space.bodies import AU_KM, BY_NAME
from game.world.space.observer import Sky
from game.world.space.trail import Trail

# Beyond every body.
FAR = 20_000
# The shadow's rings are drawn over the Moon, and behind the horizon.
NEAR = 9
# Of the view's height.
MARK_SIZE, LABEL_ASIDE = 0.005, 0.3


def in_sky(
    sky: Sky, view: View, shown: Shot, trails: Mapping[str, Trail], days: float
) -> Iterator[Guide]:
    pole = sky.states[sky.observer.body].axes * UP
    if shown.ecliptic:
        yield _parallel(UP, math.pi / 2, view, guides.ECLIPTIC, _("Ecliptic"), side=1)
    if shown.equators:
        yield _parallel(pole, math.pi / 2, view, guides.EQUATOR, _("Celestial equator"), side=-1)
    if shown.axes:
        for way, words in ((pole, _("North celestial pole")), (-pole, _("South celestial pole"))):
            yield _mark(way, view, guides.AXIS, words)
    if shown.sun_path and sky.observer.location:
        from_pole = angle_between(pole, sky.offsets["Sun"])
        yield _parallel(pole, from_pole, view, guides.SUNLIGHT, _("The Sun's path today"), side=1)
    if shown.shadows and sky.observer.body == "Earth":
        yield from _earths_shadow(sky, view)
    for name, trail in trails.items():
        colour, now = BY_NAME[name].colour, glm.normalize(sky.offsets[name])
        yield Guide(path(*trail.ways(days), now) * FAR, colour, 0.8)
        # The oldest first, so that a name stays put when a loop comes back past it.
        for first, way in reversed(trail.months(days)):
            yield _mark(way, view, colour, _(dates.MONTHS[first.month - 1]))


def _parallel(
    pole: glm.dvec3, from_pole: float, view: View, colour: str, words: str, side: int
) -> Guide:
    """A circle about a pole. Its name stands to one side of the middle of the view."""
    ahead, centre = view.rotation * FORWARD, pole * (FAR * math.cos(from_pole))
    nearest = glm.normalize(ahead - pole * glm.dot(ahead, pole) + 1e-12)
    aside = turn(side * LABEL_ASIDE * math.radians(view.fov_deg), pole) * nearest
    radius = FAR * math.sin(from_pole)
    return Guide(
        circle(centre, pole, radius), colour, 0.75, labels=[(words, centre + aside * radius)]
    )


def _mark(way: glm.dvec3, view: View, colour: str, words: str) -> Guide:
    ring = circle(way * FAR, way, FAR * MARK_SIZE * math.radians(view.fov_deg))
    return Guide(np.asarray(ring[::12]), colour, labels=[(words, way * FAR)])


def _earths_shadow(sky: Sky, view: View) -> Iterator[Guide]:
    """Where it would fall on a screen as far off as the Moon."""
    earth, moon = sky.states["Earth"], sky.states["Moon"]
    behind_au = glm.length(moon.offset)
    centre = sky.offsets["Moon"] - moon.offset - glm.normalize(sky.offsets["Sun"]) * behind_au
    scale = NEAR / glm.length(centre)
    for side, words, strength in ((1, _("Umbra"), 0.8), (-1, _("Penumbra"), 0.45)):
        radius_km = eclipses.umbra_radius_km(BY_NAME["Earth"], earth, behind_au * AU_KM, side)
        radius = radius_km / AU_KM * scale
        top = centre * scale - view.rotation * UP * (radius * side)
        ring = circle(centre * scale, centre, radius)
        yield Guide(ring, guides.SHADOW, strength, labels=[(words, top)])
