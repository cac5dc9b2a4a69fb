"""The shared files that have joined the player's menu."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from game import paths
from game.i18n import _
from game.scenes.kinds import scoring_of
from game.scenes.level import LONGEST_TITLE, Level
from game.storage import versioned
from game.storage.files import FileError, blamed_on, locked
from game.storage.places import relief
from game.storage.shared import bundle as bundles
from game.storage.shared.bundle import SUFFIX, VERSION, Bundle, Heading
from game.storage.syntax.text import readable


def files() -> dict[str, Path]:
    return {readable(path.stem): path for path in sorted(paths.received().glob(f"[!.]*{SUFFIX}"))}


def heading_of(path: Path) -> Heading:
    with blamed_on(path):
        return _heading_of(path, path.stat().st_mtime_ns)


@lru_cache(512)
def _heading_of(path: Path, _changed_at_ns: int) -> Heading:
    return versioned.decode(versioned.read_bytes(path), Heading, VERSION, path)


def keep(bundle: Bundle) -> bool:
    """Gives whether it is new. Of two with the same level, the one with the better ghost stays."""
    path = _place_of(bundle)
    with locked(paths.received()):
        is_new = not path.exists()
        # One that is damaged gives way.
        with suppress(FileError):
            if not is_new and _rank(bundles.read(path)) <= _rank(bundle):
                return False
        versioned.write(path, bundle)
    if land := bundle.land:
        # The level does without its picture.
        with suppress(OSError, ValueError):
            relief.write_beside(path, land.real_heights(), land.cell_m, sea_level_m=0)
    return is_new


def keep_race(bundle: Bundle, race: Level) -> Path:
    """A race that the player has made in a shared level. No file but that one has its land."""
    title = _("My race in {title}").format(title=_(bundle.level.title))[:LONGEST_TITLE]
    race = replace(race, title=title, blurb="", briefing="", tips=(), lesson=())
    race = replace(race, aircraft=bundle.level.aircraft)
    land = bundle.land and replace(bundle.land, route=(), gates=())
    keep(bundle := replace(bundle, level=race, land=land, ghost=None))
    return _place_of(bundle)


def _place_of(bundle: Bundle) -> Path:
    return paths.received() / f"{bundle.id}{SUFFIX}"


def _rank(bundle: Bundle) -> tuple[bool, bool, float]:
    ghost, scoring = bundle.ghost, scoring_of(bundle.level)
    if not (ghost and scoring):
        return True, True, 0
    return False, ghost.outcome != "finished", scoring.rank(ghost.score)
