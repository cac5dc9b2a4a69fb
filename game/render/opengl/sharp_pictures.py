"""Brings in a picture's larger copy a band at a time, so that no frame waits long for it."""

from collections.abc import Callable, Iterator, Sequence
from weakref import WeakKeyDictionary

from PIL import Image
from pyglet import gl

from game.frame import Picture
from game.geometry.mesh import Array
from game.render.opengl.textures import BYTES, Texture

Bands = Sequence[Callable[[], Array]]


class BandedTexture(Texture):
    """Its mipmaps end where a band is one row high."""

    def __init__(self, band: Array, count: int) -> None:
        rows, width = band.shape[:2]
        super().__init__((width, rows * count))
        self._levels, self._has_mipmaps = rows.bit_length(), True
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAX_LEVEL, self._levels - 1)
        for level in range(1, self._levels):
            size = (width >> level, rows * count >> level)
            gl.glTexImage2D(gl.GL_TEXTURE_2D, level, BYTES.stored, *size, 0, *BYTES[1:], None)

    def write_band(self, index: int, band: Array) -> None:
        # In this mode the fourth byte is averaged like the others, and is not taken for opacity.
        image = Image.frombytes("RGBX", (band.shape[1], len(band)), band.tobytes())
        for level in range(self._levels):
            image = image.reduce(2) if level else image
            self.write(0, index * image.height, image.size, image.tobytes(), level)


def _arriving(bands: Bands) -> Iterator[Texture | None]:
    """None after each piece of the work, and from then on the texture."""
    texture = None
    for index, read in enumerate(bands):
        band = read()
        yield None
        texture = texture or BandedTexture(band, len(bands))
        texture.write_band(index, band)
        yield None
    del band
    while True:
        yield texture


# Each goes when its picture does.
_arrivals: WeakKeyDictionary[Picture, Iterator[Texture | None]] = WeakKeyDictionary()


def sharper_texture(picture: Picture, waits: bool) -> Texture | None:
    """Each call does a piece of the work, or all of it if the caller `waits`."""
    if picture not in _arrivals:
        _arrivals[picture] = _arriving(picture.sharper)
    arrival = _arrivals[picture]
    return next(filter(None, arrival) if waits else arrival)
