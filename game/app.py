"""The running game: the window, the stack of states, and the loop that drives them."""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet
from pyglet.window import BaseWindow

from game import alerts, languages, memory, paths
from game.audio.speaker import Speaker
from game.errors import PlayerError
from game.i18n import _
from game.input.devices import Devices
from game.input.gamepad import Gamepads
from game.loading.flight import wear_livery
from game.loading.loaded import Loaded
from game.options import Options, opponents_in
from game.render.display import Display
from game.render.preparing.precompiler import precompiling
from game.scenes.scene import Cue
from game.states import sharing
from game.states.events import WindowEvents
from game.states.fly import Fly
from game.states.loading import Load, Loading
from game.states.menus.briefing import Briefing
from game.states.menus.menu import MainMenu
from game.states.presenter import Presenter
from game.states.reloading import AwaitedFile
from game.states.state import State
from game.storage import files, hangar, opening
from game.storage.level_files import career_plan, levels
from game.storage.level_files.levels import Entry
from game.storage.replays import Replay
from game.storage.saves.bests import Bests
from game.storage.saves.career import Career
from game.storage.saves.discoveries import Discoveries
from game.storage.saves.progress import Progress
from game.storage.saves.saver import Saver
from game.storage.saves.settings import SettingsStore
from game.storage.saves.top_ten import TopTen
from game.ui.widgets import panels
from game.window import loop

if TYPE_CHECKING:
    from game.states.editor.desk import Desk

# A little under the display's period, so that where vsync works it sets the pace.
PERIOD_SHARE = 0.96
HIDDEN_TICK_S = 0.2


