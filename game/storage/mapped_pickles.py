"""Pickles whose arrays are mapped from the file, so that only the parts in use take memory.

A pickle can run code, so this is for the game's own cache alone, and never for a player's file.
The file holds the arrays, the pickle, the length of each, their number, and a checksum of it all.
"""

import io
import mmap
import pickle
import struct
import sys
import zlib
from pathlib import Path
from typing import IO, Any

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array

# Each array starts on a multiple of this many bytes.
ALIGNMENT = 64
# Linux caches a file in pieces as large as it was written in, and maps a piece as a whole.
WRITE_BYTES = 2**16
COUNT = CHECKSUM = struct.Struct("<I")
LENGTH = struct.Struct("<Q")
VECTORS = (glm.dvec2, glm.dvec3, glm.dquat)


class DamagedError(Exception):
    pass


def _glm_type(name: str) -> Any:
    return getattr(glm, name)


class _Pickler(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        """PyGLM's types name a module that cannot be imported."""
        if type(thing) in VECTORS:
            return type(thing), tuple(thing)
        if type(thing) is type and thing in VECTORS:
            return _glm_type, (thing.__name__,)
        return NotImplemented


def write(thing: object, file: IO[bytes]) -> None:
    arrays: list[pickle.PickleBuffer] = []
    _Pickler(pickled := io.BytesIO(), protocol=5, buffer_callback=arrays.append).dump(thing)
    blocks = [*(array.raw() for array in arrays), pickled.getbuffer()]
    pieces = [piece for block in blocks for piece in (block, bytes(-len(block) % ALIGNMENT))]
    pieces += [b"".join(LENGTH.pack(len(block)) for block in blocks), COUNT.pack(len(blocks))]
    checksum = 0
    for piece in pieces:
        checksum = zlib.crc32(piece, checksum)
        for start in range(0, len(piece), WRITE_BYTES):
            file.write(piece[start : start + WRITE_BYTES])
    file.write(CHECKSUM.pack(checksum))


def read(path: Path) -> object:
    """Its arrays may be written to, which leaves the file as it is."""
    with path.open("rb") as file:
        if file.seek(0, io.SEEK_END) <= COUNT.size + CHECKSUM.size:
            raise DamagedError
        # The check touches every page, so it has a mapping of its own.
        checked, whole = (
            memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)) for _ in range(2)
        )
    if CHECKSUM.pack(zlib.crc32(checked[: -CHECKSUM.size])) != checked[-CHECKSUM.size :]:
        raise DamagedError
    del checked
    end = len(whole) - CHECKSUM.size - COUNT.size
    (count,) = COUNT.unpack_from(whole, end)
    blocks, start = [], 0
    for (length,) in LENGTH.iter_unpack(whole[end - count * LENGTH.size : end]):
        blocks.append(whole[start : start + length])
        start += length + -length % ALIGNMENT
    return pickle.loads(blocks.pop(), buffers=blocks)


def page_out(array: Array) -> None:
    """If it is read-only and came from `read`, it takes no memory until it is used again."""
    owner: object = array
    while isinstance(owner, np.ndarray | memoryview):
        owner = owner.obj if isinstance(owner, memoryview) else owner.base
    is_fit = array.flags.c_contiguous and not array.flags.writeable
    if sys.platform == "win32" or not (is_fit and isinstance(owner, mmap.mmap)):
        return
    # Only its whole pages, as a neighbour may have been written to.
    start = array.ctypes.data - np.frombuffer(owner, np.uint8).ctypes.data
    first, end = start + -start % mmap.PAGESIZE, start + array.nbytes
    if (length := end - end % mmap.PAGESIZE - first) > 0:
        owner.madvise(mmap.MADV_DONTNEED, first, length)
