"""Choosing a real place: on the map, from the list, or by its coordinates."""

import math
import sys
from collections.abc import Callable, Iterator
from functools import partial

from game.errors import PlayerError
from game.geometry.transforms import clamp
from game.i18n import _
from game.input.keymap import cap
from game.input.legend import button_cap
from game.scenes.readouts import Spot
from game.states.board_state import screen_of
from game.states.loading import Load, Loading
from game.states.menus.world_map import look
from game.states.menus.world_map.choices import Choices
from game.states.menus.world_map.held import Held
from game.states.menus.world_map.look import Layout
from game.states.state import CommandState, Game
from game.storage import opening
from game.storage.level_files import outings
from game.storage.level_files.outings import Outing
from game.storage.places import fetching
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import key_help, tiles
from game.ui.widgets.board import Box, Button
from game.ui.world_map import drawing
from game.ui.world_map.drawing import Marker
from game.ui.world_map.painting import WorldPainter
from game.ui.world_map.view import CLOSE, MapView
from game.world.globe import Location
from game.world.terrain.elevation import USUAL_WIDTH_M

# A click this near to a marker means that place.
SNAP = 9
ZOOM_STEP, ZOOM_PER_S, MOST_NOTCHES, ROWS_PER_NOTCH = 1.5, 6.0, 4, 2
SWITCH_KEY, SWITCH_BUTTON, MODE_BUTTON = "TAB", "y", "x"


