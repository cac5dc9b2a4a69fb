"""How the solar system looks: globes, rings, glows, orbits, asteroids and stars."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
from pyglm import glm

from game.frame import NO_LINES, Frame, Item, Light, Material, Picture, Shader, Shape, View
from game.geometry import shapes
from game.geometry.mesh import Array, Mesh, rgb, unit
from game.geometry.transforms import FORWARD, RIGHT, clamp, facing, pose, turn
from game.scenes.solar.scale import ScaledSystem
from game.scenes.vertex_rows import POSITION_ONLY, light_sprite
from game.world.space import eclipses, ephemeris
from game.world.space.bodies import AU_KM, BODIES, BY_NAME, RINGS_FROM, RINGS_TO, Body

# Closer together near the body, so that the line runs through it however near one comes.
ORBIT_ANGLES = np.pi * (lambda t: 0.02 * t + 0.98 * t * np.abs(t) ** 0.6)(np.linspace(-1, 1, 97))
ASTEROIDS = 900
MOST_CASTERS = 2
# No window sees farther than this from straight ahead.
WIDEST_COSINE = 0.35
# As angles in radians: a smaller body is only a dot, and a larger one needs no mipmaps.
SMALLEST_GLOBE, LARGE_GLOBE = 0.0012, 0.17
# For a body that looks larger than this, a sphere of this many sides.
SPHERE_SIDES = ((0.22, 64), (0.06, 40), (0.02, 24), (0, 12))
# As the Sun in view grows between these angles, its glare drowns the Milky Way.
GLARE_FROM, GLARE_TO = 0.11, 0.17
MATT = Material(specular=(0, 0, 0))
OCEANS = Material(specular=(0.75, 0.68, 0.55), shininess=90)


@cache
def _annulus(inner: float, outer: float, sides: int = 64) -> Mesh:
    """Level, facing up. Its texture runs around it, and from the inside out."""
    return shapes.lathe([(inner, 0), (outer, 0)], sides)


@cache
def _milky_way() -> Mesh:
    latitudes = np.radians(np.linspace(22, -22, 5))
    return shapes.lathe(np.stack([np.cos(latitudes), np.sin(latitudes)], 1), 36)


class SpaceStage:
    def __init__(self, pictures: Mapping[str, Picture], stars: Array) -> None:
        self._pictures, self._stars = pictures, stars
        self.sunlit = self.orbits = True
        rng = np.random.default_rng(9)
        self._belt_au = rng.triangular(left=2.1, mode=2.7, right=3.3, size=ASTEROIDS)
        self._belt_phases, self._belt_nodes = rng.uniform(0, math.tau, (2, ASTEROIDS))
        self._belt_tilts = rng.rayleigh(0.06, ASTEROIDS)
        self._belt = np.zeros((ASTEROIDS, 12))
        self._belt[:, 3] = -rng.uniform(1.2, 2.3, ASTEROIDS)
        self._belt[:, 8:11] = rng.uniform(0.2, 0.6, (ASTEROIDS, 1)) * (1, 0.9, 0.78)

    def frame(self, system: ScaledSystem, view: View, days: float, time_s: float) -> Frame:
        # Far weaker than the inverse square, or Pluto would be black.
        falloff = (1, 1.1 / system.orbit(BY_NAME["Pluto"]), 0)
        sun = Light(position=(0, 0, 0, 1), diffuse=(1.5, 1.46, 1.4), attenuation=falloff)
        frame = Frame(view, time_s, lights=[sun] * self.sunlit, stars=self._stars)
        frame.ambient = (0.006, 0.007, 0.011) if self.sunlit else (0.06, 0.065, 0.085)
        sky = pose(view.eye, glm.dquat(ephemeris.galactic_axes()))
        to_sun = system.places["Sun"] - view.eye
        in_view = clamp(glm.dot(glm.normalize(to_sun), view.rotation * FORWARD) * 5 - 3.5, 0, 1)
        glare = self.sunlit * in_view * system.radii["Sun"] / glm.length(to_sun)
        if shows := clamp((GLARE_TO - glare) / (GLARE_TO - GLARE_FROM), 0, 1):
            frame.items.append(
                self._glow(_milky_way(), sky, "MILKY_WAY", (shows,) * 3, "milky-way")
            )
        dots = []
        for body in sorted(BODIES, key=lambda b: -glm.distance(system.places[b.name], view.eye)):
            place = system.places[body.name]
            size = system.radii[body.name] / glm.distance(place, view.eye)
            ahead = glm.dot(glm.normalize(place - view.eye), view.rotation * FORWARD)
            if size > SMALLEST_GLOBE and ahead > WIDEST_COSINE - 3 * size:
                frame.items += self._items(body, system, view, size, days)
            if size < 2.5 * SMALLEST_GLOBE and self.is_resolved(body, system, view):
                radius, shape = (-4, Shape.GLOW) if body.parent else (-22, Shape.STAR)
                dots.append(light_sprite(place, radius, shape, rgb(body.colour)))
        # Globes go from near to far, so that what is hidden is not shaded.
        globes = [item for item in reversed(frame.items) if item.is_solid]
        frame.items = globes + [item for item in frame.items if not item.is_solid]
        frame.sprites = np.concatenate(
            [self._asteroids(system, view, days), np.reshape(dots, (-1, 12))]
        )
        frame.lines = self._orbit_lines(system, view) if self.orbits else NO_LINES
        return frame

    def warm_up_frame(self, system: ScaledSystem, view: View) -> Frame:
        """Every body near and far, under each number of shadows that can fall on it."""
        frame = self.frame(system, view, 0, 0)
        for body, size in product(BODIES, (LARGE_GLOBE / 2, LARGE_GLOBE * 2)):
            own, *around = self._items(body, system, view, size, 0)
            frame.items += [own, *around]
            most = min(len(eclipses.neighbours(body)), MOST_CASTERS)
            for count in range(most + 1 if body.parent else 0):
                defines = (f"CASTERS {count}", *own.shader.defines[1:])
                frame.items.append(replace(own, shader=own.shader._replace(defines=defines)))
        return frame

    @staticmethod
    def is_resolved(body: Body, system: ScaledSystem, view: View) -> bool:
        """Whether it can be told from its parent, seen from here."""
        distance = glm.distance(system.places[body.parent], view.eye)
        return body.parent in ("", "Sun") or system.orbit(body) / distance > 0.05

    def _glow(
        self,
        mesh: Mesh,
        transform: glm.dmat4,
        kind: str,
        tint: tuple[float, ...],
        picture: str = "",
    ) -> Item:
        shader = Shader("space_glow", (kind,), {"tint": tint})
        pictures = (self._pictures[picture],) if picture else ()
        return Item(
            mesh,
            transform,
            MATT,
            pictures=pictures,
            filter="linear",
            shader=shader,
            see_through=True,
        )

    def _items(
        self, body: Body, system: ScaledSystem, view: View, size: float, days: float
    ) -> list[Item]:
        name, place, radius = body.name, system.places[body.name], system.radii[body.name]
        upright = glm.scale(pose(place, glm.dquat(system.states[name].axes)), glm.dvec3(radius))
        globe = glm.scale(upright, glm.dvec3(1, 1 - body.flattening, 1))
        mesh = shapes.sphere(next(sides for least, sides in SPHERE_SIDES if size > least))
        # A sphere's outline lies nearer than its centre, and is smaller than its equator.
        outline = pose(
            place + (view.eye - place) * size * size,
            facing(place - view.eye) * turn(math.pi / 2, RIGHT),
        )
        outline = glm.scale(outline, glm.dvec3(radius * math.sqrt(1 - size * size)))
        if not body.parent:
            strength = (1.0 if self.sunlit else 0.22,) * 3
            surface = self._glow(mesh, globe, "SURFACE", strength, "plasma")
            surface.see_through = False
            flames = self._glow(_annulus(0.97, 1.2), outline, "FLAMES", strength, "plasma")
            corona = self._glow(_corona(), outline, "CORONA", strength)
            return [surface, corona, flames] if self.sunlit else [surface]

        shadows = eclipses.shadows_on(body, system.states)
        values: dict[str, tuple[float, ...]] = {
            "true_sun": (*shadows.sun, shadows.sun_size),
            "air_colour": rgb(body.air),
            "ring_span": (RINGS_FROM, RINGS_TO),
            "cloud_turn": (days / 9 % 1,),
        }
        casters = shadows.casters[:MOST_CASTERS]
        values |= {f"casters[{index}]": caster.to_tuple() for index, caster in enumerate(casters)}
        extra = {"Earth": "clouds", "Saturn": "rings"}.get(name)
        pictures = tuple(self._pictures[key] for key in (name.lower(), extra) if key)
        shader = Shader("globe", (f"CASTERS {len(casters)}", *[name.upper()] * bool(extra)), values)
        material = OCEANS if name == "Earth" else MATT
        filtering = "linear" if size > LARGE_GLOBE else "linear_mipmap_nearest"
        items = [Item(mesh, globe, material, pictures=pictures, filter=filtering, shader=shader)]
        if name == "Saturn":
            shader = Shader("globe", ("CASTERS 0", "RINGS"), values)
            rings = _annulus(RINGS_FROM, RINGS_TO, 96)
            items.append(
                Item(
                    rings,
                    upright,
                    MATT,
                    pictures=pictures,
                    filter=filtering,
                    shader=shader,
                    see_through=True,
                )
            )
        if any(rgb(body.air)) and size > 0.02 and self.sunlit:
            items.append(self._glow(_annulus(0.975, 1.035), outline, "AIR", rgb(body.air)))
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
        ahead = unit(self._belt[:, :3] - view.eye.to_tuple()) @ (view.rotation * FORWARD).to_tuple()
        return np.asarray(self._belt[ahead > WIDEST_COSINE])

    def _orbit_lines(self, system: ScaledSystem, view: View) -> Array:
        bodies = [body for body in BODIES[1:] if self.is_resolved(body, system, view)]
        points = ephemeris.ellipses([body.name for body in bodies], system.states, ORBIT_ANGLES)
        # Close to a globe, the lines would only scratch the picture.
        nearest = max(r / glm.distance(system.places[n], view.eye) for n, r in system.radii.items())
        strength = clamp(0.62 - nearest * 4, 0, 0.5)
        if not strength:
            return NO_LINES
        rows = np.zeros((len(bodies), len(ORBIT_ANGLES), 8))
        for row, body, ellipse in zip(rows, bodies, points, strict=True):
            row[:, :3] = ellipse * system.units_per_au(body) + system.places[body.parent].to_tuple()
            row[:, 4:7] = rgb(body.colour)
        rows[..., 3] = -1.1
        rows[..., 4:] *= strength
        # Clear copies of the ends hide the stretch that joins one orbit to the next.
        ends = rows[:, [0, -1]] * POSITION_ONLY
        return np.concatenate([ends[:, :1], rows, ends[:, 1:]], 1).reshape(-1, 8)


@cache
def _corona() -> Mesh:
    return shapes.lathe([(radius, 0) for radius in (0.97, 1.08, 1.25, 1.55, 2, 2.6)], 48)
