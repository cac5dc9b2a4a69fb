"""Paints the sky's dome, the stars, and the sun with its flare."""

import numpy as np

from game.geometry import shapes
from game.geometry.mesh import Array
from game.render import gl_state, textures
from game.render.buffers import Geometry
from game.render.programs import program, use_program
from game.render.tiers import Tier

# The rings crowd together at the horizon, where the colour changes fastest.
RING_ELEVATIONS_DEG = (90, 60, 42, 30, 21, 13, 6, 0, -1)
DOME_SIDES = 28
# How many of sun.glsl's parts each of them has.
DISC_PARTS, FLARE_PARTS = 1, 7


class SkyPainter:
    def __init__(self, tier: Tier) -> None:
        self._define = tier.define
        rings = np.radians(RING_ELEVATIONS_DEG)
        dome = shapes.lathe(np.stack([np.cos(rings), np.sin(rings)], 1), DOME_SIDES)
        self._dome = Geometry((3,), dome.triangles[:, ::-1]).holding(dome.points)
        self._sun = Geometry()
        self._stars = Geometry((4,), per_instance=True)
        self._stars_held: Array | None = None
        # A warm-up has no stars, and this way a night's first frame need not compile them.
        program("stars")

    def draw_dome(self) -> None:
        use_program("sky", self._define)
        with gl_state.back_face_culling(True):
            self._dome.draw()

    def draw_stars(self, stars: Array) -> None:
        if stars is not self._stars_held:
            self._stars_held = stars
            self._stars.holding(stars)
        use_program("stars")
        self._stars.draw_strip(3, len(stars))

    def draw_sun(self) -> None:
        """It lies as deep as the sky, so the land hides it pixel by pixel."""
        textures.artwork("sprites").bind("sprites")
        use_program("sun").set("first", 0)
        self._sun.draw_strip(4, DISC_PARTS)

    def draw_flare(self, glare: float) -> None:
        sun = use_program("sun")
        sun.set("first", DISC_PARTS)
        sun.set("glare", glare)
        with gl_state.blending(True):
            self._sun.draw_strip(4, FLARE_PARTS)
