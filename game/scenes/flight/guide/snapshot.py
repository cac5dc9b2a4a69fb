"""Saves the state of a graph of objects, and later puts it back into the very same objects.

Nothing is replaced, so whatever refers to one of them, even a closure, stays right. Tuples, frozen
records and arrays count as values: they are kept as they are, and not looked into.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct
from pyglm import glm

from game.world.flight.air import Air
from game.world.flight.obstacles import Obstacles
from game.world.terrain.ground import Terrain
from game.world.terrain.trees import Forest

# A flight does not change these.
UNCHANGING = (Terrain, Air, Obstacles, Forest)


class Codec(NamedTuple):
    """For one type. `within` gives the objects that a saved state refers to."""

    save: Callable[[Any], Any]
    restore: Callable[[Any, Any], object]
    within: Callable[[Any], Iterable[Any]] = lambda state: ()


def _refill(container: Any, items: Any) -> None:
    container.clear()
    (container.update if isinstance(container, dict | set) else container.extend)(items)


def _restore_vector(vector: Any, saved: Any) -> None:
    if vector != saved:
        for index in range(len(saved)):
            vector[index] = saved[index]


def _restore_attributes(thing: Any, saved: dict[str, Any]) -> None:
    _refill(vars(thing), saved)


def _slots_codec(names: Collection[str]) -> Codec:
    def restore(thing: Any, values: list[Any]) -> None:
        for name, value in zip(names, values, strict=True):
            setattr(thing, name, value)

    return Codec(lambda thing: [getattr(thing, name) for name in names], restore, iter)


def _codec_of(kind: type) -> Codec | None:
    """None for a value."""
    if issubclass(kind, dict):
        return Codec(dict, _refill, dict.values)
    if issubclass(kind, list | set | deque):
        return Codec(tuple, _refill, iter)
    if kind in (glm.dvec2, glm.dvec3, glm.dquat):
        # `+=` changes these in place.
        return Codec(kind, _restore_vector)
    if kind is Random:
        return Codec(Random.getstate, Random.setstate)
    is_frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    if is_frozen or issubclass(kind, tuple | Struct) or not kind.__module__.startswith("game."):
        return None
    if slots := getattr(kind, "__slots__", None):
        return _slots_codec(slots)
    return Codec(lambda thing: vars(thing).copy(), _restore_attributes, dict.values)


class Snapshot:
    def __init__(self, roots: Iterable[object], left_out: Iterable[type]) -> None:
        """What is of a type that is `left_out` is neither saved nor looked into."""
        codecs: dict[type, Codec | None] = dict.fromkeys(left_out)
        values, found, seen = set(codecs), list(roots), set()
        # Side by side, since a tuple for each would keep the garbage collector busy.
        self._things: list[Any] = []
        self._states: list[Any] = []
        self._codecs = codecs
        for thing in found:
            if (kind := type(thing)) not in codecs:
                codecs[kind] = _codec_of(kind)
            if not (codec := codecs[kind]):
                values.add(kind)
            elif id(thing) not in seen:
                seen.add(id(thing))
                self._things.append(thing)
                self._states.append(state := codec.save(thing))
                found += [each for each in codec.within(state) if type(each) not in values]

    def restore(self) -> None:
        """It can be done any number of times."""
        for thing, state in zip(self._things, self._states, strict=True):
            if codec := self._codecs[type(thing)]:
                codec.restore(thing, state)
