"""Collects a screen's rectangles, text and pictures as quads for one draw call.

Places are in units, from the top left. A window is at least 720 units wide and 500 tall.
"""

import math
import struct
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from PIL import Image, ImageOps

from game import i18n
from game.ui import theme
from game.ui.drawing.atlas import LARGE, LARGEST, SMALL, Atlas
from game.ui.drawing.typesetter import Typesetter
from game.ui.theme import Colour

# The centre and half size in pixels, the tile, the colour, the angle, and the right edge's opacity.
QUAD = struct.Struct("14f")
LEFT, CENTRE, RIGHT = 0, 0.5, 1
# In pixels. A larger picture would take too long to paint for each frame.
LARGEST_LIVE = 1500


@lru_cache(4)
def _usual_side(scale: float) -> int:
    """Of the atlas."""
    return LARGE if scale > 1.1 else SMALL


def _scale_for(size: tuple[int, int]) -> float:
    width, height = size
    # Small windows get larger type than their share, or it could not be read.
    return min(max(height / 720, min(height / 500, 0.85)), width / 720)


def is_oblique(angle: float) -> bool:
    """Anything but a whole number of quarter turns."""
    return abs(math.sin(2 * angle)) > 1e-4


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
        self._forget_looks()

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

    def split(self) -> Sequence[Canvas]:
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
        shape, x, y = self._icon_shape(name, size), x * self.scale, y * self.scale
        if not is_oblique(angle):
            # On whole pixels it is as sharp as it was painted.
            x, y = x // 1 + 0.5, y // 1 + 0.5
        self.quads.append(QUAD.pack(x, y, *shape, *colour, angle, 1))

    def picture(
        self, key: Hashable, load: Callable[[], Image.Image], box: tuple[float, float, float, float]
    ) -> None:
        """The picture is cropped to the box's shape. `load` is called once for each size."""
        shrink = min(1, 700 / (max(box[2:]) * self.scale))
        size = (self._type.pixels(box[2] * shrink), self._type.pixels(box[3] * shrink))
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
        size = (self._type.pixels(box[2] * shrink), self._type.pixels(box[3] * shrink))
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
        quads, width = self._type.lay_out(words, x, y, size, colour, typeface, align, room)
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
        self._forget_looks()
        self._kept_halves, self._has_leftovers = (), False

    def _start(self, size: tuple[int, int]) -> None:
        if (scale := _scale_for(size)) != self.scale:
            self.scale = scale
            self._forget_looks()
        self._size, self.quads, self.halves, self.claimed = size, [], (), []
        self.width, self.height = size[0] / scale, size[1] / scale

    def _forget_looks(self) -> None:
        """They hold for one scale, and for as long as the atlas keeps its tiles."""
        self._type = Typesetter(self.atlas, self.scale)
        self.measure, self.wrapped = self._type.measure, self._type.wrapped
        self._icon_shape = lru_cache(256)(self._find_icon)
        self._rect = lru_cache(256)(self._plain_box)
        self._held.clear()

    def _find_icon(self, name: str, size: float) -> tuple[float, ...]:
        # An odd size has a middle pixel, so icons that are drawn at one spot stay concentric.
        tile = self.atlas.icon(name, self._type.pixels(size) | 1)
        return tile.width / 2, tile.height / 2, *tile.corners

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
