"""Changes to a studio's recipe, with undo."""

from collections import deque
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from game.scenes.studio.recipe import Lamp, StudioRecipe, Thing

# Field names and tuple indices, from the recipe down to one value.
Address = tuple[str | int, ...]
UNDO_STEPS = 200


def _get(record: Any, address: Address) -> Any:
    for step in address:
        record = record[step] if isinstance(step, int) else getattr(record, step)
    return record


def _with(record: Any, address: Address, value: object) -> Any:
    if not address:
        return value
    step, changed = address[0], _with(_get(record, address[:1]), address[1:], value)
    if isinstance(step, int):
        return (*record[:step], changed, *record[step + 1 :])
    return replace(record, **{step: changed})


class Editor:
    def __init__(self, recipe: StudioRecipe) -> None:
        self.recipe = recipe
        # Such as ("object", 2). Empty while nothing is picked.
        self.picked: Address = ()
        self._past: deque[tuple[StudioRecipe, Address]] = deque(maxlen=UNDO_STEPS)
        self._future: list[tuple[StudioRecipe, Address]] = []
        self._changing: Address | None = None

    @property
    def thing(self) -> Thing | Lamp | None:
        return _get(self.recipe, self.picked) if self.picked else None

    @property
    def everything(self) -> list[Address]:
        return [(kind, n) for kind in ("object", "light") for n in range(len(self.get((kind,))))]

    def get(self, address: Address) -> Any:
        return _get(self.recipe, address)

    def put(self, address: Address, value: object, control: Address = ()) -> None:
        """A run of changes to one value by one `control`, as in a drag, is undone as one."""
        if value != self.get(address):
            if (changing := (*address, *control)) != self._changing:
                self._past.append((self.recipe, self.picked))
            self.recipe = _with(self.recipe, address, value)
            self._changing, self._future = changing, []

    def field(self, *address: str | int) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        return lambda: self.get(address), lambda value: self.put(address, value)

    def start_from(self, recipe: StudioRecipe) -> None:
        """With nothing picked, and nothing to undo."""
        self.recipe, self.picked, self._changing, self._future = recipe, (), None, []
        self._past.clear()

    def end_undo_step(self) -> None:
        self._changing = None

    def add(self, thing: Thing | Lamp) -> None:
        kind = "light" if isinstance(thing, Lamp) else "object"
        self.put((kind,), (*self.get((kind,)), thing))
        self.picked, self._changing = (kind, len(self.get((kind,))) - 1), None

    def delete(self) -> None:
        if self.picked:
            kind, index = self.picked
            self.put((kind,), tuple(t for n, t in enumerate(self.get((kind,))) if n != index))
            self.picked, self._changing = (), None

    def undo(self) -> None:
        if self._past:
            self._future.append((self.recipe, self.picked))
            (self.recipe, self.picked), self._changing = self._past.pop(), None

    def redo(self) -> None:
        if self._future:
            self._past.append((self.recipe, self.picked))
            (self.recipe, self.picked), self._changing = self._future.pop(), None
