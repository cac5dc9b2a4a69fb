"""What happens between the scene and the window: bloom, tone mapping, anti-aliasing and scaling."""

from functools import cached_property
from typing import Literal, NamedTuple

from pyglet import gl

from game.render.opengl import textures
from game.render.opengl.buffers import Geometry
from game.render.opengl.framebuffers import DepthTarget, Framebuffer, RenderTarget, scaled
from game.render.opengl.gl_state import Rectangle
from game.render.opengl.programs import use_program
from game.render.opengl.textures import Size, Texture
from game.render.preparing.time_slices import checkpoint

SAMPLES = 4
# The sizes of the narrow, the wide and the widest blur, as shares of the scene's.
BLOOM_SCALES = (1 / 4, 1 / 12, 1 / 36)


class PostEffects(NamedTuple):
    scene_size: Size
    antialias: Literal["msaa", "fxaa"] | None
    bloom: bool


class PostProcessing:
    """The scene is drawn in a `scene.bound()` block, at whose end `apply` brings it out."""

    def __init__(self, effects: PostEffects) -> None:
        self.effects = effects
        size, antialias, bloom = effects
        most = gl.GLint()
        gl.glGetIntegerv(gl.GL_MAX_SAMPLES, most)
        samples = min(SAMPLES, most.value) if antialias == "msaa" else 0
        # Bloom needs colours that are brighter than white.
        colours = textures.HALF_FLOATS if bloom else textures.BYTES
        self.scene = RenderTarget(size, colours, depth=True, samples=samples)
        self._resolved = RenderTarget(size, colours) if samples else self.scene
        scales = (*BLOOM_SCALES, BLOOM_SCALES[0]) if bloom else ()
        self._blurs = [RenderTarget(scaled(size, by), colours) for by in scales]
        self._jagged = RenderTarget(size) if antialias == "fxaa" else None
        self._screen = Geometry()

    @cached_property
    def _depth(self) -> DepthTarget:
        return DepthTarget(self.scene.size)

    def capture_depth(self) -> Texture:
        """Gives shaders the depth of what has been drawn so far, as `scene_depth`."""
        # A copy, as a shader may not read what it draws into, nor a multisampled buffer.
        self.scene.copy_to(self._depth, buffers=gl.GL_DEPTH_BUFFER_BIT)
        self._depth.texture.bind("scene_depth", textures.POINT)
        return self._depth.texture

    def apply(self, output: Framebuffer, viewport: Rectangle | None) -> None:
        # A driver may compile a shader of its own for a copy.
        checkpoint("copy")
        if self._resolved is not self.scene:
            self.scene.copy_to(self._resolved)
        if not self._blurs:
            self._resolved.copy_to(output, viewport)
            return
        self._bloom().bind("narrow_blur")
        if self._jagged:
            self._filter(self._resolved, self._jagged, None, "tone_map")
            self._filter(self._jagged, output, viewport, "fxaa")
        else:
            self._filter(self._resolved, output, viewport, "tone_map")

    def _bloom(self) -> Texture:
        narrow, wide, widest, joined = self._blurs
        self._filter(self._resolved, narrow, None, "bloom", "GATHER")
        self._filter(narrow, wide, None, "bloom", "SPREAD")
        self._filter(wide, widest, None, "bloom", "SPREAD")
        narrow.texture.bind("narrow_blur")
        wide.texture.bind("wide_blur")
        self._filter(widest, joined, None, "bloom", "JOIN")
        return joined.texture

    def _filter(
        self, source: RenderTarget, output: Framebuffer, area: Rectangle | None, *shader: str
    ) -> None:
        # Tone mapping at the same size reads each texel at its centre, with nothing to blend.
        is_aligned = shader == ("tone_map",) and source.size == (area or output.area)[2:]
        source.texture.bind("picture", textures.POINT if is_aligned else textures.CLAMPED)
        output.take_over(area)
        use_program(*shader)
        self._screen.draw_strip(3)
