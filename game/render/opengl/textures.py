"""Textures, and the samplers that say how a shader reads them."""

import ctypes
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from pyglet import gl

from game import paths
from game.geometry.mesh import Array
from game.render.opengl.objects import new_name
from game.render.opengl.programs import TEXTURE_UNITS
from game.render.preparing.time_slices import checkpoint
from game.storage.mapped_pickles import page_out
from game.storage.world_cache import cached

Size = tuple[int, int]


class PixelFormat(NamedTuple):
    stored: int
    # Of the pixels that are handed over.
    channels: int
    number_type: int


BYTES = PixelFormat(gl.GL_RGBA8, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
GREYS = PixelFormat(gl.GL_R8, gl.GL_RED, gl.GL_UNSIGNED_BYTE)
HEIGHTS = PixelFormat(gl.GL_R16_SNORM, gl.GL_RED, gl.GL_SHORT)
SHORTS = PixelFormat(gl.GL_RGBA16, gl.GL_RGBA, gl.GL_UNSIGNED_SHORT)
HALF_FLOATS = PixelFormat(gl.GL_RGBA16F, gl.GL_RGBA, gl.GL_FLOAT)
DEPTHS = PixelFormat(gl.GL_DEPTH24_STENCIL8, gl.GL_DEPTH_STENCIL, gl.GL_UNSIGNED_INT_24_8)
SHADOW_DEPTHS = PixelFormat(gl.GL_DEPTH_COMPONENT16, gl.GL_DEPTH_COMPONENT, gl.GL_UNSIGNED_SHORT)
NEAREST_MIP, TRILINEAR = gl.GL_LINEAR_MIPMAP_NEAREST, gl.GL_LINEAR_MIPMAP_LINEAR
BAND_ROWS = 128


class Sampler(NamedTuple):
    """Kept apart from the texture, so that each tier can filter the same one in its own way."""

    minify: int = gl.GL_LINEAR
    magnify: int = gl.GL_LINEAR
    # Across, and down.
    wraps: tuple[bool, bool] = (False, False)
    anisotropy: float = 1
    # Without anisotropic filtering, a sharper mipmap is the next best thing for slanted surfaces.
    fallback_bias: float = -1.3
    # For a shadow map, which gives the share of its texels that lie beyond a depth.
    compares: bool = False


CLAMPED, TILED = Sampler(), Sampler(wraps=(True, True))
# In software one texel costs half as much as a blend of four. It looks the same where texels are
# no larger than pixels, or where they differ little from their neighbours.
POINT = Sampler(gl.GL_NEAREST, gl.GL_NEAREST)
POINT_TILED = POINT._replace(wraps=(True, True))
POINT_MIPMAPPED = Sampler(gl.GL_NEAREST_MIPMAP_NEAREST, gl.GL_NEAREST)

# What each texture unit holds, so that binding it again costs no call. OpenGL uses the names of
# deleted textures again, so they are told apart by a serial number.
bound: dict[str, tuple[int, Sampler]] = {}
_serial_numbers = count()


def is_software() -> bool:
    name = gl.gl_info.get_renderer().lower()
    return any(
        word in name for word in ("llvmpipe", "softpipe", "software", "swiftshader", "basic")
    )


def _most_anisotropy() -> float:
    most = gl.GLfloat(1)
    # Mesa's software filter can take minutes over one frame of grazing ground.
    if gl.gl_info.have_extension("GL_EXT_texture_filter_anisotropic") and not is_software():
        gl.glGetFloatv(gl.GL_MAX_TEXTURE_MAX_ANISOTROPY, most)
    return most.value


@cache
def _sampler_name(sampler: Sampler) -> int:
    name = gl.GLuint()
    gl.glGenSamplers(1, ctypes.byref(name))
    gl.glSamplerParameteri(name, gl.GL_TEXTURE_MIN_FILTER, sampler.minify)
    gl.glSamplerParameteri(name, gl.GL_TEXTURE_MAG_FILTER, sampler.magnify)
    axes = (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T)
    for axis, wraps in zip(axes, sampler.wraps, strict=True):
        gl.glSamplerParameteri(name, axis, gl.GL_REPEAT if wraps else gl.GL_CLAMP_TO_EDGE)
    if sampler.compares:
        gl.glSamplerParameteri(name, gl.GL_TEXTURE_COMPARE_MODE, gl.GL_COMPARE_REF_TO_TEXTURE)
    if (degree := min(sampler.anisotropy, _most_anisotropy())) > 1:
        gl.glSamplerParameterf(name, gl.GL_TEXTURE_MAX_ANISOTROPY, degree)
    elif sampler.anisotropy > 1:
        gl.glSamplerParameterf(name, gl.GL_TEXTURE_LOD_BIAS, sampler.fallback_bias)
    return name.value


class Texture:
    def __init__(
        self,
        size: Size,
        pixels: Array | None = None,
        pixel_format: PixelFormat = BYTES,
        layers: int = 0,
    ) -> None:
        self.name = new_name(self, gl.glGenTextures, gl.glDeleteTextures)
        self._serial_number = next(_serial_numbers)
        self._kind = kind = gl.GL_TEXTURE_2D_ARRAY if layers else gl.GL_TEXTURE_2D
        self._size, self._format, self._has_mipmaps = size, pixel_format, False
        self.select()
        # With the default filter, a driver may set room aside for mipmaps that never come.
        gl.glTexParameteri(kind, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        stored, channels, number_type = pixel_format
        data = None if pixels is None else np.ascontiguousarray(pixels, np.uint8).ctypes
        if layers:
            gl.glTexImage3D(kind, 0, stored, *size, layers, 0, channels, number_type, data)
        else:
            gl.glTexImage2D(kind, 0, stored, *size, 0, channels, number_type, data)

    @classmethod
    def of(cls, pixels: Array) -> Texture:
        return cls((pixels.shape[1], pixels.shape[0]), pixels)

    def bind(self, uniform: str, sampler: Sampler = CLAMPED) -> None:
        """Gives it to the shaders under this name. Mipmaps are made when they are first needed."""
        held, held_sampler = bound.get(uniform, (None, None))
        if held == self._serial_number and held_sampler is sampler:
            return
        if sampler.minify not in (gl.GL_NEAREST, gl.GL_LINEAR) and not self._has_mipmaps:
            self._make_mipmaps()
        unit = TEXTURE_UNITS[uniform]
        if held != self._serial_number:
            gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
            gl.glBindTexture(self._kind, self.name)
        if held_sampler != sampler:
            gl.glBindSampler(unit, _sampler_name(sampler))
        bound[uniform] = self._serial_number, sampler

    def select(self) -> None:
        """Makes it the texture that OpenGL's calls act on, in a unit that no shader reads."""
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindTexture(self._kind, self.name)

    def write(self, x: int, y: int, size: Size, pixels: Array | bytes, level: int = 0) -> None:
        self.select()
        data = pixels if isinstance(pixels, bytes) else np.ascontiguousarray(pixels).ctypes
        gl.glTexSubImage2D(self._kind, level, x, y, *size, *self._format[1:], data)

    def fill(self, pixels: Array, mipmaps: bool) -> Iterator[None]:
        """Writes a square whose side is a power of two, and yields after each band of it."""
        for level in range(len(pixels).bit_length() if mipmaps else 1):
            side, halves = len(pixels), []
            if level:
                self.select()
                gl.glTexImage2D(self._kind, level, BYTES.stored, side, side, 0, *BYTES[1:], None)
            for row in range(0, side, BAND_ROWS):
                band = pixels[row : row + BAND_ROWS]
                self.write(0, row, size := (side, len(band)), band, level)
                if mipmaps and side > 1:
                    halves.append(_halved(Image.frombytes("RGBX", size, band.tobytes())).tobytes())
                page_out(band)
                if side > BAND_ROWS:
                    yield
            if halves:
                pixels = np.frombuffer(b"".join(halves), np.uint8).reshape(side // 2, -1, 4)
        self._has_mipmaps = mipmaps

    def fill_with_heights(self, heights: Array, tallest_m: float) -> Iterator[None]:
        """As 16-bit shares of `tallest_m`. It yields after each band."""
        size, scale = len(heights), np.iinfo(np.int16).max / tallest_m
        for row in range(0, size, BAND_ROWS):
            band = heights[row : row + BAND_ROWS]
            self.write(0, row, (size, len(band)), np.rint(band * scale).astype(np.int16))
            page_out(band)
            yield

    def _make_mipmaps(self) -> None:
        checkpoint("mipmaps", self._serial_number)
        self.select()
        for level, pixels in enumerate(self._mipmaps(), 1):
            size = (pixels.shape[1], pixels.shape[0])
            gl.glTexImage2D(self._kind, level, BYTES.stored, *size, 0, *BYTES[1:], pixels.ctypes)
        self._has_mipmaps = True

    def _mipmaps(self) -> list[Array]:
        pixels = np.empty((*self._size[::-1], 4), np.uint8)
        gl.glGetTexImage(self._kind, 0, *BYTES[1:], pixels.ctypes)
        return _mipmaps_of(pixels)


class _Artwork(Texture):
    """Its pixels and its mipmaps are worked out once, and then come from the cache."""

    def __init__(self, path: Path) -> None:
        self._path, self._key = path, (path.stem, path.stat().st_mtime_ns)
        pixels = cached(self._key, self._decode)
        super().__init__((pixels.shape[1], pixels.shape[0]), pixels)

    def _decode(self) -> Array:
        with Image.open(self._path) as image:
            return np.asarray(image)

    def _mipmaps(self) -> list[Array]:
        # Not from the driver's copy, as the cache outlasts a driver that gives back nonsense.
        return cached((self._key, "levels"), lambda: _mipmaps_of(cached(self._key, self._decode)))


class Volume:
    """A 3D texture of single bytes, indexed [up, south, east]. It wraps on the level."""

    def __init__(self, cells: Array, wraps_up: bool) -> None:
        self._name = new_name(self, gl.glGenTextures, gl.glDeleteTextures)
        kind, data = gl.GL_TEXTURE_3D, np.ascontiguousarray(cells, np.uint8).ctypes
        gl.glActiveTexture(gl.GL_TEXTURE0)
        gl.glBindTexture(kind, self._name)
        gl.glTexParameteri(kind, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        if not wraps_up:
            gl.glTexParameteri(kind, gl.GL_TEXTURE_WRAP_R, gl.GL_CLAMP_TO_EDGE)
        size = (cells.shape[2], cells.shape[1], len(cells))
        gl.glTexImage3D(kind, 0, gl.GL_R8, *size, 0, gl.GL_RED, gl.GL_UNSIGNED_BYTE, data)

    def bind(self, uniform: str) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + TEXTURE_UNITS[uniform])
        gl.glBindTexture(gl.GL_TEXTURE_3D, self._name)


def _mipmaps_of(pixels: Array) -> list[Array]:
    """Made with Pillow: for glGenerateMipmap, a software driver compiles a shader each run."""
    # In this mode the fourth byte is averaged like the others, and is not taken for opacity.
    image = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
    levels = []
    for _level in range(1, max(image.size).bit_length()):
        image = _halved(image)
        levels.append(np.asarray(image))
    return levels


def _halved(image: Image.Image) -> Image.Image:
    return image.resize((max(image.width // 2, 1), max(image.height // 2, 1)), Image.Resampling.BOX)


@cache
def artwork(name: str) -> Texture:
    """One of the shipped textures."""
    checkpoint("artwork", name)
    return _Artwork(paths.RESOURCES / "textures" / f"{name}.png")
