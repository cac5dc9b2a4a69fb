"""Pickles whose arrays are mapped from the file, so that only the parts in use take memory.

A pickle can run code, so this is for the game's own cache alone, and never for a player's file.
The file holds the arrays, the pickle, the length of each, their number, and a checksum of it all.
"""

import io
import mmap
import pickle
import struct
import sys
from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array

# Each array starts on a multiple of this many bytes.
ALIGNMENT = 64
# Linux caches a file in pieces as large as it was written in, and maps a piece as a whole.
WRITE_BYTES = 2**16
READ_BYTES = 2**20
WORD = struct.Struct("<Q")
# Not 0, or a file that a power cut has left full of zeros would pass.
FIRST_SUM = 1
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
    blocks.append(np.array([*map(len, blocks), len(blocks)], "<u8").data.cast("B"))
    checksum = FIRST_SUM
    for block in blocks:
        checksum += _sum_of_words(block)
        for start in range(0, len(block), WRITE_BYTES):
            file.write(block[start : start + WRITE_BYTES])
        if block is not blocks[-1]:
            file.write(bytes(-len(block) % ALIGNMENT))
    file.write(WORD.pack(checksum % 2**64))


def _sum_of_words(block: bytes | memoryview) -> int:
    """It finds damage several times as fast as a CRC does. The last word is filled with zeros."""
    words = np.frombuffer(block, "<u8", len(block) // WORD.size)
    return int(words.sum()) + int.from_bytes(block[words.nbytes :], "little")


def read(path: Path) -> object:
    """Its arrays may be written to, which leaves the file as it is."""
    with path.open("rb") as file:
        # A piece at a time, as most of it may never be needed in memory.
        total = sum(map(_sum_of_words, iter(partial(file.read, READ_BYTES), b"")))
        if file.tell() <= 2 * WORD.size:
            raise DamagedError
        whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
    end = len(whole) - 2 * WORD.size
    (count,), (checksum,) = WORD.iter_unpack(whole[end:])
    if (FIRST_SUM + total - checksum) % 2**64 != checksum:
        raise DamagedError
    blocks, start = [], 0
    for (length,) in WORD.iter_unpack(whole[end - count * WORD.size : end]):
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
