"""Sharing a level from inside the game, and keeping one that a friend has shared."""

from datetime import datetime
from functools import partial

from game import paths
from game.errors import PlayerError
from game.i18n import N_, _
from game.loading import sharing
from game.loading.loaded import Loaded
from game.scenes.rows import Row
from game.states.state import Game
from game.storage.replays import Replay
from game.storage.shared import received
from game.storage.shared.bundle import SUFFIX, Bundle, slug


def share_row(game: Game, loaded: Loaded, run: Replay | None = None) -> Row:
    """The ghost is this `run`, or else the player's best."""
    return Row(N_("Share"), partial(share, game, loaded, run))


def keep(game: Game, bundle: Bundle) -> None:
    def write() -> None:
        if received.keep(bundle):
            game.notify(_("{title} is now under Your levels").format(title=bundle.level.title))

    game.saver.save(write, _("The level is not kept yet, and will be tried again. {error}"))


def share(game: Game, loaded: Loaded, run: Replay | None = None) -> None:
    name = f"{slug(loaded.entry.level.title)}-{datetime.now():%Y-%m-%d_%H-%M-%S}{SUFFIX}"
    path, ghost = paths.to_share() / name, run or sharing.best_run(loaded, game.bests)

    def write() -> None:
        try:
            sharing.write(loaded, ghost, path)
            text = _("Send this file, and your friend drops it on their window: {path}")
            game.notify(text.format(path=path), "share")
        except PlayerError as error:
            game.notify(_("It could not be shared. {error}").format(error=error), "share")

    game.notify(_("Packing the level…"), "share")
    game.saver.save(write, "")
