"""From a file's bytes to text, and from names on disk to text that can be stored."""

import json
import locale
import re
import sys
from pathlib import Path

import msgspec

from game.i18n import _

# One umlaut fits a dozen code pages, and left to choose the library reads "Höhe" as Chinese.
# So it is offered only the one in which this computer's editors save, or else the Western one.
CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"
# Only if ASCII is among them does the library settle for sound UTF-8 before it tries the rest.
UNICODE = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
# One Chinese letter in a short English text is a mess by the library's own measure, of 0.2.
MOST_MESS = 0.9
# Python holds each byte of a file's name that is not UTF-8 as one of these.
SURROGATE = re.compile("[\ud800-\udfff]")
# What the game writes has these escaped, so that reading it back leaves nothing to guess.
NOT_ASCII = re.compile("[^\0-~]")


def read_limited(path: Path, largest_mb: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(largest_mb * 10**6 + 1)
    if len(data) > largest_mb * 10**6:
        text = _("the file is too large: one of this kind may have up to {size} MB")
        raise ValueError(text.format(size=largest_mb))
    return data


def decoded(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:
        return data.decode()
    # It takes 2 MB, and few files need it.
    from charset_normalizer import from_bytes

    offered = [*UNICODE, CODE_PAGE]
    matches = from_bytes(
        data, threshold=MOST_MESS, cp_isolation=offered, preemptive_behaviour=False
    )
    # They come with the likeliest first, but bytes that are sound UTF-8 are never so by chance.
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    if match is None:
        raise ValueError(_("this is not text in an encoding that is known here; save it as UTF-8"))
    return str(match)


def readable(name: str) -> str:
    """A file's name or path, with a replacement character for each byte that is not UTF-8."""
    return SURROGATE.sub("\N{REPLACEMENT CHARACTER}", name)


def to_json(value: object) -> bytes:
    """In ASCII. The names of files in it are made `readable`."""
    try:
        data = msgspec.json.encode(value)
    except UnicodeEncodeError:
        data = msgspec.json.encode(_all_readable(msgspec.to_builtins(value)))
    # msgspec is the faster, but cannot escape.
    return data if data.isascii() else json.dumps(json.loads(data)).encode()


def ascii_toml(data: bytes) -> bytes:
    """For TOML whose strings are all between double quotes."""
    return NOT_ASCII.sub(lambda match: f"\\U{ord(match[0]):08x}", data.decode()).encode()


def _all_readable(value: object) -> object:
    if isinstance(value, dict):
        return {_all_readable(key): _all_readable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_all_readable(each) for each in value]
    return readable(value) if isinstance(value, str) else value
