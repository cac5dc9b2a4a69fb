"""The editor: a still world, a free camera, and a cursor that places and moves things."""

import math
from collections.abc import Callable
from functools import partial

from pyglm import glm

from game.frame import Frame, Item
from game.geometry.transforms import UP, clamp, direction
from game.i18n import _
from game.input.keymap import DIGITS, GLOBAL_ACTIONS, SHIFT_KEYS
from game.input.legend import button_cap
from game.scenes.editor.camera import view_of
from game.scenes.editor.things import ring_kind
from game.scenes.flight.look import props
from game.scenes.flight.look.course_look import hoop
from game.scenes.flight.modes import MODES
from game.scenes.readouts import Spot
from game.scenes.rows import Row
from game.states.editor import controls
from game.states.editor.cursor import Cursor
from game.states.editor.desk import Desk
from game.states.editor.held_input import HeldInput
from game.states.editor.level_actions import LevelActions
from game.states.editor.level_menu import LevelMenu
from game.states.editor.tools import NAMES, TOOLS, Tools, name_of
from game.states.paused.overlays import Help
from game.states.state import ARROWS, Game, State
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.hud import editor_hud
from game.ui.hud.lens import Lens
from game.ui.widgets import key_help
from game.ui.widgets.action_bar import ActionBar
from game.ui.widgets.board import Box
from game.ui.widgets.menu import PAD, Menu
from game.world.course.route import GAP_M

BAR_HEIGHT, ACTIONS_WIDTH, PAD_ACTIONS_WIDTH, TOOLS_WIDTH = 34, 420, 500, 688
PANEL_WIDTH, PANEL_ROW, STRIP_HEIGHT = 270, 30, 42
SECONDS_PER_NOTCH, MOST_NOTCHES = 0.3, 10


