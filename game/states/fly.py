"""Runs any scene: hands it the controls, and shows what it gives back."""

from functools import partial
from pathlib import Path

from game.frame import Frame
from game.i18n import _
from game.input import gamepad
from game.input.keymap import GLOBAL_ACTIONS, Keymap, cap
from game.loading.flight import show_ghost
from game.loading.loaded import Loaded
from game.scenes.readouts import Banner, EngineSound, Marker, Spot
from game.scenes.scene import Cue
from game.session import Session
from game.states.overlays import Help, Pause
from game.states.prompt import PromptScreen
from game.states.reloading import Reloader
from game.states.results import Results
from game.states.state import MENU_KEYS, Game, State
from game.states.top_ten_results import TopTenResults
from game.storage.replays import Replay
from game.ui import panels
from game.ui.canvas import Canvas
from game.ui.hud import Hud, is_narrow, with_keys

KEYS_SHOWN_S = 7
RESULTS_AFTER_S = 1.3


class Fly(State):
    def __init__(self, game: Game, loaded: Loaded, rival: Replay | None = None):
        """The ghost is the `rival`, or without one the player's best."""
        super().__init__(game)
        self.loaded, self.scene, self.hud = loaded, loaded.scene, Hud()
        self.session = Session(self.scene, game.options.pilot_choice)
        if game.options.pilot:
            self.session.hand_over()
        self._rival = rival
        self._reloader = Reloader(game, loaded)
        self._age_s = self._finished_s = 0.0
        self._results: Results | None = None
        self._grabbed: tuple[Spot, Marker | None] | None = None
        self._view = self.frame().view
        self.to_warm_up = self.scene.warm_up_frame()
        self._show_ghost()
        if world := loaded.world_id:
            self.scene.recall(game.discoveries.of(world), partial(game.discoveries.add, world))
        self.resume()

    def resume(self) -> None:
        settings, scene = self.game.settings.now, self.scene
        self.keymap = Keymap(scene.BINDINGS, settings.keys if scene.PILOTED else {})
        self.game.devices.forget_taps()

    def update(self, seconds: float) -> None:
        game, scene = self.game, self.scene
        if self.watch_files(seconds):
            return
        self._age_s += seconds
        read = partial(game.devices.controls, self.keymap, game.settings.now, scene.PILOTED)
        for cue in self.session.advance(seconds, read):
            self._handle(cue)
        finished = scene.outcome == "finished"
        if finished and not self._finished_s and not scene.replaying:
            self._finish()
        self._finished_s = self._finished_s + seconds + 1e-9 if finished else 0
        if self._finished_s > RESULTS_AFTER_S and self._results:
            game.push(self._results)

    def watch_files(self, seconds: float) -> bool:
        if reloaded := self._reloader.poll(seconds):
            paused = self.game.states[-1] is not self
            reloaded.scene.succeed(self.scene)
            self.game.start(self._rival, reloaded)
            self.game.notify(_("Reloaded"), "reload")
            if paused:
                self.game.states[-1].interrupt()
        return reloaded is not None

    def changes(self) -> object:
        return self._reloader.fault

    def engine_sound(self) -> EngineSound:
        return self.scene.engine_sound()

    def frame(self) -> Frame:
        settings, comfort = self.game.settings.now, self.scene.comfort
        comfort.fov_deg, comfort.reduced_motion = settings.fov_deg, settings.reduced_motion
        comfort.units = settings.units
        frame = self.session.frame()
        self._view = frame.view
        return frame

    def draw(self, canvas: Canvas) -> None:
        readouts = self.scene.readouts()
        if self._finished_s and not self.scene.replaying:
            # An endless run says itself what ended it.
            own = readouts.banner if self.loaded.board else None
            readouts.banner, readouts.tip = own or Banner(_("Finished")), ""
        readouts.tip = self._reloader.fault or readouts.tip
        self.hud.draw(canvas, readouts, self._view, self.game.settings.now.units, self.keymap.caps)
        if self._age_s < KEYS_SHOWN_S:
            crowded = is_narrow(canvas) and readouts.instruments
            keys = [
                *self.keymap.help(essential_only=True),
                *self._other_controls()[:1],
                (cap("F1"), _("All keys")),
            ]
            panels.key_strip(canvas, keys, 116 if crowded else canvas.height - 20)

    def key(self, name: str) -> None:
        action = GLOBAL_ACTIONS.get(name) or self.keymap.actions.get(name)
        if action:
            self._act(action)
        elif name in MENU_KEYS:
            self.command(MENU_KEYS[name])

    def button(self, name: str) -> None:
        self.command(gamepad.MENU_COMMANDS.get(name, name))
        self._act(gamepad.ACTIONS.get(name))

    def command(self, name: str) -> None:
        if self.hud.panel and self.scene.PANEL_TAKES_ARROWS:
            self.hud.panel.command(name)

    def hover(self, spot: Spot) -> None:
        if self.hud.panel:
            self.hud.panel.hover(*spot)

    def click(self, spot: Spot) -> None:
        marker = self.hud.marker_at(spot)
        if self.hud.panel and self.hud.panel.contains(*spot):
            self.hud.panel.click(*spot)
        elif marker and marker.press:
            marker.press()
        else:
            self._pause(spot)

    def drag(self, start: Spot, spot: Spot, moved: Spot) -> None:
        if not self._grabbed or self._grabbed[0] != start:
            self._grabbed = (start, self.hud.marker_at(start))
        marker, panel = self._grabbed[1], self.hud.panel
        if panel and panel.contains(*start):
            if panel.hover(*start):
                panel.drag(spot[0])
        elif marker and marker.drag:
            marker.drag(self.hud.in_scene(moved, marker, self._view, self.game.canvas))
        else:
            self.scene.drag(*moved)

    def drop(self) -> None:
        self._grabbed = None
        self.scene.let_go()

    def scroll(self, spot: Spot, notches: float) -> None:
        if self.hud.panel and self.hud.panel.contains(*spot):
            self.hud.panel.scroll(notches)
        else:
            self.scene.scroll(notches)

    def take_model(self, path: Path) -> bool:
        return self.scene.take_model(path)

    def interrupt(self) -> None:
        self._pause(None)

    def _handle(self, cue: Cue) -> None:
        if cue.text:
            self.game.notify(with_keys(cue.text, self.keymap.caps), cue.topic)
        if cue.sound:
            self.game.sound(cue.sound, cue.strength)
        if cue.prompt:
            self.game.push(PromptScreen(self.game, self, cue.prompt))
        if cue.opens:
            self.game.open_file(cue.opens)
        if cue.request:
            self.game.actions[cue.request]()

    def _show_ghost(self) -> None:
        if board := self.loaded.board:
            # A ghost would not be in the same world for long, so the rivals are scores.
            self.scene.scores_to_beat = [run.score for run in self.game.top_ten.of(board)]
        elif conditions := self.loaded.conditions:
            bests = self.game.bests.of(self.loaded.entry)
            if run := self._rival or bests.ghost_for(conditions):
                show_ghost(self.loaded, run)

    def _finish(self) -> None:
        """The best is kept at once, so that a quick restart cannot lose it."""
        self._results = (TopTenResults if self.loaded.board else Results)(
            self.game, self, self.loaded, lambda key: self.keymap.actions.get(key) == "restart"
        )
        self.game.sound("finish")
        self._show_ghost()

    def _pause(self, spot: Spot | None) -> None:
        self.game.push(Pause(self.game, self, spot, self.scene.actions["restart"], self._help))

    def _help(self) -> None:
        self.game.push(
            Help(self.game, self, lambda: [*self.keymap.help(), *self._other_controls()])
        )

    def _other_controls(self) -> list[tuple[str, str]]:
        return [(_(control), _(label)) for control, label in self.scene.OTHER_CONTROLS]

    def _act(self, action: str | None) -> None:
        if action == "pause":
            self._pause(None)
        elif action == "help":
            self._help()
        elif action in self.scene.actions:
            self.scene.actions[action]()
