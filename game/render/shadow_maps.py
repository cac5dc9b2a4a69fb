"""Cascaded shadow maps: what the sun sees of the meshes and the trees around one view."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pyglet import gl
from pyglm import glm

from game.frame import Frame, Item
from game.geometry.transforms import FORWARD, UP, facing
from game.render import gl_state, textures
from game.render.buffers import UniformBlock
from game.render.framebuffers import DepthTarget
from game.render.lod.items import Bounded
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
CASCADE = struct.Struct("4f")


def _rounded(vector: glm.dvec3, step: float) -> glm.dvec3:
    return glm.dvec3(round(vector.x / step), round(vector.y / step), round(vector.z / step)) * step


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
        sun = _rounded(glm.dvec3(*frame.sky.sun) if frame.sky else UP, 1 / SUN_STEPS)
        self._to_sun_view = turn = glm.conjugate(facing(glm.normalize(sun + ASKEW)))
        eye, ahead = turn * frame.view.eye, turn * (frame.view.rotation * FORWARD)
        rows, self.centres = [glm.mat4(glm.mat4_cast(turn)).to_bytes()], []
        for half_width_m in self.shadows.half_widths_m:
            texel_m = 2 * half_width_m / self.shadows.texels
            centre = _rounded(eye + ahead * (half_width_m * AHEAD), texel_m)
            self.centres.append(centre)
            rows.append(CASCADE.pack(*(centre - eye), half_width_m))
        self._block.fill(b"".join(rows))

    def casters(self, items: Sequence[Bounded]) -> Iterator[tuple[Item, range]]:
        """Those that cast a shadow, each with the cascades that it falls in."""
        cascades = list(enumerate(zip(self.centres, self.shadows.half_widths_m, strict=True)))
        # Most things are too far from the sun's path through the widest cascade.
        farthest, widest_m = self.centres[-1].xy, self.shadows.half_widths_m[-1]
        for item, place, radius_m in items:
            centre = self._to_sun_view * place
            if glm.distance(centre.xy, farthest) > widest_m + radius_m:
                continue
            if not (item.casts_shadow and item.is_solid and item.shader.name == "mesh"):
                continue
            reached = [
                index
                for index, (middle, half_width_m) in cascades
                if glm.distance(centre.xy, middle.xy) < half_width_m + radius_m
                and centre.z - middle.z < half_width_m + radius_m
                and half_width_m * LEAST_TEXELS < radius_m * self.shadows.texels
            ]
            if reached:
                yield item, range(reached[0], reached[-1] + 1)

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """What is drawn inside the block casts shadows on what is drawn after it."""
        # What is nearer the sun than a cascade reaches is flattened onto it, and not cut off.
        with (
            self._target.bound(),
            gl_state.depth_test(gl.GL_LESS),
            gl_state.depth_clamp(True),
            gl_state.clip_planes(True),
        ):
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            yield
        self._target.texture.bind("shadow_map", COMPARING)
