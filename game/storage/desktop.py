"""Hands a folder to the system's file manager."""

import os
import subprocess
import sys
from pathlib import Path


def open_folder(folder: Path) -> None:
    """Raises OSError if there is no file manager."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        os.startfile(folder)
    else:
        opener, quiet = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
        # In a session of its own, so that it outlives the game.
        subprocess.Popen(
            [opener, folder.resolve()], stdout=quiet, stderr=quiet, start_new_session=True
        )
