"""Collects a screen's rectangles, text and pictures as quads for one draw call.

Places are in units, from the top left. A window is at least 720 units wide and 500 tall.
"""

import math
import re
import struct
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, product

from PIL import Image, ImageOps

from game import i18n
from game.ui import theme
from game.ui.drawing.atlas import LARGE, LARGEST, SMALL, Atlas, Layer
from game.ui.drawing.fonts import advance
from game.ui.drawing.line_breaks import last_break
from game.ui.theme import Colour

# The centre and half size in pixels, the tile, the colour, the angle, and the right edge's opacity.
QUAD = struct.Struct("14f")
CENTRE_OF, REST_OF = struct.Struct("2f"), struct.Struct("12f")
LEFT, CENTRE, RIGHT = 0, 0.5, 1
# Text up to this size gets a firm outline, or it would wash out over cloud and sand.
SMALL_TEXT = 17
# In pixels. A larger picture would take too long to paint for each frame.
LARGEST_LIVE = 1500
# Numbers change all the time, and would soon fill the atlas.
LASTING_WORD = re.compile(r"\D{1,12}|\d")


@lru_cache(4)
def _usual_side(scale: float) -> int:
    """Of the atlas."""
    return LARGE if scale > 1.1 else SMALL


def _scale_for(size: tuple[int, int]) -> float:
    width, height = size
    # Small windows get larger type than their share, or it could not be read.
    return min(max(height / 720, min(height / 500, 0.85)), width / 720)


def _layers(size: float, colour: Colour) -> tuple[Layer, ...]:
    if size > SMALL_TEXT:
        return ("haloed",)
    return ("outline", "letter") if max(colour[:3]) > 0.5 else ("letter",)


def _pieces(
    words: str, size: float, colour: Colour, typeface: str
) -> Iterator[tuple[int, str, Layer]]:
    """Each one's place in the text. A label's words are whole, as quads are dear without a GPU."""
    layers = _layers(size, colour)
    for found in re.finditer(r"\S+", words):
        word = found[0]
        if "outline" in layers and typeface == theme.STRONG and LASTING_WORD.fullmatch(word):
            yield found.start(), word, "outlined"
        else:
            for layer, (place, letter) in product(layers, enumerate(word, found.start())):
                yield place, letter, layer


