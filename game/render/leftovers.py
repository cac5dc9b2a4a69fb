"""Gives back what OpenGL still holds of the last scene, as the next one is made ready."""

from pyglet import gl

from game import memory
from game.render.opengl import objects, programs, textures
from game.render.opengl.fences import Fence
from game.render.opengl.framebuffers import Framebuffer, RenderTarget

# More batches than a frame ever has queued. On a busy machine the driver may keep up with them.
BATCHES, TRIES = 24, 8
# Clearing the window so many times keeps the driver busy while they are sent.
CLEARS = 4


class Leftovers:
    def __init__(self) -> None:
        self._programs: list[programs.Program] = []
        self.has_shown_scene = False
        self._tries_left = 0

    def hold_programs(self) -> None:
        """Each takes about a megabyte. Those that the next scene asks for are taken over."""
        self._programs = self._programs or programs.release()

    def free_textures(self, window: Framebuffer) -> None:
        """After another draw, so that they are bound no longer. It clears the `window`."""
        if self.has_shown_scene:
            self.has_shown_scene = False
            objects.delete_dropped()
            for _try in range(TRIES * textures.is_software()):
                with window.bound():
                    for _clear in range(CLEARS):
                        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
                        gl.glFlush()
                if _fill_the_queue():
                    break
            memory.trim()

    def note_new_view(self) -> None:
        """Another land or another tier has taken over within a scene."""
        self._tries_left = TRIES

    def note_picture(self) -> None:
        """After each picture of a scene. By its first it has asked for its programs."""
        self.has_shown_scene = True
        if self._tries_left:
            self._tries_left -= 1
            if not textures.is_software() or _fill_the_queue():
                self._tries_left = 0
                memory.trim()
        if self._programs:
            self._programs = []
            objects.delete_dropped()
            memory.trim()


def _fill_the_queue() -> bool:
    """A batch of Mesa's keeps its textures until it is used again, as in a long queue.

    One forms behind what has just been drawn. Gives whether that has lasted long enough.
    """
    ahead = Fence()
    ahead.place()
    with RenderTarget((1, 1)).bound():
        for _batch in range(BATCHES):
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            gl.glFlush()
    return not ahead.wait(0)
