"""A finished run as a file: the level, the result, and the poses that were flown."""

import zlib
from pathlib import Path

import numpy as np
from msgspec import Struct

from game.scenes.level import Level
from game.scenes.scene import Medal, Result
from game.storage import versioned
from game.storage.files import blamed_on
from game.storage.levels import Entry
from game.world.plane.track import COLUMNS, Track

VERSION = 1
SUFFIX = ".replay"


class Replay(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    level_id: str
    revision: str
    # The whole level, so that a friend can fly it without having its file.
    level: Level
    aircraft: str
    score: float
    medal: Medal | None
    splits: tuple[float, ...]
    # Little-endian float32, in the columns of a Track.
    poses: bytes
    checksum: int

    def __post_init__(self) -> None:
        if zlib.crc32(self.poses) != self.checksum or len(self.poses) % (4 * COLUMNS):
            raise ValueError("the poses in this replay are damaged")

    @classmethod
    def of(
        cls, entry: Entry, aircraft: str | None, result: Result, medal: Medal | None
    ) -> "Replay":
        poses = result.track.rows.astype("<f4").tobytes() if result.track else b""
        return cls(
            level_id=entry.id,
            revision=entry.level.revision,
            level=entry.level,
            aircraft=aircraft or entry.level.aircraft,
            score=result.score,
            medal=medal,
            splits=tuple(result.splits),
            poses=poses,
            checksum=zlib.crc32(poses),
        )

    @property
    def track(self) -> Track | None:
        return Track(np.frombuffer(self.poses, "<f4")) if self.poses else None


def read(path: Path) -> Replay:
    with blamed_on(path):
        replay = versioned.decode(path.read_bytes(), Replay, VERSION, path)
        if replay.track and not np.isfinite(replay.track.rows).all():
            raise ValueError("the poses in this replay are damaged")
        return replay
