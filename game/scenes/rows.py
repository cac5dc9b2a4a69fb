"""The rows of a menu or a panel, as plain data. `ui.menu` draws them and works them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from game.geometry.transforms import clamp
from game.i18n import N_, _


class Span(NamedTuple):
    """The values of a slider."""

    low: float
    high: float
    step: float


@dataclass(frozen=True)
class Row:
    """With nothing to press or adjust, it is a heading.

    Its label and hint are marked with `N_` and translated as they are drawn, so that an open
    menu follows a change of language. What a function gives is translated already.
    """

    label: str
    press: Callable[[], object] | None = None
    value: Callable[[], str] = str
    # Takes -1 or 1.
    adjust: Callable[[int], object] | None = None
    # A slider's place, 0..1, and how to move it there.
    share: Callable[[], float] | None = None
    slide: Callable[[float], object] | None = None
    hint: str | Callable[[], str] = ""

    @property
    def shown_hint(self) -> str:
        return self.hint() if callable(self.hint) else _(self.hint)

    @property
    def is_heading(self) -> bool:
        return not (self.press or self.adjust)


def choice[Value](
    label: str,
    names: Mapping[Value, str],
    get: Callable[[], Value],
    put: Callable[[Value], object],
    hint: str | Callable[[], str] = "",
) -> Row:
    options = list(names)

    def adjust(way: int) -> None:
        index = options.index(get()) + way if get() in names else 0
        put(options[index % len(options)])

    return Row(
        label, lambda: adjust(1), lambda: _(names.get(get(), N_("Custom"))), adjust, hint=hint
    )


def toggle(
    label: str, get: Callable[[], bool], put: Callable[[bool], object], hint: str = ""
) -> Row:
    return choice(label, {False: N_("Off"), True: N_("On")}, get, put, hint)


def slider(
    label: str,
    span: Span,
    get: Callable[[], float],
    put: Callable[[float], object],
    form: str = "{:g}",
    hint: str = "",
) -> Row:
    low, high, step = span

    def put_on_step(value: float) -> None:
        put(clamp(round(math.floor(value / step + 0.5) * step, 6), low, high))

    return Row(
        label,
        value=lambda: _(form).format(get()),
        adjust=lambda way: put_on_step(get() + way * step),
        share=lambda: clamp((get() - low) / (high - low), 0, 1),
        slide=lambda share: put_on_step(low + share * (high - low)),
        hint=hint,
    )
