"""What the window hands to the state on top of the stack, and what states may ask of the game."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from game.frame import Frame
from game.input.devices import Devices
from game.input.gamepad import MENU_COMMANDS
from game.input.keymap import GLOBAL_ACTIONS
from game.loading.loaded import Loaded
from game.options import Options
from game.scenes.readouts import Spot
from game.scenes.scene import Cue
from game.scenes.soundscape import MENU_MUSIC, Soundscape
from game.storage.level_files.levels import Entry
from game.storage.replays import Replay
from game.storage.saves.bests import Bests
from game.storage.saves.career import Career
from game.storage.saves.discoveries import Discoveries
from game.storage.saves.progress import Progress
from game.storage.saves.saver import Saver
from game.storage.saves.settings import SettingsStore
from game.storage.saves.top_ten import TopTen
from game.ui.drawing.canvas import Canvas
from game.ui.widgets.menu import Menu

if TYPE_CHECKING:
    from game.render.display import Display
    from game.states.editor.desk import Desk

ARROWS = {"UP": "up", "DOWN": "down", "LEFT": "left", "RIGHT": "right"}
# A held arrow goes on through a long menu.
REPEAT_AFTER_S, REPEAT_EVERY_S = 0.4, 0.06
MENU_KEYS = ARROWS | {"ENTER": "accept", "NUM_ENTER": "accept", "SPACE": "accept", "ESCAPE": "back"}


class Game(Protocol):
    states: list[State]
    options: Options
    settings: SettingsStore
    bests: Bests
    progress: Progress
    career: Career
    discoveries: Discoveries
    top_ten: TopTen
    saver: Saver
    devices: Devices
    display: Display
    canvas: Canvas
    actions: dict[str, Callable[[], None]]
    # Of the level that was edited last.
    desk: Desk | None

    def push(self, state: State) -> None: ...
    def pop(self) -> None: ...
    def replace(self, state: State) -> None: ...
    def show_menu(self) -> None: ...
    def brief(self, entry: Entry) -> None: ...
    def play(self, entry: Entry) -> None: ...
    def start(self, rival: Replay | None, loaded: Loaded) -> None: ...
    def open_file(self, path: Path, *more: Path) -> None: ...
    def aircraft(self) -> str | None: ...
    def opponents(self) -> dict[str, object]: ...
    def change_settings(self, **changes: object) -> None: ...
    def notify(self, text: str, topic: str = "") -> None: ...
    def sound(self, cue: Cue | str) -> None: ...
    def quit(self) -> None: ...


class State:
    """Only the top state is updated and given input."""

    # A still state is drawn only after input, so that it costs nothing while it waits.
    still = False
    # Whether what it draws over the scene belongs in a screenshot.
    in_screenshots = True
    # A frame like those it will draw later. The app draws it unseen, in parts, and then clears it.
    to_warm_up: Frame | None = None

    def __init__(self, game: Game) -> None:
        self.game = game

    def update(self, seconds: float) -> None: ...

    def watch_files(self, seconds: float) -> bool:
        """Gives whether it has made way for a newer version of itself."""
        return False

    def changes(self) -> object:
        """A still state is also drawn again whenever this changes."""
        return None

    def soundscape(self) -> Soundscape | None:
        """None is silence."""
        return Soundscape(MENU_MUSIC)

    def resume(self) -> None:
        """It is on top again."""

    def leave(self) -> None:
        """It is taken off the stack for good."""

    def frame(self) -> Frame | None:
        return None

    def draw(self, canvas: Canvas) -> None: ...

    def key(self, name: str) -> None: ...

    def typed(self, text: str) -> None: ...

    def paste(self, read: Callable[[], str]) -> None:
        """`read` gives the clipboard's text, which may take the system a moment."""

    def button(self, name: str, player: int) -> None:
        """Of the gamepad that this player holds where two play."""

    def command(self, name: str) -> None:
        """One of up, down, left, right, accept and back."""

    def hover(self, spot: Spot) -> None: ...

    def click(self, spot: Spot) -> None: ...

    def drag(self, start: Spot, spot: Spot, moved: Spot) -> None: ...

    def drop(self) -> None:
        """A drag has ended."""

    def scroll(self, spot: Spot, notches: float) -> None: ...

    def take_model(self, path: Path) -> bool:
        return False

    def take_world(self, entry: Entry) -> bool:
        """Gives whether it had a use of its own for a dropped heightmap or level."""
        return False

    def interrupt(self) -> None:
        """The player's attention is elsewhere: focus was lost, or the gamepad unplugged."""


class CommandState(State):
    """A state that takes the keys and buttons of a menu as commands."""

    def back(self) -> None:
        self.game.pop()

    def key(self, name: str) -> None:
        if name in MENU_KEYS:
            self.command(MENU_KEYS[name])

    def button(self, name: str, player: int) -> None:
        self.command(MENU_COMMANDS.get(name, name))


class MenuState(CommandState):
    """A state that is worked through a menu."""

    menu: Menu

    def command(self, name: str) -> None:
        if name == "back":
            self.back()
        elif self.menu.command(name):
            self.game.sound("accept" if name == "accept" else "move")

    def hover(self, spot: Spot) -> None:
        self.menu.hover(*spot)

    def click(self, spot: Spot) -> None:
        if self.menu.click(*spot):
            self.game.sound("accept")

    def drag(self, start: Spot, spot: Spot, moved: Spot) -> None:
        if self.menu.hover(*start):
            self.menu.drag(spot[0])

    def scroll(self, spot: Spot, notches: float) -> None:
        self.menu.scroll(notches)


class Overlay(MenuState):
    """A menu over the frozen picture of the state beneath."""

    still = True

    def __init__(self, game: Game, beneath: State) -> None:
        super().__init__(game)
        self.beneath = beneath

    def frame(self) -> Frame | None:
        return self.beneath.frame()

    def soundscape(self) -> Soundscape | None:
        """A paused flight is silent, but the menu's music plays on."""
        scape = self.beneath.soundscape()
        return scape if scape and scape.music == MENU_MUSIC else None


class PausedOverlay(Overlay):
    """The keys that pause also close it."""

    def key(self, name: str) -> None:
        if GLOBAL_ACTIONS.get(name) == "pause":
            self.back()
        else:
            super().key(name)
