"""How the solar system looks from outside: globes, orbits, asteroids, stars and the inset."""

import math

import numpy as np
from pyglm import glm

from game.frame import Frame, Item, Light, Shape, View
from game.geometry.mesh import Array, rgb, unit
from game.geometry.transforms import FORWARD, clamp, facing, pose
from game.scenes.solar import globes, sight
from game.scenes.solar.globes import SMALLEST_GLOBE, Globes
from game.scenes.solar.guides import Guide, lines_of
from game.scenes.solar.recipe import NOTHING, Shot
from game.scenes.solar.scale import ScaledSystem, SkySystem
from game.scenes.vertex_rows import light_sprite
from game.world.space import ephemeris
from game.world.space.bodies import AU_KM, BODIES, BY_NAME, RINGS_TO, Body
from game.world.space.observer import Observer, Sky

# Closer together near the body, so that the line runs through it however near one comes.
_EVEN = np.linspace(-1, 1, 97)
ORBIT_ANGLES = np.pi * _EVEN * (0.02 + 0.98 * np.abs(_EVEN) ** 0.6)
ASTEROIDS = 900
# No window sees farther than this from straight ahead.
WIDEST_COSINE = 0.35
SUNLIGHT = (1.5, 1.46, 1.4)
# In half heights of the view, from its middle.
INSET_AT, INSET_RADIUS = (-1.04, 0.05), 0.25
# In distances of the near plane, which puts it in front of everything.
INSET_DEPTH = 8
# It is nearly flat, as a far body is free of perspective.
INSET_THICKNESS = 0.05
# In pixels. Where only a few bodies are shown, each one matters.
DOT, DOT_OF_FEW, SUN_DOT = 4, 11, 22
# From nearer than this share of its radius, an orbit is only a straight line.
ORBIT_SHOWN_FROM = 0.02


def shown_bodies(shown: Shot) -> list[Body]:
    return [body for body in BODIES if body.name in shown.bodies or not shown.bodies]


def lit_frame(view: View, time_s: float, sun: Light, shown: Shot, stars: Array) -> Frame:
    ambient = (0.006, 0.007, 0.011) if shown.sunlight else (0.06, 0.065, 0.085)
    return Frame(view, time_s, lights=[sun] * shown.sunlight, ambient=ambient, stars=stars)


def inset_pose(view: View) -> glm.dmat4:
    """From a unit ball that is seen along -z. It is sheared, so that it stays round off centre."""
    depth = view.near_m * INSET_DEPTH
    half = view.half_height(depth, aspect=1.1)
    centre, radius = glm.dvec3(INSET_AT[0] * half, INSET_AT[1] * half, -depth), INSET_RADIUS * half
    placed = glm.scale(glm.translate(centre), glm.dvec3(radius))
    placed[2] = glm.dvec4(-centre * (radius / depth * INSET_THICKNESS), 0)
    return pose(view.eye, view.rotation) * placed


