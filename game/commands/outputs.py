"""Keeps a command from writing over a file that it reads."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from game.errors import PlayerError
from game.i18n import _
from game.storage.files import blamed_on


def check(output: Path, inputs: Iterable[Path]) -> None:
    """Also finds out that a folder cannot be written to before the long work, and not after it."""
    with blamed_on(output):
        if output.exists() and any(file.exists() and output.samefile(file) for file in inputs):
            text = _("{path}: this command reads that file, so choose another name for its output")
            raise PlayerError(text.format(path=output))
        os.makedirs(output.parent, exist_ok=True)
        tempfile.TemporaryFile(dir=output.parent).close()
