"""Small shapes, drawn large and then reduced so that their edges are smooth."""

import math

from PIL import Image, ImageDraw

OVERSAMPLE = 4
# In -1..1, with y down.
POLYGONS = {
    "arrow": [(0, -0.8), (0.66, 0.7), (0, 0.32), (-0.66, 0.7)],
    "chevron": [(0, -0.45), (0.7, 0.25), (0.5, 0.45), (0, -0.05), (-0.5, 0.45), (-0.7, 0.25)],
    "diamond": [(0, -0.75), (0.75, 0), (0, 0.75), (-0.75, 0)],
    "peaks": [(-0.95, 0.55), (-0.3, -0.7), (0.1, 0.0), (0.38, -0.35), (0.95, 0.55)],
    "star": [
        (math.sin(k * math.pi / 5) * reach, -math.cos(k * math.pi / 5) * reach)
        for k, reach in enumerate((0.85, 0.37) * 5)
    ],
}


def mask(name: str, pixels: int) -> Image.Image:
    half = pixels * OVERSAMPLE / 2
    image = Image.new("L", (pixels * OVERSAMPLE,) * 2)
    pen = ImageDraw.Draw(image)
    if name in POLYGONS:
        pen.polygon([((x + 1) * half, (y + 1) * half) for x, y in POLYGONS[name]], 255)
    elif name == "dot":
        pen.circle((half, half), half * 0.72, 255)
    else:
        pen.circle((half, half), half * 0.8, outline=255, width=max(round(half * 0.1), 6))
    return image.reduce(OVERSAMPLE)


def badge(pixels: int) -> Image.Image:
    """The window's icon."""
    image = Image.new("RGBA", (pixels, pixels), "#0d1830")
    image.paste("#ff701f", mask=mask("peaks", pixels))
    return image