class SpaceStage:
    def __init__(self, painter: Globes, stars: Array) -> None:
        self._globes, self._stars = painter, stars
        rng = np.random.default_rng(9)
        self._belt_au = rng.triangular(left=2.1, mode=2.7, right=3.3, size=ASTEROIDS)
        self._belt_phases, self._belt_nodes = rng.uniform(0, math.tau, (2, ASTEROIDS))
        self._belt_tilts = rng.rayleigh(0.06, ASTEROIDS)
        self._belt = np.zeros((ASTEROIDS, 12))
        self._belt[:, 3] = -rng.uniform(1.2, 2.3, ASTEROIDS)
        self._belt[:, 8:11] = rng.uniform(0.2, 0.6, (ASTEROIDS, 1)) * (1, 0.9, 0.78)

    def frame(
        self,
        system: ScaledSystem,
        view: View,
        shown: Shot,
        guides: list[Guide],
        days: float,
        time_s: float,
    ) -> Frame:
        # Far weaker than the inverse square, or Pluto would be black.
        falloff = (1, 1.1 / system.orbit(BY_NAME["Pluto"]), 0)
        sun = Light(position=(0, 0, 0, 1), diffuse=SUNLIGHT, attenuation=falloff)
        frame = lit_frame(view, time_s, sun, shown, self._stars)
        items, dots, bodies = [self._globes.milky_way(view)], [], shown_bodies(shown)
        largest = max((body.name for body in bodies), key=lambda name: system.size(name, view))
        for body in sorted(bodies, key=lambda b: -glm.distance(system.places[b.name], view.eye)):
            place, size = system.places[body.name], system.size(body.name, view)
            if sight.is_covered(body.name, largest, system, view):
                continue
            if size > SMALLEST_GLOBE and sight.may_be_seen(place, size, view):
                items += self._globes.items(body, system, view, size, shown, days)
            if size < 2.5 * SMALLEST_GLOBE and system.is_resolved(body, view):
                radius = DOT_OF_FEW if shown.bodies else DOT
                radius, shape = (radius, Shape.GLOW) if body.parent else (SUN_DOT, Shape.STAR)
                dots.append(light_sprite(place, -radius, shape, rgb(body.colour)))
        if shown.inset != NOTHING:
            items += self._inset(BY_NAME[shown.inset], system, view, shown, days)
        frame.items, frame.sprites = globes.in_order(items), np.reshape(dots, (-1, 12))
        if not shown.bodies:
            frame.sprites = np.concatenate([self._asteroids(system, view, days), frame.sprites])
        orbits = self._orbits(bodies, system, view) if shown.orbits else []
        frame.lines = lines_of([*orbits, *guides])
        return frame

    def _inset(
        self, body: Body, system: ScaledSystem, view: View, shown: Shot, days: float
    ) -> list[Item]:
        """The body as it looks from the Earth, with the ecliptic's north up."""
        seen = SkySystem(Sky(Observer("Earth"), system.states))
        place = seen.places[body.name]
        from_earth = View(glm.dvec3(), facing(place))
        radius = seen.radii[body.name] * (RINGS_TO if body.name == "Saturn" else 1)
        to_ball = glm.inverse(glm.scale(pose(place, from_earth.rotation), glm.dvec3(radius)))
        items = self._globes.items(body, seen, from_earth, globes.SHARP_FROM, shown, days)
        for item in items:
            item.transform = inset_pose(view) * to_ball * item.transform
        return items

    def _asteroids(self, system: ScaledSystem, view: View, days: float) -> Array:
        angles = self._belt_phases + days * (math.tau / 365.25) * self._belt_au**-1.5
        shown, true = 63 + (self._belt_au - 2.1) * 7, self._belt_au * (AU_KM / 1e6)
        radii = shown ** (1 - system.true_share) * true**system.true_share
        ways = (
            np.cos(angles),
            self._belt_tilts * np.sin(angles + self._belt_nodes),
            -np.sin(angles),
        )
        self._belt[:, :3] = (np.array(ways) * radii).T
        ahead = unit(self._belt[:, :3] - tuple(view.eye)) @ tuple(view.rotation * FORWARD)
        return np.asarray(self._belt[ahead > WIDEST_COSINE])

    def _orbits(self, bodies: list[Body], system: ScaledSystem, view: View) -> list[Guide]:
        # Close to a globe the lines would only scratch the picture, but for a moon's whole orbit.
        nearest = max(system.size(name, view) for name in system.radii)
        strengths = {}
        for body in bodies:
            if body.parent and system.is_resolved(body, view):
                orbits_off = glm.distance(system.places[body.parent], view.eye) / system.orbit(body)
                strength = max(0.62 - nearest * 4, (orbits_off - 2.9) / 2 if body.is_moon else 0)
                away = glm.distance(system.places[body.name], view.eye) / system.orbit(body)
                if strength > 0 and away > ORBIT_SHOWN_FROM:
                    strengths[body] = clamp(strength, 0, 0.5)
        if not strengths:
            return []
        points = ephemeris.ellipses([body.name for body in strengths], system.states, ORBIT_ANGLES)
        return [
            Guide(
                ellipse * system.units_per_au(body) + tuple(system.places[body.parent]),
                body.colour,
                strength,
                half_width_px=1.1,
            )
            for (body, strength), ellipse in zip(strengths.items(), points, strict=True)
        ]
