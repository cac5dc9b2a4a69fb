"""Brings the catalogues up to date: `python -m game.commands.translations`. It needs `babel`.

It gathers the texts of the code and of the shipped files into each game/translations/*.po,
compiles that, and lists what has still to be translated.
"""

import ast
import io
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from game import i18n, paths

MARKERS = ("_", "N_", "NC_", "ngettext")
# The keys of levels, aircraft, the career and the famous places that hold words for players.
TEXT_KEYS = {
    *("title", "name", "blurb", "briefing", "tips", "hint", "say", "praise"),
    *("country", "also"),
}
DATA = ("levels/*.toml", "resources/aircraft/**/*.toml", "resources/career.toml")
PLACES = "resources/places/famous.toml"


def gathered() -> Catalog:
    """Each text, with the files that hold it."""
    template = Catalog()
    for path in [paths.ROOT / "main.py", *sorted(paths.CODE.rglob("*.py"))]:
        if "i18n" in (source := path.read_text("utf-8")):
            for text, context in _marked(source):
                template.add(text, locations=[(_name(path), 0)], context=context)
    for pattern in (*DATA, PLACES):
        keys = TEXT_KEYS | {"kind"} if pattern == PLACES else TEXT_KEYS
        for path in sorted(paths.ROOT.glob(pattern)):
            for text in _texts(tomllib.loads(path.read_text("utf-8")), keys):
                template.add(text, locations=[(_name(path), 0)])
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        each.id if isinstance(each.id, str) else each.id[0]
        for each in catalogue
        if each.id and (each.fuzzy or not "".join(each.string or ""))
    ]


def update(path: Path, template: Catalog) -> list[str]:
    """Gives what is left to translate."""
    catalogue = read(path)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        # Babel takes the "% o" of "50% of" for a placeholder.
        message.flags -= {"python-format", "python-brace-format"}
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))
    return untranslated(catalogue)


def _marked(source: str) -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    """Each with its context. Babel's own extractor misses a marked text inside another call."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "id", "")) in MARKERS:
            match name, [each.value for each in call.args if isinstance(each, ast.Constant)]:
                case "NC_", [str(context), str(text)]:
                    yield text, context
                case "ngettext", [str(singular), str(plural), *_count]:
                    yield (singular, plural), None
                case _, [str(text)]:
                    yield text, None


def _name(path: Path) -> str:
    return path.relative_to(paths.ROOT).as_posix()


def _texts(value: object, keys: set[str], key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _texts(each, keys, name)
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each, keys, key)
    elif isinstance(value, str) and key in keys and value and not value.startswith("#"):
        yield value


if __name__ == "__main__":
    texts = gathered()
    for catalogue_path in sorted(i18n.FOLDER.glob("*.po")):
        left = update(catalogue_path, texts)
        print(*left, f"{_name(catalogue_path)}: {len(left)} of {len(texts)} to translate", sep="\n")
