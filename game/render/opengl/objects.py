"""OpenGL names that are given back when their Python owner is dropped."""

import ctypes
import weakref
from collections.abc import Callable
from functools import partial
from typing import Any

from pyglet import gl

_dropped: list[Callable[[], object]] = []


def new_name(owner: object, generate: Callable[..., Any], delete: Callable[..., Any]) -> int:
    name = gl.GLuint()
    generate(1, ctypes.byref(name))
    delete_with(owner, partial(delete, 1, ctypes.byref(name)))
    return name.value


def delete_with(owner: object, delete: Callable[[], object]) -> None:
    # The owner may be dropped on any thread, but only the drawing thread may call OpenGL.
    weakref.finalize(owner, _dropped.append, delete)


def delete_dropped() -> None:
    while _dropped:
        _dropped.pop()()
