"""Gives memory that is no longer needed back to the system."""

import ctypes
import gc
import platform
from collections.abc import Callable
from functools import cache
from typing import Any, cast

# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_cache_clearers: list[Callable[[], None]] = []


def set_up_heap() -> None:
    """Before the driver starts its threads, or each would have a heap of its own already."""
    if _glibc:
        # One heap for all threads, which `trim` can empty. Whole maps go back as they are freed,
        # and the smaller arrays of a world in the making are used again.
        _glibc.mallopt(M_ARENA_MAX, 1)
        _glibc.mallopt(M_MMAP_THRESHOLD, 2**23)
        _glibc.mallopt(M_TRIM_THRESHOLD, 2**26)
        from numpy._core import multiarray

        # Where the heap has once held huge pages, a few bytes in use keep 2 MB from the system.
        multiarray._set_madvise_hugepage(False)


def freeze() -> None:
    """What has been imported stays for good. Without it a collection is too brief to be heard."""
    gc.freeze()
    # Young objects are looked at in small lots. A full collection would take a frame's time, so it
    # is all but left to the changes of scene.
    gc.set_threshold(700, 3, 2000)


def cache_until_collected[F: Callable[..., Any]](function: F) -> F:
    """As `functools.cache`, for the parts that a world is made from and needs no longer."""
    cached = cache(function)
    _cache_clearers.append(cached.cache_clear)
    return cast(F, cached)


def collect() -> None:
    """Frees what the last scene left behind."""
    for clear in _cache_clearers:
        clear()
    gc.collect()
    trim()


def trim() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
