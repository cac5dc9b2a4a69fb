"""Medals and side goals, as the HUD, the pause screen and the results show them."""

from collections.abc import Sequence

from game.i18n import _
from game.scenes.goals import GoalStatus
from game.scenes.scoring import MEDAL_NAMES, MEDAL_STARS, Medal
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.widgets import tiles
from game.ui.widgets.board import Box

GOAL_ROW, HEADING = 25, 24
# A star falls into its place from this many times its size, in a few steps, as each size of an
# icon is painted once and kept.
FALLS_FROM, FALL_STEPS, FALL_TURN_RAD = 2.2, 4, 1.2


def draw_heading(canvas: Canvas, words: str, box: Box) -> Box:
    """Gives the room below it."""
    canvas.text(words.upper(), box.x, box.y + 15, 14, theme.ACCENT, room=box.width)
    return box.cut_top(HEADING)[1]


def draw_star(
    canvas: Canvas, x: float, y: float, size: float, colour: theme.Colour, arrival: float
) -> None:
    """Its place is empty at an `arrival` of 0, and it has landed there at 1."""
    if arrival < 1:
        canvas.icon("star", x, y, size, tiles.NO_STAR)
    if arrival > 0:
        to_go = round((1 - arrival) ** 2 * FALL_STEPS) / FALL_STEPS
        grown, turn = size * (1 + (FALLS_FROM - 1) * to_go), (arrival - 1) * FALL_TURN_RAD
        canvas.icon("star", x, y, grown, theme.faded(colour, min(1, 0.3 + arrival)), turn)


def draw_medal(canvas: Canvas, medal: Medal | None, arrivals: Sequence[float], box: Box) -> None:
    """At the right, with an arrival for each of its stars. Its name comes with the last."""
    places, tone = max(MEDAL_STARS.values()), theme.MEDALS.get(medal or "", theme.MUTED)
    size = box.width / places
    for index, arrival in enumerate([*arrivals, *[0] * places][:places]):
        draw_star(canvas, box.x + (index + 0.5) * size, box.y + 17, size * 1.1, tone, arrival)
    if all(arrival == 1 for arrival in arrivals):
        name = _(MEDAL_NAMES[medal]) if medal else _("No medal")
        middle = box.x + box.width / 2
        canvas.text(name.upper(), middle, box.y + 56, 20, tone, theme.DISPLAY, CENTRE)


def draw_ladder(canvas: Canvas, figures: Sequence[str], won: Medal | None, box: Box) -> None:
    """What each medal asks for. The figures are from the best down."""
    cells = box.cells(len(figures), gap=4)[::-1]
    for (medal, name), figure, cell in zip(MEDAL_NAMES.items(), figures, cells, strict=True):
        tone, middle = theme.MEDALS[medal], cell.x + cell.width / 2
        is_won = MEDAL_STARS[medal] <= MEDAL_STARS[won]
        canvas.rect(*cell, theme.faded(tone, 0.26 if is_won else 0.07))
        canvas.rect(cell.x, cell.bottom - 2, cell.width, 2, tone if is_won else theme.FAINT)
        canvas.text(_(name), middle, cell.y + 16, 14, tone, align=CENTRE, room=cell.width)
        canvas.text(figure, middle, cell.y + 35, 16, align=CENTRE, room=cell.width)


def goals_height(goals: Sequence[GoalStatus]) -> float:
    return HEADING + len(goals) * GOAL_ROW if goals else 0


def draw_goals(
    canvas: Canvas, goals: Sequence[GoalStatus], box: Box, arrivals: Sequence[float] = ()
) -> None:
    """With an arrival for each that was met, or else with none."""
    rows, coming = draw_heading(canvas, _("Side goals"), box), iter(arrivals)
    for index, goal in enumerate(goals):
        y, is_lost = rows.y + index * GOAL_ROW + 15, goal.state == "lost"
        if is_lost:
            canvas.icon("cross", box.x + 9, y - 5, 14, theme.ALERT)
        else:
            arrival = next(coming, 1) if goal.state == "met" else 0
            draw_star(canvas, box.x + 9, y - 5, 20, theme.GOOD, arrival)
        tone = theme.MUTED if is_lost else theme.WHITE
        room = box.width - 32 - canvas.text(goal.progress, box.right, y, 15, tone, align=RIGHT)
        tiles.draw_fitted(canvas, goal.text, box.x + 25, y, 16, tone, theme.BODY, room=room)
