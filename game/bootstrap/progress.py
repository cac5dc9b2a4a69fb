"""The one line that shows how an install is going."""

import shutil
import sys

from game import alerts
from game.i18n import _, columns


class Progress:
    def __init__(self) -> None:
        self._rewrites = bool(sys.stderr and sys.stderr.isatty())
        self._box = alerts.pop_up(
            _("Ridgeline is installing its packages. It starts in about a minute.")
        )
        if not self._rewrites:
            print(_("Ridgeline is installing its packages."), file=sys.stderr, flush=True)

    def show(self, stage: str) -> None:
        self._write(_("Ridgeline is installing its packages: {stage}").format(stage=stage))

    def close(self) -> None:
        self._write("", end="\r")
        if self._box:
            self._box.terminate()

    def _write(self, text: str, end: str = "") -> None:
        if self._rewrites:
            # Padded with spaces, because an old Windows console prints escape codes as they are.
            width = shutil.get_terminal_size().columns - 1
            while text and columns(text) > width:
                text = text[:-1]
            print(f"\r{text}{' ' * (width - columns(text))}", end=end, file=sys.stderr, flush=True)
