"""Runs a command, and turns whatever goes wrong into a message."""

import argparse
import dataclasses
import io
import os
import sys
import tempfile
import traceback
from collections.abc import Sequence
from contextlib import suppress

from game import alerts, paths
from game.commands import arguments, report
from game.errors import PlayerError

# The game's matrices are tiny. Idle BLAS threads would only spin against the rasteriser's.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        _run(arguments.parse(sys.argv[1:] if words is None else words))
    except PlayerError as error:
        alerts.report(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1
    except Exception as error:
        alerts.report(f"something unexpected went wrong ({error!r}). The log is {_log()}")
        return 1
    return 0


def _run(given: argparse.Namespace) -> None:
    from game.commands import bench, check, headless, pictures, play
    from game.options import Options

    names = {field.name for field in dataclasses.fields(Options)}
    options = Options(**{name: value for name, value in vars(given).items() if name in names})
    as_json = "json" in given
    match given.command:
        case None | "play":
            play.play(getattr(given, "level", None), options)
        case "list":
            entries, faults = headless.catalogue()
            for fault in faults:
                alerts.report(fault)
            report.show(entries, as_json)
        case "shot":
            pictures.shot(given.level, given.output, given.at, options)
        case "record":
            pictures.record(given.level, given.output, given.seconds, options)
        case "check":
            report.show(check.check(given.file), as_json)
        case "simulate":
            found = headless.simulate(given.level, given.seconds, given.save_replay, options)
            report.show(found, as_json)
        case "bench":
            report.show(bench.bench(given.levels, given.seconds, options), as_json)


def _log() -> str:
    """Write the error that is being handled to a file, and give the file's name."""
    text = f"Python {sys.version} on {sys.platform}\n{sys.argv}\n\n{traceback.format_exc()}"
    for folder in (paths.logs(), tempfile.gettempdir()):
        with suppress(OSError):
            os.makedirs(folder, exist_ok=True)
            handle, name = tempfile.mkstemp(".log", "ridgeline-", folder)
            with open(handle, "w", encoding="utf-8") as file:
                file.write(text)
            return name
    print(text, file=sys.stderr)
    return "above"
