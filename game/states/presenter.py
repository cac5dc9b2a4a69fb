"""Puts a state's picture on the display, with the notices and the debug overlay over it."""

from collections.abc import Callable
from functools import partial

from game.frame import Frame
from game.i18n import _
from game.render.display import Display
from game.states.settings import QUALITY_NAMES
from game.states.state import State
from game.storage.saves import screenshots
from game.storage.saves.saver import Saver
from game.ui.hud.debug_overlay import DebugOverlay
from game.ui.widgets.panels import Notices


class Presenter:
    def __init__(self, display: Display, notices: Notices, saver: Saver) -> None:
        self._display, self._notices, self._saver = display, notices, saver
        self._debug_overlay: DebugOverlay | None = None
        self._screenshot_wanted = False
        self.actions: dict[str, Callable[[], None]] = {
            "debug overlay": self._toggle_debug_overlay,
            "antialias": self._toggle_antialias,
            "screenshot": self._ask_for_screenshot,
        }

    def draw(self, state: State, frame: Frame | None) -> None:
        display = self._display
        is_shown = state.in_screenshots or not self._screenshot_wanted
        lay_out = partial(self._draw_interface, state, frame)
        display.draw(frame, lay_out if is_shown else None, state.still)
        if self._screenshot_wanted:
            self._screenshot_wanted = False
            notify = partial(self._notices.add, topic="screenshot")
            screenshots.save(display.framebuffer.picture(), self._saver, notify)

    def _draw_interface(self, state: State, frame: Frame | None) -> None:
        display, canvas = self._display, self._display.canvas
        state.draw(canvas)
        if self._debug_overlay and frame:
            renderer = display.renderer
            tier = _(QUALITY_NAMES.get(renderer.tier.name, renderer.tier.name))
            self._debug_overlay.draw(canvas, frame.view, tier, renderer.triangles)
        self._notices.draw(canvas)

    def _toggle_debug_overlay(self) -> None:
        self._debug_overlay = None if self._debug_overlay else DebugOverlay()

    def _toggle_antialias(self) -> None:
        is_on = self._display.toggle_antialias()
        self._notices.add(_("Anti-aliasing: on") if is_on else _("Anti-aliasing: off"), "antialias")

    def _ask_for_screenshot(self) -> None:
        self._screenshot_wanted = True
