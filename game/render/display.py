"""The window's picture: the scene at the chosen quality, with the interface on top."""

from pyglet import gl
from pyglet.image import ImageData
from pyglet.window import BaseWindow

from game.frame import Frame
from game.render import textures
from game.render.governor import Governor
from game.render.interface import InterfacePainter
from game.render.renderer import Renderer
from game.render.textures import Surface
from game.render.tiers import TIERS
from game.ui import icons, theme
from game.ui.canvas import Canvas

USUAL_RATE = 60
ICON_SIZES = (32, 64)


def refresh_rate(window: BaseWindow) -> float:
    try:
        rate = getattr(window.screen.get_mode(), "rate", 0) or 0
    except (NotImplementedError, ZeroDivisionError):
        # Virtual screens have no timing to divide by.
        rate = 0
    return rate if 30 <= rate <= 500 else USUAL_RATE


class Display:
    def __init__(self, window: BaseWindow) -> None:
        self._window = window
        window.set_icon(
            *(ImageData(n, n, "RGBA", icons.badge(n).tobytes(), -4 * n) for n in ICON_SIZES)
        )
        self.rate = refresh_rate(window)
        self.driver = gl.gl_info.get_renderer()
        self.governor = Governor(textures.is_software(), self.rate)
        self.canvas = Canvas()
        self.surface = Surface((1, 1))
        self.renderer = Renderer(self.governor.choice[0])
        self._interface = InterfacePainter()

    def begin(self, quality: str) -> Canvas:
        width, height = self._window.get_framebuffer_size()
        size = (max(width, 1), max(height, 1))
        if size != self.surface.size:
            self.surface = Surface(size)
            self.governor.start_over()
        tier, scale = self.governor.choice if quality == "auto" else (TIERS[quality], 1)
        if tier is not self.renderer.tier:
            self.renderer = Renderer(tier)
        self.renderer.scale = scale
        self.canvas.begin(size)
        return self.canvas

    def draw(self, frame: Frame | None) -> None:
        if frame:
            self.renderer.draw(frame, self.surface)
        else:
            self.surface.use()
            gl.glClearColor(*theme.INK)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        self._interface.draw(self.canvas, self.surface)

    def rehearse(self, frame: Frame) -> None:
        """Draws to nowhere, so that the driver compiles its shaders before they are needed."""
        gl.glEnable(gl.GL_RASTERIZER_DISCARD)
        self.renderer.draw(frame, self.surface)
        gl.glDisable(gl.GL_RASTERIZER_DISCARD)
        if gl.gl_info.have_extension("GL_ARB_ES2_compatibility"):
            gl.glReleaseShaderCompiler()

    def to_canvas(self, x: float, y: float) -> tuple[float, float]:
        """From pyglet's pointer place, which counts pixels up from the bottom."""
        canvas, (width, height) = self.canvas, self._window.get_size()
        return x / max(width, 1) * canvas.width, (1 - y / max(height, 1)) * canvas.height
