"""Runs any scene: hands it the controls, and shows what it gives back."""

from game.frame import Frame
from game.input import gamepad
from game.input.keymap import GLOBAL_ACTIONS, Keymap
from game.session import Session
from game.states.overlays import Help, Pause
from game.states.state import Game, Spot, State
from game.ui import hud, panels
from game.ui.canvas import Canvas

KEYS_SHOWN_S = 7


class Fly(State):
    def __init__(self, game: Game, session: Session) -> None:
        super().__init__(game)
        self.session, self.scene = session, session.scene
        self._age_s = 0.0
        self.resume()

    def resume(self) -> None:
        settings, scene = self.game.settings.now, self.scene
        self.keymap = Keymap(scene.BINDINGS, settings.keys if scene.PILOTED else {})
        self._first_keys = [*self.keymap.help(True), *scene.OTHER_CONTROLS[:1], ("F1", "All keys")]
        self.game.devices.forget_taps()

    def update(self, seconds: float) -> None:
        game = self.game
        self._age_s += seconds
        controls = game.devices.controls(
            seconds, self.keymap, game.settings.now, self.scene.PILOTED
        )
        for event in self.session.advance(seconds, controls):
            if event.text:
                game.notify(event.text)
            if event.sound:
                game.sound(event.sound, event.strength)

    def frame(self) -> Frame:
        settings, comfort = self.game.settings.now, self.scene.comfort
        comfort.fov_deg, comfort.reduced_motion = settings.fov_deg, settings.reduced_motion
        return self.session.frame()

    def draw(self, canvas: Canvas) -> None:
        hud.draw(canvas, self.scene.readouts(), self.game.settings.now.units, self.keymap.caps)
        if self._age_s < KEYS_SHOWN_S:
            panels.key_strip(
                canvas, self._first_keys, canvas.height - (30 if canvas.width > 1050 else 128)
            )

    def key(self, name: str) -> None:
        self._act(GLOBAL_ACTIONS.get(name) or self.keymap.actions.get(name))

    def button(self, name: str) -> None:
        self._act(gamepad.ACTIONS.get(name))

    def click(self, spot: Spot) -> None:
        self._pause(spot)

    def interrupt(self) -> None:
        self._pause(None)

    def _pause(self, spot: Spot | None) -> None:
        self.game.push(Pause(self.game, self, spot, self._restart, self._help))

    def _restart(self) -> None:
        self.scene.actions["restart"]()

    def _help(self) -> None:
        self.game.push(Help(self.game, self, [*self.keymap.help(), *self.scene.OTHER_CONTROLS]))

    def _act(self, action: str | None) -> None:
        if action == "pause":
            self._pause(None)
        elif action == "help":
            self._help()
        elif action in self.scene.actions:
            self.scene.actions[action]()
