"""From a file's bytes to text, and from names on disk to text that can be stored."""

import locale
import re
import sys
from pathlib import Path

import msgspec
from charset_normalizer import from_bytes

from game.i18n import _

# One umlaut fits a dozen code pages, and left to choose the library reads "Höhe" as Chinese.
# So it is offered only the one in which this computer's editors save, or else the Western one.
CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"
UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_32")
# Python holds each byte of a file's name that is not UTF-8 as one of these.
SURROGATE = re.compile("[\ud800-\udfff]")


def read_limited(path: Path, largest_mb: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(largest_mb * 10**6 + 1)
    if len(data) > largest_mb * 10**6:
        text = _("the file is too large: one of this kind may have up to {size} MB")
        raise ValueError(text.format(size=largest_mb))
    return data


def decoded(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=[*UNICODE, CODE_PAGE]).best()
    if match is None:
        raise ValueError(_("this is not text in an encoding that is known here; save it as UTF-8"))
    return str(match)


def readable(name: str) -> str:
    """A file's name or path, with a replacement character for each byte that is not UTF-8."""
    return SURROGATE.sub("\N{REPLACEMENT CHARACTER}", name)


def to_json(value: object) -> bytes:
    """The names of files in it are made `readable`."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        return msgspec.json.encode(_all_readable(msgspec.to_builtins(value)))


def _all_readable(value: object) -> object:
    if isinstance(value, dict):
        return {_all_readable(key): _all_readable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_all_readable(each) for each in value]
    return readable(value) if isinstance(value, str) else value
