"""Opens a window with OpenGL 3.3, or says plainly why that cannot be done.

pyglet reads its options when `pyglet.gl` is first imported, so nothing here imports it early.
"""

import importlib
import os
import platform
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from game import interrupts, paths
from game.errors import PlayerError
from game.i18n import N_, _

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

USUAL_SIZE = (1280, 720)
# A window that is enlarged for a dense screen leaves room for its frame and the task bar.
MOST_OF_SCREEN = 0.85
OLD_OPENGL = N_("Ridgeline needs OpenGL 3.3, and this graphics driver has an older one. {advice}")
DRIVER_ADVICE = {
    "win32": N_("Install the driver from the maker of the graphics chip: Intel, AMD or NVIDIA"),
    "darwin": N_("Update macOS"),
}
LINUX_DRIVER_ADVICE = N_(
    "Update the driver, or install Mesa's software renderer "
    "(Debian and Ubuntu: sudo apt install libgl1-mesa-dri)"
)
NO_DISPLAY = N_(
    "there is no display to open a window on. Start Ridgeline from a desktop; "
    "the commands shot, record, simulate, check and list work without one"
)
DEAD_DISPLAY = N_("the display does not answer. Unset DISPLAY to draw without one")
NO_LIBRARY = N_("a system library is missing ({cause}). {advice}")
LINUX_LIBRARY_ADVICE = N_(
    "On Debian and Ubuntu: sudo apt install libgl1 libegl1 libglx-mesa0 libegl-mesa0 fontconfig"
)
# pyglet would load these and their libraries, though no file is read through it.
UNUSED_CODECS = (
    *(f"pyglet.image.codecs.{name}" for name in ("gdkpixbuf2", "dds", "pil", "png", "bmp")),
    *(f"pyglet.media.codecs.{name}" for name in ("ffmpeg_lib", "gstreamer", "pyogg")),
)


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def usual_size(screen_size: tuple[int, int], scale: float) -> tuple[int, int]:
    """In pixels, on a screen where the system enlarges everything by this scale."""
    room = min(side / usual for side, usual in zip(screen_size, USUAL_SIZE, strict=True))
    factor = max(1, min(scale, room * MOST_OF_SCREEN))
    return round(USUAL_SIZE[0] * factor), round(USUAL_SIZE[1] * factor)


def open_window(
    size: tuple[int, int] | None, visible: bool = True, vsync: bool = False
) -> BaseWindow:
    if visible and not has_display():
        raise PlayerError(_(NO_DISPLAY))
    import pyglet

    _tune_software_renderer()
    # An import of None fails at once, and pyglet passes over a codec that fails.
    sys.modules.update(dict.fromkeys(UNUSED_CODECS))  # type: ignore[arg-type]
    pyglet.options.debug_gl = "RIDGELINE_CHECK_GL" in os.environ
    # Windows offers a core context only to a program that has some context already.
    pyglet.options.shadow_window = sys.platform == "win32"
    pyglet.options.headless = not has_display()
    try:
        # On macOS pyglet would answer Ctrl-C by ending the process, with files half written.
        with interrupts.handlers_kept():
            return _window(size, visible, vsync)
    except ImportError as error:
        advice = DRIVER_ADVICE.get(sys.platform, LINUX_LIBRARY_ADVICE)
        raise PlayerError(_(NO_LIBRARY).format(cause=error, advice=_(advice))) from None


def _tune_software_renderer() -> None:
    """Settings that Mesa reads as it starts. Any that the player has made come first."""
    # With one thread per core, two often share a core and a frame is late.
    os.environ.setdefault("LP_NUM_THREADS", str(min((os.process_cpu_count() or 1) + 1, 32)))
    if platform.machine() == "aarch64":
        # Shades 8 pixels at a time. With 4, turning floats into bytes takes as long as shading.
        os.environ.setdefault("LP_NATIVE_VECTOR_WIDTH", "256")
        # Mesa's shader cache does not tell the widths apart, so the game keeps its own.
        os.environ.setdefault("MESA_SHADER_CACHE_DIR", str(paths.cache()))
        with suppress(OSError):
            paths.cache().mkdir(parents=True, exist_ok=True)


def _window_class() -> Callable[..., BaseWindow]:
    system = {"win32": "win32", "darwin": "cocoa"}.get(sys.platform, "x11")
    module = importlib.import_module(f"game.window.{system}" if has_display() else "pyglet.window")
    return module.Window  # type: ignore[no-any-return]


def _window(size: tuple[int, int] | None, visible: bool, vsync: bool) -> BaseWindow:
    import pyglet
    from pyglet import gl, window
    from pyglet.graphics.shader import ShaderException

    try:
        screen = pyglet.display.get_display().get_default_screen()
    except ImportError:
        raise
    except Exception as error:
        # Each back end has its own class for this.
        message = _(NO_DISPLAY if visible or not has_display() else DEAD_DISPLAY)
        raise PlayerError(_("{message} ({cause})").format(message=message, cause=error)) from None
    # macOS takes a window's size in points, so there it is scaled already.
    scale = 1 if size or sys.platform == "darwin" else screen.get_scale()
    size = size or usual_size((screen.width, screen.height), scale)
    advice = DRIVER_ADVICE.get(sys.platform, LINUX_DRIVER_ADVICE)
    config = gl.Config(  # type: ignore[abstract]
        double_buffer=True,
        depth_size=24,
        stencil_size=8,
        major_version=3,
        minor_version=3,
        forward_compatible=True,
    )
    try:
        opened = _window_class()(
            *size,
            caption="Ridgeline",
            resizable=True,
            visible=visible,
            vsync=vsync,
            file_drops=visible,
            config=config,
        )
    except (
        window.NoSuchConfigException,
        gl.ContextException,
        gl.lib.MissingFunctionException,
        ShaderException,
    ):
        raise PlayerError(_(OLD_OPENGL).format(advice=_(advice))) from None
    if not opened.context.get_info().have_version(3, 3):
        raise PlayerError(_(OLD_OPENGL).format(advice=_(advice)))
    return opened
