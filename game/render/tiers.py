"""The three levels of quality."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tier:
    name: str
    view_cells: int
    # A terrain patch has this many cells along a side.
    patch_cells: int
    # Each level of detail reaches this many of its own cells from the eye.
    detail_reach: int
    # With none, the ground is coloured pixel by pixel in every frame.
    baked_levels: int
    forest_cells: int
    mirror_and_bloom: bool = False

    @property
    def define(self) -> str:
        return self.name.upper()


LOW = Tier("low", 1024, 4, 21, 5, 0)
MEDIUM = Tier("medium", 1024, 4, 30, 5, 56)
HIGH = Tier("high", 1536, 16, 160, 0, 200, mirror_and_bloom=True)
TIERS = {tier.name: tier for tier in (LOW, MEDIUM, HIGH)}
