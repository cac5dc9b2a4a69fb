"""Where the bodies are drawn: seen from outside at any scale, or in one observer's sky."""

from collections.abc import Mapping

from pyglm import glm

from game.frame import View
from game.geometry.transforms import UP, clamp
from game.world.space.bodies import AU_KM, BODIES, BY_NAME, Body
from game.world.space.ephemeris import BodyState
from game.world.space.observer import Sky

# At true scale, one unit of the scene.
UNIT_KM = 1e6
# In a sky, the nearest body is drawn this far off, and each of the others this many times farther.
NEAREST, SPREAD = 12, 1.5


class PlacedSystem:
    states: dict[str, BodyState]
    places: dict[str, glm.dvec3]
    radii: dict[str, float]

    def size(self, name: str, view: View) -> float:
        """The sine of its radius as an angle."""
        return self.radii[name] / glm.distance(self.places[name], view.eye)

    def is_hidden(self, place: glm.dvec3, eye: glm.dvec3, by: list[str]) -> bool:
        """Whether the line of sight to this place runs through one of those bodies."""
        way, far = glm.normalize(place - eye), glm.distance(place, eye)
        for name in by:
            to_centre = self.places[name] - eye
            along = glm.dot(to_centre, way)
            if 0 < along < far and glm.length(to_centre - way * along) < self.radii[name]:
                return True
        return False

    def is_resolved(self, body: Body, view: View) -> bool:
        """Whether it can be told from its parent, seen from here."""
        raise NotImplementedError


class ScaledSystem(PlacedSystem):
    """`true_share` is 0 at the readable scale, and 1 at the true.

    Each orbit is scaled as a whole about its focus, so its shape and its tilt stay true.
    """

    def __init__(self, states: dict[str, BodyState], true_share: float) -> None:
        self.states, self.true_share = states, true_share
        self.places = {"": glm.dvec3()}
        for body in BODIES:
            offset = states[body.name].offset * self.units_per_au(body)
            self.places[body.name] = self.places[body.parent] + offset
        self.radii = {body.name: self.blend(body.shown_radius, body.radius_km) for body in BODIES}

    def blend(self, shown: float, true_km: float) -> float:
        return float(shown ** (1 - self.true_share) * (true_km / UNIT_KM) ** self.true_share)

    def orbit(self, body: Body) -> float:
        return self.blend(body.shown_orbit, body.orbit_km)

    def units_per_au(self, body: Body) -> float:
        return self.orbit(body) * AU_KM / body.orbit_km

    def is_resolved(self, body: Body, view: View) -> bool:
        distance = glm.distance(self.places[body.parent], view.eye)
        return not body.is_moon or self.orbit(body) / distance > 0.05

    def distance_to_surface(self, eye: glm.dvec3) -> float:
        return min(glm.distance(eye, self.places[name]) - r for name, r in self.radii.items())

    def pushed_outside(self, eye: glm.dvec3, clearance: float) -> glm.dvec3:
        """The nearest place that is this many radii from every body's centre."""
        for name, radius in self.radii.items():
            offset = eye - self.places[name]
            if glm.length(offset) < radius * clearance:
                way = glm.normalize(offset + glm.dvec3(0, radius * 1e-9, 0))
                eye = self.places[name] + way * (radius * clearance)
        return eye


def _held_apart(moon: glm.dvec3, sun: glm.dvec3, contact: float, scale: float) -> glm.dvec3:
    """The way to draw the Moon, so that the enlarged discs overlap just as the true ones do."""
    gap = max(glm.distance(moon, sun), 1e-12)
    return glm.normalize(sun + (moon - sun) * clamp(scale * contact / gap, 1, scale))


class SkySystem(PlacedSystem):
    """The eye is at the origin. Directions, apparent sizes and the order in depth are true.

    Distances are not, since no depth buffer could tell Io from Jupiter behind it.
    """

    def __init__(self, sky: Sky, scales: Mapping[str, float] = {}) -> None:
        """The bodies in `scales` are enlarged. With the Sun among them, so is its eclipse."""
        self.sky, self.states, self.places, self.radii = sky, sky.states, {}, {}
        ways = {name: glm.normalize(offset) for name, offset in sky.offsets.items()}
        if "Sun" in scales:
            contact = sky.size("Sun") + sky.size("Moon")
            ways["Moon"] = _held_apart(ways["Moon"], ways["Sun"], contact, scales["Sun"])
        for rank, name in enumerate(sorted(ways, key=lambda n: glm.length(sky.offsets[n]))):
            distance = NEAREST * SPREAD**rank
            self.places[name] = ways[name] * distance
            self.radii[name] = sky.size(name) * distance * scales.get(name, 1)

    def is_resolved(self, body: Body, view: View) -> bool:
        if not body.is_moon or body.planet == BY_NAME[self.sky.observer.body].planet:
            return True
        reach = body.orbit_km / AU_KM / glm.length(self.sky.offsets[body.parent])
        return reach > 0.02 * view.tangents(1.1)[1]

    def is_hidden(self, place: glm.dvec3, eye: glm.dvec3, by: list[str]) -> bool:
        is_set = self.sky.observer.location and glm.dot(place, self.sky.axes * UP) < 0
        return bool(is_set) or super().is_hidden(place, eye, by)
