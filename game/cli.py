"""Runs a command."""

import dataclasses
import io
import os
import sys
from collections.abc import Sequence

from game import alerts, failures, languages
from game.i18n import _

# The game's matrices are tiny. Idle BLAS threads would only spin against the rasteriser's.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return failures.reported(lambda: _run(sys.argv[1:] if words is None else words))


def _run(words: Sequence[str]) -> None:
    languages.choose(words)
    # Imported here, so that a failure to import is reported like any other.
    from game.commands import arguments

    given = arguments.parse(words)
    from game.commands import bench, check, headless, pictures, play, report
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
            titled = [{**each, "title": _(str(each["title"]))} for each in entries]
            report.show(entries if as_json else titled, as_json)
        case "shot":
            pictures.shot(given.level, given.output, given.at, options)
        case "record":
            pictures.record(
                given.level, given.output, given.at, given.seconds, given.camera, options
            )
        case "share":
            report.show(headless.share(given.level, given.output, options), as_json)
        case "check":
            report.show(check.check(given.file, given.more_files), as_json)
        case "simulate":
            found = headless.simulate(given.level, given.seconds, given.save_replay, options)
            report.show(found, as_json)
        case "bench":
            report.show(bench.bench(given.levels, given.seconds, options), as_json)
