"""Paints the land, its water and its forests."""

from game.frame import Frame
from game.render.land.ground_cache import GroundCache
from game.render.land.land_maps import LandMaps
from game.render.land.triangulation import GRIT_M, SLIDE_SHARE
from game.render.land.visible_patches import VisiblePatches
from game.render.opengl import gl_state, textures
from game.render.opengl.programs import Program, use_program
from game.render.opengl.textures import (
    NEAREST_MIP,
    POINT_MIPMAPPED,
    POINT_TILED,
    TILED,
    TRILINEAR,
    Sampler,
)
from game.render.tiers import Tier

# For ground that is coloured pixel by pixel, and so is mostly seen at a slant.
SLANTED = TILED._replace(minify=TRILINEAR, anisotropy=8)
# Slopes that are read too sharply glitter as the eye moves.
RELIEF_SAMPLER = SLANTED._replace(fallback_bias=-0.4)
# Baked ground holds still, so it may be sharper than that. On a cliff it needs to be.
BAKED_RELIEF = SLANTED._replace(minify=NEAREST_MIP, fallback_bias=-1.2)
RELIEFS = ("stone", "turf", "waves")


def _patch_defines(tier: Tier) -> tuple[str, ...]:
    return f"PATCH {tier.patch_cells}", f"REACH {tier.detail_reach}.0"


def _mesh_defines(tier: Tier) -> tuple[str, ...]:
    return f"LEVELS {tier.baked_levels}", f"GRIT_M {GRIT_M}.0", f"SLIDE_SHARE {SLIDE_SHARE}"


class TerrainPainter:
    def __init__(self, tier: Tier) -> None:
        self._tier = tier
        baked = tier.baked_levels > 0
        self._ground_defines = (tier.define, *(_mesh_defines if baked else _patch_defines)(tier))
        self._forest_defines = (tier.define, f"GROVE {tier.grove_cells}")
        self._prefix = "" if baked else "lit_"
        self._map_sampler = TILED if baked else SLANTED
        self._detail_sampler = TILED._replace(minify=NEAREST_MIP) if baked else SLANTED
        # Where all ground has grain, that jitters the reads, which hides the texels' edges.
        self._unblended = ("OPEN",) if tier.cliffs_only else ("OPEN", "DRY GRAINY")
        self._plant_sampler = POINT_MIPMAPPED if baked else Sampler(TRILINEAR)

    def bind(self, maps: LandMaps) -> None:
        """The land's textures, which baking, shadows and the sky read too."""
        maps.bind(self._map_sampler)
        textures.artwork("detail").bind("detail", self._detail_sampler)
        if self._tier.lights_each_pixel:
            for name in RELIEFS:
                textures.artwork(name).bind(name, RELIEF_SAMPLER)
        else:
            for name in ("stone", "waves"):
                textures.artwork(name).bind(name, BAKED_RELIEF)

    def cast_shadows(self, patches: VisiblePatches) -> None:
        """Of the trees, into each cascade of the shadow maps."""
        if self._tier.forest_cells:
            textures.artwork("plants").bind("plants", POINT_MIPMAPPED)
            shader = self._use_forest("forest_caster", patches.tier)
            for cascade, groves in enumerate(patches.groves_by_cascade):
                shader.set("first_cascade", cascade)
                patches.near_trees.draw(groves)

    def draw_trees(self, frame: Frame, patches: VisiblePatches, cache: GroundCache | None) -> None:
        if self._tier.forest_cells and not frame.wireframe:
            textures.artwork("plants").bind("plants", self._plant_sampler)
            shader = self._use_forest(f"{self._prefix}forest", patches.tier)
            if cache:
                shader.set("cloud_shift_m", *cache.shade.shift_m)
            with gl_state.alpha_to_coverage(True):
                patches.trees.draw()

    def draw_mirrored_ground(self, patches: VisiblePatches) -> None:
        use_program("lit_terrain", "MIRROR", *self._ground_defines)
        patches.ground["DRY"].draw()
        patches.ground["SHORE"].draw()

    def draw_ground(self, patches: VisiblePatches, cache: GroundCache | None) -> None:
        for kind, batch in patches.ground.items():
            # A warm-up draws even the empty ones, or their shaders would be compiled in mid-flight.
            if not (batch.count or gl_state.rasterizer_discard.value):
                continue
            shader = use_program(f"{self._prefix}terrain", *kind.split(), *self._ground_defines)
            if cache:
                cache.texture.bind("baked", POINT_TILED if kind in self._unblended else TILED)
                textures.artwork("grain").bind("grains", TILED if "CLOSE" in kind else POINT_TILED)
                shader.set("sharp", cache.windows.finest_m, cache.reach_texels)
                shader.set("grain_m", patches.tier.grain_m)
                shader.set("gain", cache.light.gain)
            batch.draw()

    def _use_forest(self, name: str, tier: Tier) -> Program:
        shader = use_program(name, *self._forest_defines)
        shader.set("reach_cells", tier.forest_cells, tier.boulder_cells)
        return shader
