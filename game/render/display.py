"""The window's picture: the scene at the chosen quality, with the interface on top."""

from collections.abc import Callable
from dataclasses import replace

from pyglet import gl
from pyglet.image import ImageData
from pyglet.window import BaseWindow

from game.frame import Frame
from game.render.catch_up import CatchUp
from game.render.governor import Governor
from game.render.leftovers import Leftovers
from game.render.offscreen import Offscreen
from game.render.opengl import textures
from game.render.opengl.framebuffers import Framebuffer, scaled
from game.render.opengl.gl_state import Rectangle
from game.render.opengl.swap_chain import SwapChain
from game.render.painters.interface import InterfacePainter
from game.render.preparing.land_change import LandChange
from game.render.preparing.tier_change import TierChange
from game.render.preparing.warm_up import WarmUp
from game.render.renderer import Renderer
from game.render.tiers import TIERS, Tier
from game.render.view_state import ViewState
from game.ui import theme
from game.ui.drawing import icons
from game.ui.drawing.canvas import Canvas

USUAL_RATE = 60
ICON_SIZES = (32, 64)


def refresh_rate(window: BaseWindow) -> float:
    try:
        rate = getattr(window.screen.get_mode(), "rate", 0) or 0
    except NotImplementedError, ZeroDivisionError:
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
        self.swap_chain = SwapChain(window)
        self.canvas = Canvas()
        self.framebuffer = Framebuffer((1, 1))
        self.renderer = Renderer(*self.governor.choice)
        self._view = ViewState()
        self._interface = InterfacePainter()
        self._change: TierChange | None = None
        self._land_change: LandChange | None = None
        self._catch_up = CatchUp()
        self._warm_up: WarmUp | None = None
        self._leftovers = Leftovers()
        self._shows_scene = False
        self._antialias_choice: bool | None = None
        # What the last flight's warm-up drew, less its land.
        self._stand_in: Frame | None = None

    @property
    def is_changing_tier(self) -> bool:
        """While it is, the last tier is still drawn, and each `draw` brings the next one nearer."""
        return self._change is not None

    @property
    def is_settled(self) -> bool:
        """Whether the last picture was the one asked for, with no compiling left to do."""
        return not (self.is_changing_tier or self._catch_up.is_behind)

    def toggle_antialias(self) -> bool:
        """Gives whether it is on now. From here on the choice holds for every tier."""
        self._antialias_choice = self.renderer.antialias = not self.renderer.antialias
        if self._change:
            self._change.renderer.antialias = self._antialias_choice
        return self._antialias_choice

    def begin(self, quality: str) -> Canvas:
        width, height = self._window.get_framebuffer_size()
        size = (max(width, 1), max(height, 1))
        if size != self.framebuffer.size:
            self.framebuffer = Framebuffer(size)
            self.governor.start_over()
        self._aim_at(*(self.governor.choice if quality == "auto" else (TIERS[quality], 1)))
        self.canvas.begin(size)
        return self.canvas

    def draw(
        self, frame: Frame | None, lay_out: Callable[[], None] | None = None, is_still: bool = False
    ) -> None:
        """`lay_out` fills the canvas, while the driver is busy with this picture or the last."""
        if self._change or not frame:
            self.swap_chain.flip()
        if self._change and self._is_ready(self._change, frame):
            self.renderer, self._view, self._change = self._change.renderer, self._change.view, None
            self._leftovers.note_new_view()
        self._change_land(frame)
        self._shows_scene = frame is not None
        tier = self.renderer.tier
        if frame and (is_still or not frame.land):
            self._catch_up.draw(frame, self._draw_scene)
        else:
            self._catch_up.forget(frame)
            if frame and lay_out:
                # New letters then go into the atlas between two pictures, and wait for neither.
                self.canvas.fill(lay_out)
                lay_out = None
            self._draw_scene(frame)
        if not tier.lights_each_pixel:
            gl.glFlush()
        if lay_out:
            self.canvas.fill(lay_out)
        self._interface.draw(self.canvas, self.framebuffer, has_gpu=tier.lights_each_pixel)
        if frame:
            self._leftovers.note_picture()

    def warm_up(self, stand_in: Frame) -> bool:
        """Draws a part of it to nowhere, to have its shaders compiled. Gives whether all are."""
        if not self._warm_up or self._warm_up.stand_in is not stand_in:
            self._warm_up = WarmUp(stand_in)
            self._leftovers.hold_programs()
            if self._leftovers.has_shown_scene:
                # Its painters keep maps and buffers that only the last kind of scene needed.
                self.renderer = self._new_renderer(self.renderer.tier, self.renderer.scale)
            if stand_in.land:
                self._stand_in = replace(stand_in, land=None, upcoming=None)
            else:
                self._view.ground_cache = self._view.beside = None
        if self._warm_up.advance(self.renderer, self.framebuffer, self._view):
            self._warm_up = None
            self._leftovers.free_textures(self.framebuffer)
        return not self._warm_up

    def offscreen(self, size: tuple[int, int]) -> Offscreen:
        """It draws at the window's tier and in full size, with the ground that is baked already."""
        renderer = self.renderer if self.renderer.scale == 1 else Renderer(self.renderer.tier)
        return Offscreen(renderer, size, self._view.for_another_tier())

    def show(self, offscreen: Offscreen) -> None:
        """Its last picture, as large as it fits, beneath the interface."""
        (width, height), target = self.framebuffer.size, offscreen.target
        wide, tall = scaled(target.size, min(width / target.size[0], height / target.size[1]))
        area = Rectangle((width - wide) // 2, (height - tall) // 2, wide, tall)
        target.copy_to(self.framebuffer, area)

    def to_canvas(self, x: float, y: float) -> tuple[float, float]:
        """From pyglet's pointer place, which counts pixels up from the bottom."""
        canvas, (width, height) = self.canvas, self._window.get_size()
        return x / max(width, 1) * canvas.width, (1 - y / max(height, 1)) * canvas.height

    def _draw_scene(self, frame: Frame | None) -> None:
        if frame:
            self.renderer.update(frame, self.framebuffer, self._view)
        self.swap_chain.flip()
        self._interface.upload(self.canvas)
        if frame:
            self.renderer.paint(frame, self.framebuffer, self._view, self.swap_chain.mark_halfway)
        else:
            with self.framebuffer.bound():
                gl.glClearColor(*theme.INK)
                gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def _new_renderer(self, tier: Tier, scale: float) -> Renderer:
        renderer = Renderer(tier, scale)
        if self._antialias_choice is not None:
            renderer.antialias = self._antialias_choice
        return renderer

    def _aim_at(self, tier: Tier, scale: float) -> None:
        def fits(renderer: Renderer) -> bool:
            return renderer.tier is tier and renderer.scale == scale

        if fits(self.renderer):
            self._change = None
        elif not (self._change and fits(self._change.renderer)):
            renderer = self._new_renderer(tier, scale)
            self._change = TierChange(renderer, self._view.for_another_tier())

    def _change_land(self, frame: Frame | None) -> None:
        change, upcoming = self._land_change, frame and frame.upcoming
        if change and frame and frame.land is change.upcoming.land:
            self._view = change.view
            self._leftovers.note_new_view()
        if not upcoming:
            self._land_change = None
            return
        if not change or change.upcoming is not upcoming:
            self._land_change = change = LandChange(upcoming, self._view.for_another_land())
        change.advance(self.renderer, self.framebuffer)

    def _is_ready(self, change: TierChange, frame: Frame | None) -> bool:
        # With no scene on the screen, there is no picture to keep moving.
        if frame is None or not self._shows_scene:
            return True
        if frame.land and (later := self._stand_in):
            # The new tier must also be ready for what the flight has not shown yet.
            items = frame.items + later.items
            frame = replace(frame, items=items, sprites=later.sprites, lines=later.lines)
        return change.advance(frame, self.framebuffer)