class WorldMapScreen(CommandState):
    still = True

    def __init__(self, game: Game, mode: Outing) -> None:
        super().__init__(game)
        self.choices, self.view, self.mode = Choices(), MapView(), mode
        # Whether the arrows and the stick move over the map, and not through the list.
        self.is_on_map = False
        self._painter, self._held = WorldPainter(), Held(game.devices)
        self._pointer: Spot | None = None
        self._rows_to_scroll = 0.0
        # Where the arrows have moved the pin, before it sticks to a marker.
        self._pin: Location | None = None
        self._lay_out(screen_of(game.canvas))

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        if zoom := self._held.zoom():
            self._zoom(ZOOM_PER_S ** (zoom * seconds))
        if self.is_on_map and any(moved := self._held.pan(seconds)):
            self._move_pin(moved)
        match self._held.repeated(seconds):
            case "erase":
                self._search(self.choices.text[:-1])
            case "up" | "down" as way:
                self.command(way)

    def changes(self) -> object:
        return self.view.bounds, self.choices.text, self.choices.chosen

    def typed(self, text: str) -> None:
        if self.is_on_map and text in ("+", "=", "-"):
            self._zoom(1 / ZOOM_STEP if text == "-" else ZOOM_STEP)
        elif text.isprintable():
            self._search(self.choices.text + text)

    def paste(self, read: Callable[[], str]) -> None:
        self._search("".join(filter(str.isprintable, " ".join(read().split()))))

    def key(self, name: str) -> None:
        if name == "BACKSPACE":
            self._search(self.choices.text[:-1])
        elif name == "DELETE":
            self._search("")
        elif name == SWITCH_KEY:
            self._switch()
        elif name != "SPACE":
            super().key(name)

    def button(self, name: str, player: int) -> None:
        if name == SWITCH_BUTTON:
            self._switch()
        elif name == MODE_BUTTON:
            self._turn_mode(1)
        else:
            super().button(name, player)

    def command(self, name: str) -> None:
        if name == "back" and self.choices.text:
            self._search("")
        elif name == "back":
            self.back()
        elif name == "accept":
            self._fly(self.mode)
        elif name in ("up", "down") and not self.is_on_map:
            self.choices.step(1 if name == "down" else -1)
            self.game.sound("move")
            self._follow()
        elif name in ("left", "right") and not self.is_on_map:
            self._turn_mode(1 if name == "right" else -1)

    def hover(self, spot: Spot) -> None:
        self._pointer = spot

    def click(self, spot: Spot) -> None:
        if button := self._button_at(spot):
            button.press()
        elif self.view.box.contains(spot):
            self._choose(self._marker_at(spot) or self.view.location_at(spot))
        elif self._layout.field.contains(spot):
            self.is_on_map = False

    def drag(self, start: Spot, spot: Spot, moved: Spot) -> None:
        self._pointer = None
        if self.view.box.contains(start):
            self.view.pan(moved)
        elif start[0] < self.view.box.x:
            self._scroll_rows(moved[1] / self._layout.rows.height * len(self.choices.rows))

    def scroll(self, spot: Spot, notches: float) -> None:
        notches = clamp(notches, -MOST_NOTCHES, MOST_NOTCHES)
        if self.view.box.contains(spot):
            self.view.zoom(ZOOM_STEP**notches, spot)
        else:
            self._scroll_rows(-notches * ROWS_PER_NOTCH)

    def draw(self, canvas: Canvas) -> None:
        self._lay_out(screen_of(canvas))
        layout, choices, view = self._layout, self.choices, self.view
        look.draw_frame(canvas, layout)
        look.draw_field(canvas, layout.field, choices.text, not self.is_on_map)
        look.draw_list_extras(canvas, layout.rows, choices)
        drawing.draw_map(canvas, self._painter, view)
        markers = [
            Marker(each.location, each.title, theme.GOOD if each.is_flown else theme.OBJECTIVE)
            for each in choices.known.values()
        ]
        pointed_at = self._pointer and self._marker_at(self._pointer)
        drawing.draw_markers(canvas, view, markers, pointed_at)
        if choices.chosen:
            drawing.draw_pin(canvas, view, choices.chosen.location, USUAL_WIDTH_M / 1000)
        if self.is_on_map:
            tiles.outline(canvas, view.box, theme.ACCENT, 2)
        look.draw_card(canvas, layout, choices.chosen, self._fault())
        for button in self.buttons():
            button.draw(
                canvas, button.box, bool(self._pointer and button.box.contains(self._pointer))
            )
        key_help.line(
            canvas, self._hints(), layout.hints.x, layout.hints.bottom - 13, layout.hints.width
        )

    def buttons(self) -> Iterator[Button]:
        """For the mouse. Keys and gamepads have their own ways to all of this."""
        layout, choices = self._layout, self.choices

        def button(
            label: str, box: Box, press: Callable[[], object], is_on: bool = False
        ) -> Button:
            return Button(label, "", box, partial(look.draw_button, label, is_on), press)

        yield button("←", Box(*layout.title[:2], 32, 32), self.back)
        if choices.text:
            yield button("×", layout.field.inset(5).cut_right(28)[0], partial(self._search, ""))
        corner = Box(layout.map.right - 42, layout.map.y + 10, 32, 68).cells(1, 2, 4)
        for label, box, power in zip("+−", corner, (2, -2), strict=True):
            yield button(label, box, partial(self._zoom, ZOOM_STEP**power))
        shown = choices.rows[choices.top :][: choices.room]
        for row, box in zip(shown, layout.rows.cells(1, choices.room), strict=False):
            draw = partial(look.draw_row, row, row == choices.chosen)
            yield Button(row.title, "", box, draw, partial(self._choose, row.location, True))
        if choices.chosen and not self._fault():
            boxes = layout.modes.cells(len(outings.NAMES), 1, 6)
            for (mode, name), box in zip(outings.NAMES.items(), boxes, strict=True):
                yield button(_(name), box, partial(self._fly, mode), mode == self.mode)

    def _lay_out(self, screen: Box) -> None:
        self._layout = Layout.of(screen)
        self.view.place_in(self._layout.map)
        self.choices.room = max(int(self._layout.rows.height / look.ROW_HEIGHT), 1)

    def _hints(self) -> list[tuple[str, str]]:
        switch = _("List") if self.is_on_map else _("Move the pin")
        if self.game.devices.on_gamepad():
            shoulders = f"{button_cap('leftshoulder')} {button_cap('rightshoulder')}"
            caps = (*map(button_cap, ("a", SWITCH_BUTTON, MODE_BUTTON)), shoulders, button_cap("b"))
            return list(zip(caps, (_("Fly"), switch, _("Mode"), _("Zoom"), _("Back")), strict=True))
        return [
            (cap("ENTER"), _("Fly")),
            (cap(SWITCH_KEY), switch),
            *([("+ −", _("Zoom"))] if self.is_on_map else [("← →", _("Mode"))]),
            (_("Cmd+V") if sys.platform == "darwin" else _("Ctrl+V"), _("Paste")),
            (cap("ESCAPE"), _("Back")),
        ]

    def _button_at(self, spot: Spot) -> Button | None:
        return next((button for button in self.buttons() if button.box.contains(spot)), None)

    def _marker_at(self, spot: Spot) -> Location | None:
        def distance(location: Location) -> float:
            return math.dist(self.view.spot_of(location), spot)

        nearest = min(self.choices.known, key=distance)
        return nearest if distance(nearest) < SNAP and self.view.box.contains(spot) else None

    def _choose(self, location: Location, follows: bool = False) -> None:
        """Choosing it a second time flies there."""
        if self.choices.chosen and self.choices.chosen.location == location.tidied():
            self._fly(self.mode)
            return
        self.choices.pick(location)
        self._pin = None
        self.game.sound("move")
        if follows:
            self._follow()

    def _search(self, text: str) -> None:
        self.is_on_map, self._pin = False, None
        self.choices.search(text)
        if text:
            self._follow()

    def _follow(self) -> None:
        if chosen := self.choices.chosen:
            self.view.glide_to(chosen.location, max(self.view.scale, CLOSE))

    def _switch(self) -> None:
        self.is_on_map, self._pin = not self.is_on_map, None
        self.game.sound("move")

    def _turn_mode(self, step: int) -> None:
        modes = list(outings.NAMES)
        self.mode = modes[(modes.index(self.mode) + step) % len(modes)]
        self.game.sound("move")

    def _scroll_rows(self, rows: float) -> None:
        """A trackpad sends many small parts of a row."""
        self._rows_to_scroll, whole = math.modf(self._rows_to_scroll + rows)
        self.choices.scroll(int(whole))

    def _pin_spot(self) -> Spot:
        """The middle, if the pin is out of sight."""
        pin = self._pin or (self.choices.chosen and self.choices.chosen.location)
        spot = self.view.spot_of(pin) if pin else self.view.middle
        return spot if self.view.box.contains(spot) else self.view.middle

    def _zoom(self, factor: float) -> None:
        self.view.zoom(factor, self._pin_spot())

    def _move_pin(self, moved: Spot) -> None:
        """It sticks to a marker as it passes, and pushes the map along near the edge."""
        (x, y), view = self._pin_spot(), self.view
        spot = x + moved[0], clamp(y + moved[1], view.box.y + 1, view.box.bottom - 1)
        self._pin = view.location_at(spot)
        self.choices.pick(self._marker_at(spot) or self._pin)
        inner = view.box.inset(view.box.height / 4)
        kept = clamp(spot[0], inner.x, inner.right), clamp(spot[1], inner.y, inner.bottom)
        reach = 2 * math.hypot(*moved)
        view.pan((clamp(kept[0] - spot[0], -reach, reach), clamp(kept[1] - spot[1], -reach, reach)))

    def _fault(self) -> str:
        try:
            if self.choices.chosen:
                fetching.check_reach(self.choices.chosen.location)
        except PlayerError as error:
            return str(error)
        return ""

    def _fly(self, mode: Outing) -> None:
        game, self.mode = self.game, mode
        if not self.choices.chosen or self._fault():
            return

        def fail(error: PlayerError) -> None:
            game.pop()
            game.notify(str(error), "real place")

        entry = outings.outing(opening.real_place(self.choices.chosen.location), mode)
        entry = game.options.seeded(entry).with_keys(game.opponents())
        load = Load(entry, game.aircraft(), game.options.date, may_fetch=True)
        game.sound("accept")
        game.push(Loading(game, load, partial(game.start, None), fail))
