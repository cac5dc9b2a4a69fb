"""Small shapes, drawn large and then reduced so that their edges are smooth."""

import math

from PIL import Image, ImageDraw

OVERSAMPLE = 4
# A dark edge, as a share of the icon's size and then in pixels, and a hollow shape's line.
EDGE_SHARE, THINNEST_EDGE, THICKEST_EDGE, STROKE_SHARE = 0.055, 1.1, 1.3, 0.085
Outline = list[tuple[float, float]]


def _arc(radius: float, first_deg: int, last_deg: int, down: float = 0) -> Outline:
    """Clockwise from the top."""
    angles = (math.radians(first_deg + (last_deg - first_deg) * k / 24) for k in range(25))
    return [(math.sin(angle) * radius, down - math.cos(angle) * radius) for angle in angles]


# In -1..1, with y down.
POLYGONS: dict[str, Outline] = {
    "arrow": [(0, -0.8), (0.66, 0.7), (0, 0.32), (-0.66, 0.7)],
    "chevron": [(0, -0.45), (0.7, 0.25), (0.5, 0.45), (0, -0.05), (-0.5, 0.45), (-0.7, 0.25)],
    "diamond": [(0, -0.75), (0.75, 0), (0, 0.75), (-0.75, 0)],
    "triangle": [(0, -0.95), (0.95, 0.7), (-0.95, 0.7)],
    "pointer": [(-0.9, -0.7), (0.9, -0.7), (0, 0.8)],
    "ball": _arc(1, 0, 345),
    "dome": _arc(1, -100, 100, down=0.35),
    "corner": [(-1, -1), (1, -1), (1, -0.6), (-0.6, -0.6), (-0.6, 1), (-1, 1)],
    "tick": [(-0.16, -1), (0.16, -1), (0.16, 1), (-0.16, 1)],
    "arc": [*_arc(2.4, -24, 24, down=2.25), (0, 0.1)],
    "missile": [
        (0, -1), (0.17, -0.6), (0.17, 0.35), (0.5, 1), (0, 0.8), (-0.5, 1), (-0.17, 0.35),
        (-0.17, -0.6),
    ],
    "runway": [(0.45, -0.85), (0.85, -0.45), (-0.45, 0.85), (-0.85, 0.45)],
    "ship": [
        *((-0.95, 0), (0.05, 0), (0.05, -0.6), (0.45, -0.6), (0.45, 0), (0.95, 0)),
        *((0.65, 0.55), (-0.65, 0.55)),
    ],
    "peaks": [(-0.95, 0.55), (-0.3, -0.7), (0.1, 0.0), (0.38, -0.35), (0.95, 0.55)],
    "star": [
        (math.sin(k * math.pi / 5) * reach, -math.cos(k * math.pi / 5) * reach)
        for k, reach in enumerate((0.85, 0.37) * 5)
    ],
}  # fmt: skip
COMPOUNDS: dict[str, list[Outline]] = {
    "pipper": [[*_arc(1, 0, 360), *_arc(0.76, 360, 0)]],
    "sight": [[*_arc(1, k - 24, k + 24), *_arc(0.88, k + 24, k - 24)] for k in (0, 90, 180, 270)],
}
_COG = [
    (math.sin(k * math.pi / 16) * reach, math.cos(k * math.pi / 16) * reach)
    for k, reach in enumerate((0.88, 0.88, 0.62, 0.62) * 8 + (0.88,))
]
_PERSON = [_arc(0.36, 0, 360, down=-0.42), _arc(0.7, -90, 90, down=0.78)]
_LOOP = [*_arc(0.55, 0, 360), *_arc(0.33, 360, 0)]
_PAGE = [(0.07, -0.45), (0.88, -0.7), (0.88, 0.5), (0.07, 0.75)]
_STROKE = [(-0.7, -0.5), (-0.5, -0.7), (0.7, 0.5), (0.5, 0.7)]
# The menu's. Each is of one piece or more.
SYMBOLS: dict[str, list[Outline]] = {
    "check": [[(-0.85, 0), (-0.6, -0.25), (-0.25, 0.1), (0.6, -0.75), (0.85, -0.5), (-0.25, 0.6)]],
    "forward": [[(-y, x) for x, y in POLYGONS["chevron"]]],
    "folder": [[(-0.8, -0.6), (-0.2, -0.6), (0, -0.4), (0.8, -0.4), (0.8, 0.6), (-0.8, 0.6)]],
    "lock": [
        [(-0.62, -0.12), (0.62, -0.12), (0.62, 0.85), (-0.62, 0.85)],
        [(0.45, 0), *_arc(0.45, 90, -90, -0.42), (-0.45, 0), (-0.26, 0),
         *_arc(0.26, -90, 90, -0.42), (0.26, 0)],
    ],
    "person": _PERSON,
    "pair": [[(x * 0.68 + k, y * 0.85) for x, y in part] for part in _PERSON for k in (-0.5, 0.5)],
    "pin": [[(0, 0.95), *_arc(0.6, -125, 125, -0.3), (0, 0.95), *_arc(0.24, 180, -180, -0.3)]],
    "planet": [_arc(0.52, 0, 360), [(-1, 0.42), (-0.1, -0.2), (1, -0.42), (0.1, 0.2)]],
    "endless": [[(x + side, y) for x, y in _LOOP] for side in (-0.43, 0.43)],
    "book": [[(x * side, y) for x, y in _PAGE] for side in (-1, 1)],
    "cog": [[*_COG, *_arc(0.3, 180, 540)]],
    "cross": [[(x * side, y) for x, y in _STROKE] for side in (-1, 1)],
    "drop": [
        [(-0.2, -0.85), (0.2, -0.85), (0.2, -0.2), (-0.2, -0.2)],
        [(0.55, -0.2), (0, 0.4), (-0.55, -0.2)],
        [(-0.8, 0.6), (0.8, 0.6), (0.8, 0.82), (-0.8, 0.82)],
    ],
}  # fmt: skip
DISCS = {"dot": 0.72, "dish": 0.97}


