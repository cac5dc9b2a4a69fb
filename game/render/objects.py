"""OpenGL names that are given back when their Python owner is dropped."""

import ctypes
import weakref
from collections.abc import Callable
from typing import Any

from pyglet import gl

_dropped: list[tuple[Callable[..., Any], int]] = []


def new_name(owner: object, generate: Callable[..., Any], delete: Callable[..., Any]) -> int:
    name = gl.GLuint()
    generate(1, ctypes.byref(name))
    # The owner may be dropped on any thread, but only the drawing thread may call OpenGL.
    weakref.finalize(owner, _dropped.append, (delete, name.value))
    return name.value


def delete_dropped() -> None:
    while _dropped:
        delete, name = _dropped.pop()
        delete(1, ctypes.byref(gl.GLuint(name)))
