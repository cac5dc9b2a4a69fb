"""Buttons at any places on a screen, worked by keys, gamepad or mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.scenes.readouts import Spot
from game.ui.drawing.canvas import Canvas

# The axis of each command, where 0 is x, and the way along it.
WAYS = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}
# Boxes that overlap by no more than this are side by side.
SLACK = 0.5


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def contains(self, spot: Spot) -> bool:
        return self.x <= spot[0] < self.right and self.y <= spot[1] < self.bottom

    def inset(self, margin: float) -> Box:
        x, y, width, height = self
        return Box(x + margin, y + margin, width - 2 * margin, height - 2 * margin)

    def cut_top(self, height: float, gap: float = 0) -> tuple[Box, Box]:
        """The part that is cut off, and the rest."""
        rest = self._replace(y=self.y + height + gap, height=self.height - height - gap)
        return self._replace(height=height), rest

    def cut_bottom(self, height: float, gap: float = 0) -> tuple[Box, Box]:
        rest, part = self.cut_top(self.height - height - gap, gap)
        return part, rest

    def cut_left(self, width: float, gap: float = 0) -> tuple[Box, Box]:
        rest = self._replace(x=self.x + width + gap, width=self.width - width - gap)
        return self._replace(width=width), rest

    def cut_right(self, width: float, gap: float = 0) -> tuple[Box, Box]:
        rest, part = self.cut_left(self.width - width - gap, gap)
        return part, rest

    def cells(self, columns: int, rows: int = 1, gap: float = 0) -> list[Box]:
        """Row by row."""
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        return [
            Box(self.x + column * across, self.y + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]

    def gap_to(self, other: Box, axis: int, way: int) -> float:
        """Negative unless the other lies wholly that way."""
        first, second = (self, other) if way > 0 else (other, self)
        return second[axis] - first[axis] - first[axis + 2] + SLACK

    def overlaps(self, other: Box, axis: int) -> bool:
        return self.gap_to(other, axis, 1) < 0 and self.gap_to(other, axis, -1) < 0


@dataclass(frozen=True)
class Button:
    key: str
    # The arrows stay within a group for as long as they can.
    group: str
    box: Box
    # It is told whether it has the focus.
    draw: Callable[[Canvas, Box, bool], None]
    press: Callable[[], object]
    # The arrows come into its group here.
    is_current: bool = False
    # What the arrows do by reaching it, as a tab shows its page.
    reach: Callable[[], object] | None = None
    # It lies on another button, and has a key and a gamepad button of its own.
    is_for_mouse: bool = False


def _around(boxes: Sequence[Box]) -> Box:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)


class Board:
    def __init__(self) -> None:
        self.buttons: dict[str, Button] = {}
        self.focus = ""

    @property
    def focused(self) -> Button:
        return self.buttons[self.focus]

    def show(self, buttons: Sequence[Button]) -> None:
        """If the focused button has gone, the focus goes to the first group."""
        self.buttons = {button.key: button for button in buttons}
        if self.focus not in self.buttons:
            self.enter(buttons[0].group)

    def enter(self, group: str) -> None:
        self.focus = max(self._of(group), key=lambda button: button.is_current).key

    def command(self, name: str) -> bool:
        """Gives whether it meant anything."""
        if name == "accept":
            self.focused.press()
            return True
        if name not in WAYS:
            return False
        before, (axis, way) = self.focused, WAYS[name]
        if neighbour := self._neighbour(axis, way):
            self.focus = neighbour.key
        elif group := self._next_group(axis, way):
            self.enter(group)
        elif all(each.box.x == before.box.x for each in self._of(before.group)) and axis:
            # A column wraps round.
            self.focus = min(self._of(before.group), key=lambda each: each.box.y * way).key
        if self.focus != before.key and self.focused.reach:
            self.focused.reach()
        return self.focus != before.key

    def hover(self, spot: Spot) -> bool:
        """Focuses the button under the pointer, and gives whether there is one."""
        under = [button for button in self.buttons.values() if button.box.contains(spot)]
        self.focus = under[-1].key if under else self.focus
        return bool(under)

    def draw(self, canvas: Canvas) -> None:
        for key, button in self.buttons.items():
            button.draw(canvas, button.box, key == self.focus)

    def _of(self, group: str) -> list[Button]:
        return [b for b in self.buttons.values() if b.group == group and not b.is_for_mouse]

    def _neighbour(self, axis: int, way: int) -> Button | None:
        """Up and down may also step aside, as a grid's last row can be short."""
        here, across = self.focused.box, 1 - axis
        ahead = [
            each
            for each in self._of(self.focused.group)
            if here.gap_to(each.box, axis, way) >= 0 and (axis or here.overlaps(each.box, across))
        ]

        def distance(button: Button) -> tuple[float, float]:
            return round(here.gap_to(button.box, axis, way)), abs(button.box[across] - here[across])

        return min(ahead, key=distance, default=None)

    def _next_group(self, axis: int, way: int) -> str | None:
        groups = dict.fromkeys(button.group for button in self.buttons.values())
        bounds = {group: _around([each.box for each in self._of(group)]) for group in groups}
        here = bounds[self.focused.group]
        gaps = {
            group: round(here.gap_to(box, axis, way))
            for group, box in bounds.items()
            if here.gap_to(box, axis, way) >= 0 and here.overlaps(box, 1 - axis)
        }
        return min(gaps, key=gaps.__getitem__, default=None)
