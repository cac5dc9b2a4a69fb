"""Reads a model's pictures. One that cannot be read costs only itself, and the player is told."""

import io
import math
from functools import cache

import numpy as np
from PIL import Image

from game.frame import Picture
from game.i18n import _
from game.storage.files import undamaged
from game.storage.models import limits, sources
from game.storage.models.formats.base import Format, Skin

KINDS = ("PNG", "JPEG", "BMP", "WEBP", "DDS", "SGI", "TIFF", "GIF", "PSD", "TGA")
BASIS_MARKS = (b"\xabKTX", b"sB")
# A model's textures are shrunk to this side. If it has more than this many, they share the room.
KEPT_SIDE, KEPT_AT_FULL_SIDE = 2048, 16

# Sizes are checked here, with a message that says more than Pillow's.
Image.MAX_IMAGE_PIXELS = None


class Textures:
    def __init__(self, model: Format, count: int) -> None:
        """`count` is how many different pictures will be asked for."""
        self._model = model
        self._side = int(KEPT_SIDE / math.sqrt(max(1, count / KEPT_AT_FULL_SIDE)))
        self._image, self._picture = cache(self._read), cache(self._combine)

    def picture(self, skin: Skin) -> Picture | None:
        return self._picture(skin.picture, skin.opacity_map, skin.wraps)

    def _combine(self, name: str, opacity_map: str, wraps: tuple[bool, bool]) -> Picture | None:
        if not (image := self._image(name)):
            return None
        if opacity_map and (mask := self._image(opacity_map)):
            alpha = mask.getchannel("A")
            # A map of its own that is opaque all over says it in grey.
            if opacity_map != name and np.asarray(alpha).min() == 255:
                alpha = mask.convert("L")
            image = image.copy()
            image.putalpha(alpha.resize(image.size))
        return Picture(np.asarray(image), wraps)

    def _read(self, name: str) -> Image.Image | None:
        try:
            with undamaged():
                return _decoded(self._content(name), self._side)
        except (OSError, ValueError) as error:
            text = _("The texture {name} is left out: {cause}")
            notice = text.format(name=sources.shown_name(name), cause=error)
            self._model.source.notices.append(notice)
            return None

    def _content(self, name: str) -> bytes:
        if name in self._model.embedded:
            return self._model.embedded[name]
        if file := self._model.source.find(name):
            return sources.content(file)
        raise ValueError(_("it is missing"))


def _decoded(data: bytes, side: int) -> Image.Image:
    if data.startswith(BASIS_MARKS):
        raise ValueError(_("it is compressed with Basis or KTX; export it as PNG or JPEG"))
    image: Image.Image = Image.open(io.BytesIO(data), formats=KINDS)
    if image.width * image.height > limits.LARGEST_TEXTURE_SIDE**2:
        text = _("it has {width:,} by {height:,} pixels, and the limit is {side:,} by {side:,}")
        limit = limits.LARGEST_TEXTURE_SIDE
        raise ValueError(text.format(width=image.width, height=image.height, side=limit))
    if image.mode.startswith("I;16"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.mode not in ("RGB", "RGBA", "L"):
        image = image.convert("RGBA")
    image.draft(None, (side, side))
    image.load()
    if max(image.size) > side:
        # Each band by itself, or Pillow would blacken the colours wherever the alpha is low.
        shrink = side / max(image.size)
        size = max(1, round(image.width * shrink)), max(1, round(image.height * shrink))
        bands = (image.getchannel(band) for band in image.getbands())
        image = Image.merge(image.mode, [band.resize(size, Image.Resampling.BOX) for band in bands])
    return image.convert("RGBA")
