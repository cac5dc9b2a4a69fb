"""Runs any scene: hands it the controls, and shows what it gives back."""

from game.frame import Frame
from game.input import gamepad
from game.input.keymap import GLOBAL_ACTIONS, Keymap
from game.scenes.readouts import Banner, Hum, Spot
from game.session import Session
from game.states.overlays import Help, Pause
from game.states.results import Results
from game.states.state import Game, State
from game.storage.levels import Entry
from game.storage.replays import Replay
from game.ui import hud, panels
from game.ui.canvas import Canvas

KEYS_SHOWN_S = 7
RESULTS_AFTER_S = 1.3


class Fly(State):
    def __init__(self, game: Game, entry: Entry, session: Session, rival: Replay | None = None):
        """The ghost is the `rival`, or without one the player's best."""
        super().__init__(game)
        self.entry, self.session, self.scene = entry, session, session.scene
        self._rival = rival
        self._age_s = self._finished_s = 0.0
        self._results: Results | None = None
        self._view = self.frame().view
        if self.scene.scoring:
            self._race(rival or game.bests.best(entry, self.scene.scoring))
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
        finished = self.scene.outcome == "finished"
        if finished and not self._finished_s and not self.scene.replaying:
            self._finish()
        self._finished_s = self._finished_s + seconds + 1e-9 if finished else 0
        if self._finished_s > RESULTS_AFTER_S and self._results:
            game.push(self._results)

    def hum(self) -> Hum:
        return self.scene.hum()

    def frame(self) -> Frame:
        settings, comfort = self.game.settings.now, self.scene.comfort
        comfort.fov_deg, comfort.reduced_motion = settings.fov_deg, settings.reduced_motion
        frame = self.session.frame()
        self._view = frame.view
        return frame

    def draw(self, canvas: Canvas) -> None:
        readouts = self.scene.readouts()
        if self._finished_s and not self.scene.replaying:
            readouts.banner, readouts.tip = Banner("Finished"), ""
        hud.draw(canvas, readouts, self._view, self.game.settings.now.units, self.keymap.caps)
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

    def _race(self, run: Replay | None) -> None:
        if run:
            self.scene.race(run.track, run.splits)

    def _finish(self) -> None:
        """The best is kept at once, so that a quick restart cannot lose it."""
        self._results = Results(
            self.game,
            self,
            self.entry,
            self.scene,
            self.scene.result(),
            lambda key: self.keymap.actions.get(key) == "restart",
        )
        self.game.sound("finish")
        if not self._rival:
            self._race(self._results.new_best)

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
