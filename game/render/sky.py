"""Paints the sky's dome, the stars, the clouds, and the sun with its flare."""

import math

import numpy as np
from pyglet import gl

from game.frame import Frame, Land
from game.geometry import shapes
from game.geometry.mesh import Array
from game.render import textures
from game.render.buffers import Geometry, floats
from game.render.programs import program
from game.render.tiers import LOW, Tier

# The rings crowd together at the horizon, where the colour changes fastest.
RING_ELEVATIONS_DEG = (90, 60, 42, 30, 21, 13, 6, 0, -1)
# The sun's parts, as sun.glsl numbers them.
DISC, GLARE_AND_GHOSTS = 1, 7
# The clouds are sorted again when the eye has moved this far.
RESORT_M = 150


class SkyPainter:
    def __init__(self, tier: Tier) -> None:
        rings = np.radians(RING_ELEVATIONS_DEG)
        dome = shapes.lathe(np.stack([np.cos(rings), np.sin(rings)], 1), 28)
        self._dome = Geometry((3,), dome.triangles[:, ::-1]).holding(dome.points)
        self._clouds = Geometry((4, 2), per_instance=True)
        self._sun = Geometry()
        self._stars = Geometry((4,), per_instance=True)
        self._stars_held: Array | None = None
        self._programs = {
            name: program(name, tier.define) for name in ("sky", "clouds", "sun", "stars")
        }
        self._sorted_for: tuple[Land | None, tuple[float, ...]] = (None, (0, 0, 0))
        textures.artwork("clouds").filtered(gl.GL_LINEAR if tier is LOW else textures.NEAREST_MIP)

    def draw_dome(self) -> None:
        self._programs["sky"].use()
        self._dome.draw()

    def draw_stars(self, stars: Array) -> None:
        if stars is not self._stars_held:
            self._stars_held = stars
            self._stars.holding(stars)
        self._programs["stars"].use()
        self._stars.draw_strip(3, len(stars))

    def draw_sun(self) -> None:
        """It lies as deep as the sky, so the land hides it pixel by pixel."""
        self._programs["sun"].use().set("first", 0)
        self._sun.draw_strip(4, DISC)

    def draw_clouds(self, frame: Frame, land: Land) -> None:
        eye, span_m = frame.view.eye.to_tuple(), land.span_m
        sorted_land, sorted_at = self._sorted_for
        if land is not sorted_land or math.dist(eye, sorted_at) > RESORT_M:
            offsets = (land.clouds[:, :3] - eye + span_m / 2) % span_m - span_m / 2
            self._clouds.rows.fill(floats(land.clouds[np.argsort(-np.square(offsets).sum(1))]))
            self._sorted_for = (land, eye)
        self._programs["clouds"].use()
        self._clouds.draw_strip(6, len(land.clouds))

    def draw_flare(self, glare: float) -> None:
        sun = self._programs["sun"].use()
        sun.set("first", DISC)
        sun.set("glare", glare)
        self._sun.draw_strip(4, GLARE_AND_GHOSTS)
