"""Every text for players goes through here, so that it can be translated.

Standard library only, and an old Python must be able to read it.
"""

import gettext
import unicodedata
from functools import lru_cache
from pathlib import Path

FOLDER = Path(__file__).resolve().parent / "translations"
# Each is named in itself, so that it can be found from any other.
LANGUAGES = {"en": "English", "zh": "简体中文"}

_language = "en"
_catalogue = gettext.NullTranslations()


def use(language: str) -> None:
    global _language, _catalogue
    if language != _language:
        _language, _catalogue = language, catalogue_of(language)


@lru_cache(None)
def catalogue_of(language: str) -> gettext.NullTranslations:
    try:
        with open(FOLDER / f"{language}.mo", "rb") as file:
            return gettext.GNUTranslations(file)
    except OSError:
        return gettext.NullTranslations()


def installed() -> gettext.NullTranslations:
    """A key for whatever keeps translated text."""
    return _catalogue


class _InContext(str):
    context: str


def _(message: str) -> str:
    if type(message) is _InContext:
        return _catalogue.pgettext(message.context, str(message))
    # In a catalogue, the empty text stands for its header.
    return message and _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802
    """Marks a text in a table. It is translated with `_` when it is shown."""
    return message


def NC_(context: str, message: str) -> str:  # noqa: N802
    """Like `N_`, for a word that means something else elsewhere. `context` is never shown."""
    marked = _InContext(message)
    marked.context = context
    return marked


def is_wide(letter: str) -> bool:
    """Whether it is as wide as a Chinese character, which takes two columns of a terminal."""
    return unicodedata.east_asian_width(letter) in "WF"


def columns(text: str) -> int:
    return len(text) + sum(map(is_wide, text))
