"""Hypothesis strategies that change the files which the game reads, a little at a time."""

import base64
import copy
import math
import zlib

import numpy as np
from hypothesis import strategies as st
from msgspec import inspect

ODD_VALUES = [
    0, -1, 1, 2, 7, 0.5, 1e-9, 1e9, -1e9, 2**63, 10**400, True, "", " ", "7", "{", "{0}", "山\0",
    "kestrel", "..", [], [0], [[0, 0, 0]], [[]], {}, {"x": 1},
]  # fmt: skip
TEXTS = st.sampled_from(["", "A", "{", "{nothing}", "%s", "山", "a\nb", "\0"]) | st.text(max_size=9)
# Left to itself, Hypothesis favours the first of many choices, and what it has tried before.
EVEN_CHANCES = st.randoms(use_true_random=True)
TRACK_VALUES = [0, -1, 1, 2, 0.5, 1e-30, 99, -9e8, 9e8]


def values_of(kind):
    """What the schema allows, and above all its limits."""
    match kind:
        case inspect.IntType() | inspect.FloatType():
            return _numbers(kind)
        case inspect.StrType(pattern=str()):
            return st.from_regex(kind.pattern, fullmatch=True)
        case inspect.StrType():
            return TEXTS
        case inspect.BoolType():
            return st.booleans()
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
        case inspect.UnionType():
            return st.one_of([values_of(each) for each in kind.types])
        case inspect.TupleType():
            return st.tuples(*map(values_of, kind.item_types)).map(list)
        case inspect.VarTupleType():
            least = kind.min_length or 0
            return st.lists(values_of(kind.item_type), min_size=least, max_size=least + 3)
        case inspect.NamedTupleType():
            return st.tuples(*(values_of(field.type) for field in kind.fields)).map(list)
        case inspect.DictType():
            return st.dictionaries(values_of(kind.key_type), values_of(kind.value_type), max_size=2)
        case inspect.StructType():
            return _tables(kind)
    return st.nothing()


def _numbers(kind):
    is_whole = isinstance(kind, inspect.IntType)
    low = kind.ge if kind.ge is not None else -1e12 if kind.gt is None else kind.gt + 1e-9
    high = kind.le if kind.le is not None else 1e12 if kind.lt is None else kind.lt - 1e-9
    low, high = (math.ceil(low), math.floor(high)) if is_whole else (low, high)
    # Places on the land are a sliver of all that a place may be.
    usual = [each for each in (0, 1, 60, 9000, 16_000, 16_050) if low <= each <= high]
    between = st.integers(low, high) if is_whole else st.floats(low, high)
    return st.sampled_from([low, high, *usual]) | between


@st.composite
def _tables(draw, kind):
    """With the keys that it must have, and up to two others."""
    fields = [field for field in kind.fields if field.required]
    fields += draw(st.lists(st.sampled_from(kind.fields), max_size=2))
    return {field.encode_name: draw(values_of(field.type)) for field in fields}


def keys_of(kind, above=()):
    """The way to each key, through the tables, and its type."""
    for field in kind.fields:
        if isinstance(field.type, inspect.StructType):
            yield from keys_of(field.type, (*above, field.encode_name))
        else:
            yield (*above, field.encode_name), field.type


@st.composite
def with_valid_keys(draw, table, keys):
    """A few of these keys are set, each to a value that is valid by itself."""
    rng, table = draw(EVEN_CHANCES), copy.deepcopy(table)
    for (*above, name), kind in rng.choices(keys, k=rng.choice([1, 3, 6])):
        inner = table
        for each in above:
            inner = inner.setdefault(each, {})
        inner[name] = draw(values_of(kind))
    return table


@st.composite
def edited(draw, document):
    """As with a text editor: somewhere in it, a value is changed, deleted or moved."""
    rng, document = draw(EVEN_CHANCES), copy.deepcopy(document)
    for _edit in range(rng.choice([1, 1, 2])):
        if places := [*_places(document, 1)]:
            parent, key, _weight = rng.choices(places, [weight for *_place, weight in places])[0]
            _edit_at(parent, key, rng, [each[name] for each, name, _weight in places])
    return document


def _places(node, weight):
    """A long list counts for as much as a short one."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    weight *= 1 if isinstance(node, dict) else min(1, 2 / max(len(keys), 1))
    for key in keys:
        yield node, key, weight * (10 if key == "rows" else 1)
        yield from _places(node[key], weight)


def _edit_at(parent, key, rng, others):
    value, way = parent[key], rng.random()
    if key == "rows" and isinstance(value, str) and len(value) > 9 and way < 0.9:
        parent[key] = _edited_rows(value, len(parent.get("columns", "")) or 1, rng)
    elif way < 0.15:
        del parent[key]
    elif way < 0.3 and isinstance(value, list | str):
        parent[key] = rng.choice([value[: len(value) // 2], value * 2, value[::-1]])
    elif way < 0.7:
        alike = [each for each in (*others, *ODD_VALUES) if type(each) is type(value)]
        parent[key] = copy.deepcopy(rng.choice(alike))
    else:
        parent[key] = copy.deepcopy(rng.choice(ODD_VALUES))


def _edited_rows(packed, columns, rng):
    """Their checksum is made to fit."""
    try:
        rows = np.frombuffer(zlib.decompress(base64.b64decode(packed)), "<f4").reshape(-1, columns)
    except ValueError, zlib.error:
        return packed
    rows, first = rows.copy(), rng.randrange(columns)
    cut = slice(first, first + rng.choice([1, 1, 4, columns]))
    rows[rng.choice([0, rng.randrange(len(rows))]) :: rng.choice([1, 2, 50]), cut] = rng.choice(
        TRACK_VALUES
    )
    return base64.b64encode(zlib.compress(rows[: rng.choice([None] * 5 + [1])].tobytes())).decode()


@st.composite
def damaged(draw, data):
    """As by a bad disk or a broken download."""
    rng = draw(EVEN_CHANCES)
    start = rng.randrange(rng.choice([len(data), min(len(data), 600)]))
    end = start + rng.choice([0, 1, 1, 20, len(data)])
    return data[:start] + rng.choice([b"", b"\0" * 9, rng.randbytes(1), b"[" * 2000]) + data[end:]
