"""Takes named values in any case, and offers the nearest valid name for a misspelt one."""

import difflib
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import inspect

from game.i18n import _

LONGEST_SHOWN = 60


def convert[Schema](table: object, schema: type[Schema]) -> Schema:
    """Also takes a number in quotes. A fault is a ValueError or a ValidationError."""
    try:
        return msgspec.convert(table, schema)
    except msgspec.ValidationError:
        root = inspect.type_info(schema)
        return msgspec.convert(_respelt(table, root, "", root), schema, strict=False)


def nearest(word: str, known: Iterable[str]) -> list[str]:
    by_lower_case = {name.lower(): name for name in known}
    alike = difflib.get_close_matches(word.lower()[:LONGEST_SHOWN], by_lower_case)
    return [by_lower_case[name] for name in alike]


def _respelt(value: object, kind: inspect.Type, where: str, root: inspect.Type) -> object:
    match kind, value:
        case inspect.UnionType(), _:
            return _in_union(value, kind, where, root)
        case inspect.LiteralType(), _:
            return _named_value(value, kind, where)
        case inspect.StructType(), dict():
            fields = {field.encode_name: field.type for field in kind.fields}
            unknown = [key for key in value if key not in fields]
            if unknown and kind.forbid_unknown_fields:
                raise ValueError(_about_unknown(unknown[0], list(fields), where, root))
            return {
                k: _respelt(v, fields[k], _dotted(where, k), root)
                for k, v in value.items()
                if k in fields
            }
        case inspect.DictType(), dict():
            return {
                k: _respelt(v, kind.value_type, _dotted(where, k), root) for k, v in value.items()
            }
        case inspect.VarTupleType(), list():
            return [_respelt(each, kind.item_type, where, root) for each in value]
        case inspect.VarTupleType(item_type=inspect.StructType()), dict() | str() | int() | float():
            text = _("`{key}` is a list of tables, so each one's heading is [[{key}]]")
            raise ValueError(text.format(key=where))
        case inspect.StructType(), str() | int() | float() | list() if where:
            text = _(
                "`{key}` is a table: write [{key}] on a line, and under it keys such as `{first}`"
            )
            raise ValueError(text.format(key=where, first=kind.fields[0].encode_name))
    return value


def _in_union(value: object, union: inspect.UnionType, where: str, root: inspect.Type) -> object:
    """Only a text is held to the names of a union, which may also take a number."""
    for kind in union.types:
        if isinstance(value, str) or not isinstance(kind, inspect.LiteralType):
            try:
                value = _respelt(value, kind, where, root)
            except ValueError as error:
                if any(isinstance(each, inspect.FloatType) for each in union.types):
                    raise ValueError(_("{error}, or a number").format(error=error)) from None
                raise
    return value


def _named_value(value: object, kind: inspect.LiteralType, where: str) -> object:
    known = {str(each).lower(): each for each in kind.values}
    if (name := str(value).strip().lower()) in known:
        return known[name]
    text = _("`{key}` cannot be {value}. It is one of {known}")
    if alike := nearest(name, known):
        text = _("`{key}` cannot be {value}; did you mean {alike}? It is one of {known}")
    shown = repr(value)[:LONGEST_SHOWN]
    raise ValueError(
        text.format(key=where, value=shown, alike="".join(alike[:1]), known=", ".join(known))
    )


def _about_unknown(key: str, known: list[str], where: str, root: inspect.Type) -> str:
    # A key often lands in the wrong table, as a table runs on to the next heading.
    homes = [table for table, name in _all_keys(root, "") if name == key and table != where]
    alike = [name for name in known if name.startswith(f"{key.lower()}_")] + nearest(key, known)
    hints = []
    if alike:
        hints.append(_("Did you mean {keys}?").format(keys=_either(dict.fromkeys(alike))))
    if homes:
        places = (
            f"[{table}]" if table else _("the lines above the first table") for table in homes
        )
        hints.append(_("It belongs in {tables}.").format(tables=_either(places)))
    hint = " ".join(hints) or _("The keys here are {keys}").format(keys=", ".join(known))
    text = _("there is no key `{key}`. {hint}")
    return text.format(key=_dotted(where, key[:LONGEST_SHOWN]), hint=hint)


def _all_keys(kind: inspect.Type, where: str) -> Iterator[tuple[str, str]]:
    """Each with the table that it stands in."""
    if isinstance(kind, inspect.UnionType):
        for each in kind.types:
            yield from _all_keys(each, where)
    elif isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield where, field.encode_name
            yield from _all_keys(field.type, _dotted(where, field.encode_name))


def _either(names: Iterable[str]) -> str:
    return _(" or ").join(names)


def _dotted(table: str, key: str) -> str:
    return f"{table}.{key}" if table else key
