"""Which font draws a letter. The Chinese one is opened only for a letter that the Latin lacks."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
from PIL import ImageFont

from game import paths
from game.ui import theme

# Hanzi fill their square, so beside Latin letters of the same size they look too large.
HANZI_SHARE = 0.92
# In pixels. Below these, strokes run together: hanzi are not shrunk, are enlarged, are not bold.
SHRUNK_FROM, SMALLEST_HANZI, BOLD_FROM = 14, 12, 14
MOST_ENLARGED = 1.25
# That of the Latin italic.
SLANT = 0.19
NO_LETTER = "\uffff"
PROOF_PIXELS = 24


class Face(NamedTuple):
    path: Path
    pixels: int
    # How far to lean a letter that has no italic of its own.
    slant: float = 0


# Few, for each takes 200 kB, and the letters that it has drawn are kept.
@lru_cache(6)
def font(path: Path, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)


def face_for(letter: str, typeface: str, pixels: int) -> Face:
    if letter.isascii() or _holds(_latin(typeface), letter):
        return Face(_latin(typeface), pixels)
    is_bold = typeface != theme.BODY and pixels >= BOLD_FROM and _holds(_chinese("Bold"), letter)
    enlarged = min(SMALLEST_HANZI, pixels * MOST_ENLARGED)
    size = round(max(pixels * HANZI_SHARE, min(pixels, SHRUNK_FROM), enlarged))
    slant = SLANT * (typeface == theme.DISPLAY)
    return Face(_chinese("Bold" if is_bold else "Regular"), size, slant)


@lru_cache(16384)
def advance(letter: str, typeface: str, pixels: int) -> float:
    face = face_for(letter, typeface, pixels)
    # Measured large, because hinting rounds the widths of small letters.
    return font(face.path, 1000).getlength(letter) * face.pixels / 1000


def can_draw(letter: str) -> bool:
    return _holds(_latin(theme.BODY), letter) or _holds(_chinese("Regular"), letter)


@lru_cache
def _latin(typeface: str) -> Path:
    return Path(font_source_sans_pro.font_directory) / f"SourceSansPro-{typeface}.ttf"


@lru_cache
def _chinese(weight: str) -> Path:
    return paths.RESOURCES / "fonts" / f"NotoSansSC-{weight}.otf"


@lru_cache(16384)
def _holds(path: Path, letter: str) -> bool:
    """Pillow cannot be asked, but it draws the same box for every letter that a font lacks."""
    face = font(path, PROOF_PIXELS)
    if face.getbbox(letter) != face.getbbox(NO_LETTER):
        return True
    return bytes(face.getmask(letter)) != bytes(face.getmask(NO_LETTER))
