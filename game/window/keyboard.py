"""The keys that are down, by their hardware codes.

pyglet names a key after what it types, so one can go down as 9 and come up as a bracket. Each
system's window asks here for the symbol to report in its place.
"""

from pyglet.window import key

from game.input import layouts


def symbol_of(place: str, label: str) -> int:
    return int(getattr(key, layouts.key_name(place, label)))


class Keyboard:
    def __init__(self) -> None:
        self._down: dict[int, int] = {}
        # pyglet's own name for the key that was pressed last.
        self.typed_name = ""

    def press(self, code: int, symbol: int, typed: int | None) -> int:
        """While a key repeats it keeps its symbol, even if the layout is switched meanwhile."""
        self.typed_name = key.symbol_string(typed) if typed else ""
        return self._down.setdefault(code, symbol)

    def release(self, code: int) -> int | None:
        return self._down.pop(code, None)

    def release_all(self) -> None:
        self._down.clear()


keyboard = Keyboard()
