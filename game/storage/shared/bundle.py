"""What a shared file holds. It is JSON, so reading it writes no file and runs nothing."""

import hashlib
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game import paths
from game.i18n import _
from game.scenes.level import Level
from game.scenes.studio.recipe import StudioRecipe
from game.storage import versioned
from game.storage.carried_land import CarriedLand
from game.storage.files import FileError
from game.storage.replays import Replay
from game.storage.shared.carried_aircraft import CarriedAircraft

VERSION, SUFFIX = 1, ".ridge"
# In place of the name of the heightmap, which is never looked for.
LAND = "carried"
MOST_AIRCRAFT, LARGEST_MODELS_MB = 16, 400
LONGEST_SLUG, DIGEST_LETTERS = 40, 12
Name = Annotated[str, Meta(max_length=120)]


class Heading(Struct, frozen=True, kw_only=True):
    """All that the menu needs of it."""

    version: int = VERSION
    level: Level
    # Of the heightmap that the land was made from.
    land_digest: Annotated[str, Meta(max_length=64)] = ""

    def __post_init__(self) -> None:
        level = self.level
        if level.scene not in ("flight", "bounce") or level.studio != StudioRecipe():
            raise ValueError(_("only a flight or a bounce can be shared"))
        if level.heightmap and (set(level.heightmap.files) != {LAND} or not self.land_digest):
            raise ValueError(_("it names a heightmap outside itself"))


class Bundle(Heading, frozen=True, kw_only=True):
    # By the names that the level and the ghost have for them. Shipped ones are only named.
    aircraft: Annotated[dict[Name, CarriedAircraft], Meta(max_length=MOST_AIRCRAFT)] = {}
    land: CarriedLand | None = None
    ghost: Replay | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        level, ghost = self.level, self.ghost
        if level.heightmap and not self.land:
            raise ValueError(_("its land is missing"))
        if self.land and self.land.lacks_gates_for(level):
            raise ValueError(_("its course has no rings or targets"))
        if ghost and (ghost.conditions.level != level or ghost.land or not ghost.recording):
            raise ValueError(_("its ghost is not of its level"))
        named = {level.aircraft, *(ghost.aircraft if ghost else ())}
        named |= {group.aircraft for group in level.unit if group.aircraft}
        if named - self.aircraft.keys() - shipped_aircraft():
            raise ValueError(_("it names an aircraft that it does not hold"))
        if sum(each.unpacked_bytes for each in self.aircraft.values()) > LARGEST_MODELS_MB * 10**6:
            text = _("its aircraft would unpack to more than {size} MB")
            raise ValueError(text.format(size=LARGEST_MODELS_MB))

    @property
    def id(self) -> str:
        """The same for the same level, land and aircraft, whatever the ghost or the file's name."""
        content = msgspec.json.encode(replace(self, ghost=None), order="sorted")
        return f"{slug(self.level.title)}-{hashlib.sha256(content).hexdigest()[:DIGEST_LETTERS]}"


def slug(title: str) -> str:
    """Fit for a file's name on any system."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower())
    return "-".join(words)[:LONGEST_SLUG].strip("-") or "level"


@cache
def shipped_aircraft() -> frozenset[str]:
    return frozenset(path.stem for path in (paths.RESOURCES / "aircraft").rglob("*.toml"))


def is_bundle(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def decode(data: bytes, path: Path) -> Bundle:
    try:
        return versioned.decode(data, Bundle, VERSION, path)
    except FileError as error:
        text = _("{path}: this shared file is damaged, so ask for it again ({cause})")
        cause = str(error).removeprefix(f"{path}: ")
        raise FileError(path, text.format(path=path, cause=cause)) from None


def read(path: Path) -> Bundle:
    return decode(versioned.read_bytes(path), path)
