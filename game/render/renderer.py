"""Draws a Frame: sets out the passes in order, and lets each painter do its part."""

import struct
from functools import cached_property, lru_cache

from pyglet import gl
from pyglm import glm

from game.frame import Frame, Sky
from game.render import objects
from game.render.buffers import Block, Geometry
from game.render.effects import EffectPainter
from game.render.finishing import Finisher, shrunk
from game.render.meshes import MeshPainter
from game.render.sky import SkyPainter
from game.render.terrain import TerrainPainter
from game.render.textures import Size, Surface, Target
from game.render.tiers import Tier

FOG_MODES = {"linear": 0, "exp": 1, "exp2": 2}
NIGHT = (0.004, 0.006, 0.014)
UPSIDE_DOWN = glm.scale(glm.vec3(1, -1, 1))
DEPTH_AND_STENCIL = gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT


@lru_cache(4)
def _sky_bytes(sky: Sky | None) -> bytes:
    if sky is None:
        return bytes(160)
    lights = (sky.sunlight, sky.skylight, sky.groundlight)
    colours = (sky.zenith, sky.horizon, sky.glow, sky.haze, sky.cloud_lit, sky.cloud_shade)
    return b"".join(struct.pack("4f", *row, sky.night) for row in (sky.sun, *lights, *colours))


class Renderer:
    def __init__(self, tier: Tier) -> None:
        self.tier = tier
        self.antialias = tier.mirror_and_bloom
        self.scale = 1.0
        self.triangles = 0
        self._uniforms = Block("Frame")
        self._meshes = MeshPainter(per_pixel=tier.mirror_and_bloom)
        self._effects = EffectPainter()
        self._made_for: tuple[Size, bool] | None = None

    @cached_property
    def _terrain(self) -> TerrainPainter:
        return TerrainPainter(self.tier)

    @cached_property
    def _sky(self) -> SkyPainter:
        return SkyPainter(self.tier)

    def draw(self, frame: Frame, output: Surface, patient: bool = False) -> None:
        """`patient` is for still pictures: work that is spread over frames is all done now."""
        objects.delete_dropped()
        Geometry.triangles_drawn = 0
        size, aspect = shrunk(output.size, 1 / self.scale), output.size[0] / output.size[1]
        finisher = self._finisher_for(size)
        self._meshes.set_lights(frame)
        if frame.land:
            self._set_uniforms(frame, size, aspect, False)
            self._terrain.prepare(frame, frame.land, aspect, patient)
            if self.tier.mirror_and_bloom and frame.water:
                self._mirror.use()
                self._set_uniforms(frame, size, aspect, True)
                self._draw_world(frame, True)
                self._mirror.texture.bind("mirror")
        (finisher.scene if finisher else output).use()
        if not frame.land or self.tier.mirror_and_bloom:
            self._set_uniforms(frame, size, aspect, False)
        self._draw_world(frame, False)
        if finisher:
            finisher.finish(output)
            output.use()
        self.triangles = Geometry.triangles_drawn

    def _finisher_for(self, size: Size) -> Finisher | None:
        fancy = self.tier.mirror_and_bloom
        if not (fancy or self.antialias or self.scale != 1):
            return None
        if self._made_for != (size, self.antialias):
            self._made_for = (size, self.antialias)
            self._finisher = Finisher(size, self.antialias, fancy)
            if fancy:
                self._mirror = Target(shrunk(size, 2), depth=True)
        return self._finisher

    def _draw_world(self, frame: Frame, mirrored: bool) -> None:
        """Solid things from near to far, then the sky in the gaps, then what is seen through."""
        eye = frame.view.eye * glm.dvec3(1, -1 if mirrored else 1, 1)
        style, has_sky = frame.style, frame.land and not frame.wireframe
        gl.glClearColor(*(frame.sky.horizon if frame.sky and not frame.land else NIGHT), 1)
        # Land and sky together cover every pixel.
        gl.glClear(DEPTH_AND_STENCIL | (0 if has_sky else gl.GL_COLOR_BUFFER_BIT))
        gl.glDisable(gl.GL_BLEND)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDepthFunc(gl.GL_LEQUAL if style.depth_test else gl.GL_ALWAYS)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glFrontFace(gl.GL_CW if mirrored else gl.GL_CCW)
        if frame.wireframe:
            gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_LINE)
        self._meshes.draw([item for item in frame.items if item.is_solid], eye, style, mirrored)
        if frame.land:
            self._terrain.draw(frame.wireframe, mirrored)
        gl.glDepthMask(False)
        if has_sky:
            self._sky.draw_dome()

        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glDisable(gl.GL_CULL_FACE)
        if frame.stars is not None and not mirrored:
            self._sky.draw_stars(frame.stars)
        if frame.land and has_sky:
            if not mirrored:
                self._sky.draw_sun()
                self._meshes.draw_shadows(frame.items, eye)
            self._sky.draw_clouds(frame, frame.land)
        gl.glEnable(gl.GL_CULL_FACE)
        self._meshes.draw([item for item in frame.items if not item.is_solid], eye, style, mirrored)
        gl.glDisable(gl.GL_CULL_FACE)
        if frame.wireframe:
            gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_FILL)
        self._effects.draw_lines(frame.lines, eye)
        self._effects.draw_sprites(frame.sprites, eye)
        gl.glDepthMask(True)
        gl.glDisable(gl.GL_DEPTH_TEST)
        if has_sky and not mirrored:
            self._sky.draw_flare(frame.glare)
        gl.glDisable(gl.GL_BLEND)

    def _set_uniforms(self, frame: Frame, size: Size, aspect: float, mirrored: bool) -> None:
        """Laid out as frame.glsl declares it."""
        view, fog, land = frame.view, frame.fog, frame.land
        matrix, (x, y, z) = view.matrix(aspect), view.eye
        if mirrored:
            matrix, y = matrix * UPSIDE_DOWN, -y
        cell_m, span_m = (land.cell_m, land.span_m) if land else (1, 1e30)
        if land:
            x, z = x % span_m, z % span_m
        numbers = struct.pack(
            "20f",
            *(x, y, z, frame.time_s),
            *(*size, 2 * view.tangents(aspect)[1] / size[1], mirrored),
            *(fog.density_per_m, fog.mist, fog.mist_height_m, fog.whiteout),
            *(FOG_MODES[fog.mode], cell_m, span_m, self.tier.view_cells * cell_m),
            *(0 if frame.water else -1e9, view.orthographic_m, 0, 0),
        )
        self._uniforms.fill(matrix.to_bytes() + numbers + _sky_bytes(frame.sky))
