"""What happens between the scene and the window: multisampling, scaling and bloom."""

from typing import NamedTuple

from pyglet import gl

from game.render import textures
from game.render.buffers import Geometry
from game.render.framebuffers import Framebuffer, RenderTarget, scaled
from game.render.gl_state import Rectangle
from game.render.programs import use_program
from game.render.textures import Size
from game.render.time_slices import checkpoint

SAMPLES = 4
# The sizes of the narrow and of the wide blur, as shares of the scene's.
BLOOM_SCALES = (1 / 4, 1 / 16)


class PostEffects(NamedTuple):
    scene_size: Size
    antialias: bool
    bloom: bool


class PostProcessing:
    """The scene is drawn into `scene`, and `apply` brings it to the output."""

    def __init__(self, effects: PostEffects) -> None:
        self.effects = effects
        size, antialias, bloom = effects
        most = gl.GLint()
        gl.glGetIntegerv(gl.GL_MAX_SAMPLES, most)
        samples = min(SAMPLES, most.value) if antialias else 0
        # Bloom needs colours that are brighter than white.
        colours = textures.HALF_FLOATS if bloom else textures.BYTES
        self.scene = RenderTarget(size, colours, depth=True, samples=samples)
        self._resolved = RenderTarget(size, colours) if samples else self.scene
        self._blurs = [RenderTarget(scaled(size, by), colours) for by in BLOOM_SCALES if bloom]
        self._screen = Geometry()

    def apply(self, output: Framebuffer, viewport: Rectangle | None) -> None:
        # A driver may compile a shader of its own for a copy.
        checkpoint("copy")
        if self._resolved is not self.scene:
            self.scene.copy_to(self._resolved)
        if not self._blurs:
            self._resolved.copy_to(output, viewport)
            return
        narrow, wide = self._blurs
        self._bloom_step("GATHER", self._resolved, narrow)
        self._bloom_step("SPREAD", narrow, wide)
        narrow.texture.bind("narrow_blur")
        wide.texture.bind("wide_blur")
        self._bloom_step("ADD", self._resolved, output, viewport)

    def _bloom_step(
        self, step: str, source: RenderTarget, output: Framebuffer, area: Rectangle | None = None
    ) -> None:
        source.texture.bind("picture")
        with output.bound(area):
            use_program("bloom", step)
            self._screen.draw_strip(3)
