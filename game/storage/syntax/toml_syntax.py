"""Parses TOML, and for the usual slips says what to type."""

import re
import tomllib
from typing import Any

from game.i18n import _
from game.storage.syntax import library_errors

PATH_KEYS = ("file", "extends", "aircraft", "model")
QUOTED = r'\s*=\s*"+(?P<value>[^"]*)"'
ANY_VALUE = re.compile(rf"\b(?P<key>\w+){QUOTED}")
PATH_VALUE = re.compile(rf"\b(?P<key>{'|'.join(PATH_KEYS)}){QUOTED}")
ESCAPE = re.compile(r"\\(u0000|U0{8}|.)")
# These are valid TOML, but in a path "\t" is the start of a name and not a tab.
# "\e" and "\x" come with TOML 1.1, which Python 3.15 reads.
CONTROL_ESCAPES = set("btnfrex")
NUL_ESCAPES = {"u0000", "U00000000"}
STRAIGHTENED = str.maketrans("“”„«»＂‘’‚", '""""""\'\'\'')  # noqa: RUF001
# Web pages and Chinese input methods give these, and they look like any other space.
ODD_SPACE = re.compile(r"[^\S \t]")
LONGEST_LINE, LONGEST_SHOWN = 1000, 60


def parse(text: str) -> dict[str, Any]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Not `splitlines`, which counts lines differently from the parser.
    lines = [line.strip(" \t")[:LONGEST_LINE] for line in text.split("\n")]
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = lines[error.lineno - 1]
        if advice := _advice(line):
            raise _on_line(error.lineno, advice) from None
        cause, shown = library_errors.translated(str(error)), line[:LONGEST_SHOWN]
        raise ValueError(f"{cause}: {shown}" if shown and shown.isprintable() else cause) from None
    for number, line in enumerate(lines, 1):
        for match in PATH_VALUE.finditer(line):
            escapes = set() if _is_comment(match) else set(ESCAPE.findall(match["value"]))
            if escapes & NUL_ESCAPES:
                raise _on_line(number, _("a path cannot hold a NUL character"))
            if escapes & CONTROL_ESCAPES:
                raise _on_line(number, _about_backslashes(match))
    return table


def _is_comment(match: re.Match[str]) -> bool:
    return "#" in match.string[: match.start()]


def _on_line(number: int, advice: str) -> ValueError:
    return ValueError(_("line {number}: {advice}").format(number=number, advice=advice))


def _advice(line: str) -> str | None:
    """For a line that does not parse."""
    straight = line.translate(STRAIGHTENED)
    if straight != line:
        if (match := ANY_VALUE.search(straight)) and "\\" in match["value"]:
            straight = _literal(match)
        if _parses(straight) or straight.endswith(","):
            return _("curly quotes do not work here. Type {line}").format(line=straight)
    for match in ANY_VALUE.finditer(line):
        if "\\" in match["value"] and not _parses(match[0]):
            return _about_backslashes(match)
    if ODD_SPACE.search(line) and _parses(plain := ODD_SPACE.sub(" ", line).strip()):
        return _("it has a no-break or a wide space. Type it afresh: {line}").format(line=plain)
    return None


def _parses(line: str) -> bool:
    try:
        tomllib.loads(line)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _about_backslashes(match: re.Match[str]) -> str:
    text = _("between double quotes a backslash has a special meaning. Type {line}")
    return text.format(line=_literal(match))


def _literal(match: re.Match[str]) -> str:
    """The key and its value, quoted so that each backslash stands for itself."""
    key, value = match.group("key", "value")
    quote = "'''" if "'" in value else "'"
    return f"{key} = {quote}{value}{quote}"
