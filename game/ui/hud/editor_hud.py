"""The editor's markers, its cursor, and the lines that say what is being edited."""

import math
from collections.abc import Callable, Sequence

from pyglm import glm

from game.geometry.transforms import direction
from game.scenes.editor.things import Family, Thing
from game.scenes.readouts import Spot
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.hud.lens import Lens
from game.ui.widgets.menu import PAD

ICONS: dict[Family, tuple[str, theme.Colour]] = {
    "start": ("edged triangle", theme.GOOD),
    "ring": ("edged ball", theme.WHITE),
    "landmark": ("edged dome", theme.COOL),
    "enemy": ("edged diamond", theme.FOE),
}
SIZE, SELECTED_SIZE, GRABBED_WITHIN = 13, 19, 18
# Only the nearest few are named, or a long course would be a heap of words.
MOST_NAMED, ARROW_LENGTH = 14, 46


class Handles:
    """A marker on each thing, which shows through hills so that nothing can be lost."""

    def __init__(self) -> None:
        self._shown: list[tuple[Thing, Spot, float]] = []

    def at(self, spot: Spot) -> Thing | None:
        """The one whose marker is nearest."""
        near = [(math.dist(spot, at), thing) for thing, at, _per_m in self._shown]
        away, thing = min(near, key=lambda each: each[0], default=(math.inf, None))
        return thing if away < GRABBED_WITHIN else None

    def draw(
        self,
        canvas: Canvas,
        lens: Lens,
        things: Sequence[Thing],
        selected: Thing | None,
        pointed: Thing | None,
        name_of: Callable[[Thing], str],
    ) -> None:
        seen = ((thing, lens.show(thing.place)) for thing in things)
        self._shown = sorted(((t, at[:2], at[2]) for t, at in seen if at), key=lambda s: s[2])
        for rank, (thing, (x, y), per_m) in enumerate(self._shown, 1 - len(self._shown)):
            icon, colour = ICONS[thing.family]
            is_chosen = thing is selected
            if is_chosen:
                _draw_heading(canvas, lens, thing, (x, y), per_m)
            size = SELECTED_SIZE if is_chosen or thing is pointed else SIZE
            canvas.icon(icon, x, y, size, theme.ACCENT if is_chosen else colour)
            if rank > -MOST_NAMED or size > SIZE:
                canvas.text(name_of(thing), round(x), round(y) - 14, 15, align=CENTRE)


def _draw_heading(canvas: Canvas, lens: Lens, thing: Thing, spot: Spot, per_m: float) -> None:
    way = direction(math.radians(thing.heading_deg))
    if tip := lens.show(thing.place + way * (ARROW_LENGTH / per_m)):
        canvas.line(spot, tip[:2], 2.5, theme.ACCENT)
        angle = math.atan2(tip[0] - spot[0], spot[1] - tip[1])
        canvas.icon("edged arrow", tip[0], tip[1], 15, theme.ACCENT, angle)


def draw_cursor(canvas: Canvas, lens: Lens, ground: glm.dvec3, above: glm.dvec3, name: str) -> None:
    """Where the tool in hand would put its thing."""
    if foot := lens.show(ground):
        canvas.icon("pipper", foot[0], foot[1], 20, theme.WARNING)
        canvas.text(name, round(foot[0]), round(foot[1]) + 28, 15, theme.WARNING, align=CENTRE)
        if top := lens.show(above):
            canvas.line(foot[:2], top[:2], 1.5, theme.faded(theme.WARNING, 0.8))


def draw_caption(canvas: Canvas, title: str, facts: str, fault: str, room: float) -> None:
    canvas.text(title, PAD, PAD + 20, 24, room=room)
    canvas.text(facts, PAD, PAD + 42, 16, room=room)
    canvas.paragraph(fault, PAD, PAD + 66, 16, room, theme.WARNING)
