"""Reads a latitude and a longitude in their usual spellings, or from the link to a map."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote_plus

from game.errors import PlayerError
from game.i18n import _
from game.world.globe import DECIMALS, Location
from game.world.globe import shown as shown

SCHEME = "geo:"
LONGEST = 4000
# Other ways to write each mark, in the order in which they are replaced.
SPELLINGS = {
    r"[\u2212\u2010-\u2015]": "-",
    r"(?<=\d)\s*m\s*([\d.,]+)s": "'\\1\"",
    r"[\u2032\u2018\u2019`分]|(?<=\d)\s*m(in(utes?)?)?(?![a-z])": "'",
    r"''|[\u201c\u201d秒]|(?<=\d)\s*sec(onds?)?": '"',
    r"[度*]|(?<=\d)\s*d(eg(rees?)?)?(?![a-z])": "°",
    "north|北纬": "n",
    "south|南纬": "s",
    "east|东经": "e",
    "west|西经": "w",
    r"((?<!\d)[\"'])?\b(lat(itude)?|lo?ng?(itude)?|gps|coordinates)(?![a-z])[\"']?\.?": " ",
    r"[()\[\]{}<>:=_]": " ",
}
TOKEN = r"[-+]?(?:\d+\.?\d*|\.\d+)\s*[°'\"]?|\S"
ANGLE = re.compile(
    r"(?P<before>[nsew])? ?(?P<sign>[-+])?(?P<degrees>[\d.]+)°?"
    r"(?: (?P<minutes>[\d.]+)'?(?: (?P<seconds>[\d.]+)\"?)?)? ?(?P<after>[nsew])?"
)
SEPARATORS = ",;/~|"
NUMBER = r"([-+]?\d+(?:\.\d+)?)"
# A link's pin counts before the middle of its view.
LINK_PINS = (rf"!3d{NUMBER}!4d{NUMBER}", rf"sp=point\.{NUMBER}_{NUMBER}")
PIN_KEYS = ("mlat mlon", "q", "query", "coordinate", "destination", "daddr", "where1", "marker")
LINK_VIEWS = (rf"@{NUMBER},{NUMBER}", rf"#(?:map=)?[\d.]+/{NUMBER}/{NUMBER}")
VIEW_KEYS = ("ll", "cp", "center", "sll", "viewpoint", "lat lon", "lat lng")


class NoCoordinatesError(PlayerError):
    """The text may be a name instead."""


class Angle(NamedTuple):
    degrees: float
    # One of n, s, e and w, if it is given.
    letter: str
    # Of degrees, minutes and seconds.
    parts: int


def is_geo(name: object) -> bool:
    return isinstance(name, str) and name.lower().startswith(SCHEME)


def geo_name(location: Location) -> str:
    return SCHEME + ",".join(f"{angle:.{DECIMALS}f}".rstrip("0").rstrip(".") for angle in location)


def parse(text: str) -> Location:
    """A link is only read. Nothing is looked up."""
    text = text[:LONGEST].strip().strip("<>").lower()
    if is_geo(text):
        return _in_uri(text.removeprefix(SCHEME)).tidied()
    if re.search(r"://|^[\w.-]+\.[a-z]{2,}[/?]", text):
        return _in_link(text).tidied()
    # Wikipedia gives one place in several spellings.
    with suppress(NoCoordinatesError):
        return _written(text).tidied()
    return _written(text.partition("/")[0]).tidied()


def _in_uri(rest: str) -> Location:
    """RFC 5870, with its altitude and parameters, and Android's `?q=`."""
    path, _mark, query = rest.partition("?")
    path = re.sub(r";\s*[a-z].*", "", unquote_plus(path))
    if asked := dict(parse_qsl(query)).get("q"):
        with suppress(NoCoordinatesError):
            return _written(asked.partition("(")[0])
        if _written(path) == (0, 0):
            raise _no_coordinates_in_link()
    return _written(re.sub(rf"^({NUMBER},{NUMBER}),{NUMBER}$", r"\1", path))


