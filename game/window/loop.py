"""Runs pyglet's event loop: input is read, then one frame is made, and so on in turn."""

import sys
import threading
from collections.abc import Callable

import pyglet
from pyglet.app.base import EventLoop
from pyglet.window import BaseWindow

# On M1 Macs the system's own loop runs, and a timer looks this often whether a frame is due.
M1_TIMER_S = 0.004


def run(window: BaseWindow, tick: Callable[[float], None], period_s: Callable[[], float]) -> None:
    """Calls `tick` with the time since its last call, at most once in each period."""

    def paced(seconds: float) -> None:
        # pyglet counts the delay from the start of this turn of its loop. Were it zero, the call
        # would be due again at once, and would be repeated with no input read in between.
        pyglet.clock.schedule_once(paced, max(period_s(), 1e-6))
        tick(seconds)

    failures: list[BaseException] = []
    usual_hook = sys.unraisablehook

    def stop_on_failure(ignored: sys.UnraisableHookArgs) -> None:
        """Windows and macOS call us through ctypes, which would print an error and carry on."""
        in_loop = threading.current_thread() is threading.main_thread()
        if in_loop and ignored.exc_value and "ctypes callback" in (ignored.err_msg or ""):
            failures.append(ignored.exc_value)
            pyglet.clock.unschedule(paced)
            pyglet.app.exit()
        else:
            usual_hook(ignored)

    sys.unraisablehook = stop_on_failure
    # The ticks do the drawing.
    window.draw = lambda dt: None  # type: ignore[method-assign]
    pyglet.clock.schedule_once(paced, 0)
    try:
        pyglet.app.run(None if type(pyglet.app.event_loop) is EventLoop else M1_TIMER_S)
    finally:
        sys.unraisablehook = usual_hook
        pyglet.clock.unschedule(paced)
    if failures:
        raise failures[0]
