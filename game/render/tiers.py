"""The four levels of quality."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

# A view that is this narrow, such as half of a split screen, shows things this much smaller.
NARROW_ASPECT, NARROW_SHARE = 0.9, 0.8


class Shadows(NamedTuple):
    """Three square shadow maps of this many texels a side. The first holds the player's plane."""

    texels: int
    half_widths_m: tuple[float, float, float]


@dataclass(frozen=True, kw_only=True)
class Tier:
    name: str
    # Land is drawn out to this many cells from the eye.
    view_cells: int
    # On a GPU the land is patches with this many cells along a side, and each level of detail
    # reaches this many of its own cells from the eye.
    patch_cells: int = 0
    detail_reach: int = 0
    # Baked ground is one mesh. At 2, it has half the error on the screen that it has at 1.
    mesh_detail: float = 0
    # The levels of the ground cache. With none, the ground is coloured anew in every frame.
    baked_levels: int = 0
    # The share of each of those levels' reach that is used.
    baked_reach: float = 1
    # Tiles beside those in view are baked at up to this rate, so that few come due all at once.
    spare_tiles_per_s: float = 300
    # Baked ground has grain out to this distance. With `cliffs_only`, other ground has none.
    grain_m: int = 0
    cliffs_only: bool = False
    # Trees stand out to this many cells from the eye, and boulders, which cannot be hit, to this.
    forest_cells: int
    boulder_cells: int
    # They are culled in square groves of this many cells a side.
    grove_cells: int = 8
    lights_each_pixel: bool = False
    # Without them, each plane has a flat shadow laid on the ground.
    shadows: Shadows | None = None
    # How many fires and lamps light the scene at once.
    lamps: int = 0
    bloom: bool = False
    # Water reflects a second picture of the world.
    mirror: bool = False
    volumetric_clouds: bool = False
    # Dense imported models are drawn at their coarse level of detail.
    coarse_models: bool = True
    # Until the player chooses.
    antialias: bool = False
    # Landscapes are smoothed by a filter, which costs far less than multisampling them.
    fxaa: bool = False

    @property
    def define(self) -> str:
        return self.name.upper()

    def for_aspect(self, aspect: float) -> Tier:
        """Without a GPU, a narrow view has only as much detail on the screen as a wide one."""
        return self._narrow if self.baked_levels and aspect < NARROW_ASPECT else self

    @cached_property
    def _narrow(self) -> Tier:
        return replace(
            self,
            mesh_detail=self.mesh_detail * NARROW_SHARE,
            baked_reach=NARROW_SHARE,
            spare_tiles_per_s=self.spare_tiles_per_s * NARROW_SHARE**2,
            grain_m=round(self.grain_m * NARROW_SHARE),
            forest_cells=round(self.forest_cells * NARROW_SHARE),
            boulder_cells=round(self.boulder_cells * NARROW_SHARE),
        )


LOW = Tier(
    name="low",
    view_cells=1024,
    mesh_detail=1,
    grain_m=500,
    cliffs_only=True,
    baked_levels=5,
    forest_cells=24,
    boulder_cells=16,
    grove_cells=4,
)
MEDIUM = Tier(
    name="medium",
    view_cells=1024,
    mesh_detail=1.55,
    grain_m=1100,
    baked_levels=5,
    forest_cells=48,
    boulder_cells=28,
    grove_cells=4,
)
HIGH = Tier(
    name="high",
    view_cells=1536,
    patch_cells=8,
    detail_reach=56,
    forest_cells=150,
    boulder_cells=150,
    shadows=Shadows(texels=1024, half_widths_m=(22, 110, 480)),
    lamps=12,
    lights_each_pixel=True,
    bloom=True,
    fxaa=True,
    coarse_models=False,
    antialias=True,
)
ULTRA = replace(
    HIGH,
    name="ultra",
    detail_reach=112,
    forest_cells=200,
    boulder_cells=200,
    shadows=Shadows(texels=2048, half_widths_m=(24, 170, 900)),
    lamps=32,
    mirror=True,
    volumetric_clouds=True,
    fxaa=False,
)
TIERS = {tier.name: tier for tier in (LOW, MEDIUM, HIGH, ULTRA)}
