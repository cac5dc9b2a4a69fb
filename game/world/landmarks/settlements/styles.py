"""How people build in each kind of country."""

from typing import Literal, NamedTuple

from game.geometry.mesh import Rgb, rgb
from game.world.recipes import GroundRecipe

Roof = Literal["steep", "shallow", "flat", "thatch"]
# Pine country with snow as low as this is the far north.
NORTHERN_SNOW_LINE_M = 260


class Style(NamedTuple):
    roof: Roof
    # Each house takes one of the walls' colours, and the roof's colour that goes with it.
    walls: tuple[Rgb, ...]
    roofs: tuple[Rgb, ...]
    footing: Rgb
    road: Rgb
    church: Rgb
    # Of the upper storey, if that is boarded.
    timber: Rgb | None = None

    @property
    def is_on_stilts(self) -> bool:
        return self.roof == "thatch"


def _colours(codes: str) -> tuple[Rgb, ...]:
    return tuple(map(rgb, codes.split()))


ALPINE = Style(
    "shallow",
    walls=_colours("#f4efe2 #f1e2bc #f4efe2 #ecd9cc"),
    roofs=_colours("#b0482e #7c4634 #c05c36 #64646c"),
    footing=rgb("#8c877c"),
    road=rgb("#9c988e"),
    church=rgb("#f8f5ec"),
    timber=rgb("#94602f"),
)
FJORD = Style(
    "steep",
    walls=_colours("#c42c20 #e8b030 #c42c20 #f4f2ea"),
    roofs=_colours("#4c5058 #5c6068 #dfe4ea #a03c2c"),
    footing=rgb("#6e6e72"),
    road=rgb("#85858a"),
    church=rgb("#f8f8f4"),
)
ADOBE = Style(
    "flat",
    walls=_colours("#f6ecd8 #e8c08c #f6ecd8 #e6a884"),
    roofs=_colours("#fff6e4 #f2dcb4 #b8502e #fff6e4"),
    footing=rgb("#b98456"),
    road=rgb("#6e625a"),
    church=rgb("#fff8ea"),
)
ISLAND = Style(
    "thatch",
    walls=_colours("#b98a54 #3cb4bc #f0e6cc #e8785c"),
    roofs=_colours("#b8903c #a07434 #c8a450 #8c6430"),
    footing=rgb("#6a4c30"),
    road=rgb("#e6d4a4"),
    church=rgb("#f8f5ec"),
)
DOWNLAND = Style(
    "steep",
    walls=_colours("#b0583c #e0d2ac #f2eee2 #a04c38"),
    roofs=_colours("#5c6270 #b05030 #c0603a #70564a"),
    footing=rgb("#8a8272"),
    road=rgb("#77756f"),
    church=rgb("#cfc6ac"),
)
VOLCANIC = Style(
    "shallow",
    walls=_colours("#f6f4ee #f0dcb0 #f6f4ee #e8c0b0"),
    roofs=_colours("#c8603a #b85434 #d07448 #a84c30"),
    footing=rgb("#3c383a"),
    road=rgb("#8a8682"),
    church=rgb("#f6f4ee"),
)


def style_of(ground: GroundRecipe) -> Style:
    if ground.lava:
        return VOLCANIC
    if ground.trees == "pine":
        return FJORD if ground.snow_line_m < NORTHERN_SNOW_LINE_M else ALPINE
    return {"palm": ISLAND, "bush": ADOBE, "oak": DOWNLAND}[ground.trees]