class Canvas:
    def __init__(self, atlas: Atlas | None = None) -> None:
        self.atlas = atlas or Atlas()
        self.quads: list[bytes] = []
        # After `split`, until the next `begin`.
        self.halves: Sequence[Canvas] = ()
        self._kept_halves: Sequence[Canvas] = ()
        self._has_leftovers = False
        self.scale = self.width = self.height = 1.0
        # The top and the bottom of each strip that notices must leave free.
        self.claimed: list[tuple[float, float]] = []
        # By name: what it was drawn for, its quads, and what it claimed.
        self._held: dict[Hashable, tuple[Hashable, bytes, list[tuple[float, float]]]] = {}
        self._glyph = lru_cache(4096)(self._find_glyph)
        self._letters = lru_cache(512)(self._set_letters)
        self._text = lru_cache(1024)(self._lay_out)
        self._icon_shape = lru_cache(256)(self._find_icon)
        self._rect = lru_cache(256)(self._plain_box)
        self.measure = lru_cache(1024)(self._measure)
        self.wrapped = lru_cache(128)(self._wrapped)

    def begin(self, size: tuple[int, int]) -> None:
        scale = _scale_for(size)
        if scale != self.scale:
            self._clear_atlas(_usual_side(scale))
        self._start(size)

    def fill(self, lay_out: Callable[[], None]) -> None:
        """After `begin`. If anything finds no room in the atlas, it is all laid out again.

        The first time that is on an empty sheet, and then on ever larger ones.
        """
        lay_out()
        # What earlier screens have left in it is no reason for a larger one.
        side = self.atlas.size if self._has_leftovers else max(self.atlas.size, LARGE)
        while self.atlas.full and side <= LARGEST:
            self._clear_atlas(side)
            self._start(self._size)
            lay_out()
            side *= 2

    def split(self) -> Sequence["Canvas"]:
        """A canvas for the left half and one for the right. They are drawn beneath this one."""
        self.halves = self._kept_halves = self._kept_halves or [Canvas(self.atlas) for _ in "LR"]
        width, height = self._size
        for half in self.halves:
            half._start((max(width // 2, 1), height))
        return self.halves

    def rect(
        self, x: float, y: float, width: float, height: float, colour: Colour, fade_to: float = 1
    ) -> None:
        self.quads.append(self._rect(x, y, width, height, colour, fade_to))

    def line(
        self, start: tuple[float, float], end: tuple[float, float], width: float, colour: Colour
    ) -> None:
        (x0, y0), (x1, y1), half = start, end, self.scale / 2
        place = ((x0 + x1) * half, (y0 + y1) * half, math.dist(start, end) * half, width * half)
        angle = math.atan2(y1 - y0, x1 - x0)
        self.quads.append(QUAD.pack(*place, *self.atlas.white, *colour, angle, 1))

    def icon(
        self, name: str, x: float, y: float, size: float, colour: Colour, angle: float = 0
    ) -> None:
        shape = self._icon_shape(name, size)
        self.quads.append(QUAD.pack(x * self.scale, y * self.scale, *shape, *colour, angle, 1))

    def picture(
        self, key: Hashable, load: Callable[[], Image.Image], box: tuple[float, float, float, float]
    ) -> None:
        """The picture is cropped to the box's shape. `load` is called once for each size."""
        shrink = min(1, 700 / (max(box[2:]) * self.scale))
        size = (self._pixels(box[2] * shrink), self._pixels(box[3] * shrink))
        tile = self.atlas.tile((key, size), lambda: ImageOps.fit(load(), size).convert("RGBA"))
        self.quads.append(self._box(*box, tile.corners, theme.WHITE, 1))

    def live_picture(
        self,
        name: str,
        moment: Hashable,
        paint: Callable[[tuple[int, int]], Image.Image],
        box: tuple[float, float, float, float],
    ) -> None:
        """`paint` gives RGBA of a size, and is called again whenever `moment` has changed."""
        shrink = min(1, LARGEST_LIVE / (max(box[2:]) * self.scale))
        size = (self._pixels(box[2] * shrink), self._pixels(box[3] * shrink))
        tile = self.atlas.repainted((name, size), moment, lambda: paint(size))
        self.quads.append(self._box(*box, tile.corners, theme.WHITE, 1))

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        colour: Colour = theme.WHITE,
        typeface: str = theme.STRONG,
        align: float = LEFT,
        room: float = math.inf,
    ) -> float:
        """`y` is the baseline. What does not fit in `room` is cut short. Gives the width."""
        quads, width = self._text(words, x, y, size, colour, typeface, align, room)
        self.quads.append(quads)
        return width

    def hold(self, name: Hashable, moment: Hashable, draw: Callable[[], None]) -> None:
        """Calls `draw` when `moment` has changed, and otherwise shows what it drew then."""
        held, key = self._held.get(name), (moment, self._size, i18n.installed())
        if held and held[0] == key:
            self.quads.append(held[1])
            self.claimed += held[2]
        else:
            first, first_claim = len(self.quads), len(self.claimed)
            draw()
            self._held[name] = key, b"".join(self.quads[first:]), self.claimed[first_claim:]

    def change_screen(self) -> None:
        """A held moment may refer to the last one, which may also have grown the atlas."""
        self._held.clear()
        self._kept_halves, self._has_leftovers = (), True
        if self.atlas.size != _usual_side(self.scale):
            self._clear_atlas(_usual_side(self.scale))

    def claim(self, baseline: float, size: float) -> None:
        """Keeps notices off a line of text."""
        self.claimed.append((baseline - size, baseline + size / 3))

    def paragraph(
        self, words: str, x: float, y: float, size: float, room: float, colour: Colour = theme.MUTED
    ) -> float:
        """Gives the baseline of the line that would come next."""
        for line in self.wrapped(words, size, room):
            self.text(line, x, y, size, colour, theme.BODY)
            y += size * 1.3
        return y

    def _clear_atlas(self, side: int) -> None:
        self.atlas.clear(side)
        self._forget_text()
        self._kept_halves, self._has_leftovers = (), False

    def _start(self, size: tuple[int, int]) -> None:
        scale = _scale_for(size)
        if scale != self.scale:
            self._forget_text()
        self._size, self.quads, self.halves, self.claimed = size, [], (), []
        self.scale, self.width, self.height = scale, size[0] / scale, size[1] / scale

    def _forget_text(self) -> None:
        for cached in (self._text, self._icon_shape, self._rect, self.measure, self.wrapped):
            cached.cache_clear()
        self._glyph.cache_clear()
        self._letters.cache_clear()
        self._held.clear()

    def _pixels(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def _find_icon(self, name: str, size: float) -> tuple[float, ...]:
        tile = self.atlas.icon(name, self._pixels(size))
        return tile.width / 2, tile.height / 2, *tile.corners

    def _find_glyph(
        self, letter: str, typeface: str, pixels: int, layer: Layer
    ) -> tuple[float, float, tuple[float, ...]]:
        """Its centre from the pen, and then its half size and its tile."""
        tile, (left, top) = self.atlas.glyph(letter, typeface, pixels, layer)
        wide, tall = tile.width / 2, tile.height / 2
        return left + wide, top + tall, (wide, tall, *tile.corners)

    def _plain_box(
        self, x: float, y: float, width: float, height: float, colour: Colour, fade_to: float
    ) -> bytes:
        return self._box(x, y, width, height, self.atlas.white, colour, fade_to)

    def _box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        corners: tuple[float, ...],
        colour: Colour,
        fade_to: float,
    ) -> bytes:
        scale = self.scale
        left, top = round(x * scale), round(y * scale)
        wide = max(round((x + width) * scale) - left, width > 0) / 2
        tall = max(round((y + height) * scale) - top, height > 0) / 2
        place = (left + wide, top + tall, wide, tall)
        return QUAD.pack(*place, *corners, *colour, 0, fade_to)

    def _measure(self, words: str, size: float, typeface: str = theme.STRONG) -> float:
        pixels = self._pixels(size)
        return sum(advance(letter, typeface, pixels) for letter in words) / self.scale

    def _wrapped(self, words: str, size: float, room: float) -> list[str]:
        lines, rest = [], " ".join(words.split())
        while rest:
            fits = self._fitting(rest, size, theme.BODY, room)
            end = last_break(rest, fits) if fits < len(rest) else fits
            lines.append(rest[:end].rstrip())
            rest = rest[end:].lstrip()
        return lines

    def _fitting(self, words: str, size: float, typeface: str, room: float) -> int:
        """How many letters fit."""
        for count, letter in enumerate(words):
            room -= self.measure(letter, size, typeface)
            if room < 0:
                return count
        return len(words)

    def _lay_out(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        colour: Colour,
        typeface: str,
        align: float,
        room: float,
    ) -> tuple[bytes, float]:
        letters, width = self._letters(words, size, colour, typeface, room)
        left, baseline = round((x - width * align) * self.scale), round(y * self.scale)
        quads = [
            CENTRE_OF.pack(left + right, baseline + down) + rest for right, down, rest in letters
        ]
        return b"".join(quads), width

    def _set_letters(
        self, words: str, size: float, colour: Colour, typeface: str, room: float
    ) -> tuple[list[tuple[float, float, bytes]], float]:
        """Each one's centre from the text's start, and the rest of its quad. Then the width."""
        if self.measure(words, size, typeface) > room:
            words = words[: self._fitting(words, size, typeface, room - size)] + "…"
        pixels, letters = self._pixels(size), []
        pens = [0, *accumulate(advance(letter, typeface, pixels) for letter in words)]
        for start, piece, layer in _pieces(words, size, colour, typeface):
            right, down, shape = self._glyph(piece, typeface, pixels, layer)
            rest = REST_OF.pack(*shape, *colour, 0, 1)
            letters.append((round(pens[start]) + right, down, rest))
        return letters, self.measure(words, size, typeface)
