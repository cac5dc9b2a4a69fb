"""The HUD's flight instruments: speed, height, heading, the bars and the warning."""

import math
from functools import partial

from game.i18n import N_, _
from game.scenes.readouts import UNITS, Instruments, Readouts
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.theme import MARGIN
from game.world import globe

COMPASS_POINTS = (N_("N"), N_("NE"), N_("E"), N_("SE"), N_("S"), N_("SW"), N_("W"), N_("NW"))
COMPASS_DEG, UNITS_PER_DEG = 50, 2.6
WIND_SHOWN_FROM_MPS, LIFT_SHOWN_FROM_MPS = 1, 0.7
HURT_BELOW, SLIPSTREAM_SHOWN_FROM = 0.6, 0.03
HEADING_Y, BAR_WIDTH = 65, 112


def draw_instruments(canvas: Canvas, dials: Instruments, units: str) -> None:
    (per_mps, speed_unit), (per_m, height_unit) = UNITS[units]
    bottom, right = canvas.height - MARGIN, canvas.width - MARGIN
    speed = f"{dials.speed_mps * per_mps:.0f}"
    width = canvas.text(speed, MARGIN, bottom - 42, 48, typeface=theme.DISPLAY)
    canvas.text(_(speed_unit), MARGIN + width + 8, bottom - 42, 17)
    if dials.throttle is not None:
        _bar(canvas, _("THROTTLE"), bottom - 20, dials.throttle, theme.WHITE)
    if dials.boost is not None:
        _bar(canvas, _("BOOST"), bottom, dials.boost, theme.ACCENT)
    _air_and_gear(canvas, dials, per_mps, per_m, _place_on_earth(canvas, dials, units))
    canvas.text(_("ABOVE GROUND"), right, bottom, small(canvas), align=RIGHT)
    width = canvas.text(_(height_unit), right, bottom - 20, 17, align=RIGHT)
    height = f"{max(dials.height_m, 0) * per_m:.0f}"
    canvas.text(height, right - width - 8, bottom - 20, 48, typeface=theme.DISPLAY, align=RIGHT)


def draw_health_and_slipstream(canvas: Canvas, readouts: Readouts, health: float) -> None:
    """Above the speed, and only while they matter."""
    y = canvas.height - MARGIN - 92
    if health < 1 or readouts.fight:
        _bar(canvas, _("HEALTH"), y, health, theme.GOOD if health > HURT_BELOW else theme.ALERT)
        y -= 20
    if readouts.slipstream > SLIPSTREAM_SHOWN_FROM:
        _bar(canvas, _("SLIPSTREAM"), y, readouts.slipstream, theme.COOL)


def draw_compass(canvas: Canvas, heading_deg: float) -> None:
    """It slides by whole units, so each of its few looks is laid out once."""
    slid = round(heading_deg * UNITS_PER_DEG)
    canvas.hold(("compass", slid), None, partial(_compass, canvas, slid / UNITS_PER_DEG))


def _compass(canvas: Canvas, heading_deg: float) -> None:
    centre = canvas.width / 2
    for mark in range(round((heading_deg - COMPASS_DEG) / 15), round((heading_deg + 65) / 15)):
        off = mark * 15 - heading_deg
        if abs(off) < COMPASS_DEG:
            x = round(centre + off * UNITS_PER_DEG)
            if mark % 3:
                canvas.icon("dot", x, 28, 6, theme.WHITE)
            else:
                canvas.text(_(COMPASS_POINTS[mark // 3 % 8]), x, 34, 17, align=CENTRE)
    canvas.icon("chevron", centre, 44, 14, theme.ACCENT)
    canvas.text(
        f"{round(heading_deg) % 360:03}°", centre + 3, HEADING_Y, small(canvas, 15), align=CENTRE
    )


def draw_warning(canvas: Canvas, words: str) -> None:
    y = canvas.height * 0.4
    # Red words alone are lost against red rock.
    width = canvas.measure(words, 30, theme.DISPLAY) + 28
    canvas.rect((canvas.width - width) / 2, y - 29, width, 38, theme.PANEL)
    canvas.text(words, canvas.width / 2, y, 30, theme.ALERT, theme.DISPLAY, CENTRE)
    canvas.claim(y, 30)


def small(canvas: Canvas, size: float = 13) -> float:
    return theme.legible(size, canvas.scale)


def _place_on_earth(canvas: Canvas, dials: Instruments, units: str) -> float:
    """Above the height. Gives the baseline of the next line up."""
    right, y = canvas.width - MARGIN, canvas.height - MARGIN - 72
    if dials.altitude_m is None:
        return y
    per_m, unit = UNITS[units][1]
    text = _("ALTITUDE {height:,} {unit}")
    words = text.format(height=round(dials.altitude_m * per_m), unit=_(unit))
    canvas.text(words, right, y, small(canvas, 15), align=RIGHT)
    if dials.location:
        canvas.text(globe.shown(dials.location), right, y - 20, small(canvas, 15), align=RIGHT)
    return y - 42


def _air_and_gear(
    canvas: Canvas, dials: Instruments, per_mps: float, per_m: float, y: float
) -> None:
    """From this baseline up, and only while there is something to say."""
    right = canvas.width - MARGIN
    if dials.gear_down:
        canvas.text(_("GEAR DOWN"), right, y, small(canvas), theme.GOOD, align=RIGHT)
        y -= 22
    along, across = dials.wind_mps
    if (wind_mps := math.hypot(along, across)) > WIND_SHOWN_FROM_MPS:
        words = _("WIND {speed:.0f}").format(speed=wind_mps * per_mps)
        width = canvas.text(words, right, y, small(canvas), align=RIGHT)
        canvas.icon("arrow", right - width - 14, y - 5, 18, theme.COOL, math.atan2(across, along))
        y -= 22
    if dials.lift_mps > LIFT_SHOWN_FROM_MPS:
        words = _("LIFT +{speed:.0f}").format(speed=dials.lift_mps * per_m)
        canvas.text(words, right, y, small(canvas), theme.GOOD, align=RIGHT)


def _bar(canvas: Canvas, label: str, y: float, share: float, colour: theme.Colour) -> None:
    canvas.rect(MARGIN, y - 10, BAR_WIDTH + 4, 10, theme.SHADE)
    canvas.rect(MARGIN + 2, y - 8, BAR_WIDTH * share, 6, colour)
    canvas.text(label, MARGIN + BAR_WIDTH + 12, y, small(canvas))
