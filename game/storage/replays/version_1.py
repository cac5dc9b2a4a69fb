"""Replays and bests of version 1, which held one plane's poses and no events."""

import zlib
from pathlib import PureWindowsPath
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from game.i18n import _
from game.scenes.level import LONGEST_TITLE, Level
from game.scenes.scene import Result
from game.scenes.scoring import Medal, Score
from game.storage import models
from game.storage.conditions import Conditions, handling_digest
from game.storage.replays.replay import Replay
from game.world.flight.recording import Recording
from game.world.flight.reenactment import wrecks
from game.world.flight.track import POSE, STEPS_PER_SAMPLE, Track
from game.world.plane.aircraft import Aircraft

COLUMNS = (*POSE, "firing")
# The handling digests of the aircraft that were shipped with it.
SHIPPED = {"heron": "acc67cc97494d450", "kestrel": "44136fa355b3678a", "swift": "09629dadfbb8f31a"}


class Replay1(Struct):
    level_id: str
    level: dict[str, Any]
    # A name or a path.
    aircraft: str
    score: Score
    medal: Medal | None
    splits: tuple[Score, ...]
    poses: bytes
    checksum: int


def migrated(old: Replay1) -> Replay:
    if zlib.crc32(old.poses) != old.checksum or len(old.poses) % (4 * len(COLUMNS)):
        raise ValueError(_("the poses in this replay are damaged"))
    # A title that was taken from a long file name could be longer than a title may be.
    title = str(old.level.get("title", ""))[:LONGEST_TITLE]
    level = msgspec.convert(old.level | {"title": title}, Level)
    file = PureWindowsPath(old.aircraft)
    is_model = file.suffix.lower() in models.SUFFIXES
    conditions = Conditions(
        old.level_id,
        level,
        aircraft=file.stem if is_model or file.suffix.lower() == ".toml" else file.name,
        handling=handling_digest(Aircraft(), level) if is_model else SHIPPED.get(old.aircraft),
        heights=None if level.heightmap else "",
        rules_version=1,
    )
    if level.scene == "bounce":
        # Version 1 named an aircraft even there.
        conditions = msgspec.structs.replace(conditions, aircraft="", handling="")
    result = Result("finished", score=old.score, medal=old.medal, splits=old.splits)
    if old.poses:
        track = Track(COLUMNS, np.frombuffer(old.poses, "<f4"))
        steps = (len(track.rows) - 1) * STEPS_PER_SAMPLE
        result = Result(
            "finished",
            track.length_s,
            old.score,
            medal=old.medal,
            # Only in a skim does a run go on after a crash.
            crashes=len(wrecks(track)) if level.mode == "skim" else 0,
            recording=Recording(steps, flyers=[track], units=[], events=[], scores=None),
            splits=old.splits,
        )
    return Replay.of(conditions, result)
