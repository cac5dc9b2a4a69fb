"""A fight's instruments: the target, what threatens the plane, hit marks and the stores."""

import math
from collections.abc import Callable, Sequence

from pyglm import glm

from game.geometry.transforms import clamp
from game.i18n import _
from game.scenes.readouts import UNITS, Fight, HitMark, Spot, Store, TargetBox, Threat
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.hud import radar
from game.ui.hud.blips import LARGEST_BOX, half_box
from game.ui.hud.lens import Lens
from game.ui.hud.markers import Box

CORNER = 15
PIPPER, HIT_TICK, KILL_TICK = 20, 13, 22
# While the lock builds, its corners close in on the box from this far out.
SEEKER_FROM = 34
LABEL_GAP, LABEL_HEIGHT = 14, 22
# With all that goes with it, the box is no larger than this.
WIDEST = 2 * (LARGEST_BOX + SEEKER_FROM + CORNER)
CORNERS = ((-1, -1, 0), (1, -1, math.pi / 2), (1, 1, math.pi), (-1, 1, -math.pi / 2))
# Threats are shown on a circle around the middle, at these shares of the window's shorter side.
MISSILE_AT, HURT_AT = 0.21, 0.26
STORES_WIDTH, STORE_ROW = 120, 29


def draw_target(
    canvas: Canvas,
    box: TargetBox,
    sight: glm.dvec3 | None,
    lens: Lens,
    units: str,
    gauges: Sequence[Box],
) -> None:
    """The box passes behind the `gauges`. Once the target itself has, an arrow points to it."""
    per_m, unit = UNITS[units][1]
    distance = f"{round(box.away_m * per_m, -1):.0f} {_(unit)}"
    if shown := lens.show(box.place):
        # Mostly it is nowhere near any.
        gauges = list(filter(_square(*shown[:2], WIDEST).meets, gauges))
    if not shown or _is_covered(*shown[:2], 0, gauges):
        (x, y), angle = lens.arrow_to(box.place)
        canvas.icon("edged arrow", x, y, 44, theme.FOE, angle)
        canvas.text(
            distance, round(x), round(y) + 38, theme.legible(14, canvas.scale), align=CENTRE
        )
        return
    x, y, units_per_m = shown
    radius = box.radius_m * units_per_m
    half = half_box(radius)
    if box.lock < 1:
        _corners(canvas, x, y, half, theme.FOE, gauges)
    if box.lock:
        _corners(canvas, x, y, half + SEEKER_FROM * (1 - box.lock), theme.WARNING, gauges)
    label = " · ".join((box.name, distance, *[_("LOCK")] * (box.lock >= 1)))
    # On the side where the sight is not.
    aim = None if sight is None else lens.show(sight)
    is_below = aim is not None and aim[1] < y - half / 2
    top = y + half + LABEL_GAP if is_below else y - half - LABEL_GAP - LABEL_HEIGHT
    _label(canvas, label, x, top, box, gauges)
    lead = None if box.lead is None else lens.show(box.lead)
    if lead and not _is_covered(*lead[:2], PIPPER, gauges):
        tone = theme.WARNING if box.is_in_range else theme.faded(theme.WHITE, 0.6)
        # It fades as it comes over the target, where it has nothing more to say.
        apart = math.dist(lead[:2], (x, y)) / (radius + PIPPER / 2)
        canvas.icon("edged pipper", *lead[:2], PIPPER, theme.faded(tone, clamp(apart, 0.25, 1)))


def draw_hit_mark(canvas: Canvas, hit: HitMark, lens: Lens) -> None:
    if shown := lens.show(hit.place):
        tone = theme.faded(theme.WARNING if hit.is_kill else theme.WHITE, min(1, 2 - 2 * hit.age))
        x, y, units_per_m = shown
        size = KILL_TICK if hit.is_kill else HIT_TICK
        # Outward from the box's corners.
        out = half_box(hit.radius_m * units_per_m) + size / 2
        for right, down, angle in CORNERS:
            canvas.icon(
                "edged tick", x + right * out, y + down * out, size, tone, angle - math.pi / 4
            )


