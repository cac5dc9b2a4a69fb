"""Draws a scene's read-outs over its picture."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import partial

from pyglm import glm

from game.frame import View
from game.i18n import _
from game.scenes.readouts import (
    Banner,
    Marker,
    Popup,
    Readouts,
    Spot,
)
from game.scenes.rows import Row
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, RIGHT, Canvas
from game.ui.figures import matrices, plots
from game.ui.hud import (
    blips,
    captions,
    cards,
    combat_hud,
    corner_hud,
    gauges,
    guide_hud,
    markers,
    race_hud,
)
from game.ui.hud.corner_hud import CORNER_WIDTH, MAP_SIZE
from game.ui.hud.lens import Lens
from game.ui.hud.markers import Box
from game.ui.theme import MARGIN
from game.ui.widgets import panels
from game.ui.widgets.menu import PAD, Menu

BADGE_Y, STATUS_SIZE, STATUS_DOWN = 88, 28, 0.3
PANEL_WIDTH, PANEL_ROW, HINT_HEIGHT = 280, 27, 44
# Above the rivals, who fly between the player and the next ring.
RACE_STATUS_AT = 116
STRIP_NEEDS, ABOVE_KEYS = 420, 42
FIGHT_POPUPS = 3
# For the corners, where a flight stands still.
LONGEST_HOLD_S = 0.4
ACTION = re.compile(r"\{([\w ]+)\}")


class Hud:
    """It remembers where things were drawn, so that it can say what a click lands on."""

    def __init__(self) -> None:
        self.panel: Menu | None = None
        self._shown: list[markers.ShownMarker] = []
        # The latest. While the same ones come again, only the marks on the picture move.
        self.readouts: Readouts | None = None
        self._edition = 0
        # When the corners were last drawn.
        self._beat: int | None = None
        self._cornered_s = 0.0

    def draw(
        self,
        canvas: Canvas,
        readouts: Readouts,
        view: View,
        units: str,
        keys: Mapping[str, str],
        time_s: float | None = None,
    ) -> None:
        """With the time, the corners are drawn anew only as often as their figures can be read."""
        self._edition += time_s is None or readouts is not self.readouts
        self.readouts = readouts
        if readouts.blips or readouts.racers or readouts.ghost or readouts.fight:
            _draw_on_things(canvas, readouts, view, units)
        taken = _in_the_middle(canvas, readouts, keys) if readouts.markers else []
        beside_panel = canvas.width - PANEL_WIDTH - 36
        if caption := readouts.caption:
            caption = caption._replace(text=with_keys(caption.text, keys))
            room = canvas.width - 2 * captions.EDGE if caption.is_low else beside_panel
            floor = canvas.height - (captions.EDGE if is_narrow(canvas) else ABOVE_KEYS)
            taken = [*taken, captions.box_of(canvas, caption, room, floor)]
        self._shown = markers.draw_markers(canvas, readouts.markers, view, taken)
        if readouts.panel:
            self._draw_panel(canvas, readouts.panel)
        if readouts.matrices:
            self._shown[:0] = matrices.draw_chain(canvas, readouts.matrices, beside_panel)
        if caption:
            self._shown[:0] = captions.draw_caption(canvas, caption, keys, taken[-1])
        if readouts.card:
            cards.draw_card(canvas, readouts.card)
        if readouts.plots:
            plots.draw_plots(canvas, readouts.plots, has_instruments=bool(readouts.instruments))
        corners = partial(corner_hud.draw_corners, canvas, readouts, units)
        if time_s is None or readouts.beat is None:
            corners()
        else:
            if readouts.beat != self._beat or not 0 <= time_s - self._cornered_s < LONGEST_HOLD_S:
                self._beat, self._cornered_s = readouts.beat, time_s
            canvas.hold("corners", (self, self._beat, self._cornered_s, units), corners)
        _draw_moving(canvas, readouts, view, keys)
        canvas.hold("words", (self, self._edition), partial(_draw_words, canvas, readouts, keys))

    def marker_at(self, spot: Spot) -> Marker | None:
        return markers.marker_at(self._shown, spot)

    @staticmethod
    def in_scene(moved: Spot, marker: Marker, view: View, canvas: Canvas) -> glm.dvec3:
        """A move of the pointer, as a move of this marker across the view."""
        aspect = canvas.width / canvas.height
        per_unit = (
            view.half_height(view.project(marker.place, aspect).z, aspect) * 2 / canvas.height
        )
        return view.rotation * glm.dvec3(moved[0], -moved[1], 0) * per_unit

    def _draw_panel(self, canvas: Canvas, rows: Sequence[Row]) -> None:
        self.panel = panel = self.panel or Menu(rows, row_height=PANEL_ROW)
        panel.show(rows)
        room, x = PANEL_WIDTH - 2 * PAD, canvas.width - PANEL_WIDTH - 12
        hint_height = HINT_HEIGHT if any(row.hint for row in rows) else 0
        height = min(panel.full_height, canvas.height - 54 - hint_height)
        canvas.rect(x, 12, PANEL_WIDTH, height + hint_height + 8, theme.PANEL)
        panel.draw(canvas, x, 16, PANEL_WIDTH, height)
        canvas.paragraph(panel.focused.shown_hint, x + PAD, height + 36, 14, room)


def _draw_on_things(canvas: Canvas, readouts: Readouts, view: View, units: str) -> None:
    """What follows planes and units across the picture, beneath all else."""
    lens, fight = Lens(canvas, view), readouts.fight
    blips.draw_blips(canvas, readouts.blips, lens)
    race_hud.draw_tags(canvas, readouts.racers, readouts.ghost, readouts.markers, lens)
    if fight and fight.target:
        sight = readouts.sight[0] if readouts.sight else None
        taken = corner_hud.taken_in_a_fight(canvas, readouts, fight)
        combat_hud.draw_target(canvas, fight.target, sight, lens, units, taken)
    if fight and fight.hit:
        combat_hud.draw_hit_mark(canvas, fight.hit, lens)


def _in_the_middle(canvas: Canvas, readouts: Readouts, keys: Mapping[str, str]) -> list[Box]:
    """The compass, the badge and the status, which stand where the next goal mostly is."""
    centre, boxes = canvas.width / 2, []
    if readouts.instruments:
        bottom = BADGE_Y if readouts.badge else gauges.HEADING_Y
        half = gauges.COMPASS_DEG * gauges.UNITS_PER_DEG + 12
        boxes.append(Box(centre, half, top=0, bottom=bottom + 4))
    if readouts.status:
        half = canvas.measure(with_keys(readouts.status, keys), STATUS_SIZE, theme.DISPLAY) / 2
        y = _status_y(canvas, readouts)
        boxes.append(Box(centre, half, top=y - STATUS_SIZE, bottom=y + 6))
    return boxes


def _draw_moving(canvas: Canvas, readouts: Readouts, view: View, keys: Mapping[str, str]) -> None:
    if readouts.sight:
        markers.draw_sight(canvas, *readouts.sight, view)
    if readouts.instruments:
        gauges.draw_compass(canvas, readouts.heading_deg)
    if readouts.fight:
        combat_hud.draw_threats(canvas, readouts.fight, partial(with_keys, keys=keys))


def _draw_words(canvas: Canvas, readouts: Readouts, keys: Mapping[str, str]) -> None:
    centre = canvas.width / 2
    if readouts.instruments and readouts.instruments.warning:
        gauges.draw_warning(canvas, readouts.instruments.warning)
    canvas.text(readouts.badge, centre, BADGE_Y, gauges.small(canvas, 15), theme.COOL, align=CENTRE)
    status, status_y = with_keys(readouts.status, keys), _status_y(canvas, readouts)
    canvas.text(status, centre, status_y, STATUS_SIZE, typeface=theme.DISPLAY, align=CENTRE)
    if status:
        canvas.claim(status_y, STATUS_SIZE)
    (_fight_popups if readouts.fight else _popups)(canvas, readouts.popups)
    if readouts.task:
        _task(canvas, with_keys(readouts.task, keys))
    if readouts.tip:
        bottom = canvas.height - (28 if is_narrow(canvas) else 62)
        height = panels.note(
            canvas,
            with_keys(readouts.tip, keys),
            bottom,
            19,
            canvas.width - 2 * CORNER_WIDTH,
            above=True,
        )
        canvas.claimed.append((bottom - height, bottom))
    if readouts.banner:
        _banner(canvas, readouts.banner, keys)
    if readouts.advice:
        guide_hud.draw_advice(canvas, readouts.advice, keys)
    if readouts.count:
        guide_hud.draw_count(canvas, readouts.count, is_crowded(canvas))


def _status_y(canvas: Canvas, readouts: Readouts) -> float:
    y = RACE_STATUS_AT if readouts.racers else canvas.height * STATUS_DOWN
    return max(y, guide_hud.BOTTOM + STATUS_SIZE) if readouts.advice else y


def is_narrow(canvas: Canvas) -> bool:
    """Whether the instruments leave too little room between them for the strip of keys."""
    return canvas.width < 1050


def is_crowded(canvas: Canvas) -> bool:
    """Whether the strip of keys must stand above the instruments."""
    return canvas.width - 2 * CORNER_WIDTH < STRIP_NEEDS


def with_keys(text: str, keys: Mapping[str, str]) -> str:
    return ACTION.sub(lambda match: keys.get(match[1], match[0]), text) if "{" in text else text


def _popups(canvas: Canvas, popups: Sequence[Popup]) -> None:
    """Beside the plane and not in its way, the latest on top."""
    x, y = canvas.width * 0.64, canvas.height * 0.47
    for row, (text, age) in enumerate(reversed(popups)):
        size = 20 if row else 28
        left = min(x, canvas.width - MARGIN - canvas.measure(text, size, theme.DISPLAY))
        canvas.text(text, left, y + row * 28, size, _popup_tone(age), theme.DISPLAY)
        canvas.claim(y + row * 28, size)


def _fight_popups(canvas: Canvas, popups: Sequence[Popup]) -> None:
    """At the edge, below the stores and the arrows to what is behind."""
    right, y = canvas.width - MARGIN, canvas.height * 0.66
    for row, (text, age) in enumerate(reversed(popups[-FIGHT_POPUPS:])):
        size = 18 if row else 23
        canvas.text(text, right, y + row * 22, size, _popup_tone(age), theme.DISPLAY, RIGHT)
        canvas.claim(y + row * 22, size)


def _popup_tone(age: float) -> theme.Colour:
    # In a few steps, as the canvas keeps each look of a text that it has laid out.
    return theme.faded(theme.MEDALS["gold"], min(1, math.ceil((1 - age) * 16) / 4))


def _task(canvas: Canvas, words: str) -> None:
    right, y = canvas.width - 18, MAP_SIZE + 48
    canvas.text(_("TRY THIS"), right, y, gauges.small(canvas), theme.MEDALS["gold"], align=RIGHT)
    for row, line in enumerate(canvas.wrapped(words, 15, CORNER_WIDTH - 30), 1):
        canvas.text(line, right, y + row * 19, 15, align=RIGHT)


def _banner(canvas: Canvas, banner: Banner, keys: Mapping[str, str]) -> None:
    centre, y, room = canvas.width / 2, canvas.height * 0.3 + 56, canvas.width - 2 * MARGIN
    canvas.text(banner.title.upper(), centre, y, 54, theme.WHITE, theme.DISPLAY, CENTRE, room)
    canvas.text(with_keys(banner.detail, keys), centre, y + 34, 22, align=CENTRE, room=room)
    canvas.claim(y, 54)
    canvas.claim(y + 34, 22)
