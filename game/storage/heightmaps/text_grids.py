"""Checks grids that are stored as text, because GDAL reads a stray word or a lost value as 0."""

import re
from pathlib import Path

import numpy as np

from game.i18n import _
from game.storage.heightmaps.tile import check_size

# Text has no index, so all of it must be read.
LARGEST_BYTES = 300_000_000
CHUNK = 2**22
HEADER = re.compile(rb"(?:\s*(?!nan)[a-z_]+[ \t]+\S+[ \t]*[\r\n]){0,12}", re.IGNORECASE)
NUMERALS, SPACE = b"0123456789+-.,eE \t\r\n", ord(" ")


def tidy(path: Path) -> None:
    """Puts a plain copy in the place of a staged file."""
    if path.stat().st_size > LARGEST_BYTES:
        text = _("as text it is past the limit of {most} MB. Save it as a GeoTIFF")
        raise ValueError(text.format(most=LARGEST_BYTES // 10**6))
    plain = path.with_name("plain")
    with path.open(encoding="utf-8-sig") as given, plain.open("wb") as copy:
        while chunk := given.read(CHUNK):
            copy.write(chunk.encode() if copy.tell() else chunk.lstrip().encode())
        copy.write(b"\n")
    plain.replace(path)
    if path.suffix == ".asc":
        _check_asc(path.read_bytes())


def _check_asc(data: bytes) -> None:
    match = HEADER.match(data)
    start = match.end() if match else 0
    words = data[:start].lower().split()
    header = dict(zip(words[::2], words[1::2], strict=True))
    for key in (b"ncols", b"nrows"):
        if not header.get(key, b"").isdigit():
            text = _("the header needs a line `{key}` with a whole number")
            raise ValueError(text.format(key=key.decode()))
    rows, columns = int(header[b"nrows"]), int(header[b"ncols"])
    check_size(rows, columns)
    count = 0
    for first in range(start, len(data), CHUNK):
        chunk = data[first - 1 : first + CHUNK]
        if strays := chunk.translate(None, NUMERALS + b"naNA"):
            line = data.count(b"\n", 0, first - 1 + chunk.index(strays[:1])) + 1
            raise ValueError(_("line {line} holds something other than numbers").format(line=line))
        blank = np.frombuffer(chunk, np.uint8) <= SPACE
        count += int(np.count_nonzero(blank[:-1] & ~blank[1:]))
    if count != rows * columns:
        text = _("it is cut off or damaged: it has {count:,} values, and its header says {cells:,}")
        raise ValueError(text.format(count=count, cells=rows * columns))
