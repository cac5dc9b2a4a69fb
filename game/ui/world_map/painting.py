"""Paints any part of the Earth's map, with a coast that stays sharp however close it is."""

from functools import cache

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps

from game import paths
from game.geometry.transforms import clamp

EARTH = paths.RESOURCES / "space" / "earth.webp"
# How much more blue than red a pixel has, if it is all land and if it is all sea.
BLUENESS = (15, 85)
# From the share of land around a pixel to its weight. Islets keep a little, to have a colour.
INLAND = ((0, 60, 215, 255), (0, 24, 32, 255))
DEEP, SHALLOW, SHORE = "#0b1f3d", "#2a78a8", "#e8f0d8"
# Satellites see forests nearly black.
GAMMA = 0.8
SHELF_WIDTH = 1024
BICUBIC, BILINEAR = Image.Resampling.BICUBIC, Image.Resampling.BILINEAR


class WorldPainter:
    def __init__(self) -> None:
        with Image.open(EARTH) as earth:
            land = earth.convert("RGB")
        red, _green, blue = land.split()
        curve = np.interp(range(256), BLUENESS, (255, 0)).tolist()
        mask = ImageChops.subtract(blue, red).point(curve).filter(ImageFilter.GaussianBlur(0.5))
        land = _without_surf(land, mask).point(
            [255 * (value / 255) ** GAMMA for value in range(256)] * 3
        )
        land.putalpha(mask)
        # Premultiplied, so that the sea's blue does not run into the land as it is enlarged.
        self._lands = [_twice(land.convert("RGBa"))]
        self._lands.append(self._lands[0].reduce(2))
        small = _twice(mask.resize((SHELF_WIDTH, SHELF_WIDTH // 2), BILINEAR))
        near, far = (small.filter(ImageFilter.GaussianBlur(radius)) for radius in (1.2, 9))
        self._shelf = ImageChops.add(near, far, scale=1.5)
        ramp = Image.fromarray(np.arange(256, dtype=np.uint8)[None])
        self._sea_palette = ImageOps.colorize(ramp, DEEP, SHALLOW).tobytes()

    def paint(
        self, bounds: tuple[float, float, float, float], size: tuple[int, int]
    ) -> Image.Image:
        """Of the west, north, east and south."""
        enlarged = size[1] / (self._lands[0].height * (bounds[1] - bounds[3]) / 180)
        land = _cut(self._lands[enlarged <= 0.55], bounds, size, BICUBIC).convert("RGBA")
        picture = _cut(self._shelf, bounds, size, BILINEAR)
        picture.putpalette(self._sea_palette)
        picture, mask = picture.convert("RGB"), land.getchannel("A")
        coast, shore = _edge_curves(round(max(enlarged, 1), 1))
        picture.paste(land.convert("RGB"), mask=mask.point(coast))
        picture.paste(SHORE, mask=mask.point(shore))
        return picture.convert("RGBA")


def _without_surf(picture: Image.Image, mask: Image.Image) -> Image.Image:
    """Pixels on the coast are partly the sea's dark blue, so they take the colour from inland."""
    inland = mask.filter(ImageFilter.BoxBlur(1)).point(np.interp(range(256), *INLAND).tolist())
    weighted = Image.merge("RGBA", (*picture.split(), inland)).convert("RGBa")
    spread = weighted.reduce(2).filter(ImageFilter.BoxBlur(1)).resize(picture.size, BILINEAR)
    return Image.composite(picture, spread.convert("RGBA").convert("RGB"), inland)


@cache
def _edge_curves(enlarged: float) -> tuple[list[float], list[float]]:
    """From the blurred mask to how much of a pixel is land, and how much is the coast's line."""
    inland = (np.arange(256) / 255 - 0.5) * enlarged * 0.75
    line = (1 - np.abs(inland)).clip(0, 1) * clamp((enlarged - 2) / 10, 0, 0.4)
    coast = (inland * 1.4 + 0.5).clip(0, 1)
    return (coast * 255).tolist(), (line * 255).tolist()


def _twice(image: Image.Image) -> Image.Image:
    """Side by side, for views across the date line."""
    both = Image.new(image.mode, (2 * image.width, image.height))
    both.paste(image)
    both.paste(image, (image.width, 0))
    return both


def _cut(
    image: Image.Image,
    bounds: tuple[float, float, float, float],
    size: tuple[int, int],
    method: Image.Resampling,
) -> Image.Image:
    (west, north, east, south), scale = bounds, image.height / 180
    right, bottom = min((east + 180) * scale, image.width), min((90 - south) * scale, image.height)
    return image.resize(size, method, ((west + 180) * scale, (90 - north) * scale, right, bottom))
