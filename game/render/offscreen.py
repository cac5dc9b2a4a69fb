"""Draws frames, and the HUD over them, into pictures and not into the window."""

from functools import cached_property

from PIL import Image

from game.frame import Frame
from game.input.keymap import Keymap
from game.input.legend import KeyLegend
from game.render.opengl.framebuffers import RenderTarget
from game.render.opengl.textures import Size
from game.render.painters.interface import InterfacePainter
from game.render.renderer import Renderer
from game.render.view_state import ViewState
from game.scenes.scene import Scene
from game.ui.drawing.canvas import Canvas
from game.ui.hud import split_screen
from game.ui.hud.hud import Hud


class Offscreen:
    def __init__(self, renderer: Renderer, size: Size, view: ViewState) -> None:
        self._renderer, self._view = renderer, view
        self.target = RenderTarget(size, depth=True)

    def picture(self, frame: Frame, bake_all: bool, hud_of: Scene | None = None) -> Image.Image:
        self._renderer.draw(frame, self.target, self._view, bake_all)
        if hud_of:
            self._draw_hud(hud_of, frame)
        return self.target.picture()

    @cached_property
    def _interface(self) -> tuple[Canvas, InterfacePainter]:
        return Canvas(), InterfacePainter()

    def _draw_hud(self, scene: Scene, frame: Frame) -> None:
        (canvas, painter), keymap = self._interface, Keymap(scene.bindings, {})

        def lay_out() -> None:
            for player, part in enumerate(split_screen.parts(canvas, scene.player_count)):
                own = keymap.of_player(player) if frame.beside else keymap
                view = (frame.beside if player and frame.beside else frame).view
                caps = KeyLegend(own, (), inverted=False).caps
                Hud().draw(part, scene.readouts_of(player), view, scene.comfort.units, caps)

        canvas.begin(self.target.size)
        canvas.fill(lay_out)
        painter.draw(canvas, self.target)
