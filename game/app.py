"""The running game: the window, the stack of states, and the loop that drives them."""

import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pyglet
from pyglet.window import BaseWindow

from game import memory
from game.audio.speaker import Speaker
from game.errors import PlayerError
from game.input.devices import Devices
from game.input.gamepad import Gamepad
from game.options import Options
from game.render.display import Display
from game.session import Session
from game.states.events import WindowEvents
from game.states.fly import Fly
from game.states.loading import Load, Loading
from game.states.menu import MainMenu
from game.states.state import State
from game.storage import opening, screenshots
from game.storage.bests import Bests
from game.storage.levels import Entry
from game.storage.replays import Replay
from game.storage.settings import SettingsStore
from game.ui import figures, panels

# A little under the display's period, so that where vsync works it sets the pace.
PACE = 0.96
HIDDEN_TICK_S = 0.2


class App:
    def __init__(self, window: BaseWindow, options: Options) -> None:
        self.window, self.options = window, options
        self.notices = panels.Notices()
        self.saver: Executor = ThreadPoolExecutor(1)
        self.settings = SettingsStore(self.saver, self.notify)
        self.bests = Bests(self.notify)
        self.speaker = Speaker()
        self.display = Display(window)
        self.canvas = self.display.canvas
        self.devices = Devices(
            Gamepad(lambda name: self.touched().button(name), lambda: self.touched().interrupt())
        )
        self.states = [State(self)]
        self.hidden = False
        self.actions: dict[str, Callable[[], None]] = {
            "figures": self._toggle_figures,
            "antialias": self._toggle_antialias,
            "fullscreen": lambda: self.change_settings(fullscreen=not window.fullscreen),
            "screenshot": self._ask_for_screenshot,
        }
        self._figures: figures.Figures | None = None
        self._screenshot_wanted = self._sound_due = False
        self._playing: Entry | None = None
        self._drawn: object = None
        self._ticked_at = time.perf_counter()
        self.events = WindowEvents(self)
        window.push_handlers(self.events)
        self._set_fullscreen(options.fullscreen or self.settings.now.fullscreen)

    def run(self, tick: Callable[[float], None] | None = None) -> None:
        """A benchmark brings its own `tick`, which is called as fast as it returns."""
        self.devices.pad.listen()
        self._sound_due = True
        if tick:
            pyglet.clock.schedule(tick)
        else:
            pyglet.clock.schedule_once(self._paced_tick, 0)
        try:
            # The ticks do the drawing. Without an interval, pyglet's loop for M1 Macs would spin.
            self.window.draw = lambda dt: None  # type: ignore[method-assign]
            pyglet.app.run(1 / (2 * self.display.rate))
        finally:
            pyglet.clock.unschedule(tick or self._paced_tick)
            self.close()

    def close(self) -> None:
        self.replace(State(self))
        self.window.remove_handlers(self.events)
        self.speaker.stop()
        self.saver.shutdown()

    def tick(self, seconds: float) -> None:
        """Move the top state on by this much time, and draw it if anything has changed."""
        self.states[-1].update(seconds)
        state = self.states[-1]
        settings = self.settings.now
        self.speaker.mixer.hear(state.hum(), settings.volume, settings.music)
        showing = (state.changes(), self.notices.current()) if state.still else None
        if not self.hidden and (showing is None or showing != self._drawn):
            self._draw(state)
            self._drawn = showing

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
        world_dropped = isinstance(self.states[0], Fly | MainMenu)
        while self.states:
            self.states.pop().leave()
        self.states = [state]
        self._drawn = None
        memory.tidy(world_dropped)

    def show_menu(self) -> None:
        self.replace(MainMenu(self, self._playing.id if self._playing else None))

    def play(self, entry: Entry, rival: Replay | None = None, aircraft: str | None = None) -> None:
        """If it cannot be loaded, the player is told, and is back in the menu."""

        def start(session: Session) -> None:
            # Only an aircraft that has loaded is kept for the flights to come.
            self.options.aircraft = aircraft or self.options.aircraft
            self.start(entry, rival, session)

        def fail(error: PlayerError) -> None:
            self.show_menu()
            self.notify(str(error))

        self.replace(
            Loading(self, Load(entry, aircraft or self.aircraft(), self.options.date), start, fail)
        )

    def play_or_exit(self, entry: Entry, rival: Replay | None = None) -> None:
        """For the command line, where a level that cannot be loaded is an error."""

        def fail(error: PlayerError) -> None:
            raise error

        load = Load(entry, self.aircraft(), self.options.date)
        self.replace(Loading(self, load, partial(self.start, entry, rival), fail))

    def start(self, entry: Entry, rival: Replay | None, session: Session) -> None:
        self._playing = entry
        self.replace(Fly(self, entry, session, rival))

    def open_file(self, path: Path) -> None:
        try:
            if opening.kind_of(path) == "model" and self.states[0].take_model(path):
                self.touched()
                return
            entry, replay, aircraft = opening.open_file(path)
        except PlayerError as error:
            self.notify(str(error))
            return
        if aircraft and self._playing and self._playing.level.scene == "flight":
            entry = self._playing
        self.play(entry, replay, aircraft)

    def aircraft(self) -> str | None:
        return self.options.aircraft or self.settings.now.aircraft or None

    def change_settings(self, **changes: object) -> None:
        self.settings.change(**changes)
        # What the player chooses now counts for more than the command line.
        if "quality" in changes:
            self.options.quality = None
        if "aircraft" in changes:
            self.options.aircraft = None
        if "fullscreen" in changes:
            self._set_fullscreen(self.settings.now.fullscreen)

    def notify(self, text: str) -> None:
        self.notices.add(text)

    def sound(self, name: str, strength: float = 1) -> None:
        self.speaker.mixer.play(name, strength)

    def quit(self) -> None:
        # On M1 Macs the process ends inside `exit`, so what is being saved must finish first.
        self.saver.submit(lambda: None).result()
        pyglet.app.exit()

    def _paced_tick(self, _: float) -> None:
        now = time.perf_counter()
        seconds, self._ticked_at = now - self._ticked_at, now
        if not self.states[-1].still:
            self.display.governor.note(seconds)
        self.tick(seconds)
        period_s = HIDDEN_TICK_S if self.hidden else PACE / self.display.rate
        pyglet.clock.schedule_once(self._paced_tick, max(0, now + period_s - time.perf_counter()))

    def _draw(self, state: State) -> None:
        display = self.display
        canvas = display.begin(self.options.quality or self.settings.now.quality)
        frame = state.frame()
        state.draw(canvas)
        if self._figures and frame:
            renderer = display.renderer
            self._figures.draw(canvas, frame.view, renderer.tier.name, renderer.triangles)
        self.notices.draw(canvas)
        display.draw(frame)
        if self._screenshot_wanted:
            self._screenshot_wanted = False
            self.saver.submit(screenshots.save, display.framebuffer.picture(), self.notify)
        self.window.flip()
        if state.rehearsal:
            display.warm_up(state.rehearsal)
            state.rehearsal = None
        # The first picture comes before the search for a sound device, and a load is silent.
        if self._sound_due and not isinstance(state, Loading):
            self._sound_due = False
            self.speaker.start()

    def _set_fullscreen(self, wanted: bool) -> None:
        def switch(_: float) -> None:
            if wanted != self.window.fullscreen:
                self.window.set_fullscreen(wanted)
                self.events.forget_keys()

        # On X11 this makes a new window, so it must wait until the old one's event is over.
        pyglet.clock.schedule_once(switch, 0)

    def _toggle_figures(self) -> None:
        self._figures = None if self._figures else figures.Figures()

    def _toggle_antialias(self) -> None:
        self.notify(f"Anti-aliasing: {'on' if self.display.toggle_antialias() else 'off'}")

    def _ask_for_screenshot(self) -> None:
        self._screenshot_wanted = True
