"""A race's standings, and the tags on rivals and on the ghost."""

import math
from collections.abc import Sequence

from game.i18n import _
from game.scenes.readouts import Marker, Racer
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.hud.lens import Lens

WIDTH, ROW = 148, 20
TAG_ABOVE_M = 3.5
# A metre takes up fewer units than this where a plane is too far off to be worth its name.
NAMED_FROM = 0.9
TAG_WIDTH, TAG_HEIGHT = 52, 22
MOST_NAMES = 2
# Names keep this far outside the next ring.
RING_GAP = 14


def draw_standings(canvas: Canvas, racers: Sequence[Racer], x: float, y: float) -> None:
    canvas.rect(x, y, WIDTH, ROW * len(racers) + 4, theme.SHADE)
    for place, racer in enumerate(racers, 1):
        top = y + 2 + (place - 1) * ROW
        if racer.gap_s is None:
            canvas.rect(x, top, WIDTH, ROW, theme.faded(theme.WHITE, 0.25))
        else:
            canvas.text(_signed(racer.gap_s), x + WIDTH - 6, top + 15, 14, align=RIGHT)
        canvas.rect(x, top + 1, 5, ROW - 2, (*racer.paint, 1))
        canvas.text(f"{place}  {racer.name}", x + 11, top + 15, 15, room=WIDTH - 52)


def draw_tags(
    canvas: Canvas,
    racers: Sequence[Racer],
    ghost: Racer | None,
    markers: Sequence[Marker],
    lens: Lens,
) -> None:
    """Only the nearest rivals are named, and none over the next ring or another's name."""
    goals = ((lens.show(each.place), each.radius_m) for each in markers if each.is_goal)
    rings = [(at[:2], radius_m * at[2] + RING_GAP) for at, radius_m in goals if at]
    labels = [(racer, racer.name) for racer in racers]
    if ghost:
        gap = "" if ghost.gap_s is None else _signed(ghost.gap_s)
        labels.append((ghost, f"{ghost.name} {gap}".strip()))
    spots = ((each.place is not None and lens.show(each.place), each, s) for each, s in labels)
    seen = [(shown, racer, label) for shown, racer, label in spots if shown]
    named: list[tuple[float, float]] = []
    for (x, y, per_m), racer, label in sorted(seen, key=lambda each: -each[0][2]):
        y -= TAG_ABOVE_M * per_m + 9
        tone = (*racer.paint, 1)
        canvas.icon("edged pointer", x, y, 15, tone)
        is_free = all(abs(x - u) > TAG_WIDTH or abs(y - v) > TAG_HEIGHT for u, v in named)
        is_off_ring = all(math.dist((x, y - 15), centre) > radius for centre, radius in rings)
        is_worth_it = per_m > NAMED_FROM and is_off_ring and len(named) < MOST_NAMES
        if is_free and (is_worth_it or racer is ghost):
            named.append((x, y))
            canvas.text(label, round(x), round(y) - 10, 14, align=CENTRE)


def _signed(gap_s: float) -> str:
    return _("{seconds:+.1f} s").format(seconds=gap_s).replace("-", "−")
