"""The map of the clouds' shadows, which drifts with them and is drawn anew as the sun moves."""

import math

import numpy as np
from pyglet import gl

from game.geometry.mesh import Array
from game.render.opengl import gl_state, textures
from game.render.opengl.buffers import Geometry
from game.render.opengl.framebuffers import RenderTarget
from game.render.opengl.programs import use_program

TEXELS = 1024
REDRAW_RAD = 0.002


class CloudShadows:
    def __init__(self, puffs: Geometry, rows: Array) -> None:
        # From the lowest up, so that the map ends with the height of the highest.
        self._puffs, self._count = puffs.holding(rows[np.argsort(rows[:, 1])]), len(rows)
        self._map = RenderTarget((TEXELS, TEXELS))
        self._sun = (math.inf, 0.0, 0.0)

    def update(self, sun: tuple[float, float, float]) -> None:
        if math.dist(sun, self._sun) > REDRAW_RAD:
            program = use_program("cloud_shadow_map")
            with self._map.bound(), gl_state.blending(True):
                gl.glClearColor(0, 0, 0, 0)
                gl.glClear(gl.GL_COLOR_BUFFER_BIT)
                for repeat in np.ndindex(2, 2):
                    program.set("repeat", *repeat)
                    self._puffs.draw_strip(4, self._count)
            # A warm-up draws nothing.
            if not gl_state.rasterizer_discard.value:
                self._sun = sun
        self._map.texture.bind("cloud_shadows", textures.TILED)
