"""The rows of a menu or a panel, as plain data. `ui.menu` draws them and works them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from game.geometry.transforms import clamp

Value = TypeVar("Value")


@dataclass(frozen=True)
class Row:
    """With nothing to press or adjust, it is a heading."""

    label: str
    press: Callable[[], object] | None = None
    value: Callable[[], str] = str
    # Takes -1 or 1.
    adjust: Callable[[int], object] | None = None
    # A slider's place, 0..1, and how to move it there.
    share: Callable[[], float] | None = None
    slide: Callable[[float], object] | None = None
    hint: str = ""
    picture: Path | None = None
    medal: str | None = None

    @property
    def is_heading(self) -> bool:
        return not (self.press or self.adjust)


def choice(
    label: str,
    names: Mapping[Value, str],
    get: Callable[[], Value],
    put: Callable[[Value], object],
    hint: str = "",
) -> Row:
    options = list(names)

    def adjust(way: int) -> None:
        index = options.index(get()) + way if get() in names else 0
        put(options[index % len(options)])

    return Row(label, lambda: adjust(1), lambda: names.get(get(), "Custom"), adjust, hint=hint)


def toggle(
    label: str, get: Callable[[], bool], put: Callable[[bool], object], hint: str = ""
) -> Row:
    return choice(label, {False: "Off", True: "On"}, get, put, hint)


def slider(
    label: str,
    span: tuple[float, float, float],
    get: Callable[[], float],
    put: Callable[[float], object],
    form: str = "{:g}",
    hint: str = "",
) -> Row:
    """`span` is the lowest value, the highest, and the step."""
    low, high, step = span

    def put_on_step(value: float) -> None:
        put(clamp(round(math.floor(value / step + 0.5) * step, 6), low, high))

    return Row(
        label,
        value=lambda: form.format(get()),
        adjust=lambda way: put_on_step(get() + way * step),
        share=lambda: clamp((get() - low) / (high - low), 0, 1),
        slide=lambda share: put_on_step(low + share * (high - low)),
        hint=hint,
    )
