"""Messages that stay readable after a double-click. Standard library only."""

import os
import shutil
import subprocess
import sys

TK_BOX = (
    "import sys, tkinter, tkinter.messagebox as box; "
    "tkinter.Tk().withdraw(); box.showinfo('Ridgeline', sys.argv[1])"
)


def _double_clicked() -> bool:
    return len(sys.argv) == 1 or (len(sys.argv) == 2 and os.path.isfile(sys.argv[1]))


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
    return subprocess.Popen([*box, text], stdin=quiet, stdout=quiet, stderr=quiet)


def report(text: str) -> None:
    print("ridgeline:", " ".join(text.splitlines()), file=sys.stderr)
    pop_up(text)
    # Windows closes the console as soon as the program ends.
    if os.name == "nt" and _double_clicked() and sys.stdin and sys.stdin.isatty():
        input("Press Enter to close.")