class Editor(State):
    def __init__(self, game: Game, desk: Desk) -> None:
        super().__init__(game)
        self.desk, self.tools, level_actions = desk, Tools(desk), LevelActions(game, desk)
        self.cursor = Cursor(game, desk, self.tools)
        self._held_input = HeldInput(game, desk, self.tools)
        self._actions: dict[str, Callable[[], object]] = {
            "act": self._act,
            "let go": self._let_go,
            "delete": self.tools.delete,
            "undo": desk.undo,
            "redo": desk.redo,
            "test": level_actions.test,
            "fly": level_actions.fly_from_here,
            "ring here": self._ring_at_the_camera,
            "next thing": self._go_to_next_thing,
            "previous tool": partial(self.tools.take_next, -1),
            "next tool": partial(self.tools.take_next, 1),
            "pause": partial(self._pause, None),
            "help": self._help,
        }
        self.tool_bar = ActionBar(
            [Row(label, partial(self.tools.take, tool)) for tool, label in TOOLS.items()],
            self._tool_caps,
        )
        self.action_bar = ActionBar(
            [Row(label, self._actions[action]) for action, label in controls.BAR.items()],
            lambda: controls.bar_caps(game.devices.on_gamepad()),
        )
        self.panel: Menu | None = None
        self._panel_for: object = None
        self._boxes: list[tuple[Box, Menu]] = []

    def update(self, seconds: float) -> None:
        self._held_input.update(seconds, self.cursor.is_carrying)
        self.cursor.update(seconds)
        self.desk.update(seconds)

    def leave(self) -> None:
        self.desk.close()

    def frame(self) -> Frame:
        desk, ground = self.desk, self.cursor.target
        frame = desk.preview.frame(desk.camera.view, desk.selected)
        if ground is not None and self._places_hoop and self.game.states[-1] is self:
            way, radius_m = direction(desk.camera.heading), desk.level.course.ring_radius_m
            frame.items.append(Item(props.ring(False), hoop(self._above(ground), way, radius_m)))
        return frame

    def draw(self, canvas: Canvas) -> None:
        desk, cursor, on_gamepad = self.desk, self.cursor, self.game.devices.on_gamepad()
        lens = Lens(canvas, desk.camera.view)
        cursor.handles.draw(
            canvas, lens, desk.preview.things, desk.selected, cursor.pointed, name_of
        )
        if (ground := cursor.target) is not None:
            name = _(NAMES[self.tools.kind])
            editor_hud.draw_cursor(canvas, lens, ground, self._above(ground), name)
        if cursor.is_centred:
            canvas.icon("sight", *cursor.spot, 30, theme.WHITE)
        width = PAD_ACTIONS_WIDTH if on_gamepad else ACTIONS_WIDTH
        room = canvas.width - width - 3 * PAD
        editor_hud.draw_caption(canvas, _(desk.level.title), self._facts(), desk.fault, room)
        self._draw_menus(canvas, width)
        key_help.strip(canvas, controls.strip(on_gamepad, bool(desk.selected)), False)

    def key(self, name: str) -> None:
        held = self.game.devices.held
        action = GLOBAL_ACTIONS.get(name) or controls.KEYS.get(name)
        if held & controls.CTRL_KEYS:
            action = controls.WITH_CTRL.get(name)
            action = "redo" if action == "undo" and held & SHIFT_KEYS else action
        if name in ARROWS:
            self.cursor.point_at(None)
        elif 1 <= DIGITS.get(name, 0) <= len(TOOLS):
            self.tools.take(list(TOOLS)[DIGITS[name] - 1])
        elif action:
            self._do(action)
        else:
            self._held_input.nudge_by(name)

    def button(self, name: str, player: int) -> None:
        self.cursor.point_at(None)
        # The stick sends these as well, but it is moving the camera.
        is_stick = self.game.devices.is_stick_pushed
        if name in controls.BUTTONS:
            self._do(controls.BUTTONS[name])
        elif name in ARROWS.values() and self.panel and not is_stick:
            self.panel.command(name)

    def hover(self, spot: Spot) -> None:
        menu = self._menu_at(spot)
        self.cursor.point_at(spot, is_covered=bool(menu))
        if menu:
            menu.hover(*spot)

    def click(self, spot: Spot) -> None:
        """A click that selects or places nothing pauses, as it does in flight."""
        self.hover(spot)
        if menu := self._menu_at(spot):
            menu.click(*spot)
        elif not self.cursor.click():
            self._pause(spot)

    def drag(self, start: Spot, spot: Spot, moved: Spot) -> None:
        if not (self._menu_at(start) or self.cursor.drag(start, spot)):
            height = self.game.canvas.height
            self.desk.camera.look(moved[0] / height, -moved[1] / height)

    def drop(self) -> None:
        self.cursor.put_down()

    def scroll(self, spot: Spot, notches: float) -> None:
        notches = clamp(notches, -MOST_NOTCHES, MOST_NOTCHES)
        if self.cursor.is_carrying:
            self.tools.lift(notches, "carry")
        else:
            self.desk.camera.advance(self.cursor.ray(spot), notches * SECONDS_PER_NOTCH)

    def interrupt(self) -> None:
        self.cursor.put_down()

    def _do(self, action: str) -> None:
        if action != "act":
            self.cursor.put_down()
        self._actions[action]()

    def _act(self) -> None:
        if self.cursor.is_carrying:
            self.cursor.put_down()
        elif not self.cursor.pick_up():
            self.cursor.click()

    def _let_go(self) -> None:
        if not self.desk.selection:
            self.tools.take("select")
        self.desk.selection = None

    def _ring_at_the_camera(self) -> None:
        eye = self.desk.camera.view.eye
        if self.tools.add_ring(eye.x, eye.z, self.desk.preview.venue.terrain.clearance(eye)):
            self.game.sound("ring")

    def _go_to_next_thing(self) -> None:
        desk, way = self.desk, -1 if self.game.devices.held & SHIFT_KEYS else 1
        things, thing = desk.preview.things, desk.selected
        thing = things[(things.index(thing) + way) % len(things) if thing else 0]
        desk.selection = thing.key
        desk.look_from(view_of(thing.place, math.radians(thing.heading_deg)))

    def _pause(self, spot: Spot | None) -> None:
        self.game.push(LevelMenu(self.game, self, self.desk, spot, self._help))

    def _help(self) -> None:
        table = partial(controls.table, self.game.devices.on_gamepad())
        self.game.push(Help(self.game, self, table))

    @property
    def _places_hoop(self) -> bool:
        return self.desk.tool == "ring" and ring_kind(self.desk.level) == "ring"

    def _above(self, ground: glm.dvec3) -> glm.dvec3:
        return ground + UP * (self.tools.ring_height_m if self.desk.tool == "ring" else 0)

    def _facts(self) -> str:
        desk, route = self.desk, self.desk.preview.venue.route
        facts = [_(MODES[desk.level.variant].NAME)]
        if len(route.gates) and desk.level.mode != "combat":
            facts.append(_("{km:.1f} km").format(km=len(route.points) * GAP_M / 1000))
        if desk.draft.has_file:
            facts.append(_("Saved") if desk.draft.is_saved else _("Saving…"))
        return " · ".join(facts)

    def _tool_caps(self) -> dict[str, str]:
        if self.game.devices.on_gamepad():
            first, *_others, last = TOOLS.values()
            return {first: button_cap("leftshoulder"), last: button_cap("rightshoulder")}
        return {label: str(digit) for digit, label in enumerate(TOOLS.values(), 1)}

    def _draw_menus(self, canvas: Canvas, actions_width: float) -> None:
        right, low = canvas.width - PAD, canvas.height - STRIP_HEIGHT - BAR_HEIGHT
        self._boxes = [
            (Box(right - actions_width, PAD, actions_width, BAR_HEIGHT), self.action_bar),
            (Box((canvas.width - TOOLS_WIDTH) / 2, low, TOOLS_WIDTH, BAR_HEIGHT), self.tool_bar),
        ]
        self.tool_bar.focus = list(TOOLS).index(self.desk.tool)
        if self._menu_at(self.cursor.spot) is not self.action_bar:
            self.action_bar.focus = -1
        if rows := self.tools.rows():
            if not self.panel or self._panel_for != (self.desk.tool, self.desk.selection):
                self.panel = Menu(rows, row_height=PANEL_ROW)
                self._panel_for = self.desk.tool, self.desk.selection
            self.panel.show(rows)
            box = Box(right - PANEL_WIDTH, PAD + BAR_HEIGHT + 8, PANEL_WIDTH, len(rows) * PANEL_ROW)
            self._boxes.append((box, self.panel))
            canvas.claimed.append((0, box.y + box.height + 6))
        else:
            self.panel = None
        for box, menu in self._boxes:
            canvas.rect(*box, theme.PANEL)
            menu.draw(canvas, *box)

    def _menu_at(self, spot: Spot) -> Menu | None:
        return next((menu for box, menu in self._boxes if box.contains(spot)), None)