def draw_threats(canvas: Canvas, fight: Fight, with_keys: Callable[[str], str]) -> None:
    for place, age in fight.hurt_from:
        bearing = radar.bearing_of(place, fight)
        spot = _around_middle(canvas, bearing, HURT_AT)
        canvas.icon("edged arc", *spot, 110, theme.faded(theme.FOE, min(1, 2 - 2 * age)), bearing)
    if threat := fight.threat:
        tone = theme.FOE if threat.is_near else theme.WARNING
        _warn(canvas, threat, with_keys(threat.advice), tone)
        if threat.place is not None:
            bearing = radar.bearing_of(threat.place, fight)
            spot = _around_middle(canvas, bearing, MISSILE_AT)
            canvas.icon("edged missile", *spot, 46, tone, bearing + math.pi)


def draw_stores(canvas: Canvas, stores: Sequence[Store], right: float, y: float) -> None:
    """The fainter end of each bar is being reloaded."""
    left = right - STORES_WIDTH
    canvas.rect(left - 6, y - 16, STORES_WIDTH + 12, STORE_ROW * len(stores) + 4, theme.SHADE)
    for store in stores:
        tone = theme.WHITE if store.left >= 1 else theme.ALERT
        canvas.text(
            store.label, left, y, theme.legible(13, canvas.scale), tone, room=STORES_WIDTH - 22
        )
        canvas.text(
            f"{int(store.left)}", right, y, theme.legible(16, canvas.scale), tone, align=RIGHT
        )
        each = STORES_WIDTH / store.full
        if store.left < store.full:
            canvas.rect(left, y + 5, each * store.left, 4, theme.faded(tone, 0.4))
        canvas.rect(left, y + 5, each * int(store.left), 4, tone)
        y += STORE_ROW


def _square(x: float, y: float, size: float) -> Box:
    return Box(x, size / 2, y - size / 2, y + size / 2)


def _is_covered(x: float, y: float, size: float, gauges: Sequence[Box]) -> bool:
    return bool(gauges) and any(map(_square(x, y, size).meets, gauges))


def _label(
    canvas: Canvas, words: str, x: float, top: float, box: TargetBox, gauges: Sequence[Box]
) -> None:
    """On a plate, whose lower edge is the target's health."""
    size = theme.legible(14, canvas.scale)
    width = canvas.measure(words, size) + 12
    left, top = round(clamp(x - width / 2, 0, canvas.width - width)), round(max(top, 0))
    for gauge in filter(Box(left + width / 2, width / 2, top, top + LABEL_HEIGHT).meets, gauges):
        top = round(gauge.top - LABEL_HEIGHT if gauge.top else gauge.bottom)
    canvas.rect(left, top, width, LABEL_HEIGHT, theme.SHADE)
    canvas.rect(left, top + LABEL_HEIGHT - 3, width * box.health, 3, theme.FOE)
    if box.is_objective:
        canvas.icon("edged star", left - 9, top + 10, 16, theme.OBJECTIVE)
    canvas.text(
        words, left + 6, top + 7 + size / 2, size, theme.WARNING if box.lock >= 1 else theme.WHITE
    )


def _corners(
    canvas: Canvas, x: float, y: float, half: float, colour: theme.Colour, gauges: Sequence[Box]
) -> None:
    size = theme.legible(CORNER, canvas.scale)
    inset = half - size / 3
    for right, down, angle in CORNERS:
        u, v = x + right * inset, y + down * inset
        if not _is_covered(u, v, size, gauges):
            canvas.icon("edged corner", u, v, size, colour, angle)


def _warn(canvas: Canvas, threat: Threat, advice: str, tone: theme.Colour) -> None:
    """Under the compass, where it hides no target."""
    centre, top = canvas.width / 2, 98
    width = max(canvas.measure(threat.title, 26, theme.DISPLAY), canvas.measure(advice, 17)) + 28
    height = 58 if advice else 36
    canvas.rect(centre - width / 2, top, width, height, theme.PANEL)
    canvas.rect(centre - width / 2, top, width, 3, tone)
    canvas.text(threat.title, centre, top + 28, 26, tone, theme.DISPLAY, CENTRE)
    canvas.text(advice, centre, top + 49, 17, align=CENTRE)


def _around_middle(canvas: Canvas, bearing: float, share: float) -> Spot:
    """Ahead is up, as on the radar."""
    out = min(canvas.width, canvas.height) * share
    # A little low, around the plane itself.
    x, y = canvas.width / 2, canvas.height * 0.58
    return x + math.sin(bearing) * out, y - math.cos(bearing) * out
