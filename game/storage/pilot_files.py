"""Reads a pilot that a player wrote in Python. Only the command line can name one."""

import math
import runpy
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from game.errors import PlayerError
from game.geometry.transforms import clamp
from game.i18n import _
from game.scenes.scene import PilotChoice
from game.storage.finding import named
from game.world.controls import Controls
from game.world.pilots import PILOTS

RANGES = {
    "pitch": (-1, 1),
    "roll": (-1, 1),
    "yaw": (-1, 1),
    "throttle": (0, 1),
    "throttle_push": (-1, 1),
}


def find(name: str) -> PilotChoice:
    if name in PILOTS:
        return name
    path = named(name, dict.fromkeys(PILOTS, Path()), "pilot")
    if path.suffix.lower() != ".py":
        raise PlayerError(_("{path}: a pilot file's name ends in .py").format(path=path))
    with _blamed_on_line(path):
        fly = runpy.run_path(str(path)).get("fly")
    if not callable(fly):
        raise PlayerError(_("{path}: a pilot file must define fly(cockpit)").format(path=path))

    def script(cockpit: object) -> Controls:
        with _blamed_on_line(path):
            return _controls(fly(cockpit))

    return script


@contextmanager
def _blamed_on_line(path: Path) -> Iterator[None]:
    try:
        # What it prints must not get into a command's JSON.
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = _("{path}, line {line}").format(path=path, line=lines[-1]) if lines else path
        text = _("{place}: {kind}: {error}")
        raise PlayerError(
            text.format(place=place, kind=type(error).__name__, error=error)
        ) from None


def _controls(asked: Any) -> Controls:
    if not isinstance(asked, Mapping):
        raise TypeError(_("fly() must return a dict, and not {value!r}").format(value=asked))
    values: dict[str, Any] = {}
    for name, value in asked.items():
        if name not in Controls._fields:
            text = _("fly() returned {name!r}, and the controls are {names}")
            raise ValueError(text.format(name=name, names=", ".join(Controls._fields)))
        if name not in RANGES:
            values[name] = bool(value)
        elif value is not None:
            if isinstance(value, str) or not math.isfinite(value):
                text = _("fly() returned {value!r} for {name}, which takes a number")
                raise ValueError(text.format(name=name, value=value))
            values[name] = clamp(float(value), *RANGES[name])
    return Controls(**values)
