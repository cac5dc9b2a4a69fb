"""What the renderer keeps for one eye from frame to frame. Each player has one."""

from contextlib import AbstractContextManager

from game.frame import Frame, Land
from game.render.land.ground_cache import GroundCache
from game.render.land.ground_tiles import REACH
from game.render.land.land_maps import LandMaps, maps_of
from game.render.land.visible_patches import VisiblePatches
from game.render.opengl.framebuffers import Framebuffer, RenderTarget
from game.render.opengl.gl_state import Rectangle
from game.render.opengl.textures import HALF_FLOATS, Size
from game.render.painters.clouds import CloudOrder
from game.render.post_processing import PostEffects, PostProcessing
from game.render.preparing.time_slices import checkpoint
from game.render.tiers import Tier


class ViewState:
    """Any renderer can draw with it: a part that no longer fits is made anew."""

    def __init__(self, viewport: Rectangle | None = None) -> None:
        """Without a `viewport`, the picture fills the framebuffer."""
        self.viewport = self.whole = viewport
        # The second player's, while the picture is split.
        self.beside: ViewState | None = None
        self.is_second = False
        self.patches: VisiblePatches | None = None
        self._maps: LandMaps | None = None
        self.ground_cache: GroundCache | None = None
        self.cloud_order = CloudOrder()
        self.post_processing: PostProcessing | None = None
        self.mirror: RenderTarget | None = None

    def for_another_tier(self) -> ViewState:
        """A second state for the same eye. Ground that is baked already need not be baked again."""
        successor = ViewState(self.whole)
        successor.ground_cache = self.ground_cache
        successor.beside = self.beside and self.beside.for_another_tier()
        return successor

    def for_another_land(self) -> ViewState:
        """A second state for the same eye, which draws into the same buffers."""
        successor = ViewState(self.whole)
        successor.post_processing, successor.mirror = self.post_processing, self.mirror
        return successor

    def split(self, frame: Frame, area: Rectangle) -> list[tuple[Frame, ViewState]]:
        """Each of the frame's views with its state, which is given its share of the picture."""
        if not frame.beside:
            self.viewport, self.beside = self.whole, None
            return [(frame, self)]
        self.beside = beside = self.beside or ViewState()
        self.viewport, beside.viewport = (self.whole or area).halves()
        beside.is_second = True
        return [(frame, self), (frame.beside, beside)]

    def aspect(self, output: Framebuffer) -> float:
        _, _, width, height = self.viewport or output.area
        return width / height

    def target(self, output: Framebuffer) -> AbstractContextManager[None]:
        """Inside the `with` block, drawing goes where this view's scene belongs."""
        post = self.post_processing
        return post.scene.bound() if post else output.bound(self.viewport)

    def fit_land(self, land: Land, tier: Tier) -> VisiblePatches:
        if self._maps and self._maps.land is not land:
            # Before the next land's maps are made, so that memory need not hold both.
            self.patches = self._maps = None
        self._maps = self._maps or maps_of(land, mipmaps=not tier.baked_levels)
        self._maps.complete()
        if not self.patches or self.patches.tier is not tier:
            checkpoint("patch trees")
            self.patches = VisiblePatches(self._maps, tier)
        if not tier.baked_levels:
            self.ground_cache = None
        elif not self.ground_cache or self.ground_cache.levels != tier.baked_levels:
            checkpoint("ground cache")
            self.ground_cache = GroundCache(tier.baked_levels)
        if self.ground_cache:
            self.ground_cache.reach_texels = REACH * tier.baked_reach
            self.ground_cache.spare_tiles_per_s = tier.spare_tiles_per_s
        return self.patches

    def forget_land(self) -> None:
        self.patches = self._maps = None
        if self.ground_cache:
            self.ground_cache.forget()
        if self.beside:
            self.beside.forget_land()

    def fit_post_processing(self, effects: PostEffects | None) -> None:
        if effects is None:
            self.post_processing = None
        elif not self.post_processing or self.post_processing.effects != effects:
            checkpoint("post-processing")
            self.post_processing = PostProcessing(effects)

    def fit_mirror(self, size: Size | None) -> None:
        if size is None:
            self.mirror = None
        elif not self.mirror or self.mirror.size != size:
            self.mirror = RenderTarget(size, HALF_FLOATS, depth=True)
