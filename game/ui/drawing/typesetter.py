"""Measures, wraps and sets text at one scale, and keeps what it has worked out."""

import re
import struct
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, product

from game.ui import theme
from game.ui.drawing.atlas import Atlas, Layer
from game.ui.drawing.fonts import advance
from game.ui.drawing.line_breaks import last_break
from game.ui.theme import Colour

# The two parts of a canvas's quad.
CENTRE_OF, REST_OF = struct.Struct("2f"), struct.Struct("12f")
# Text up to this size gets a firm outline, or it would wash out over cloud and sand.
SMALL_TEXT = 17
# Numbers change all the time, and would soon fill the atlas.
LASTING_WORD = re.compile(r"\D{1,12}|\d")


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


class Typesetter:
    def __init__(self, atlas: Atlas, scale: float) -> None:
        self._atlas, self._scale = atlas, scale
        self.measure = lru_cache(1024)(self._measure)
        self.wrapped = lru_cache(128)(self._wrapped)
        self.lay_out = lru_cache(1024)(self._lay_out)
        self._letters = lru_cache(512)(self._set_letters)
        self._glyph = lru_cache(4096)(self._find_glyph)

    def pixels(self, units: float) -> int:
        return max(1, round(units * self._scale))

    def _measure(self, words: str, size: float, typeface: str = theme.STRONG) -> float:
        pixels = self.pixels(size)
        return sum(advance(letter, typeface, pixels) for letter in words) / self._scale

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
        """As `Canvas.text` takes them. Gives the quads, and the width."""
        letters, width = self._letters(words, size, colour, typeface, room)
        left, baseline = round((x - width * align) * self._scale), round(y * self._scale)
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
        pixels, letters = self.pixels(size), []
        pens = [0, *accumulate(advance(letter, typeface, pixels) for letter in words)]
        for start, piece, layer in _pieces(words, size, colour, typeface):
            right, down, shape = self._glyph(piece, typeface, pixels, layer)
            rest = REST_OF.pack(*shape, *colour, 0, 1)
            letters.append((round(pens[start]) + right, down, rest))
        return letters, self.measure(words, size, typeface)

    def _find_glyph(
        self, letter: str, typeface: str, pixels: int, layer: Layer
    ) -> tuple[float, float, tuple[float, ...]]:
        """Its centre from the pen, and then its half size and its tile."""
        tile, (left, top) = self._atlas.glyph(letter, typeface, pixels, layer)
        wide, tall = tile.width / 2, tile.height / 2
        return left + wide, top + tall, (wide, tall, *tile.corners)
