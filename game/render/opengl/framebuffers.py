"""What can be drawn on: the window, an off-screen target, or a layer of an array texture."""

from contextlib import AbstractContextManager

import numpy as np
from PIL import Image
from pyglet import gl

from game.render.opengl import gl_state
from game.render.opengl.gl_state import Rectangle
from game.render.opengl.objects import new_name
from game.render.opengl.textures import BYTES, DEPTHS, PixelFormat, Size, Texture


def scaled(size: Size, share: float) -> Size:
    return max(1, round(size[0] * share)), max(1, round(size[1] * share))


class Framebuffer:
    """With OpenGL's name 0 it is the window's."""

    def __init__(self, size: Size, name: int = 0) -> None:
        self.size, self.name = size, name
        self.area = Rectangle(0, 0, *size)

    def bound(self, viewport: Rectangle | None = None) -> AbstractContextManager[None]:
        """Inside the `with` block, drawing goes to this part of it, or to all of it."""
        return gl_state.framebuffer((self.name, viewport or self.area))

    def take_over(self, viewport: Rectangle | None = None) -> None:
        """For the rest of another's `bound` block, which spares binding that one in between."""
        gl_state.framebuffer.change((self.name, viewport or self.area))

    def copy_to(
        self,
        other: Framebuffer,
        viewport: Rectangle | None = None,
        buffers: int = gl.GL_COLOR_BUFFER_BIT,
    ) -> None:
        x, y, width, height = viewport or other.area
        filtering = gl.GL_NEAREST if self.size == (width, height) else gl.GL_LINEAR
        with other.bound():
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.name)
            corners = (x, y, x + width, y + height)
            gl.glBlitFramebuffer(*self.area, *corners, buffers, filtering)
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, other.name)

    def picture(self) -> Image.Image:
        pixels = np.empty((self.area.height, self.area.width, 4), np.uint8)
        with self.bound():
            gl.glReadPixels(*self.area, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes)
        return Image.fromarray(pixels[::-1, :, :3])


class RenderTarget(Framebuffer):
    """An off-screen framebuffer. Unless it is multisampled, it can be read as `texture`."""

    def __init__(
        self, size: Size, pixel_format: PixelFormat = BYTES, depth: bool = False, samples: int = 0
    ) -> None:
        super().__init__(size, new_name(self, gl.glGenFramebuffers, gl.glDeleteFramebuffers))
        colour = gl.GL_COLOR_ATTACHMENT0
        with self.bound():
            if samples:
                self._attach(colour, pixel_format.stored, samples)
            else:
                self.texture = Texture(size, pixel_format=pixel_format)
                gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, colour, self.texture.name, 0)
            if depth:
                self._attach(gl.GL_DEPTH_STENCIL_ATTACHMENT, gl.GL_DEPTH24_STENCIL8, samples)

    def _attach(self, point: int, stored: int, samples: int) -> None:
        name = new_name(self, gl.glGenRenderbuffers, gl.glDeleteRenderbuffers)
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, name)
        gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, stored, *self.size)
        gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, point, gl.GL_RENDERBUFFER, name)


class TwinTarget(RenderTarget):
    """A shader's second output goes to `second`."""

    def __init__(self, size: Size, pixel_format: PixelFormat) -> None:
        super().__init__(size, pixel_format)
        self.second = Texture(size, pixel_format=pixel_format)
        points = (gl.GL_COLOR_ATTACHMENT0, gl.GL_COLOR_ATTACHMENT1)
        with self.bound():
            gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, points[1], self.second.name, 0)
            gl.glDrawBuffers(2, (gl.GLenum * 2)(*points))


class DepthTarget(Framebuffer):
    """An off-screen framebuffer that has no colours, and whose depths can be read as `texture`."""

    def __init__(self, size: Size, pixel_format: PixelFormat = DEPTHS) -> None:
        super().__init__(size, new_name(self, gl.glGenFramebuffers, gl.glDeleteFramebuffers))
        self.texture = Texture(size, pixel_format=pixel_format)
        with self.bound():
            gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, self.texture.name, 0)
            gl.glDrawBuffer(gl.GL_NONE)
            gl.glReadBuffer(gl.GL_NONE)


class TextureLayer(Framebuffer):
    """One layer of an array texture."""

    def __init__(self, size: Size, texture: Texture, layer: int) -> None:
        super().__init__(size, new_name(self, gl.glGenFramebuffers, gl.glDeleteFramebuffers))
        with self.bound():
            colour = gl.GL_COLOR_ATTACHMENT0
            gl.glFramebufferTextureLayer(gl.GL_FRAMEBUFFER, colour, texture.name, 0, layer)
