"""Prints what a command found, for people or as JSON."""

import json
import sys
from collections.abc import Mapping, Sequence

from game.i18n import columns

BAR_WIDTH = 30
Report = Mapping[str, object]


def show(found: Report | Sequence[Report], as_json: bool) -> None:
    if as_json:
        print(json.dumps(found))
    elif isinstance(found, Mapping):
        _table([(name, _text(value)) for name, value in found.items()])
    elif found:
        _table([tuple(found[0]), *(tuple(map(_text, row.values())) for row in found)])


def _text(value: object) -> str:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return "; ".join(value) or "-"
    return "-" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _table(rows: Sequence[tuple[str, ...]]) -> None:
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(_padded, row, widths, strict=True)).rstrip())


def _padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def progress(label: str, share: float) -> None:
    bar = ("#" * round(share * BAR_WIDTH)).ljust(BAR_WIDTH, "-")
    print(f"\r{label} [{bar}] {share:4.0%}", end="\n" * (share >= 1), file=sys.stderr, flush=True)
