"""Textures, and the off-screen targets that are drawn into them."""

from functools import cache

import numpy as np
from PIL import Image
from pyglet import gl

from game import paths
from game.geometry.mesh import Array
from game.render.objects import new_name
from game.render.programs import SAMPLERS

# The stored format, and the layout and type of what is handed over.
BYTES = (gl.GL_RGBA8, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
HEIGHTS = (gl.GL_R16_SNORM, gl.GL_RED, gl.GL_SHORT)
BRIGHT = (gl.GL_RGBA16F, gl.GL_RGBA, gl.GL_FLOAT)
Format = tuple[int, int, int]
Size = tuple[int, int]

BAND_ROWS = 64
NEAREST_MIP, TRILINEAR = gl.GL_LINEAR_MIPMAP_NEAREST, gl.GL_LINEAR_MIPMAP_LINEAR
UNITS = {sampler: gl.GL_TEXTURE0 + unit for unit, sampler in enumerate(SAMPLERS)}


def is_software() -> bool:
    name = gl.gl_info.get_renderer().lower()
    return any(
        word in name for word in ("llvmpipe", "softpipe", "software", "swiftshader", "basic")
    )


@cache
def _most_anisotropy() -> float:
    most = gl.GLfloat(1)
    # Mesa's software filter can take minutes over one frame of grazing ground.
    if gl.gl_info.have_extension("GL_EXT_texture_filter_anisotropic") and not is_software():
        gl.glGetFloatv(gl.GL_MAX_TEXTURE_MAX_ANISOTROPY, most)
    return most.value


class Texture:
    def __init__(
        self,
        size: Size,
        pixels: Array | None = None,
        layout: Format = BYTES,
        wraps: bool = False,
        layers: int = 0,
    ) -> None:
        self.name = new_name(self, gl.glGenTextures, gl.glDeleteTextures)
        self._kind = kind = gl.GL_TEXTURE_2D_ARRAY if layers else gl.GL_TEXTURE_2D
        self._size, self._layout, self._mipmapped = size, layout, False
        self.bind("scratch")
        stored, channels, number = layout
        data = None if pixels is None else np.ascontiguousarray(pixels, np.uint8).ctypes
        if layers:
            gl.glTexImage3D(kind, 0, stored, *size, layers, 0, channels, number, data)
        else:
            gl.glTexImage2D(kind, 0, stored, *size, 0, channels, number, data)
        self.wrapping(wraps, wraps).filtered(gl.GL_LINEAR)

    @classmethod
    def of(cls, pixels: Array, wraps: bool = False) -> "Texture":
        return cls((pixels.shape[1], pixels.shape[0]), pixels, wraps=wraps)

    def bind(self, sampler: str) -> None:
        gl.glActiveTexture(UNITS[sampler])
        gl.glBindTexture(self._kind, self.name)

    def wrapping(self, across: bool, down: bool) -> "Texture":
        self.bind("scratch")
        for axis, wraps in ((gl.GL_TEXTURE_WRAP_S, across), (gl.GL_TEXTURE_WRAP_T, down)):
            gl.glTexParameteri(self._kind, axis, gl.GL_REPEAT if wraps else gl.GL_CLAMP_TO_EDGE)
        return self

    def filtered(
        self, minify: int, anisotropy: float = 1, magnify: int = gl.GL_LINEAR
    ) -> "Texture":
        self.bind("scratch")
        self.minify = minify
        if minify not in (gl.GL_NEAREST, gl.GL_LINEAR) and not self._mipmapped:
            self._make_mipmaps()
        gl.glTexParameteri(self._kind, gl.GL_TEXTURE_MIN_FILTER, minify)
        gl.glTexParameteri(self._kind, gl.GL_TEXTURE_MAG_FILTER, magnify)
        if _most_anisotropy() > 1:
            degree = min(anisotropy, _most_anisotropy())
            gl.glTexParameterf(self._kind, gl.GL_TEXTURE_MAX_ANISOTROPY, degree)
        else:
            # The next best thing for slanted surfaces is a sharper mipmap.
            gl.glTexParameterf(self._kind, gl.GL_TEXTURE_LOD_BIAS, -1.3 if anisotropy > 1 else 0)
        return self

    def patch(self, x: int, y: int, size: Size, pixels: bytes) -> None:
        self.bind("scratch")
        gl.glTexSubImage2D(self._kind, 0, x, y, *size, *self._layout[1:], pixels)

    def _make_mipmaps(self) -> None:
        """For glGenerateMipmap, a software renderer compiles a shader anew in every run."""
        pixels = np.empty((*self._size, 4), np.uint8)
        gl.glGetTexImage(self._kind, 0, *BYTES[1:], pixels.ctypes)
        # In this mode the fourth byte is averaged like the others, and is not taken for opacity.
        image = Image.frombuffer("RGBX", self._size, pixels, "raw", "RGBX", 0, 1)
        for level in range(1, max(self._size).bit_length()):
            size = (max(image.width // 2, 1), max(image.height // 2, 1))
            image = image.resize(size, Image.Resampling.BOX)
            gl.glTexImage2D(self._kind, level, BYTES[0], *size, 0, *BYTES[1:], image.tobytes())
        self._mipmapped = True


def of_heights(heights: Array, tallest_m: float) -> Texture:
    """As 16-bit shares of `tallest_m`, made a band at a time to spare memory."""
    size, scale = len(heights), np.iinfo(np.int16).max / tallest_m
    texture = Texture((size, size), layout=HEIGHTS, wraps=True)
    for row in range(0, size, BAND_ROWS):
        band = np.rint(heights[row : row + BAND_ROWS] * scale).astype(np.int16)
        texture.patch(0, row, (size, len(band)), band.tobytes())
    return texture


@cache
def artwork(name: str, wraps: bool = False, sampler: str = "") -> Texture:
    """One of the shipped textures. It stays bound to the sampler of its name."""
    with Image.open(paths.RESOURCES / "textures" / f"{name}.png") as image:
        texture = Texture.of(np.asarray(image), wraps)
    texture.bind(sampler or name)
    return texture


class Surface:
    """Something to draw on. This one is the window."""

    name = 0

    def __init__(self, size: Size) -> None:
        self.size = size

    def use(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.name)
        gl.glViewport(0, 0, *self.size)

    def copy_to(self, other: "Surface") -> None:
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.name)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, other.name)
        how = gl.GL_NEAREST if self.size == other.size else gl.GL_LINEAR
        gl.glBlitFramebuffer(0, 0, *self.size, 0, 0, *other.size, gl.GL_COLOR_BUFFER_BIT, how)

    def picture(self) -> Image.Image:
        self.use()
        pixels = np.empty((self.size[1], self.size[0], 4), np.uint8)
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes)
        return Image.fromarray(pixels[::-1, :, :3])


