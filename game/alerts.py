"""Messages that stay readable after a double-click.

Standard library only, and an old Python must be able to read it.
"""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

from game.i18n import _

WINDOWS = os.name == "nt"
# This variable is set for the process in which main.py has started itself again.
RESTARTED = "RIDGELINE_RESTARTED"
TK_BOX = (
    "import sys, tkinter, tkinter.messagebox as box; "
    "tkinter.Tk().withdraw(); box.showinfo('Ridgeline', sys.argv[1])"
)


def _double_clicked() -> bool:
    return len(sys.argv) == 1 or (len(sys.argv) == 2 and os.path.exists(sys.argv[1]))


def pop_up(text: str) -> "subprocess.Popen[bytes] | None":
    """A desktop that starts a program gives it no terminal, so the text goes in a box."""
    if not _double_clicked() or (sys.stderr and sys.stderr.isatty()):
        return None
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return None
    boxes = (
        ["zenity", "--info", "--no-markup", "--title", "Ridgeline", "--text"],
        ["kdialog", "--title", "Ridgeline", "--msgbox"],
        ["xmessage", "-center"],
    )
    box = next((box for box in boxes if shutil.which(box[0])), [sys.executable, "-c", TK_BOX])
    quiet = subprocess.DEVNULL
    try:
        return subprocess.Popen([*box, text], stdin=quiet, stdout=quiet, stderr=quiet)
    except OSError:
        return None


def notify(text: str) -> None:
    """For news after which the game goes on."""
    print(text, file=sys.stderr, flush=True)
    pop_up(text)


def report(text: str) -> None:
    print("ridgeline:", " ".join(text.splitlines()), file=sys.stderr, flush=True)
    pop_up(text)
    hold_console()


def console_will_close() -> bool:
    """Windows closes the console of a double-clicked program as soon as that ends."""
    return WINDOWS and _double_clicked() and bool(sys.stdin and sys.stdin.isatty())


def hold_console() -> None:
    # After a restart this is left to the first process, which also outlives a crash.
    if console_will_close() and RESTARTED not in os.environ:
        with suppress(EOFError):
            input(_("Press Enter to close."))
