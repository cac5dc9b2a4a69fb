"""What the command line may set for one run, over the saved settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from game.errors import PlayerError
from game.i18n import N_, _
from game.scenes.level import Level
from game.scenes.scene import PilotChoice
from game.storage import finding, opening, pilot_files
from game.storage.level_files import level_keys, levels
from game.storage.level_files.levels import Entry
from game.storage.places import coordinates
from game.storage.replays import Replay

USED_BY = {
    "players": N_("two can play free flight, races, skim, targets and combat"),
    "difficulty": N_("only races and combat have opponents"),
    "rivals": N_("only races have rivals"),
}


def opponents_in(choices: object) -> dict[str, object]:
    """The level's keys that these options or settings set."""
    values = {key: getattr(choices, key) for key in levels.OPPONENT_KEYS}
    return {key: value for key, value in values.items() if value is not None}


@dataclass
class Options:
    size: tuple[int, int] | None = None
    quality: str | None = None
    language: str | None = None
    seed: int | None = None
    aircraft: str | None = None
    fullscreen: bool = False
    date: datetime | None = None
    pilot: str | None = None
    players: int | None = None
    difficulty: str | None = None
    rivals: int | None = None
    # With no lessons and no countdown.
    starts_at_once: bool = False
    # Whether a picture has the HUD.
    hud: bool = False
    # Heightmaps that are named after the first.
    more_files: Sequence[str] = ()

    @cached_property
    def pilot_choice(self) -> PilotChoice:
        return pilot_files.find(self.pilot or "auto")

    def seeded(self, entry: Entry) -> Entry:
        return entry if self.seed is None else entry.with_seed(self.seed)

    @property
    def opponents(self) -> dict[str, object]:
        return opponents_in(self)

    def find(self, name: str) -> tuple[Entry, Replay | None]:
        """A level by its id, a real place, or what any kind of file opens as."""
        day, more = self.date and self.date.date(), [Path(file) for file in self.more_files]
        entry, replay, aircraft = (
            opening.Opened(opening.named_place(name, more))
            if coordinates.is_geo(name)
            else opening.open_file(finding.named(name, levels.all_files(), "level"), day, more)
        )
        self.aircraft = aircraft or self.aircraft
        self._check_opponents(name, entry.level, is_replay=replay is not None)
        return (entry if replay else self.seeded(entry).with_keys(self.opponents)), replay

    def _check_opponents(self, name: str, level: Level, is_replay: bool) -> None:
        for key, value in self.opponents.items():
            if value != getattr(level, key) and (is_replay or not level_keys.reads(level, key)):
                why = _("a replay keeps its own") if is_replay else _(USED_BY[key])
                text = _("{level} cannot use --{option} {value}: {why}")
                raise PlayerError(text.format(level=name, option=key, value=value, why=why))
