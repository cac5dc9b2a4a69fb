"""Gives back what OpenGL still holds of the last scene, as the next one is made ready."""

from pyglet import gl

from game import memory
from game.render.opengl import objects, programs, textures
from game.render.opengl.fences import Fence
from game.render.opengl.framebuffers import Framebuffer

# More batches than a frame ever has queued, each far slower to draw than to send.
BATCHES, TRIES = 12, 8


class Leftovers:
    def __init__(self) -> None:
        self._programs: list[programs.Program] = []
        self.has_shown_scene = False

    def hold_programs(self) -> None:
        """Each takes about a megabyte. Those that the next scene asks for are taken over."""
        self._programs = self._programs or programs.release()

    def free_textures(self, window: Framebuffer) -> None:
        """After another draw, so that they are bound no longer. It clears the `window`."""
        if self.has_shown_scene:
            self.has_shown_scene = False
            objects.delete_dropped()
            if textures.is_software():
                _fill_the_queue(window)
            memory.trim()

    def note_picture(self) -> None:
        """After each picture of a scene. By its first it has asked for its programs."""
        self.has_shown_scene = True
        if self._programs:
            self._programs = []
            objects.delete_dropped()
            memory.trim()


def _fill_the_queue(window: Framebuffer) -> None:
    """A batch of Mesa's keeps its textures until it is used again, as in a long queue."""
    first = Fence()
    # The batches would keep any other target too.
    with window.bound():
        for _try in range(TRIES):
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            first.place()
            for _batch in range(BATCHES):
                gl.glClear(gl.GL_COLOR_BUFFER_BIT)
                gl.glFlush()
            # On a busy machine the driver may have kept up, and then the queue was never long.
            if not first.wait(0):
                break
