"""What happens between the scene and the window: multisampling, scaling and bloom."""

from pyglet import gl

from game.render import textures
from game.render.buffers import Geometry
from game.render.programs import program
from game.render.textures import Size, Surface, Target

SAMPLES = 4
BLOOM_STEPS = (4, 16)


def shrunk(size: Size, by: float) -> Size:
    return max(1, round(size[0] / by)), max(1, round(size[1] / by))


class Finisher:
    def __init__(self, size: Size, antialias: bool, bloom: bool) -> None:
        most = gl.GLint()
        gl.glGetIntegerv(gl.GL_MAX_SAMPLES, most)
        samples = min(SAMPLES, most.value) if antialias else 0
        layout = textures.BRIGHT if bloom else textures.BYTES
        self.scene = Target(size, layout, depth=True, samples=samples)
        self._resolved = Target(size, layout) if samples else self.scene
        self._blooms = [Target(shrunk(size, by), layout) for by in BLOOM_STEPS if bloom]
        self._screen = Geometry()

    def finish(self, output: Surface) -> None:
        if self._resolved is not self.scene:
            self.scene.copy_to(self._resolved)
        if not self._blooms:
            self._resolved.copy_to(output)
            return
        near, wide = self._blooms
        self._pass("GATHER", self._resolved, near)
        self._pass("SPREAD", near, wide)
        near.texture.bind("second_picture")
        wide.texture.bind("mirror")
        self._pass("ADD", self._resolved, output)

    def _pass(self, step: str, source: Target, target: Surface) -> None:
        target.use()
        source.texture.bind("picture")
        program("bloom", step).use()
        self._screen.draw_strip(3)
