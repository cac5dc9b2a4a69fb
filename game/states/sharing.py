"""Sharing a level from inside the game, and keeping one that a friend has shared."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from game import paths
from game.errors import PlayerError
from game.i18n import N_, _
from game.loading import sharing
from game.loading.loaded import Loaded
from game.scenes.rows import Row
from game.states.state import Game, Overlay
from game.storage import desktop
from game.storage.replays import Replay
from game.storage.shared import received
from game.storage.shared.bundle import SUFFIX, Bundle, slug
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import panels
from game.ui.widgets.menu import PAD, Menu

WIDTH, TYPE_SIZE, LINE_HEIGHT, GAP = 720, 18, 24, 10
# So that the rows stay where they are when the packing ends.
LEAST_HEIGHT = 120


def share_row(game: Game, loaded: Loaded, run: Callable[[], Replay] | None = None) -> Row:
    """The ghost is the one that `run` gives, or else the player's best."""
    return Row(N_("Share"), lambda: share(game, loaded, run() if run else None))


def keep(game: Game, bundle: Bundle) -> None:
    def write() -> None:
        if received.keep(bundle):
            game.notify(_("{title} is now under Your levels").format(title=_(bundle.level.title)))

    game.saver.save(write, _("The level is not kept yet, and will be tried again. {error}"))


def share(game: Game, loaded: Loaded, run: Replay | None = None) -> None:
    ghost = run or sharing.best_run(loaded, game.bests)
    game.push(screen := Sharing(game, loaded.entry.level.title))
    game.saver.save(partial(screen.write, loaded, ghost))


class Sharing(Overlay):
    """Writes the file, and stays up to say where it is and whether it has a ghost."""

    def __init__(self, game: Game, title: str) -> None:
        super().__init__(game, game.states[-1])
        self._title = title
        name = f"{slug(title)}-{datetime.now():%Y-%m-%d_%H-%M-%S}{SUFFIX}"
        self._path = paths.to_share() / name
        # The saving thread replaces them when it is done.
        self.lines = [(_("Packing the level…"), theme.MUTED)]
        rows = [Row(N_("Open the folder"), self._open_folder), Row(N_("Back"), game.pop)]
        self.menu = Menu(rows, row_height=40)

    def changes(self) -> object:
        return self.lines

    def draw(self, canvas: Canvas) -> None:
        lines, width = self.lines, WIDTH - 2 * PAD
        count = sum(len(canvas.wrapped(text, TYPE_SIZE, width)) for text, _colour in lines)
        above = max(count * LINE_HEIGHT + len(lines) * GAP, LEAST_HEIGHT)
        room = panels.menu_dialog(canvas, _("Share"), self.menu, WIDTH, _(self._title), above=above)
        y = room.y + TYPE_SIZE
        for text, colour in lines:
            y = canvas.paragraph(text, room.x, y, TYPE_SIZE, width, colour) + GAP

    def write(self, loaded: Loaded, run: Replay | None) -> None:
        try:
            ghost = sharing.write(loaded, run, self._path).ghost
        except PlayerError as error:
            lines = [(_("It could not be shared. {error}").format(error=error), theme.ALERT)]
        else:
            text = _("Send this file, and your friend drops it on their window: {path}")
            lines = [(text.format(path=self._path), theme.WHITE)]
            if (scoring := loaded.scene.scoring) and ghost:
                text = _("It holds a run to beat: {score}")
                lines.append((text.format(score=scoring.shown(ghost.score)), theme.WHITE))
            elif scoring:
                text = _("It holds no run to beat. Finish the level, and share from the results")
                lines.append((text, theme.WARNING))
        self.lines = lines
        if self not in self.game.states:
            self.game.notify(lines[0][0], "share")

    def _open_folder(self) -> None:
        try:
            desktop.open_folder(self._path.parent)
        except OSError:
            self.game.notify(_("This computer has no program that opens a folder"), "share")