class App:
    def __init__(self, window: BaseWindow, options: Options) -> None:
        self.window, self.options = window, options
        self.notices = panels.Notices()
        self.saver = Saver(self.notify)
        self.saver.save(partial(files.sweep_parts, paths.saves(), deep=True))
        self.settings = SettingsStore(self.saver, self.notify)
        self.bests = Bests(self.saver, self.notify)
        self.progress = Progress(self.saver, self.notify)
        self.career = Career(self.progress, self.bests)
        self.discoveries = Discoveries(self.saver, self.notify)
        self.top_ten = TopTen(self.saver, self.notify)
        self.speaker = Speaker()
        self.display = Display(window)
        self.canvas = self.display.canvas
        pads = Gamepads(
            lambda name, player: self.touched().button(name, player),
            lambda: self.touched().interrupt(),
        )
        self.devices = Devices(pads)
        self.states = [State(self)]
        self.hidden = False
        self.desk: Desk | None = None
        self._presenter = Presenter(self.display, self.notices, self.saver)
        self.actions = self._presenter.actions | {
            "fullscreen": lambda: self.change_settings(fullscreen=not window.fullscreen)
        }
        self._sound_due, self._is_capped = False, True
        self._playing: Entry | None = None
        self._drawn: object = None
        self.events = WindowEvents(self)
        window.push_handlers(self.events)
        self._set_fullscreen(options.fullscreen or self.settings.now.fullscreen)

    def run(self, tick: Callable[[float], None] | None = None) -> None:
        """A benchmark brings its own `tick`, which is called as fast as it returns."""
        self.devices.pads.listen()
        self._sound_due, self._is_capped = True, tick is None
        try:
            with precompiling():
                loop.run(self.window, tick or self.tick, self._period_s)
        finally:
            for cause in self.close()[:1]:
                alerts.notify(_("Not all could be saved. {error}").format(error=cause))

    def close(self) -> list[str]:
        """Gives the cause of each save that has failed to the last."""
        self.replace(State(self))
        self.window.remove_handlers(self.events)
        pyglet.clock.unschedule(self._switch_fullscreen)
        self.speaker.stop()
        return self.saver.flush()

    def tick(self, seconds: float) -> None:
        """Move the top state on by this much time, and draw it if anything has changed."""
        started_at = time.perf_counter()
        self.events.repeat_arrow(seconds)
        self.saver.retry_when_due()
        self.states[-1].update(seconds)
        state = self.states[-1]
        settings = self.settings.now
        self.speaker.mixer.hear(state.soundscape(), settings.volume, settings.music)
        is_still = state.still and self.display.is_settled
        showing = (state.changes(), self.notices.current()) if is_still else None
        if not self.hidden and (showing is None or showing != self._drawn):
            self._draw(state, started_at, seconds)
            self._drawn = showing
        if state.to_warm_up and self.display.warm_up(state.to_warm_up):
            state.to_warm_up = None
        if self._sound_due:
            self._start_sound(state)

    def touched(self) -> State:
        self._drawn = None
        return self.states[-1]

    def push(self, state: State) -> None:
        self.states.append(state)
        self._drawn = None

    def pop(self) -> None:
        self.states.pop()
        self.touched().resume()

    def replace(self, state: State) -> None:
        while self.states:
            self.states.pop().leave()
        self.states = [state]
        self._drawn = None
        self.canvas.change_screen()
        memory.collect()

    def show_menu(self) -> None:
        self.replace(MainMenu(self, self._playing))

    def brief(self, entry: Entry) -> None:
        """Plays it, after a briefing if it has one. The tutorial needs none to be read at first."""
        if career_plan.holds(entry):
            waits = entry.id != career_plan.TUTORIAL or self.career.stars_in(entry.id) > 0
            self.replace(Briefing(self, entry, self._give_up, waits))
        else:
            self.play(entry)

    def play(self, entry: Entry, rival: Replay | None = None, aircraft: str | None = None) -> None:
        """If it cannot be loaded, the player is told, and is back in the menu."""

        def start(loaded: Loaded) -> None:
            # Only an aircraft that has loaded is kept for the flights to come.
            self.options.aircraft = aircraft or self.options.aircraft
            self.start(rival, loaded)

        def fail(error: PlayerError) -> None:
            self._give_up(error)
            menu = self.states[0]
            assert isinstance(menu, MainMenu)
            if isinstance(error, files.FileError) and not os.path.exists(error.path):
                menu.awaited = AwaitedFile(error.path, partial(self.play, entry, rival, aircraft))
                self.notify(_("The level starts as soon as that file is there"))

        self.replace(
            Loading(self, self._load(entry, rival, aircraft or self.aircraft()), start, fail)
        )

    def play_or_exit(
        self, entry: Entry, rival: Replay | None = None, briefed: bool = False
    ) -> None:
        """For the command line, where a level that cannot be loaded is an error."""

        def fail(error: PlayerError) -> None:
            raise error

        if briefed and not rival and career_plan.holds(entry):
            self.replace(Briefing(self, entry, fail, waits=False))
        else:
            load = self._load(entry, rival, self.aircraft())
            self.replace(Loading(self, load, partial(self.start, rival), fail))

    def start(self, rival: Replay | None, loaded: Loaded) -> None:
        self._playing = entry = loaded.entry
        # Only now is it known to be sound.
        if entry.bundle and entry.path.parent != paths.received():
            sharing.keep(self, entry.bundle)
        chosen = self.options.aircraft or self.settings.now.aircraft
        if chosen and not self.aircraft():
            text = _("The aircraft {name} is gone, so you fly the level's own")
            self.notify(text.format(name=chosen), "aircraft")
        if not (rival and rival.is_only_watched):
            wear_livery(loaded, self.settings.now.livery)
        self.replace(Fly(self, loaded, rival))

    def open_file(self, path: Path, *more: Path) -> None:
        try:
            if opening.kind_of(path) == "model" and self.states[0].take_model(path):
                self.touched()
                return
            entry, replay, aircraft = opening.open_file(path, more=more)
        except PlayerError as error:
            self.notify(str(error))
            return
        if not (replay or aircraft or entry.bundle) and self.touched().take_world(entry):
            return
        if aircraft and self._playing and self._playing.level.scene == "flight":
            entry = self._playing
        elif not (replay or entry.bundle):
            entry = entry.with_keys(self.opponents())
        self.play(entry, replay, aircraft)

    def aircraft(self) -> str | None:
        """The one that the player has chosen, if any, and if its file is still there."""
        chosen = self.options.aircraft or self.settings.now.aircraft
        return chosen if chosen and hangar.exists(chosen) else None

    def opponents(self) -> dict[str, object]:
        """The keys for players, difficulty and rivals that the player has set for every level."""
        return opponents_in(self.settings.now) | self.options.opponents

    def change_settings(self, **changes: object) -> None:
        self.settings.change(**changes)
        # What the player chooses now counts for more than the command line.
        if "quality" in changes:
            self.options.quality = None
        if "language" in changes:
            self.options.language = None
            languages.use(self.settings.now.language)
        if "aircraft" in changes:
            self.options.aircraft = None
        for key in changes.keys() & set(levels.OPPONENT_KEYS):
            setattr(self.options, key, None)
        if "fullscreen" in changes:
            self._set_fullscreen(self.settings.now.fullscreen)

    def notify(self, text: str, topic: str = "") -> None:
        self.notices.add(text, topic)

    def sound(self, cue: Cue | str) -> None:
        self.speaker.mixer.play(Cue(cue) if isinstance(cue, str) else cue)

    def quit(self) -> None:
        pyglet.app.exit()

    def _give_up(self, error: PlayerError) -> None:
        self.show_menu()
        self.notify(str(error))

    def _load(self, entry: Entry, replay: Replay | None, aircraft: str | None) -> Load:
        if replay and replay.is_only_watched:
            first, *others = opening.aircraft_of(replay, entry)
            return Load(entry, first, self.options.date, others)
        return Load(entry, aircraft, self.options.date, may_fetch=True)

    def _period_s(self) -> float:
        return self._is_capped * (
            HIDDEN_TICK_S if self.hidden else PERIOD_SHARE / self.display.rate
        )

    def _draw(self, state: State, started_at: float, interval_s: float) -> None:
        display, quality = self.display, self.options.quality or self.settings.now.quality
        display.begin(quality)
        frame = state.frame()
        self._presenter.draw(state, frame)
        is_moving = frame and not state.still
        is_ready = display.swap_chain.submit(started_at + self._period_s() if is_moving else None)
        if quality == "auto" and is_moving and display.is_settled:
            # Taken before the flip, which waits for the display.
            work_s = time.perf_counter() - started_at if is_ready else interval_s
            display.governor.note(work_s, interval_s)
        if is_ready or state.to_warm_up:
            display.swap_chain.flip()

    def _start_sound(self, state: State) -> None:
        """After the first tick, or the search for a device would hold up a picture or a world."""
        # A load is silent.
        if isinstance(state, Loading | Briefing):
            self.speaker.search_ahead()
        else:
            self._sound_due = False
            self.speaker.start()

    def _set_fullscreen(self, wanted: bool) -> None:
        # On X11 this makes a new window, so it must wait until the old one's event is over.
        pyglet.clock.schedule_once(self._switch_fullscreen, 0, wanted)

    def _switch_fullscreen(self, _seconds: float, wanted: bool) -> None:
        if wanted != self.window.fullscreen:
            self.window.set_fullscreen(wanted)
            self.events.forget_keys()
