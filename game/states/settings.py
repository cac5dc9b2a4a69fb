"""The settings screen, and the screen that moves the flight's keys."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from game.input.keymap import GLOBAL_ACTIONS, Keymap
from game.scenes.flight.scene import FlightScene
from game.scenes.readouts import EngineSound, Spot
from game.scenes.rows import Row, choice, slider, toggle
from game.states.state import Game, Overlay, State
from game.storage.settings import Quality
from game.ui import panels
from game.ui.canvas import Canvas
from game.ui.menu import Menu

WIDTH = 560


class SettingsScreen(Overlay):
    def __init__(self, game: Game, beneath: State) -> None:
        super().__init__(game, beneath)

        def setting(name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
            return (
                lambda: getattr(game.settings.now, name),
                lambda value: game.change_settings(**{name: value}),
            )

        qualities = {name: name.title() for name in get_args(Quality)}
        units = {"metric": "km/h and metres", "aviation": "Knots and feet"}
        self._volumes = [
            slider("Volume", (0, 1, 0.05), *setting("volume"), "{:.0%}"),
            slider("Music", (0, 1, 0.05), *setting("music"), "{:.0%}"),
        ]
        rows = [
            Row("Picture"),
            choice("Quality", qualities, *setting("quality"), "Auto takes the best that is smooth"),
            toggle("Full screen", *setting("fullscreen")),
            slider("Field of view", (45, 90, 1), *setting("fov_deg"), "{:.0f}°"),
            choice("Units", units, *setting("units")),
            toggle("Reduced motion", *setting("reduced_motion"), "A level camera, and no streaks"),
            Row("Sound"),
            *self._volumes,
            Row("Steering"),
            toggle(
                "True roll and loops", *setting("true_roll"), "The wings stay as you leave them"
            ),
            toggle("Invert pitch", *setting("invert_pitch"), "Pull back to climb"),
            toggle("Mouse steering", *setting("mouse_steering"), "The plane follows the pointer"),
            Row("Keys", lambda: game.push(KeysScreen(game, beneath))),
            Row("Back", game.pop),
        ]
        self.menu = Menu(rows, pinned=1, row_height=35)

    def engine_sound(self) -> EngineSound | None:
        # The volumes can be heard while they are set.
        return EngineSound() if self.menu.focused in self._volumes else None

    def draw(self, canvas: Canvas) -> None:
        panels.menu_dialog(canvas, "Settings", self.menu, WIDTH, self.menu.focused.hint)


class KeysScreen(Overlay):
    def __init__(self, game: Game, beneath: State) -> None:
        super().__init__(game, beneath)
        self._waiting: str | None = None
        rows = [
            Row(
                binding.label,
                partial(self._wait, binding.action),
                partial(self._cap, binding.action),
            )
            for binding in FlightScene.BINDINGS
        ]
        rows += [Row("Default keys", lambda: game.change_settings(keys={})), Row("Back", game.pop)]
        self.menu = Menu(rows, pinned=2, row_height=33)

    def draw(self, canvas: Canvas) -> None:
        footer = (
            "Esc keeps the old key" if self._waiting else "Choose an action, then press its key"
        )
        panels.menu_dialog(canvas, "Keys", self.menu, WIDTH, footer)

    def key(self, name: str) -> None:
        action, self._waiting = self._waiting, None
        if action is None:
            super().key(name)
        elif name in GLOBAL_ACTIONS and name != "ESCAPE":
            self.game.notify("That key does the same in every scene, so it cannot be moved")
        elif name != "ESCAPE":
            moved = self._keymap().rebound(self.game.settings.now.keys, action, name)
            self.game.change_settings(keys=moved)
            # Or an arrow would go on to move through this menu.
            self.game.devices.release(name)

    def hover(self, spot: Spot) -> None:
        if not self._waiting:
            super().hover(spot)

    def _keymap(self) -> Keymap:
        return Keymap(FlightScene.BINDINGS, self.game.settings.now.keys)

    def _wait(self, action: str) -> None:
        self._waiting = action

    def _cap(self, action: str) -> str:
        return "Press a key" if self._waiting == action else self._keymap().caps[action]
