"""The sky as it is seen from a body's centre, or from a place on its ground."""

import math
from typing import NamedTuple

import astronomy
from pyglm import glm

from game.geometry.transforms import UP, angle_between, turn
from game.world.globe import Location
from game.world.space import eclipses
from game.world.space.bodies import AU_KM, BY_NAME, Body
from game.world.space.ephemeris import BodyState

States = dict[str, BodyState]
SUN_MAGNITUDE = -26.74
# At sunrise the air lifts the Sun's upper edge into view while its centre is this low.
SUNRISE_ALTITUDE = math.radians(-0.833)


class Observer(NamedTuple):
    body: str
    # Without one, the eye is at the body's centre and sees through it.
    location: Location | None = None

    def axes(self, states: States) -> glm.dmat3:
        """Columns to the east, up and south. Off the ground they are the ecliptic's own."""
        if not self.location:
            return glm.dmat3()
        latitude, longitude = map(math.radians, self.location)
        east = glm.dvec3(-math.sin(longitude), 0, -math.cos(longitude))
        up = glm.cross(east, UP) * math.cos(latitude) + UP * math.sin(latitude)
        return states[self.body].axes * glm.dmat3(*east, *up, *glm.cross(east, up))

    def from_sun(self, states: States) -> glm.dvec3:
        body, state = BY_NAME[self.body], states[self.body]
        if not self.location:
            return state.from_sun
        # The point of the ellipsoid whose normal is straight up.
        up, pole, squash = self.axes(states) * UP, state.axes * UP, (1 - body.flattening) ** 2
        outward = up - pole * (glm.dot(up, pole) * (1 - squash))
        scale = body.radius_km / AU_KM / math.sqrt(glm.dot(up, outward))
        return state.from_sun + outward * scale


class Sky:
    """Each body where its light comes from, and as it was when that light left it."""

    def __init__(self, observer: Observer, states: States) -> None:
        self.observer, self.axes = observer, observer.axes(states)
        eye, velocity = observer.from_sun(states), _velocity(BY_NAME[observer.body], states)
        self.states = {name: _earlier(BY_NAME[name], states, eye, velocity) for name in states}
        # From the eye, in AU.
        self.offsets = {
            name: state.from_sun - eye
            for name, state in self.states.items()
            if name != observer.body
        }

    def size(self, name: str) -> float:
        """The sine of its radius as an angle."""
        return BY_NAME[name].radius_km / AU_KM / glm.length(self.offsets[name])

    def altitude(self, way: glm.dvec3) -> float:
        return math.pi / 2 - angle_between(way, self.axes * UP)

    def lit_share(self, name: str) -> float:
        """Of its disc."""
        return (1 + math.cos(angle_between(self.offsets[name], self.states[name].from_sun))) / 2

    def magnitude(self, name: str) -> float:
        """Roughly: it knows of the phase and of eclipses, but not of rings."""
        if name == "Sun":
            return SUN_MAGNITUDE + 5 * math.log10(glm.length(self.offsets[name]))
        body = BY_NAME[name]
        share = body.albedo * self.size(name) ** 2 / glm.length2(self.states[name].from_sun)
        share *= self.lit_share(name) * eclipses.sunshine_on(body, self.states)
        return SUN_MAGNITUDE - 2.5 * math.log10(max(share, 1e-30))

    def sun_covered(self) -> float:
        """The share of the Sun's disc that other bodies hide."""
        if (sun := self.offsets.get("Sun")) is None:
            return 0.0
        shares = (
            eclipses.covered_share(self.size("Sun"), self.size(name), angle_between(sun, offset))
            for name, offset in self.offsets.items()
            if glm.length2(offset) < glm.length2(sun)
        )
        return max(shares, default=0.0)

    def daylight_hours(self) -> float:
        """From sunrise to sunset, on the Earth's ground."""
        pole = self.states[self.observer.body].axes * UP
        latitude = self.altitude(pole)
        declination = math.pi / 2 - angle_between(self.offsets["Sun"], pole)
        lift = math.sin(SUNRISE_ALTITUDE) - math.sin(latitude) * math.sin(declination)
        cosine = lift / max(math.cos(latitude) * math.cos(declination), 1e-12)
        return 24 * math.acos(max(-1, min(cosine, 1))) / math.pi


def _velocity(body: Body, states: States) -> glm.dvec3:
    own = states[body.name].velocity
    return own + states[body.parent].velocity if body.is_moon else own


def _earlier(body: Body, states: States, eye: glm.dvec3, eye_velocity: glm.dvec3) -> BodyState:
    """Going back along the motion relative to the eye gives both light time and aberration."""
    state, planet = states[body.name], states[body.planet]
    days = glm.distance(state.from_sun, eye) / astronomy.C_AUDAY
    from_sun, offset = planet.from_sun - (planet.velocity - eye_velocity) * days, state.offset
    if body.is_moon:
        # Io goes 7 degrees round Jupiter meanwhile, too far for a straight line.
        rate = glm.cross(offset, state.velocity) / glm.length2(offset)
        offset = turn(-glm.length(rate) * days, glm.normalize(rate)) * offset
        from_sun += offset
    axes = state.axes * glm.mat3_cast(turn(-math.tau * days * 24 / body.day_hours, UP))
    return BodyState(offset, state.velocity, from_sun, axes)
