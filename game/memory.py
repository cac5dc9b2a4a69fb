"""Gives the memory of an old world back to the system."""

import ctypes
import gc
import platform

# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def set_up() -> None:
    # What has been imported stays for good.
    gc.freeze()
    # Left alone, glibc soon keeps freed blocks of up to 32 MB, and each thread keeps its own.
    if _glibc:
        _glibc.mallopt(M_MMAP_THRESHOLD, 2**20)
        _glibc.mallopt(M_TRIM_THRESHOLD, 2**21)


def tidy(world_dropped: bool) -> None:
    """For a change of scene. What is left need not be looked through again in flight."""
    if world_dropped:
        gc.unfreeze()
    gc.collect()
    gc.freeze()
    if _glibc:
        _glibc.malloc_trim(0)
