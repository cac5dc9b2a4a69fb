"""The choices of players, difficulty and rivals, which hold for every level that can use them."""

from game.i18n import N_, NC_, _, ngettext
from game.scenes.level import Level
from game.scenes.rows import Row, choice
from game.states.state import Game, Overlay, State
from game.storage.level_files import level_keys
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import panels
from game.ui.widgets.menu import Menu
from game.world.pilots.skill import DIFFICULTY_NAMES

WIDTH, MOST_RIVALS = 560, 5
OWN = N_("Level's own")
PLAYER_COUNTS: dict[object, str] = {1: NC_("players", "One"), 2: N_("Two")}
RIVAL_COUNTS: dict[object, str] = {count: str(count) for count in range(MOST_RIVALS + 1)}
DIFFICULTIES: dict[object, str] = dict(DIFFICULTY_NAMES.items())


class OpponentsScreen(Overlay):
    def __init__(self, game: Game, beneath: State) -> None:
        super().__init__(game, beneath)
        rows = [players_row(game), rivals_row(game), difficulty_row(game)]
        self.menu = Menu([*rows, Row(N_("Back"), game.pop)])

    def draw(self, canvas: Canvas) -> None:
        hint = self.menu.focused.shown_hint
        panels.menu_dialog(canvas, _("Players and opponents"), self.menu, WIDTH, hint)


def players_row(game: Game) -> Row:
    return choice(
        N_("Players"),
        PLAYER_COUNTS,
        lambda: game.opponents().get("players", 1),
        lambda count: game.change_settings(players=count),
        N_("Two share the screen, with one keyboard or with gamepads"),
    )


def rivals_row(game: Game) -> Row:
    names: dict[object, str] = {None: OWN, **RIVAL_COUNTS}
    return choice(
        N_("Rivals in races"),
        names,
        lambda: game.opponents().get("rivals"),
        lambda count: game.change_settings(rivals=count),
        N_("With none, a race is a time trial against your ghost"),
    )


def difficulty_row(game: Game, level: Level | None = None) -> Row:
    """For one `level`, its own difficulty goes by its name."""
    names: dict[object, str] = {} if level else {None: OWN}
    return choice(
        N_("Difficulty"),
        names | DIFFICULTIES,
        lambda: game.opponents().get("difficulty", level and level.difficulty),
        lambda difficulty: game.change_settings(difficulty=difficulty),
        N_("How quickly the computer's pilots react, and how well they aim"),
    )


def summary(game: Game) -> str:
    """Of what is chosen, in a few words."""
    chosen = game.opponents()
    rivals, difficulty = chosen.get("rivals"), DIFFICULTIES.get(chosen.get("difficulty"))
    parts = (
        _(PLAYER_COUNTS[chosen.get("players", 1)]),
        isinstance(rivals, int) and rivals and _rivals(rivals),
        difficulty and _(difficulty),
    )
    return " · ".join(str(part) for part in parts if part)


def notes(level: Level) -> list[str]:
    """How a level is set."""
    parts = [_rivals(level.rivals)] if level.rivals and level_keys.reads(level, "rivals") else []
    if parts or level.mode == "combat":
        parts.append(_(DIFFICULTY_NAMES[level.difficulty]))
    if level.players > 1 and level_keys.reads(level, "players"):
        parts.append(_("Two players"))
    return parts


def _rivals(count: int) -> str:
    return ngettext("{count} rival", "{count} rivals", count).format(count=count)
