"""What a file means when it is dropped on the window or named on the command line."""

from datetime import date
from pathlib import Path

from game.storage import levels, replays
from game.storage.levels import Entry
from game.storage.replays import Replay


def open_file(path: Path, day: date | None = None) -> tuple[Entry, Replay | None]:
    if path.suffix.lower() == replays.SUFFIX:
        replay = replays.read(path)
        # The id names a folder of bests, so a file from elsewhere may give only a plain name.
        level_id = Path(replay.level_id).name.strip(". ") or path.stem
        home = levels.level_files().get(level_id, path)
        return Entry(level_id, home, replay.level), replay
    return levels.read(path, day), None
