"""Markers on planes and units. Foes are pointed and friends are round, with a dark edge."""

import math
from collections.abc import Sequence

from game.geometry.transforms import clamp
from game.scenes.readouts import Blip, Spot
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.hud.lens import Lens

# By whether it is a foe, and whether it flies.
SHAPES = {
    (True, True): "diamond",
    (True, False): "triangle",
    (False, True): "ball",
    (False, False): "dome",
}
# A marker goes round a speck, in the first of these sizes that leaves it room. What is larger can
# be seen by itself, and gets a small marker well above it.
AROUND, FITS = (26, 34), 0.2
ABOVE, SMALL, STAR, STAND_OFF = 14, 11, 16, 4
# This near, markers on an airship's parts would bury it.
PARTS_PLAIN_WITHIN_M = 1500
# Only the nearest few get a full marker. The rest get a small one, if they are within range.
FULL_FOES, FULL_FRIENDS, FULL_WITHIN_M, MARKED_WITHIN_M = 6, 3, 2600, 4500
# A marker this near to an earlier one is small, and one this near is left out.
CROWDED_WITHIN, HIDDEN_WITHIN, MOST_MARKERS = 27, 11, 16
ARROWS_AT = 0.74
SMALLEST_BOX, LARGEST_BOX = 24, 110
# Wings reach beyond the radius within which shots hit, and the box stands off from their tips.
WINGS_REACH, BOX_STANDS_OFF = 1.3, 12


def shape_of(blip: Blip) -> str:
    return SHAPES[blip.is_foe, blip.is_airborne]


def colour_of(blip: Blip) -> theme.Colour:
    return theme.FOE if blip.is_foe else theme.FRIEND


def half_box(radius: float) -> float:
    """Of the box around a target that looks this large."""
    return clamp(radius * WINGS_REACH + BOX_STANDS_OFF, SMALLEST_BOX, LARGEST_BOX)


def draw_blips(canvas: Canvas, blips: Sequence[Blip], lens: Lens) -> None:
    """All but the target, which has a box."""
    # Where every foe is an objective, a star on each would say nothing.
    has_other_foes = any(blip.is_foe and not blip.is_objective for blip in blips)
    full_left = {True: FULL_FOES, False: FULL_FRIENDS}
    # Of each side, only the nearest objective may get an arrow.
    guided = {blip.is_foe for blip in blips if blip.is_target and blip.is_objective}
    taken: list[Spot] = []
    # The target and what is near enough to see, each with its radius. No marker covers them.
    kept_clear: list[tuple[Spot, float]] = []
    for blip in sorted(blips, key=_importance):
        if len(taken) == MOST_MARKERS:
            break
        if blip.away_m > MARKED_WITHIN_M and not blip.is_objective:
            continue
        shown = lens.show(blip.place)
        if blip.is_objective and blip.is_foe not in guided:
            guided.add(blip.is_foe)
            if not shown:
                spot, angle = lens.arrow_to(blip.place, ARROWS_AT)
                tone = theme.OBJECTIVE if blip.is_foe else theme.FRIEND
                canvas.icon("edged chevron", *spot, 34, tone, angle)
        if not shown:
            continue
        x, y, per_m = shown
        room = min([math.hypot(x - u, y - v) for u, v in taken], default=math.inf)
        radius = blip.radius_m * per_m
        is_plain = radius >= AROUND[-1] * FITS
        mark = x, y - (radius + STAND_OFF + ABOVE / 2) * is_plain
        is_covering = any(math.dist(mark, spot) < reach + ABOVE / 2 for spot, reach in kept_clear)
        is_plain_part = blip.is_part and blip.away_m < PARTS_PLAIN_WITHIN_M and not blip.is_target
        if room < HIDDEN_WITHIN or is_covering or is_plain_part:
            continue
        taken.append((x, y))
        if blip.is_target or is_plain:
            kept_clear.append(((x, y), half_box(radius) if blip.is_target else radius))
        if blip.is_target:
            continue
        is_near = blip.away_m < FULL_WITHIN_M or blip.is_objective
        is_full = is_near and room > CROWDED_WITHIN and full_left[blip.is_foe] > 0
        full_left[blip.is_foe] -= is_full
        top = _mark(canvas, blip, x, y, radius, is_full)
        if blip.is_objective and (has_other_foes or not blip.is_foe):
            canvas.icon("edged star", x, top - STAR / 3, STAR, theme.OBJECTIVE)


def _importance(blip: Blip) -> tuple[bool, bool, float]:
    return not blip.is_target, not blip.is_objective, blip.away_m


def _mark(canvas: Canvas, blip: Blip, x: float, y: float, radius: float, is_full: bool) -> float:
    """Gives the marker's top."""
    shape, colour = shape_of(blip), colour_of(blip)
    if is_full:
        for size in AROUND:
            if radius < size * FITS:
                canvas.icon(f"hollow {shape}", x, y, size, colour)
                return y - size / 2
    size = ABOVE if is_full else SMALL
    y -= radius + STAND_OFF + size / 2
    canvas.icon(f"edged {shape}", x, y, size, colour)
    return y - size / 2
