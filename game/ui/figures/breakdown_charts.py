"""The charts of where a run's time or points went."""

from collections.abc import Sequence

from game.i18n import _
from game.scenes.breakdown import Comparison, Source
from game.scenes.scoring import points
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.figures.awards import draw_heading
from game.ui.widgets.board import Box

# Smaller differences do not fill the chart.
LEAST_RANGE_S = 0.25
LABEL_HEIGHT, LABELLED_FROM_WIDTH, NUMBERED_FROM_WIDTH = 15, 33, 17
SOURCE_ROW, LABEL_WIDTH, VALUE_WIDTH = 26, 122, 62


def draw_sections(canvas: Canvas, comparison: Comparison, box: Box) -> None:
    """A bar for the way to each ring: up for time won, and down for time lost."""
    losses = [section.lost_s for section in comparison.sections]
    total = _("{seconds:+.2f} s").format(seconds=sum(losses))
    width = canvas.text(total, box.right, box.y + 15, 16, _tone(sum(losses)), align=RIGHT)
    draw_heading(canvas, comparison.against, box.cut_right(width, 8)[1])
    summary, rest = box.cut_top(22)[1].cut_bottom(20)
    numbers, plot = rest.cut_bottom(LABEL_HEIGHT)
    most_won_s, most_lost_s = -min(0, *losses), max(0, *losses)
    per_s = (plot.height - 2 * LABEL_HEIGHT) / max(most_won_s + most_lost_s, LEAST_RANGE_S)
    axis_y = plot.y + (plot.height + (most_won_s - most_lost_s) * per_s) / 2
    canvas.rect(*plot, theme.faded(theme.FAINT, 0.35))
    canvas.rect(plot.x, axis_y, plot.width, 1, theme.MUTED)
    cells = plot.cells(len(losses))
    for number, (section, cell) in enumerate(zip(comparison.sections, cells, strict=True), 1):
        lost_s, middle = section.lost_s, cell.x + cell.width / 2
        tone, end_y = _tone(lost_s), axis_y + lost_s * per_s
        half = min(cell.width * 0.36, 16)
        canvas.rect(middle - half, min(axis_y, end_y), 2 * half, abs(end_y - axis_y), tone)
        if cell.width >= LABELLED_FROM_WIDTH or lost_s in (min(losses), max(losses)):
            y = end_y + 12 if lost_s > 0 else end_y - 3
            canvas.text(f"{lost_s:+z.2f}", middle, y, 12, tone, align=CENTRE)
        if section.is_missed:
            canvas.icon("cross", middle, numbers.y + 9, 12, theme.ALERT)
        elif cell.width >= NUMBERED_FROM_WIDTH or number % 5 == 0:
            canvas.text(str(number), middle, numbers.bottom - 2, 12, theme.MUTED, align=CENTRE)
    words = _summary(comparison)
    canvas.text(words, box.x, summary.bottom - 3, 15, theme.MUTED, theme.BODY, room=box.width)


def _summary(comparison: Comparison) -> str:
    number, worst = max(enumerate(comparison.sections, 1), key=lambda each: each[1].lost_s)
    if round(worst.lost_s, 2) <= 0:
        return _("No time lost on the way to any ring")
    if worst.is_missed:
        text = _("Most lost: {seconds:.2f} s, by missing ring {number}")
    else:
        text = _("Most lost: {seconds:.2f} s, on the way to ring {number}")
    return text.format(seconds=worst.lost_s, number=number)


def _tone(lost_s: float) -> theme.Colour:
    return theme.ALERT if lost_s > 0 else theme.GOOD


def draw_sources(canvas: Canvas, sources: Sequence[Source], box: Box) -> None:
    rows = draw_heading(canvas, _("Where the points came from"), box)
    step = min(SOURCE_ROW, rows.height / len(sources))
    size = min(16, round(step * 0.85))
    longest = max(max(abs(each.points), each.most, 1) for each in sources)
    left, per_point = rows.x + LABEL_WIDTH, (rows.width - LABEL_WIDTH - VALUE_WIDTH) / longest
    for index, (label, amount, most) in enumerate(sources):
        y, tone = rows.y + (index + 0.7) * step, theme.ALERT if amount < 0 else theme.COOL
        canvas.text(label, rows.x, y, size, theme.MUTED, theme.BODY, room=LABEL_WIDTH - 6)
        canvas.rect(left, y - 10, most * per_point, 10, theme.FAINT)
        canvas.rect(left, y - 10, abs(amount) * per_point, 10, tone)
        value = f"{points(amount)} / {points(most)}" if most else points(abs(amount))
        canvas.text(value, rows.right, y, size, tone if amount < 0 else theme.WHITE, align=RIGHT)
