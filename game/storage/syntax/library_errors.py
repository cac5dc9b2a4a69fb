"""Translates what msgspec, tomllib and the system say of a file, which they say only in English."""

import re
from functools import cache

from game.i18n import N_, _

# The first that fits is taken, and its `cause` is translated in turn.
KNOWN = (
    N_("{cause} - at {key}"),
    N_("{cause} (at line {line}, column {column})"),
    N_("{cause} (at end of document)"),
    N_("Expected {wanted} of length {length}, got {given}"),
    N_("Expected {wanted} of length {length}"),
    N_("Expected {wanted}, got {given}"),
    N_("Expected {wanted} matching regex {pattern}"),
    N_("Expected `{kind}` {limit}"),
    N_("Object missing required field {key}"),
    N_("Object contains unknown field {key}"),
    N_("Invalid enum value {value}"),
    N_("Number out of range"),
    N_("JSON is malformed: {detail}"),
    N_("Input data was truncated"),
    N_("Invalid value"),
    N_("Invalid statement"),
    N_("Cannot overwrite a value"),
    N_("Cannot declare {key} twice"),
    N_("Unclosed array"),
    N_("Unclosed inline table"),
    N_("Unterminated string"),
    N_("Illegal character {letter}"),
    N_("Expected newline or end of document after a statement"),
    N_("Expected '=' after a key in a key/value pair"),
    N_("Expected ']' at the end of a table declaration"),
    N_("Expected ']]' at the end of an array declaration"),
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File name too long"),
    N_("No space left on device"),
    N_("Read-only file system"),
)


def translated(text: str) -> str:
    """A text that is not known stays as it is."""
    for message in KNOWN:
        if match := _pattern(message).fullmatch(text):
            parts = match.groupdict()
            return _(message).format(**parts | {"cause": translated(parts.get("cause", ""))})
    return text


@cache
def _pattern(message: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(message)))
