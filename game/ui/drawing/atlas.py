"""One sheet that holds every letter, icon and picture on the screen, each at its shown size."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from game.ui.drawing import fonts, icons

# A small window has small letters, and needs only a small sheet.
SMALL, LARGE, LARGEST = 1024, 2048, 8192
OUTLINE_GAIN, OUTLINE_ALPHA = 5, 205
OUTLINE_CURVE = bytes(min(value * OUTLINE_GAIN, OUTLINE_ALPHA) for value in range(256))
# Above the baseline, as a share of its size. A slanted one leans about this.
HANZI_MIDDLE = 0.38
# A large letter is one tile with its halo. A small one is so close to the next that a halo would
# dim that, so a number's outlines are all drawn before its digits. A whole word is "outlined".
Layer = Literal["haloed", "outline", "letter", "outlined"]


class Tile(NamedTuple):
    corners: tuple[float, float, float, float]
    width: int
    height: int


@lru_cache(512)
def _mask(letter: str, face: fonts.Face, pad: int) -> tuple[Image.Image, tuple[int, int]]:
    """Also gives its corner, from the pen on the baseline."""
    font = fonts.font(face.path, face.pixels)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
    lean = math.ceil(face.slant * face.pixels / 2)
    left, top, right, bottom = left - pad - lean, top - pad, right + pad + lean, bottom + pad
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, "ls")
    if face.slant:
        shear = (1, face.slant, face.slant * (top + face.pixels * HANZI_MIDDLE), 0, 1, 0)
        mask = mask.transform(mask.size, Image.Transform.AFFINE, shear, Image.Resampling.BICUBIC)
    return mask, (left, top)


def _word_mask(
    word: str, typeface: str, pixels: int, pad: int
) -> tuple[Image.Image, tuple[int, int]]:
    """Its letters stand where they would if each were drawn by itself."""
    pen, placed = 0.0, []
    for letter in word:
        mask, (left, top) = _mask(letter, fonts.face_for(letter, typeface, pixels), pad)
        placed.append((mask, round(pen) + left, top))
        pen += fonts.advance(letter, typeface, pixels)
    left, top = min(x for _, x, _ in placed), min(y for _, _, y in placed)
    right, bottom = max(x + m.width for m, x, _ in placed), max(y + m.height for m, _, y in placed)
    whole = Image.new("L", (right - left, bottom - top))
    for mask, x, y in placed:
        whole.paste(255, (x - left, y - top), mask)
    return whole, (left, top)


def _with_halo(mask: Image.Image, radius: float) -> Image.Image:
    """White, inside a soft dark edge that keeps it readable on snow. Premultiplied."""
    blurred = mask.filter(ImageFilter.GaussianBlur(radius))
    stronger = ImageChops.add(blurred, blurred, scale=4 / 3)
    halo = ImageChops.darker(stronger, ImageChops.constant(mask, 140))
    return Image.merge("RGBA", (mask, mask, mask, ImageChops.screen(mask, halo)))


def _outline(mask: Image.Image, radius: float) -> Image.Image:
    """Black, a little wider than the mask and nearly solid, with a soft edge."""
    wider = mask.filter(ImageFilter.GaussianBlur(radius))
    # Pillow's own `point` would go over the table in Python for each letter.
    alpha = Image.frombytes("L", mask.size, wider.tobytes().translate(OUTLINE_CURVE))
    return Image.merge("RGBA", (*[ImageChops.constant(mask, 0)] * 3, alpha))


class Atlas:
    def __init__(self) -> None:
        # What the painter has still to copy into its texture.
        self.pending: list[tuple[int, int, Image.Image]] = []
        self.size = 0
        self.clear(SMALL)

    def clear(self, size: int) -> None:
        self.pending.clear()
        if size == self.size:
            # The painter keeps its texture, and old pictures would show at the edges of new tiles.
            self.pending.append((0, 0, Image.new("RGBA", (size, size))))
        self.size, self.full = size, False
        self._tiles: dict[Hashable, Tile] = {}
        self._moments: dict[Hashable, Hashable] = {}
        self._bearings: dict[Hashable, tuple[int, int]] = {}
        # For each height of shelf, where its next tile goes.
        self._shelves: dict[int, tuple[int, int]] = {}
        self._bottom = 0
        left, top, right, bottom = self.tile("white", lambda: Image.new("RGBA", (4, 4), "white"))[0]
        self.white = ((left + right) / 2, (top + bottom) / 2) * 2

    def tile(self, key: Hashable, paint: Callable[[], Image.Image]) -> Tile:
        if key not in self._tiles:
            self._tiles[key] = self._add(paint())
        return self._tiles[key]

    def repainted(self, key: Hashable, moment: Hashable, paint: Callable[[], Image.Image]) -> Tile:
        """A tile that is painted over, at the same size, when `moment` changes."""
        tile = self.tile(key, paint)
        if self._moments.setdefault(key, moment) != moment and tile.width:
            x, y = (round(share * self.size) for share in tile.corners[:2])
            self.pending.append((x, y, paint()))
            self._moments[key] = moment
        return tile

    def glyph(
        self, letters: str, typeface: str, pixels: int, layer: Layer
    ) -> tuple[Tile, tuple[int, int]]:
        """For a letter or a word. Also gives the tile's corner, from the pen on the baseline."""
        key = (letters, typeface, pixels, layer)

        def paint() -> Image.Image:
            radius = min(0.55 + pixels / 28, 3)
            pad = 0 if layer == "letter" else round(radius * 2)
            mask, self._bearings[key] = _word_mask(letters, typeface, pixels, pad)
            if layer == "letter":
                return Image.merge("RGBA", [mask] * 4)
            picture = (_with_halo if layer == "haloed" else _outline)(mask, radius)
            if layer == "outlined":
                picture.paste("white", mask=mask)
            return picture

        return self.tile(key, paint), self._bearings[key]

    def icon(self, name: str, pixels: int) -> Tile:
        def paint() -> Image.Image:
            return icons.edged(name, pixels) or _with_halo(icons.mask(name, pixels), 1.2)

        return self.tile((name, pixels), paint)

    def _add(self, image: Image.Image) -> Tile:
        width, height = image.size
        shelf = height // 8 * 8 + 8
        x, y = self._shelves.get(shelf, (self.size, 0))
        if x + width > self.size:
            x, y = 0, self._bottom
            self._bottom += shelf
        if y + height > self.size or width > self.size:
            self.full = True
            return Tile((0, 0, 0, 0), 0, 0)
        self._shelves[shelf] = (x + width + 1, y)
        self.pending.append((x, y, image))
        return Tile(
            (x / self.size, y / self.size, (x + width) / self.size, (y + height) / self.size),
            width,
            height,
        )
