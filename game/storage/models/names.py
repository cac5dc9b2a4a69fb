"""Names inside models, which come in any encoding, while assimp-py takes only UTF-8.

A name is not decoded for Assimp. Its bytes outside ASCII are spelt out, so that it stays the same
in every file that uses it. Only a file's name is decoded, when that file is looked for.
"""

import codecs
import re
import unicodedata
from functools import lru_cache
from urllib.parse import unquote_to_bytes

from game.storage.models import limits

SAMPLE_BYTES = 4096
# Names are too short, and models too unlike prose, for any reading to be ruled out as garbled.
ANY_READING = 10


def escaped(data: bytes) -> bytes:
    if data.isascii():
        return data
    limits.check_text(data)
    return re.sub(rb"[\x80-\xff]", lambda match: b"_x%02X_" % match[0][0], data)


def unescaped(name: str) -> bytes:
    spelt = name.encode(errors="replace")
    return re.sub(rb"_x([89A-F][0-9A-F])_", lambda match: bytes([int(match[1], 16)]), spelt)


def ascii_text(data: bytes) -> bytes:
    """A text file with its names escaped, and with plain line ends."""
    from charset_normalizer import from_bytes

    wide = from_bytes(data[:SAMPLE_BYTES], threshold=ANY_READING, cp_isolation=["utf_16", "utf_32"])
    if data and (match := wide.best()):
        data = data.decode(match.encoding, "replace").encode()
    data = escaped(data.removeprefix(codecs.BOM_UTF8))
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


@lru_cache(4096)
def readings(name: bytes) -> tuple[str, ...]:
    """What a name may say, the likeliest first. It is too short to tell its encoding for sure."""
    from charset_normalizer import from_bytes

    found: list[str] = []
    for each in dict.fromkeys((name, unquote_to_bytes(name))):
        found += (
            [each.decode()] if each.isascii() else map(str, from_bytes(each, threshold=ANY_READING))
        )
    return tuple(found)


def folded(name: str) -> str:
    """Alike in any case, and with accents composed or apart, as macOS keeps them."""
    return unicodedata.normalize("NFC", name).casefold()
