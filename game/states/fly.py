"""Runs any scene: hands it the controls, and shows what it gives back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.frame import Frame
from game.i18n import N_, _
from game.input import gamepad
from game.input.keymap import GLOBAL_ACTIONS, SHIFT_KEYS
from game.input.scheme import Scheme
from game.loading.loaded import Loaded
from game.loading.sharing import can_be_shared
from game.scenes.flight.scene import FlightScene
from game.scenes.readouts import Readouts, Spot
from game.scenes.rows import Row
from game.scenes.scene import Cue, SidePanel, of_player
from game.scenes.soundscape import STINGS, Soundscape
from game.session import Session
from game.states.editor.entrance import can_be_edited, open_editor
from game.states.menus.logbook import note_flight
from game.states.paused.land_choice import land_panels
from game.states.paused.overlays import Help, Pause
from game.states.paused.pause_rows import panel_rows, scene_rows
from game.states.paused.side_panel import SidePanelScreen
from game.states.prompt import PromptScreen
from game.states.reloading import Reloader
from game.states.replay.watch import Watch
from game.states.results import endings
from game.states.results.results import Results
from game.states.scene_pointer import ScenePointer
from game.states.sharing import share_row
from game.states.state import ARROWS, MENU_KEYS, Game, State
from game.states.to_beat import show_what_to_beat
from game.storage import opening
from game.storage.level_files import career_plan
from game.storage.replays import Replay
from game.ui.drawing.canvas import Canvas
from game.ui.hud import split_screen
from game.ui.hud.hud import Hud, with_keys
from game.ui.widgets import key_help

KEYS_SHOWN_S = 7
# How a fight ended takes longer to read.
RESULTS_AFTER_S, FIGHT_RESULTS_AFTER_S = 1.3, 2.5


class Fly(State):
    def __init__(self, game: Game, loaded: Loaded, rival: Replay | None = None):
        """The ghost is the `rival`, or else the player's best. Some replays are only watched."""
        super().__init__(game)
        self.loaded, self.scene = loaded, loaded.scene
        self._huds = [Hud() for _player in range(self.scene.player_count)]
        self.hud = self._huds[0]
        if rival and rival.is_only_watched:
            self.scene.watch(rival.result())
            # It would not fit the level that a reload brings.
            rival = None
        self.session = Session(self.scene, game.options.pilot_choice)
        if game.options.pilot:
            self.session.hand_over()
        at_once = game.options.starts_at_once or bool(game.options.pilot)
        self.scene.attend(teaches=not at_once and self._is_new(), counts_down=not at_once)
        if can_be_edited(loaded):
            self.scene.actions["edit"] = partial(open_editor, game, loaded)
        if loaded.board:
            self.scene.actions["restart"] = partial(self._give_up, self.scene.actions["restart"])
        self._rival = rival
        self._is_finale = career_plan.is_finale(loaded.entry.id)
        self._reloader = Reloader(game, loaded)
        self._age_s = self._finished_s = 0.0
        self._results: Results | None = None
        self._pointer = ScenePointer(self.scene, self.hud)
        self.frame()
        show_what_to_beat(self.game, self.loaded, self._their_run)
        if world := loaded.world_id:
            self.scene.recall(game.discoveries.of(world), partial(game.discoveries.add, world))
        self.resume()

    def resume(self) -> None:
        self.scheme = Scheme(self.scene, self.game.settings.now, self.game.devices)
        self.game.devices.forget_taps()

    def update(self, seconds: float) -> None:
        game, scene = self.game, self.scene
        if self.watch_files(seconds):
            return
        if scene.replaying and isinstance(scene, FlightScene) and not scene.is_waiting:
            game.push(Watch(game, self, scene, self._results))
            return
        self._age_s += seconds
        read, settings = game.devices.controls, game.settings.now
        hands = [
            partial(read, keymap, settings, scene.PILOTED, self.scheme.buttons, player)
            for player, keymap in self.scheme.keymaps.items()
        ]
        for cue in self.session.advance(seconds, *hands):
            self.handle(cue)
        finished = scene.has_result
        if finished and not self._finished_s and not scene.replaying:
            self._finish()
        self._finished_s = self._finished_s + seconds + 1e-9 if finished else 0
        is_due = self._finished_s > (FIGHT_RESULTS_AFTER_S if scene.is_fight else RESULTS_AFTER_S)
        if is_due and self._results:
            game.push(self._results)

    def watch_files(self, seconds: float) -> bool:
        if reloaded := self._reloader.poll(seconds):
            game, top = self.game, self.game.states[-1]
            reloaded.scene.succeed(self.scene)
            if self._reloader.is_reshaping:
                reloaded.scene.carry_on_from(self.scene)
            else:
                game.notify(_("Reloaded"), "reload")
            game.start(self._rival, reloaded)
            if top is not self:
                game.states[-1].interrupt()
            if isinstance(top, SidePanelScreen) and isinstance(newer := game.states[0], Fly):
                top.reopen(newer, newer.side_panels())
        return reloaded is not None

    def side_panels(self) -> list[SidePanel]:
        return [*self.scene.side_panels(), *land_panels(self.loaded, self._reloader)]

    def leave(self) -> None:
        endings.keep_broken_off(self.game, self.loaded)
        note_flight(self.game, self.loaded)

    def changes(self) -> object:
        return self._reloader.fault

    def soundscape(self) -> Soundscape:
        scape = self.scene.soundscape()
        if self._is_finale and scape.music and scape.music.piece not in STINGS:
            return scape._replace(music=scape.music._replace(piece="finale"))
        return scape

    def suit_comfort(self) -> None:
        settings, comfort = self.game.settings.now, self.scene.comfort
        comfort.fov_deg, comfort.reduced_motion = settings.fov_deg, settings.reduced_motion
        comfort.units = settings.units

    def frame(self) -> Frame:
        self.suit_comfort()
        frame = self.session.frame()
        self._views = [each.view for each in (frame, frame.beside) if each]
        return frame

    def draw(self, canvas: Canvas) -> None:
        units, legends = self.game.settings.now.units, self.scheme.legends()
        for player, part in enumerate(split_screen.parts(canvas, self.scene.player_count)):
            readouts, legend = self._huds[player].readouts, legends[player]
            is_on_top = self.game.states[-1] is self
            if not (readouts and is_on_top and self.scene.track(readouts, player)):
                readouts = self._readouts_of(player)
            view = self._views[player]
            self._huds[player].draw(part, readouts, view, units, legend.caps, self._age_s)
            if self._age_s < KEYS_SHOWN_S and not self.scene.replaying:
                has_dials = readouts.instruments is not None
                strip = partial(key_help.strip, part, legend.strip, has_dials)
                part.hold("keys", (tuple(legend.strip), has_dials, *part.claimed), strip)

    def key(self, name: str) -> None:
        if self.game.devices.held & SHIFT_KEYS and self.scheme.action_of(f"SHIFT+{name}"):
            name = f"SHIFT+{name}"
        if action := GLOBAL_ACTIONS.get(name):
            self._act(action)
        elif action := self.scheme.action_of(name):
            self._act(action, self.scheme.owner_of(name))
        elif name in MENU_KEYS:
            self.command(MENU_KEYS[name])

    def button(self, name: str, player: int) -> None:
        is_orbiting = self.game.devices.is_stick_pushed
        if not (self.scene.BUTTONS and is_orbiting and name in ARROWS.values()):
            self.command(gamepad.MENU_COMMANDS.get(name, name))
        self._act(self.scheme.buttons.get(name, ""), player)

    def command(self, name: str) -> None:
        # A layout that has no use for the direction pad leaves it to the panel.
        layout = self.scene.BUTTONS
        takes_pad = layout and "up" not in layout and self.game.devices.on_gamepad()
        if self.hud.panel and (self.scene.PANEL_TAKES_ARROWS or takes_pad):
            self._pointer.refresh_panel()
            self.hud.panel.command(name)

    def hover(self, spot: Spot) -> None:
        self._pointer.hover(spot)

    def click(self, spot: Spot) -> None:
        if not self._pointer.click(spot):
            self._pause(spot)

    def drag(self, start: Spot, spot: Spot, moved: Spot) -> None:
        self._pointer.drag(start, spot, moved, self._views[0], self.game.canvas)

    def drop(self) -> None:
        self._pointer.drop()

    def scroll(self, spot: Spot, notches: float) -> None:
        self._pointer.scroll(spot, notches)

    def take_model(self, path: Path) -> bool:
        return self.scene.take_model(path)

    def interrupt(self) -> None:
        self._pause(None)

    def handle(self, cue: Cue) -> None:
        if cue.text:
            self.game.notify(with_keys(cue.text, self.scheme.legends()[0].caps), cue.topic)
        if cue.sound:
            self.game.sound(cue)
        if cue.prompt:
            self.game.push(PromptScreen(self.game, self, cue.prompt))
        if cue.opens:
            self.game.open_file(cue.opens)
        if cue.flies_to:
            self.game.play(opening.real_place(cue.flies_to))
        if cue.request:
            self.game.actions[cue.request]()

    def _readouts_of(self, player: int) -> Readouts:
        readouts = self.scene.readouts_of(player)
        if not self.scene.replaying and (ending := self.scene.ending(player)):
            # An endless run says itself what ended it.
            own = readouts.banner if self.loaded.board else None
            readouts.banner, readouts.tip, readouts.status = own or ending, "", ""
        if self.game.states[-1] is not self:
            # Their keys do nothing under a menu, and they would show through it.
            readouts.advice, readouts.tip = None, ""
        readouts.tip = self._reloader.fault or readouts.tip
        return readouts

    def _is_new(self) -> bool:
        """Whether the level has lessons, and the player has never finished it."""
        entry = self.loaded.entry
        return bool(entry.level.lesson) and not any(self.game.bests.of(entry))

    def _finish(self) -> None:
        self._results = endings.keep_finished(self.game, self, self.loaded, self.scheme)
        show_what_to_beat(self.game, self.loaded, self._their_run)
        self.game.sound("finish" if self.scene.outcome == "finished" else "miss")

    def _give_up(self, restart: Callable[[], object]) -> None:
        endings.keep_broken_off(self.game, self.loaded)
        show_what_to_beat(self.game, self.loaded, self._their_run)
        restart()

    def _pause(self, spot: Spot | None) -> None:
        game, scene = self.game, self.scene
        rows = scene_rows(game, self, scene, self.scheme, self._own_rows())
        rows += panel_rows(game, self, self.side_panels())
        if self.loaded.entry.section == "own" and can_be_shared(self.loaded.entry.level):
            rows.append(share_row(game, self.loaded))
        game.push(Pause(game, self, spot, scene.actions["restart"], self._help, rows, scene.goals))

    def _own_rows(self) -> list[Row]:
        rival, conditions = self._their_run, self.loaded.conditions
        # After a reload it may be of another course.
        fits = rival and conditions and rival.conditions.course[0] == conditions.course[0]
        rows = [Row(N_("Watch their run"), self._watch_rival)] if fits else []
        if edit := self.scene.actions.get("edit"):
            rows.append(Row(N_("Editor"), edit))
        return rows

    @property
    def _their_run(self) -> Replay | None:
        return self._rival or self.loaded.entry.shared_run

    def _watch_rival(self) -> None:
        if (run := self._their_run) and run.recording:
            self._results = None
            self.scene.watch(run.result())

    def _help(self) -> None:
        self.game.push(Help(self.game, self, self.scheme.table))

    def _act(self, action: str, player: int | None = None) -> None:
        actions = self.scene.actions
        if action == "pause":
            self._pause(None)
        elif action == "help":
            self._help()
        elif act := actions.get(of_player(player, action)) or actions.get(action):
            act()
