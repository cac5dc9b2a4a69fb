"""The radar: all around the plane, seen from above, with its heading up."""

import math
from collections.abc import Sequence

from PIL import Image
from pyglm import glm

from game.i18n import _
from game.scenes.readouts import Blip, Fight, Spot
from game.ui import theme
from game.ui.drawing import icons
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.hud import blips

SIZE = 136
RANGE_M = 3000
GRATICULE = theme.faded(theme.WHITE, 0.45)
# As a share of the dish's half size.
RIM = 0.88
# What is more than this much higher or lower gets a tick above or below.
LEVEL_WITHIN_M = 90


def bearing_of(place: glm.dvec3, fight: Fight) -> float:
    """Clockwise from the heading."""
    return math.atan2(place.x - fight.place.x, fight.place.z - place.z) - fight.heading


def _dish(size: tuple[int, int]) -> Image.Image:
    """One picture, as each layer over the scene is dear without a GPU. Premultiplied."""
    dish = Image.new("RGBA", size)
    for name, (*rgb, alpha) in (("dish", theme.DISH), ("graticule", GRATICULE)):
        layer = Image.new("RGB", size, tuple(round(255 * channel) for channel in rgb))
        layer.putalpha(icons.mask(name, size[0]).point([round(n * alpha) for n in range(256)]))
        dish.alpha_composite(layer)
    return Image.merge("RGBA", dish.convert("RGBa").split())


def draw_radar(canvas: Canvas, fight: Fight, seen: Sequence[Blip], x: float, y: float) -> None:
    """Around `x` and `y`. What is out of range stays on the rim, if it matters."""
    reach = SIZE / 2 * RIM

    def spot_of(place: glm.dvec3) -> Spot:
        # The root spreads out what is near, where a fight is crowded.
        out = reach * math.sqrt(min(glm.distance(place.xz, fight.place.xz) / RANGE_M, 1))
        bearing = bearing_of(place, fight)
        return x + math.sin(bearing) * out, y - math.cos(bearing) * out

    canvas.live_picture("radar", None, _dish, (x - SIZE / 2, y - SIZE / 2, SIZE, SIZE))
    north_x, north_y = x - math.sin(fight.heading) * reach, y - math.cos(fight.heading) * reach
    canvas.text(_("N"), round(north_x), round(north_y) + 4, 13, theme.MUTED, align=CENTRE)
    canvas.icon("arrow", x, y, 13, theme.WHITE)
    for blip in seen:
        if blip.away_m < RANGE_M or blip.is_objective or blip.is_target:
            u, v = spot_of(blip.place)
            colour, rise_m = blips.colour_of(blip), blip.place.y - fight.place.y
            if blip.is_target:
                canvas.icon("circle", u, v, 21, theme.WHITE)
            canvas.icon(f"edged {blips.shape_of(blip)}", u, v, 13, colour)
            if blip.is_airborne and abs(rise_m) > LEVEL_WITHIN_M:
                is_below = rise_m < 0
                canvas.icon(
                    "chevron", u, v + (7 if is_below else -7), 11, colour, math.pi * is_below
                )
    for place, is_incoming in fight.missiles:
        if is_incoming:
            canvas.icon(
                "edged arrow",
                *spot_of(place),
                15,
                theme.WARNING,
                bearing_of(place, fight) + math.pi,
            )
        else:
            canvas.icon("dot", *spot_of(place), 5, theme.WHITE)
