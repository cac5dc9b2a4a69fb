"""What each sort of country builds, judged from how its ground looks."""

from typing import NamedTuple

from game.geometry.mesh import Rgb, rgb
from game.world.recipes import GroundRecipe

ARCTIC_BELOW_SNOW_LINE_M = 300


class Character(NamedTuple):
    # How many of each kind stand in a world of the usual size.
    counts: dict[str, int]
    steel: Rgb
    stone: Rgb
    # The longest crossing that gets a stone viaduct, if it is not too deep for one.
    viaducts_within_m: float = 0
    # Wide water is crossed on straight stays, and not from hanging cables.
    has_stays: bool = False


def _counts(cable_car: int, **others: int) -> dict[str, int]:
    return {"cable-car": cable_car, **others}


ALPINE = Character(
    _counts(bridge=14, arch=5, dam=5, cable_car=12, lighthouse=10, turbine=10, mast=29),
    steel=rgb("#c8402a"),
    stone=rgb("#cfc4ae"),
    viaducts_within_m=800,
)
TROPICAL = Character(
    _counts(bridge=8, arch=9, dam=0, cable_car=4, lighthouse=18, turbine=14, mast=12),
    steel=rgb("#f4f4ee"),
    stone=rgb("#e0d6bc"),
    has_stays=True,
)
DESERT = Character(
    _counts(bridge=16, arch=12, dam=4, cable_car=4, lighthouse=0, turbine=8, mast=18),
    steel=rgb("#e4eef0"),
    stone=rgb("#d8b890"),
)
ARCTIC = Character(
    _counts(bridge=16, arch=7, dam=3, cable_car=8, lighthouse=18, turbine=8, mast=23),
    steel=rgb("#e8502a"),
    stone=rgb("#b4b4b6"),
)
VOLCANIC = Character(
    _counts(bridge=10, arch=7, dam=0, cable_car=7, lighthouse=16, turbine=12, mast=24),
    steel=rgb("#f0c040"),
    stone=rgb("#9a928c"),
)
FARMED = Character(
    _counts(bridge=8, arch=0, dam=2, cable_car=0, lighthouse=7, turbine=30, mast=26),
    steel=rgb("#eef0ee"),
    stone=rgb("#c08a66"),
    viaducts_within_m=1500,
    has_stays=True,
)


def character_of(ground: GroundRecipe) -> Character:
    if ground.lava:
        return VOLCANIC
    if ground.fields:
        return FARMED
    if ground.trees in ("palm", "bush"):
        return TROPICAL if ground.trees == "palm" else DESERT
    return ARCTIC if ground.snow_line_m < ARCTIC_BELOW_SNOW_LINE_M else ALPINE
