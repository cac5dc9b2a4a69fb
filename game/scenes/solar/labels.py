"""The names that stand in the picture. Nothing that is out of sight has one."""

import math
from collections.abc import Callable
from functools import cache, partial

from pyglm import glm

from game.frame import View
from game.geometry.transforms import direction
from game.i18n import N_, _
from game.scenes.readouts import Marker
from game.scenes.solar import sight, sky_stage, stage
from game.scenes.solar.guides import Guide
from game.scenes.solar.recipe import NOTHING, Shot
from game.scenes.solar.scale import PlacedSystem, ScaledSystem, SkySystem
from game.scenes.solar.sky_guides import FAR
from game.world.space import ephemeris
from game.world.space.bodies import Body
from game.world.space.names import NAMED_STARS

COMPASS_POINTS = (
    *(N_("North"), N_("North-east"), N_("East"), N_("South-east")),
    *(N_("South"), N_("South-west"), N_("West"), N_("North-west")),
)
# They stand this share of the view's height under the horizon.
COMPASS_BELOW = 0.05
# The stars are named once the sky is dark enough to show this magnitude.
STARS_NAMED_FROM = 2.5
# A body that looks smaller than this hides nothing, and one that is larger needs no name.
HIDES_FROM, PLAIN_FROM = 0.002, 0.1
PLACE_MARKED_FROM = 0.18
Press = Callable[[str], object]


def in_space(
    system: ScaledSystem, view: View, shown: Shot, guides: list[Guide], subject: str, press: Press
) -> list[Marker]:
    markers = _of_bodies(stage.shown_bodies(shown), system, view, shown, subject, press)
    if shown.inset != NOTHING:
        top = glm.dvec3(stage.inset_pose(view) * glm.dvec4(0, 1, 0, 1))
        markers.insert(0, _words(_("As seen from the Earth"), top))
    return markers + _in_sight([each for g in guides for each in g.labels], system, view, shown)


def in_sky(
    system: SkySystem, view: View, shown: Shot, guides: list[Guide], subject: str, press: Press
) -> list[Marker]:
    sky, air = system.sky, sky_stage.air_of(system.sky, shown)
    bodies = [
        body
        for body in stage.shown_bodies(shown)
        if body.name in system.places
        if body.name == subject or sky_stage.visibility(body, system, view, air) > 0
    ]
    markers = _of_bodies(bodies, system, view, shown, subject, press)
    named = [each for guide in guides for each in guide.labels]
    if shown.labels and air.faintest_magnitude > STARS_NAMED_FROM:
        named += [(_(name), place) for name, place in _stars()]
    markers += _in_sight(named, system, view, shown)
    if sky.observer.location:
        below = -COMPASS_BELOW * math.radians(view.fov_deg)
        markers[:0] = [
            _words(_(point), sky.axes * direction(index * math.pi / 4, below))
            for index, point in enumerate(COMPASS_POINTS)
        ]
    return markers


def of_place_below(words: str, system: ScaledSystem, view: View) -> list[Marker]:
    """A pointer to the middle of the Earth's disc, while that is large enough to choose on."""
    if system.size("Earth", view) < PLACE_MARKED_FROM:
        return []
    centre = system.places["Earth"]
    return [Marker(centre + glm.normalize(view.eye - centre) * system.radii["Earth"], words)]


@cache
def _stars() -> list[tuple[str, glm.dvec3]]:
    return [(name, ephemeris.equatorial(*at) * FAR) for name, at in NAMED_STARS.items()]


def _words(words: str, place: glm.dvec3) -> Marker:
    return Marker(place, words, is_solid=True)


def _hiders(system: PlacedSystem, view: View, shown: Shot) -> list[str]:
    names = (body.name for body in stage.shown_bodies(shown) if body.name in system.places)
    return [name for name in names if sight.zoomed_size(name, system, view) > HIDES_FROM]


def _in_sight(
    named: list[tuple[str, glm.dvec3]], system: PlacedSystem, view: View, shown: Shot
) -> list[Marker]:
    hiders = _hiders(system, view, shown) if named else []
    return [_words(words, at) for words, at in named if not system.is_hidden(at, view.eye, hiders)]


def _of_bodies(
    bodies: list[Body], system: PlacedSystem, view: View, shown: Shot, subject: str, press: Press
) -> list[Marker]:
    hiders, markers = _hiders(system, view, shown), []
    for body in sorted(bodies, key=lambda body: (body.name != subject, -body.radius_km)):
        name, place = body.name, system.places[body.name]
        others = [other for other in hiders if other != name]
        if system.is_resolved(body, view) and not system.is_hidden(place, view.eye, others):
            size = sight.zoomed_size(name, system, view)
            is_named = shown.labels and (name != subject or size < PLAIN_FROM)
            follow = None if name == subject else partial(press, name)
            words = _(body.label) if is_named else ""
            markers.append(Marker(place, words, system.radii[name], press=follow, is_solid=True))
    return markers
