"""The settings screen, and the screen that moves the flight's keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game.i18n import LANGUAGES, N_, _
from game.input.keymap import GLOBAL_ACTIONS, Keymap
from game.scenes.flight import bindings
from game.scenes.readouts import Spot
from game.scenes.rows import Row, Span, choice, slider, toggle
from game.scenes.scene import PLAYER_NAMES, Binding, of_player
from game.scenes.soundscape import Soundscape
from game.states.state import Game, Overlay, State
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import panels
from game.ui.widgets.menu import Menu

WIDTH = 560
QUALITY_NAMES = {
    "auto": N_("Auto"),
    "low": N_("Low"),
    "medium": N_("Medium"),
    "high": N_("High"),
    "ultra": N_("Ultra"),
}


def access_to(game: Game, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
    """How a row gets and puts this setting."""
    return (
        lambda: getattr(game.settings.now, name),
        lambda value: game.change_settings(**{name: value}),
    )


class SettingsScreen(Overlay):
    def __init__(self, game: Game, beneath: State) -> None:
        super().__init__(game, beneath)
        setting = partial(access_to, game)
        units = {"metric": N_("km/h and metres"), "aviation": N_("Knots and feet")}
        self._volumes = [
            slider(N_("Volume"), Span(0, 1, step=0.05), *setting("volume"), "{:.0%}"),
            slider(N_("Music"), Span(0, 1, step=0.05), *setting("music"), "{:.0%}"),
        ]
        rows = [
            choice(
                N_("Language · 语言"),
                {"auto": N_("As the system")} | LANGUAGES,
                lambda: game.options.language or game.settings.now.language,
                setting("language")[1],
            ),
            Row(N_("Picture")),
            choice(
                N_("Quality"),
                QUALITY_NAMES,
                lambda: game.options.quality or game.settings.now.quality,
                setting("quality")[1],
                N_("Auto takes the best that is smooth"),
            ),
            toggle(N_("Full screen"), *setting("fullscreen")),
            slider(N_("Field of view"), Span(45, 90, step=1), *setting("fov_deg"), "{:.0f}°"),
            choice(N_("Units"), units, *setting("units")),
            toggle(
                N_("Reduced motion"),
                *setting("reduced_motion"),
                N_("A level camera, and no streaks"),
            ),
            Row(N_("Sound")),
            *self._volumes,
            Row(N_("Steering")),
            toggle(
                N_("True roll and loops"),
                *setting("true_roll"),
                N_("The wings stay as you leave them"),
            ),
            toggle(N_("Invert pitch"), *setting("invert_pitch"), N_("Pull back to climb")),
            toggle(
                N_("Mouse steering"),
                *setting("mouse_steering"),
                N_("The plane follows the pointer"),
            ),
            Row(N_("Keys"), lambda: game.push(KeysScreen(game, beneath, bindings.BINDINGS))),
            Row(
                N_("Keys for two players"),
                lambda: game.push(KeysScreen(game, beneath, bindings.FOR_TWO)),
            ),
            Row(N_("Back"), game.pop),
        ]
        self.menu = Menu(rows, pinned=1, row_height=33)

    def soundscape(self) -> Soundscape | None:
        # The volumes can be heard while they are set.
        return Soundscape() if self.menu.focused in self._volumes else super().soundscape()

    def draw(self, canvas: Canvas) -> None:
        panels.menu_dialog(canvas, _("Settings"), self.menu, WIDTH, self.menu.focused.shown_hint)


class KeysScreen(Overlay):
    def __init__(self, game: Game, beneath: State, movable: Sequence[Binding]) -> None:
        super().__init__(game, beneath)
        self._bindings = movable
        self._waiting: str | None = None
        # Each player's keys have a heading, which stands above the first of them.
        headings = {of_player(player, "up"): name for player, name in enumerate(PLAYER_NAMES)}
        headings[of_player(None, "restart")] = N_("Both")
        rows = []
        for action, _keys, label, _essential in movable:
            rows += [Row(headings[action])] if action in headings else []
            rows.append(Row(label, partial(self._wait, action), partial(self._cap, action)))
        rows += [Row(N_("Default keys"), self._reset), Row(N_("Back"), game.pop)]
        self.menu = Menu(rows, pinned=2, row_height=33)

    def draw(self, canvas: Canvas) -> None:
        footer = (
            _("Esc keeps the old key")
            if self._waiting
            else _("Choose an action, then press its key")
        )
        panels.menu_dialog(canvas, _("Keys"), self.menu, WIDTH, footer)

    def key(self, name: str) -> None:
        action, self._waiting = self._waiting, None
        if action is None:
            super().key(name)
        elif name in GLOBAL_ACTIONS and name != "ESCAPE":
            self.game.notify(
                _("That key does the same in every scene, so it cannot be moved"), "keys"
            )
        elif name != "ESCAPE":
            moved = self._keymap().rebound(self.game.settings.now.keys, action, name)
            self.game.change_settings(keys=moved)
            # Or an arrow would go on to move through this menu.
            self.game.devices.release(name)

    def hover(self, spot: Spot) -> None:
        if not self._waiting:
            super().hover(spot)

    def _keymap(self) -> Keymap:
        return Keymap(self._bindings, self.game.settings.now.keys)

    def _reset(self) -> None:
        own, moved = {binding.action for binding in self._bindings}, self.game.settings.now.keys
        self.game.change_settings(keys={a: key for a, key in moved.items() if a not in own})

    def _wait(self, action: str) -> None:
        self._waiting = action

    def _cap(self, action: str) -> str:
        return _("Press a key") if self._waiting == action else self._keymap().caps[action]