def _in_link(link: str) -> Location:
    for text in _candidates(link):
        with suppress(NoCoordinatesError):
            return _written(text)
    raise _no_coordinates_in_link()


def _candidates(link: str) -> Iterator[str]:
    plain, values = unquote_plus(link), dict(parse_qsl(link.partition("?")[2].partition("#")[0]))

    def found(patterns: tuple[str, ...], keys: tuple[str, ...]) -> Iterator[str]:
        for pattern in patterns:
            # A link to a place that was reached from another holds that one first.
            yield from map(" ".join, reversed(re.findall(pattern, plain)))
        for names in map(str.split, keys):
            if all(name in values for name in names):
                yield " ".join(values[name] for name in names).removeprefix("loc:").split("(")[0]

    yield from found(LINK_PINS, PIN_KEYS)
    yield from re.findall(r"/(?:place|search)/([^/?#]+)", plain)
    yield from found(LINK_VIEWS, VIEW_KEYS)


def _no_coordinates_in_link() -> PlayerError:
    return PlayerError(
        _("This link holds no coordinates. Open it in a browser, and copy the long address there")
    )


def _written(text: str) -> Location:
    tokens = _tokens(text)
    readings = []
    for cut in range(1, len(tokens)):
        first = _angle(tokens[:cut])
        second = _angle(tokens[cut + (tokens[cut] in SEPARATORS) :])
        if first and second:
            readings.append((first, second))
    if len(readings) > 1:
        readings = [(one, other) for one, other in readings if one.parts == other.parts]
    if len(readings) != 1:
        raise NoCoordinatesError(_("these are not coordinates, such as 45.98, 7.66"))
    first, second = readings[0]
    is_named_first = re.match(r"\W*lo?ng?", text) and "lat" in text
    if first.letter in ("e", "w") or second.letter in ("n", "s") or is_named_first:
        first, second = second, first
    if first.letter in ("e", "w") or second.letter in ("n", "s"):
        raise PlayerError(_("one angle must be north or south, and the other east or west"))
    if abs(first.degrees) > 90:
        text = _("there is no latitude {angle:g}. It comes first, and goes from -90 to 90")
        raise PlayerError(text.format(angle=first.degrees))
    if abs(second.degrees) > 360:
        raise PlayerError(_("there is no longitude {angle:g}").format(angle=second.degrees))
    return Location(first.degrees, second.degrees)


def _tokens(text: str) -> list[str]:
    # Normalising would turn these into a letter and into accents.
    text = re.sub("[\u00ba\u02da]", "°", text).replace("\u00b4", "'")
    text = unicodedata.normalize("NFKC", text)
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    for pattern, mark in SPELLINGS.items():
        text = re.sub(pattern, mark, text)
    text = text.strip().strip(SEPARATORS + "\"'").removesuffix(".")
    if "." not in text and not re.fullmatch(r"[-+]?\d+,\d+", text):
        text = re.sub(r"(\d+),(\d+)", r"\1.\2", text)
    tokens = ["".join(token.split()) for token in re.findall(TOKEN, text)]
    return [] if len(tokens) > 12 or re.search(r"\.\d*\.", text) else tokens


def _angle(tokens: list[str]) -> Angle | None:
    found = ANGLE.fullmatch(" ".join(tokens))
    if not found or "." in tokens or (found["before"] and found["after"]):
        return None
    letter = found["before"] or found["after"] or ""
    parts = [float(part) for part in found.group("degrees", "minutes", "seconds") if part]
    if max(parts[1:], default=0) > 60 or not all(part.is_integer() for part in parts[:-1]):
        return None
    sign = -1 if found["sign"] == "-" or letter in ("s", "w") else 1
    return Angle(sign * sum(part / 60**n for n, part in enumerate(parts)), letter, len(parts))
