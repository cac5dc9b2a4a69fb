"""Reads replays of any released version."""

from pathlib import Path

from game.storage import versioned
from game.storage.files import blamed_on
from game.storage.replays import version_1
from game.storage.replays.replay import VERSION, Replay

SUFFIX = ".replay"
__all__ = ["SUFFIX", "Replay", "decode", "read"]


def decode(data: bytes, path: Path) -> Replay:
    if versioned.version_of(data, path) < VERSION:
        old = versioned.decode(data, version_1.Replay1, VERSION, path)
        with blamed_on(path):
            return version_1.migrated(old)
    return versioned.decode(data, Replay, VERSION, path)


def read(path: Path) -> Replay:
    return decode(versioned.read_bytes(path), path)
