"""A mark in the stream of OpenGL's commands, which can be waited for."""

from pyglet import gl

LONGEST_WAIT_S = 10


class Fence:
    """It sends all that was drawn before it on its way, as a flush does."""

    def __init__(self) -> None:
        self._sync = None

    def place(self) -> None:
        if self._sync:
            gl.glDeleteSync(self._sync)
        self._sync = gl.glFenceSync(gl.GL_SYNC_GPU_COMMANDS_COMPLETE, 0)
        gl.glFlush()

    def wait(self, seconds: float = LONGEST_WAIT_S) -> bool:
        """Gives whether the driver has come to it."""
        nanoseconds = max(int(seconds * 1e9), 0)
        return bool(gl.glClientWaitSync(self._sync, 0, nanoseconds) != gl.GL_TIMEOUT_EXPIRED)