def mask(name: str, pixels: int) -> Image.Image:
    half = pixels * OVERSAMPLE / 2
    image = Image.new("L", (pixels * OVERSAMPLE,) * 2)
    pen = ImageDraw.Draw(image)
    if name in POLYGONS or name in SYMBOLS:
        for outline in SYMBOLS.get(name) or [POLYGONS[name]]:
            pen.polygon([((x + 1) * half, (y + 1) * half) for x, y in outline], 255)
    elif name in DISCS:
        pen.circle((half, half), half * DISCS[name], 255)
    elif name == "graticule":
        for share in (0.44, 0.88):
            pen.circle((half, half), half * share, outline=255, width=OVERSAMPLE)
        pen.line(
            [(half * 0.38, half * 0.38), (half, half), (half * 1.62, half * 0.38)], 255, OVERSAMPLE
        )
    else:
        pen.circle((half, half), half * 0.8, outline=255, width=max(round(half * 0.1), 6))
    return image.reduce(OVERSAMPLE)


def edged(name: str, pixels: int) -> Image.Image | None:
    """For "edged NAME" and "hollow NAME": white with a black edge, to show on any ground."""
    style, _space, shape = name.partition(" ")
    if style not in ("edged", "hollow"):
        return None
    side = pixels * OVERSAMPLE
    edge = max(pixels * EDGE_SHARE, THINNEST_EDGE) * OVERSAMPLE
    edge = min(edge, THICKEST_EDGE * OVERSAMPLE)
    stroke = max(side * STROKE_SHARE, 1.6 * OVERSAMPLE) if style == "hollow" else 0
    reach = side / 2 - edge - stroke / 2
    outlines = COMPOUNDS.get(shape) or [POLYGONS[shape]]
    # The edge is the same shape drawn with a wider pen.
    layers = []
    for width in (stroke, stroke + 2 * edge):
        pen = ImageDraw.Draw(layer := Image.new("L", (side, side)))
        for outline in outlines:
            extent = max(abs(each) for other in outlines for point in other for each in point)
            points = [
                (side / 2 + x * reach / extent, side / 2 + y * reach / extent) for x, y in outline
            ]
            if not stroke:
                pen.polygon(points, 255)
            if width:
                pen.line([*points, *points[:2]], 255, round(width), "curve")
        layers.append(layer.reduce(OVERSAMPLE))
    white, whole = layers
    return Image.merge("RGBA", (white, white, white, whole))


def badge(pixels: int) -> Image.Image:
    """The window's icon."""
    image = Image.new("RGBA", (pixels, pixels), "#0d1830")
    image.paste("#ff701f", mask=mask("peaks", pixels))
    return image
