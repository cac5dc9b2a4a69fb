"""The commands that open the game's window."""

from typing import TYPE_CHECKING

from game import interrupts, memory
from game.options import Options
from game.storage import hangar
from game.window.opening import open_window

if TYPE_CHECKING:
    from game.app import App


def open_app(options: Options, vsync: bool) -> App:
    # A wrong name is told here, as one line, and not from inside a window.
    if options.aircraft:
        hangar.load(options.aircraft)
    _pilot = options.pilot_choice
    memory.set_up_heap()
    window = open_window(options.size, vsync=vsync)
    from game.app import App

    memory.freeze()
    return App(window, options)


def play(level: str | None, options: Options) -> None:
    opened = options.find(level) if level else None
    app = open_app(options, vsync=True)
    if opened:
        app.play_or_exit(*opened, briefed=True)
    else:
        app.show_menu()
    with interrupts.on_termination(app.quit):
        app.run()
