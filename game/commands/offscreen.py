"""Turns frames into pictures, with no window to be seen."""

from functools import cache

from PIL import Image

from game.frame import Frame
from game.options import Options
from game.render.tiers import HIGH, TIERS
from game.scenes.scene import Scene
from game.window.opening import USUAL_SIZE, open_window

# An OpenGL context comes only with a window.
hidden_window = cache(lambda: open_window((64, 64), visible=False))


class OffscreenRenderer:
    def __init__(self, options: Options) -> None:
        hidden_window()
        # These import OpenGL, which must wait until the window has set pyglet's options.
        from game.render.offscreen import Offscreen
        from game.render.renderer import Renderer
        from game.render.view_state import ViewState

        self.renderer = Renderer(TIERS.get(options.quality or "", HIGH))
        self._view = ViewState()
        self._offscreen = Offscreen(self.renderer, options.size or USUAL_SIZE, self._view)

    def render(
        self, frame: Frame, bake_all: bool = True, *, hud_of: Scene | None = None
    ) -> Image.Image:
        return self._offscreen.picture(frame, bake_all, hud_of)
