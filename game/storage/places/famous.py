"""The list of famous places, and searching it."""

import difflib
import re
import unicodedata
from functools import cache

from msgspec import Struct

from game import i18n, paths
from game.i18n import _
from game.storage.files import checked, read_toml
from game.storage.places import coordinates
from game.world.globe import Location

FILE = paths.RESOURCES / "places" / "famous.toml"
# Land around a spot this near to a famous place bears its name.
NEAR_M = 12_000
# Of a misspelt word with the one that was meant.
LIKENESS = 0.78
PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "ð": "d", "þ": "th", "ł": "l"})


class FamousPlace(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    country: str
    kind: str
    at: Location
    # Its other names and its region, which are only searched.
    also: str = ""


class _File(Struct, forbid_unknown_fields=True):
    place: tuple[FamousPlace, ...]


@cache
def places() -> tuple[FamousPlace, ...]:
    return checked(read_toml(FILE), _File, FILE).place


def near(location: Location) -> FamousPlace | None:
    nearest = _nearest(location)
    return nearest if location.distance_m(nearest.at) < NEAR_M else None


def title_of(location: Location) -> str:
    """A famous place's own name is not yet translated, like the title of any level."""
    if not (place := near(location)):
        return coordinates.shown(location)
    return place.name if place.at == location else _("Near {place}").format(place=_(place.name))


def way_to(location: Location) -> str:
    """Says roughly where a spot with no name lies."""
    nearest = _nearest(location)
    km = location.distance_m(nearest.at) / 1000
    return _("{km:,.0f} km from {place}").format(km=km, place=_(nearest.name))


def _nearest(location: Location) -> FamousPlace:
    return min(places(), key=lambda place: location.distance_m(place.at))


def search(text: str) -> list[FamousPlace]:
    """Those with every word, names first. Only if there is none does it allow for slips."""
    asked = _words(text)
    ranks = {}
    for place in places():
        named = _searched(text, place.name)
        words = named + _searched(text, place.country, place.kind, place.also)
        if all(_is_among(each, named) for each in asked):
            ranks[place] = 0
        elif all(_is_among(each, words) for each in asked):
            ranks[place] = 1
        elif all(each in "".join(words) for each in asked):
            ranks[place] = 2
        elif all(difflib.get_close_matches(each, words, 1, LIKENESS) for each in asked):
            ranks[place] = 3
    worst = max(min(ranks.values(), default=0), 1)
    return sorted((place for place, rank in ranks.items() if rank <= worst), key=ranks.__getitem__)


def _searched(asked: str, *texts: str) -> list[str]:
    """Their words. A search in another script looks through every language."""
    catalogues = () if asked.isascii() else map(i18n.catalogue_of, i18n.LANGUAGES)
    translated = [each.gettext(text) for each in catalogues for text in texts if text]
    return _words(" ".join([*texts, *translated]))


def _is_among(asked: str, words: list[str]) -> bool:
    """Chinese has no spaces, so a word of it may start anywhere."""
    is_found = str.__contains__ if i18n.is_wide(asked[0]) else str.startswith
    return any(is_found(word, asked) for word in words)


def _words(text: str) -> list[str]:
    """Without their accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(PLAIN_LETTERS))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [word for word in re.findall(r"\w+", plain) if word not in ("mt", "mount", "the")]
