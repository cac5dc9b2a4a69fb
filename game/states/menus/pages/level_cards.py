"""What the menu says of a level: its tile, and the card of the highlighted one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game import paths
from game.i18n import N_, _, ngettext
from game.scenes.flight.modes import MODES
from game.scenes.level import Level
from game.scenes.scoring import MEDAL_STARS
from game.states.menus import bests_card, opponents
from game.states.state import Game
from game.storage import hangar
from game.storage.level_files import career_plan, levels
from game.storage.level_files.levels import Entry
from game.storage.places import cache, relief
from game.storage.saves.career import GOAL_STARS
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.theme import Colour
from game.ui.widgets import tiles
from game.ui.widgets.board import Box
from game.ui.widgets.tiles import Tile
from game.world.combat.recipe import Goal

MISSION_NAMES: dict[Goal, str] = {
    "dogfight": N_("Dogfight"),
    "duel": N_("Duel"),
    "intercept": N_("Intercept"),
    "escort": N_("Escort"),
    "defend": N_("Defend"),
    "strike": N_("Strike"),
    "sneak": N_("Sneak"),
    "survive": N_("Survive"),
}
LINE_HEIGHT = 21


class Card(NamedTuple):
    """Its words are translated."""

    title: str
    text: str
    kind: str = ""
    # Each with whether it was ever met.
    goals: Sequence[tuple[str, bool]] = ()
    notes: Sequence[str] = ()
    # What opens it, if it is locked.
    lock: str = ""


def mode_name(level: Level) -> str:
    if level.scene != "flight":
        return ""
    return _(
        MISSION_NAMES[level.mission.goal] if level.mode == "combat" else MODES[level.variant].NAME
    )


def setting_of(level: Level) -> str:
    return " · ".join(filter(None, (mode_name(level), *opponents.notes(level))))


def picture_of(entry: Entry) -> Path | None:
    """A player's level shows a map of its land, or the world that it extends."""
    pictures = (levels.picture_of(path.stem) for path in entry.parents)
    location = cache.location_of(entry.level.heightmap)
    of_place = cache.picture_of(location) if location else None
    if entry.path.parent == paths.received():
        of_place = relief.beside(entry.path)
    return entry.picture or of_place or next(filter(None, pictures), None)


def lock_of(game: Game, entry: Entry) -> str:
    if game.career.is_open(entry.id):
        return ""
    needed = career_plan.stars_for_level(entry.id)
    return lock_text(needed, game.career.stars)


def lock_text(needed: int, stars: int) -> str:
    text = ngettext(
        "Opens at {needed} star. You have {count}",
        "Opens at {needed} stars. You have {count}",
        needed,
    )
    return text.format(needed=needed, count=stars)


def goals_of(game: Game, entry: Entry) -> list[tuple[str, bool]]:
    met = game.career.won(entry.id).goals
    return [(goal.text, goal.key in met) for goal in entry.level.side_goals]


def _stars_of(game: Game, entry: Entry) -> list[Colour]:
    """In the career, those still to win are shown too."""
    if not career_plan.holds(entry):
        medal = bests_card.best_medal(entry, game.bests.of(entry))
        return [theme.MEDALS[medal]] * MEDAL_STARS[medal] if medal else []
    won = game.career.won(entry.id)
    for_medal = [theme.MEDALS[won.medal]] * MEDAL_STARS[won.medal] if won.medal else []
    for_goals = [theme.GOOD] * len(won.goals)
    return [
        *(for_medal + [tiles.NO_STAR] * MEDAL_STARS["ace"])[: MEDAL_STARS["ace"]],
        *(for_goals + [tiles.NO_STAR] * GOAL_STARS)[:GOAL_STARS],
    ]


def tile_of(game: Game, entry: Entry) -> Tile:
    is_open = game.career.is_open(entry.id)
    return Tile(
        _(entry.level.title),
        picture_of(entry),
        note=mode_name(entry.level) if career_plan.holds(entry) or entry.section != "free" else "",
        stars=_stars_of(game, entry),
        needs=0 if is_open else career_plan.stars_for_level(entry.id),
    )


def card_of(game: Game, entry: Entry) -> Card:
    level, names = entry.level, hangar.names()
    notes = bests_card.lines(entry, game.bests.of(entry), names)
    if level.mode == "endless":
        notes += bests_card.top_ten_lines(entry, game.top_ten.of_level(entry.id), names)
    if level.players > 1 and career_plan.holds(entry):
        notes.append(_("A flight of two earns no stars"))
    goals = goals_of(game, entry) if career_plan.holds(entry) else []
    return Card(
        _(level.title), _(level.blurb), setting_of(level), goals, notes, lock_of(game, entry)
    )


def draw_card(canvas: Canvas, card: Card, box: Box) -> None:
    tiles.draw_panel(canvas, box, tiles.SOLID)
    left = inner = box.inset(12)
    if card.goals or card.notes or card.lock:
        left, right = inner.cut_left(inner.width * 0.53, 16)
        _draw_side(canvas, card, right)
    title = card.title.upper()
    width = tiles.draw_fitted(
        canvas, title, left.x, left.y + 21, 26, typeface=theme.DISPLAY, room=left.width
    )
    # Beside the title if it fits, which leaves the text another line.
    is_beside = width + 12 + canvas.measure(card.kind, 14) <= left.width
    x, y = (left.x + width + 12, left.y + 21) if is_beside else (left.x, left.y + 39)
    canvas.text(card.kind, x, y, 14, theme.COOL, room=left.width)
    tiles.draw_words(canvas, card.text, Box(left.x, y + 6, left.width, box.bottom - y - 10), 17)


def _draw_side(canvas: Canvas, card: Card, box: Box) -> None:
    y = box.y + 17
    if card.lock:
        canvas.icon("lock", box.x + 8, y - 6, 18, theme.WARNING)
        canvas.text(card.lock, box.x + 24, y, 16, theme.WARNING, room=box.width - 24)
        y += LINE_HEIGHT
    for words, is_met in card.goals:
        tiles.draw_goal(canvas, words, is_met, box.x, y, box.width)
        y += LINE_HEIGHT
    for note in card.notes[: max(0, int((box.bottom + 4 - y) / LINE_HEIGHT) + 1)]:
        tiles.draw_fitted(canvas, note, box.x, y, 15, theme.MUTED, room=box.width)
        y += LINE_HEIGHT