class Target(Surface):
    """An off-screen surface. Unless it is multisampled, it can be read as `texture`."""

    def __init__(self, size: Size, layout: Format = BYTES, depth: bool = False, samples: int = 0):
        super().__init__(size)
        self.name = new_name(self, gl.glGenFramebuffers, gl.glDeleteFramebuffers)
        self.use()
        if samples:
            self._attach(gl.GL_COLOR_ATTACHMENT0, layout[0], samples)
        else:
            self.texture = Texture(size, layout=layout)
            gl.glFramebufferTexture(
                gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, self.texture.name, 0
            )
        if depth:
            self._attach(gl.GL_DEPTH_STENCIL_ATTACHMENT, gl.GL_DEPTH24_STENCIL8, samples)

    def _attach(self, point: int, stored: int, samples: int) -> None:
        name = new_name(self, gl.glGenRenderbuffers, gl.glDeleteRenderbuffers)
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, name)
        gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, stored, *self.size)
        gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, point, gl.GL_RENDERBUFFER, name)


class Layer(Surface):
    """One layer of an array texture, to draw on."""

    def __init__(self, size: Size, texture: Texture, layer: int) -> None:
        super().__init__(size)
        self.name = new_name(self, gl.glGenFramebuffers, gl.glDeleteFramebuffers)
        self.use()
        colour = gl.GL_COLOR_ATTACHMENT0
        gl.glFramebufferTextureLayer(gl.GL_FRAMEBUFFER, colour, texture.name, 0, layer)
