"""Turns frames into pictures, with no window to be seen."""

from functools import cache

from PIL import Image

from game.frame import Frame
from game.input.keymap import Keymap
from game.input.legend import KeyLegend
from game.options import Options
from game.render.tiers import HIGH, TIERS
from game.scenes.scene import Scene
from game.ui import split_screen
from game.ui.canvas import Canvas
from game.ui.hud import Hud
from game.window.opening import USUAL_SIZE, open_window

# An OpenGL context comes only with a window.
hidden_window = cache(lambda: open_window((64, 64), visible=False))


class OffscreenRenderer:
    def __init__(self, options: Options) -> None:
        hidden_window()
        # These import OpenGL, which must wait until the window has set pyglet's options.
        from game.render.framebuffers import RenderTarget
        from game.render.renderer import Renderer
        from game.render.view_state import ViewState

        self.renderer = Renderer(TIERS.get(options.quality or "", HIGH))
        self._target = RenderTarget(options.size or USUAL_SIZE, depth=True)
        self._view = ViewState()

    def render(self, frame: Frame, bake_all: bool = True) -> Image.Image:
        self.renderer.draw(frame, self._target, self._view, bake_all)
        return self._target.picture()

    def with_hud(self, scene: Scene, frame: Frame) -> Image.Image:
        """The picture that was rendered last, under the read-outs."""
        from game.render.interface import InterfacePainter

        canvas, keymap = Canvas(), Keymap(scene.bindings, {})
        canvas.begin(self._target.size)
        for player, part in enumerate(split_screen.parts(canvas, scene.player_count)):
            caps = KeyLegend(keymap.of_player(player) if frame.beside else keymap).caps
            view = (frame.beside if player and frame.beside else frame).view
            Hud().draw(part, scene.readouts_of(player), view, scene.comfort.units, caps)
        InterfacePainter().draw(canvas, self._target)
        return self._target.picture()
