"""OpenGL's switches, each set for the length of a `with` block and then put back.

Outside all blocks they stand as in a new context, so no pass depends on the one before it. What a
pass reads (its program, textures, uniform blocks and vertices) it binds for itself.
"""

from collections.abc import Callable
from typing import NamedTuple

from pyglet import gl

# A frame makes about a hundred of these calls. They take only small whole numbers and arrays, which
# ctypes passes faster when it has no types to check. On Windows most are pyglet's wrappers, and
# stay as they are.
for _call in (
    *(gl.glEnable, gl.glDisable, gl.glViewport, gl.glUseProgram, gl.glDrawArraysInstanced),
    *(gl.glBindVertexArray, gl.glBindBuffer, gl.glBindBufferBase, gl.glBindFramebuffer),
    *(gl.glActiveTexture, gl.glBindTexture, gl.glBindSampler, gl.glDrawElementsInstanced),
    *(gl.glUniformMatrix4fv, gl.glUniform4fv, gl.glClear, gl.glBlendFunc, gl.glDepthFunc),
    *(gl.glDepthMask, gl.glScissor),
):
    if hasattr(_call, "argtypes"):
        _call.argtypes = None


class Rectangle(NamedTuple):
    """In pixels, from the bottom left."""

    x: int
    y: int
    width: int
    height: int

    def halves(self) -> tuple[Rectangle, Rectangle]:
        """Left and right. Of an odd width, the right one has the spare column."""
        left = self._replace(width=max(self.width // 2, 1))
        return left, self._replace(x=self.x + left.width, width=max(self.width - left.width, 1))


class Setting[T]:
    """Use as `with setting(value):`. It knows its value, as asking the driver can be slow."""

    def __init__(self, usual: T, apply: Callable[[T], None]) -> None:
        self.value, self._apply = usual, apply
        self._outer_values: list[T] = []

    def __call__(self, value: T) -> Setting[T]:
        self._outer_values.append(self.value)
        self.change(value)
        return self

    def change(self, value: T) -> None:
        """Within a block of its own, for a loop that would open one for each turn."""
        if value != self.value:
            self._apply(value)
            self.value = value

    def __enter__(self) -> None:
        """The call has made the change, which spares an object for each block of each frame."""

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.change(self._outer_values.pop())


def _switch(capability: int, set_up: Callable[[], None] | None = None) -> Setting[bool]:
    def apply(on: bool) -> None:
        (gl.glEnable if on else gl.glDisable)(capability)
        if on and set_up:
            set_up()

    return Setting(False, apply)


def _premultiplied_alpha() -> None:
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)


def _blend_factors(names: tuple[str, str] | None) -> None:
    if names is None:
        _premultiplied_alpha()
    else:
        source, destination = (getattr(gl, f"GL_{name.upper()}") for name in names)
        gl.glBlendFuncSeparate(source, destination, gl.GL_ZERO, gl.GL_ONE)


def _first_fragment_only() -> None:
    gl.glStencilFunc(gl.GL_NOTEQUAL, 1, 1)
    gl.glStencilOp(gl.GL_KEEP, gl.GL_KEEP, gl.GL_REPLACE)


def _depth_test(comparison: int | None) -> None:
    if comparison is None:
        gl.glDisable(gl.GL_DEPTH_TEST)
    else:
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDepthFunc(comparison)


def _clip_planes(on: bool) -> None:
    for plane in (gl.GL_CLIP_DISTANCE0, gl.GL_CLIP_DISTANCE1):
        (gl.glEnable if on else gl.glDisable)(plane)


def _scissor(area: Rectangle | None) -> None:
    if area is None:
        gl.glDisable(gl.GL_SCISSOR_TEST)
    else:
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glScissor(*area)


def _framebuffer(name_and_viewport: tuple[int, Rectangle] | None) -> None:
    name, viewport = name_and_viewport or (0, None)
    was_name, was_viewport = framebuffer.value or (0, None)
    if name != was_name:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, name)
    if viewport and viewport != was_viewport:
        gl.glViewport(*viewport)


blending = _switch(gl.GL_BLEND, _premultiplied_alpha)
# Only while blending.
blend_factors: Setting[tuple[str, str] | None] = Setting(None, _blend_factors)
back_face_culling = _switch(gl.GL_CULL_FACE)
alpha_to_coverage = _switch(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)
rasterizer_discard = _switch(gl.GL_RASTERIZER_DISCARD)
# The stencil lets each pixel be drawn once, however many triangles lie over it.
once_per_pixel = _switch(gl.GL_STENCIL_TEST, _first_fragment_only)
depth_clamp = _switch(gl.GL_DEPTH_CLAMP)
# The two that a vertex shader sets.
clip_planes = Setting(False, _clip_planes)
depth_writes = Setting(True, gl.glDepthMask)
clockwise_fronts = Setting(False, lambda on: gl.glFrontFace(gl.GL_CW if on else gl.GL_CCW))
wireframe = Setting(
    False, lambda on: gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_LINE if on else gl.GL_FILL)
)
depth_test: Setting[int | None] = Setting(None, _depth_test)
scissor: Setting[Rectangle | None] = Setting(None, _scissor)
framebuffer: Setting[tuple[int, Rectangle] | None] = Setting(None, _framebuffer)
