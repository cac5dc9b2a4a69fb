"""Gives the memory of an old world back to the system."""

import ctypes
import gc
import platform

# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def set_up() -> None:
    # What has been imported stays for good. Without it a collection is too brief to be heard.
    gc.freeze()
    if _glibc:
        # One heap for all threads, which `trim` can empty. Whole maps go back as they are freed,
        # and the smaller arrays of a world in the making are used again.
        _glibc.mallopt(M_ARENA_MAX, 1)
        _glibc.mallopt(M_MMAP_THRESHOLD, 2**23)
        _glibc.mallopt(M_TRIM_THRESHOLD, 2**26)


def collect() -> None:
    """Frees what the last scene left behind."""
    gc.collect()
    trim()


def trim() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
