"""The solar system's size on screen, anywhere between readable and true.

Each orbit is scaled as a whole about its focus, so its shape and its tilt stay true.
"""

from pyglm import glm

from game.world.space.bodies import AU_KM, BODIES, Body
from game.world.space.ephemeris import BodyState

# At true scale, one unit of the scene.
UNIT_KM = 1e6


class ScaledSystem:
    """Every body's place and radius. `true_share` is 0 at the readable scale, and 1 at the true."""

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
