"""Markers on planes and units. Foes are pointed and friends are round, with a dark edge."""

from collections.abc import Sequence
from operator import attrgetter

from game.scenes.readouts import Blip
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.lens import Lens

# By whether it is a foe, and whether it flies.
SHAPES = {
    (True, True): "diamond",
    (True, False): "triangle",
    (False, True): "ball",
    (False, False): "dome",
}
# A marker goes round what it marks, in the first of these sizes that fits, or else above it.
AROUND, FITS = (26, 36, 50), 0.3
ABOVE, SMALL, STAR = 18, 12, 16
# Only the nearest few get a full marker. The rest get a small one, if they are within range.
FULL_FOES, FULL_FRIENDS, FULL_WITHIN_M, MARKED_WITHIN_M = 6, 3, 2600, 4500
# No two markers share a square of this size.
CELL = 16
ARROWS_AT = 0.74


def shape_of(blip: Blip) -> str:
    return SHAPES[blip.is_foe, blip.is_airborne]


def colour_of(blip: Blip) -> theme.Colour:
    return theme.FOE if blip.is_foe else theme.FRIEND


def draw_blips(canvas: Canvas, blips: Sequence[Blip], lens: Lens) -> None:
    # Objectives are set apart only from foes and friends that are none.
    kinds = {(blip.is_foe, blip.is_objective) for blip in blips}
    full_left, arrows = {True: FULL_FOES, False: FULL_FRIENDS}, {True: 1, False: 1}
    taken: set[tuple[float, float]] = set()
    for blip in sorted(blips, key=attrgetter("away_m")):
        if blip.away_m > MARKED_WITHIN_M and not blip.is_objective:
            continue
        is_starred = blip.is_objective and (not blip.is_foe or (True, False) in kinds)
        if not (shown := lens.show(blip.place)):
            if blip.is_objective and arrows[blip.is_foe]:
                arrows[blip.is_foe] -= 1
                _arrow(canvas, blip, lens)
            continue
        x, y, per_m = shown
        if blip.is_objective:
            # One in sight needs no arrow to another that is farther off.
            arrows[blip.is_foe] = 0
        if (cell := (x // CELL, y // CELL)) in taken and not blip.is_target:
            continue
        taken.add(cell)
        is_near = blip.away_m < FULL_WITHIN_M or blip.is_objective
        is_full = blip.is_target or (is_near and full_left[blip.is_foe] > 0)
        full_left[blip.is_foe] -= is_full
        top = _mark(canvas, blip, x, y, blip.radius_m * per_m, is_full)
        if is_starred and not blip.is_target:
            canvas.icon("edged star", x, top - STAR / 3, STAR, theme.OBJECTIVE)


def _mark(canvas: Canvas, blip: Blip, x: float, y: float, radius: float, is_full: bool) -> float:
    """Gives the marker's top."""
    shape, colour = shape_of(blip), colour_of(blip)
    if is_full:
        for size in AROUND:
            if radius < size * FITS:
                canvas.icon(f"hollow {shape}", x, y, size, colour)
                return y - size / 2
    if blip.is_target:
        return y
    size = ABOVE if is_full else SMALL
    y -= radius + size / 2
    canvas.icon(f"edged {shape}", x, y, size, colour)
    return y - size / 2


def _arrow(canvas: Canvas, blip: Blip, lens: Lens) -> None:
    if not blip.is_target:
        spot, angle = lens.arrow_to(blip.place, ARROWS_AT)
        tone = theme.OBJECTIVE if blip.is_foe else theme.FRIEND
        canvas.icon("edged chevron", *spot, 34, tone, angle)
