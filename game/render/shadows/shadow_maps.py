"""Cascaded shadow maps: what the sun sees of the meshes and the trees around one view."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from pyglet import gl
from pyglm import glm

from game.frame import Frame, Item, Way
from game.geometry.transforms import FORWARD, facing
from game.render.land.lod.items import Bounded
from game.render.opengl import gl_state, textures
from game.render.opengl.buffers import UniformBlock
from game.render.opengl.framebuffers import DepthTarget
from game.render.tiers import Shadows

# A cascade's centre lies this share of its half width ahead of the eye.
AHEAD = 0.62
# The sun's direction is rounded, or a moving sun would make the edges of all shadows crawl.
SUN_STEPS = 600
# Keeps a sun that is straight overhead from leaving the maps without a direction.
ASKEW = glm.dvec3(1e-4, 0, 0)
# Less than this many texels across, a thing casts no shadow worth drawing.
LEAST_TEXELS = 1.5
COMPARING = textures.Sampler(compares=True)


def _rounded(vector: glm.dvec3, step: float) -> glm.dvec3:
    return glm.floor(vector / step + 0.5) * step


@lru_cache(2)
def _seen_from(sun: Way) -> tuple[glm.dquat, bytes]:
    """The turn into the sun's view, and the same as a matrix."""
    way = _rounded(glm.dvec3(*sun), 1 / SUN_STEPS)
    turn = glm.conjugate(facing(glm.normalize(way + ASKEW)))
    return turn, glm.mat4(glm.mat4_cast(turn)).to_bytes()


class ShadowMaps:
    def __init__(self, shadows: Shadows) -> None:
        self.shadows = shadows
        size = (shadows.texels * len(shadows.half_widths_m), shadows.texels)
        self._target = DepthTarget(size, textures.SHADOW_DEPTHS)
        self._block = UniformBlock("Shadows")
        self._to_sun_view = glm.dquat()
        self.centres: list[glm.dvec3] = []

    def aim(self, frame: Frame) -> None:
        """Each cascade moves in whole texels, so that shadows stand still as the eye moves."""
        turn, block = _seen_from(frame.sky.sun if frame.sky else (0, 1, 0))
        eye, ahead = turn * frame.view.eye, turn * (frame.view.rotation * FORWARD)
        self._to_sun_view, self.centres = turn, []
        for half_width_m in self.shadows.half_widths_m:
            texel_m = 2 * half_width_m / self.shadows.texels
            centre = _rounded(eye + ahead * (half_width_m * AHEAD), texel_m)
            self.centres.append(centre)
            block += glm.vec4(glm.dvec4(centre - eye, half_width_m)).to_bytes()
        self._block.fill(block)

    def casters(self, items: Sequence[Bounded]) -> list[tuple[Item, range]]:
        """Those that cast a shadow, each with the cascades that it falls in."""
        (texels, half_widths_m), found = self.shadows, []
        for item, place, radius_m in items:
            if not item.casts_shadow:
                continue
            centre, reached = self._to_sun_view * place, []
            # Each cascade holds the narrower ones, and most things miss even the widest.
            for index in reversed(range(len(half_widths_m))):
                offset, half_width_m = centre - self.centres[index], half_widths_m[index]
                if max(math.hypot(offset.x, offset.y), offset.z) > half_width_m + radius_m:
                    break
                if half_width_m * LEAST_TEXELS < radius_m * texels:
                    reached.append(index)
            if reached and item.is_solid and item.shader.name == "mesh":
                found.append((item, range(reached[-1], reached[0] + 1)))
        return found

    def draw(self, cast_shadows: Callable[[], None]) -> None:
        """What that draws casts shadows on all that is drawn afterwards."""
        # What is nearer the sun than a cascade reaches is flattened onto it, and not cut off.
        with (
            self._target.bound(),
            gl_state.depth_test(gl.GL_LESS),
            gl_state.depth_clamp(True),
            gl_state.clip_planes(True),
        ):
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            cast_shadows()
        self._target.texture.bind("shadow_map", COMPARING)
