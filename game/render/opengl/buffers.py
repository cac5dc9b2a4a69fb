"""Vertices, indices and uniform blocks in OpenGL's memory."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from pyglet import gl

from game.geometry.mesh import Array
from game.render.opengl.objects import new_name
from game.render.opengl.programs import BLOCK_BINDINGS, context
from game.render.preparing.precompiler import is_put_off
from game.render.preparing.time_slices import TimeSlices


class Buffer:
    def __init__(self, target: int = gl.GL_ARRAY_BUFFER) -> None:
        self.name = new_name(self, gl.glGenBuffers, gl.glDeleteBuffers)
        self._target = target
        gl.glBindBuffer(target, self.name)

    def fill(self, data: bytes, usage: int = gl.GL_STREAM_DRAW) -> None:
        gl.glBindBuffer(self._target, self.name)
        gl.glBufferData(self._target, len(data), data, usage)


class UniformBlock:
    """The values of one of the shaders' uniform blocks. They read those that were bound last."""

    _bound: ClassVar[dict[int, object]] = {}

    def __init__(self, block: str) -> None:
        self._name = new_name(self, gl.glGenBuffers, gl.glDeleteBuffers)
        self._binding, self._data = BLOCK_BINDINGS[block], b""
        # OpenGL uses the names of deleted buffers again, so a name does not tell them apart.
        self._identity = object()

    def bind(self) -> None:
        if self._bound.get(self._binding) is not self._identity:
            self._bound[self._binding] = self._identity
            gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, self._binding, self._name)

    def fill(self, data: bytes) -> None:
        """Binds it too."""
        self.bind()
        if data != self._data:
            self._data = data
            gl.glBindBuffer(gl.GL_UNIFORM_BUFFER, self._name)
            gl.glBufferData(gl.GL_UNIFORM_BUFFER, len(data), data, gl.GL_STREAM_DRAW)


def floats(rows: Array) -> bytes:
    return rows.astype(np.float32, copy=False).tobytes()


class Geometry:
    """Rows of floats, cut into attributes of these widths. A row is a vertex, or an instance."""

    def __init__(
        self,
        widths: Sequence[int] = (),
        triangles: Array | None = None,
        per_instance: bool = False,
        row_width: int = 0,
    ) -> None:
        self._name = new_name(self, gl.glGenVertexArrays, gl.glDeleteVertexArrays)
        gl.glBindVertexArray(self._name)
        self.rows = Buffer()
        stride = 4 * (row_width or sum(widths))
        for place, width in enumerate(widths):
            offset = 4 * sum(widths[:place])
            gl.glEnableVertexAttribArray(place)
            gl.glVertexAttribPointer(place, width, gl.GL_FLOAT, False, stride, offset)
            gl.glVertexAttribDivisor(place, per_instance)
        self._triangle_count = 0
        if triangles is not None:
            self._triangle_count = len(triangles)
            self._indices = Buffer(gl.GL_ELEMENT_ARRAY_BUFFER)
            self._indices.fill(triangles.astype(np.uint32).tobytes(), gl.GL_STATIC_DRAW)

    def holding(self, rows: Array) -> Geometry:
        self.rows.fill(floats(rows), gl.GL_STATIC_DRAW)
        return self

    def draw(self, instances: int = 1) -> None:
        count = self._triangle_count
        gl.glBindVertexArray(self._name)
        if TimeSlices.running and is_put_off(TimeSlices.running):
            return
        gl.glDrawElementsInstanced(gl.GL_TRIANGLES, 3 * count, gl.GL_UNSIGNED_INT, None, instances)
        context.triangles_drawn += count * instances

    def connect(self, triangles: Array) -> None:
        """Takes other triangles between the same vertices."""
        gl.glBindVertexArray(self._name)
        self._indices.fill(triangles.astype(np.uint32, copy=False).tobytes())

    def draw_part(self, first: int, count: int) -> None:
        gl.glBindVertexArray(self._name)
        if TimeSlices.running and is_put_off(TimeSlices.running):
            return
        gl.glDrawElements(gl.GL_TRIANGLES, 3 * count, gl.GL_UNSIGNED_INT, 12 * first)
        context.triangles_drawn += count

    def draw_strip(self, vertices: int, instances: int = 1) -> None:
        gl.glBindVertexArray(self._name)
        if TimeSlices.running and is_put_off(TimeSlices.running):
            return
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, vertices, instances)
        context.triangles_drawn += (vertices - 2) * instances
