"""Every text for players goes through here, so that it can be translated. Standard library only."""

import gettext

_catalogue = gettext.NullTranslations()


def install(catalogue: gettext.NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def installed() -> gettext.NullTranslations:
    """A key for whatever keeps translated text."""
    return _catalogue


def _(message: str) -> str:
    # In a catalogue, the empty text stands for its header.
    return message and _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802
    """Marks a text in a table. It is translated with `_` when it is shown."""
    return message
