"""Draws a Frame: sets out the passes in order, and lets each painter do its part."""

from collections.abc import Callable, Sequence
from functools import cached_property

from pyglet import gl

from game.frame import Frame, Item, Land
from game.render.land.lod.items import Bounded, bounded, in_view
from game.render.land.visible_patches import VisiblePatches
from game.render.nearby import nearby_block
from game.render.opengl import gl_state, objects, textures
from game.render.opengl.buffers import UniformBlock
from game.render.opengl.framebuffers import Framebuffer, RenderTarget, scaled
from game.render.opengl.programs import context, linear_light
from game.render.opengl.textures import Size
from game.render.post_processing import PostEffects
from game.render.preparing.time_slices import checkpoint
from game.render.shadows.floor_shadows import FloorShadows
from game.render.shadows.light_shadows import LightShadows
from game.render.shadows.shadow_maps import ShadowMaps
from game.render.tiers import Tier
from game.render.view_blocks import ViewBlocks
from game.render.view_state import ViewState
from game.render.world_pass import WorldPass, clear_for

MIRROR_SCALE = 0.5


class Renderer:
    """One tier's way of drawing. What lasts from frame to frame is in the `ViewState`."""

    def __init__(self, tier: Tier, scale: float = 1) -> None:
        """The scene is drawn at `scale` times the viewport's size, and stretched to fill it."""
        self.tier, self.scale = tier, scale
        self.antialias = tier.antialias
        # In the last picture.
        self.triangles = 0
        # The first player's and the second's, and those that the shaders now read.
        self._blocks = ViewBlocks(tier), ViewBlocks(tier)
        self._bound = self._blocks[0]
        self._nearby = UniformBlock("Nearby")
        self._world = WorldPass(tier)
        self._floor = FloorShadows(self._world.meshes)

    @cached_property
    def _shadow_maps(self) -> ShadowMaps | None:
        """They are drawn anew for each view, so all views share them."""
        checkpoint("shadow maps")
        return ShadowMaps(self.tier.shadows) if self.tier.shadows else None

    @cached_property
    def _light_shadows(self) -> LightShadows:
        return LightShadows(self.tier, self._world.meshes.draw_depth)

    def draw(
        self, frame: Frame, output: Framebuffer, view: ViewState, bake_all: bool = False
    ) -> None:
        """`bake_all` is for still pictures: no ground is left in an earlier light."""
        self.update(frame, output, view, bake_all)
        self.paint(frame, output, view, gl.glFlush)

    def update(
        self, frame: Frame, output: Framebuffer, view: ViewState, bake_all: bool = False
    ) -> None:
        """The first half of `draw`. It leaves `output` alone, which may hold the last picture."""
        context.triangles_drawn, self._world.meshes.waits = 0, bake_all
        # The first view comes last, so that the shaders are left ready for it.
        for seen, state in reversed(view.split(frame, output.area)):
            self._update(seen, output, state, bake_all)

    def paint(
        self, frame: Frame, output: Framebuffer, view: ViewState, halfway: Callable[[], None]
    ) -> None:
        """Without a GPU, `halfway` is called when a view's costliest part has been issued."""
        self._world.halfway = halfway
        # The studio's shears and flat views are more than a bounding sphere can follow.
        culls = bool(frame.land) or frame.stars is not None
        self._paint(view.split(frame, output.area), output, culls)
        self.triangles = context.triangles_drawn

    def prepare(self, frame: Frame, output: Framebuffer, view: ViewState) -> None:
        """Does the slow work that `draw` would do the first time, and draws no picture."""
        for seen, state in view.split(frame, output.area):
            self._update(seen, output, state, bake_all=False)
            # Nothing is left out, for what is out of view now must be ready too.
            with gl_state.rasterizer_discard(True):
                self._paint([(seen, state)], output, culls=False)

    def prepare_land(self, frame: Frame, output: Framebuffer, view: ViewState) -> None:
        """Only the part of `prepare` that a new land needs: its maps, and its baked ground."""
        self._update(frame, output, view, bake_all=False)

    def warm_up(self, stand_in: Frame, output: Framebuffer, view: ViewState) -> None:
        """Has the driver compile its shaders, which it does at a first draw. Nothing is baked."""
        with gl_state.rasterizer_discard(True):
            self.prepare(stand_in, output, view)
            if stand_in.land and view.ground_cache:
                view.ground_cache.warm_up()
        view.forget_land()
        if stand_in.upcoming:
            self.warm_up(stand_in.upcoming, output, view)

    def _update(self, frame: Frame, output: Framebuffer, view: ViewState, bake_all: bool) -> None:
        """Brings the view's state and the uniform blocks up to date with the frame."""
        objects.delete_dropped()
        _, _, width, height = view.viewport or output.area
        size = scaled((width, height), self.scale)
        view.fit_post_processing(self._post_effects(frame, size))
        view.fit_mirror(scaled(size, MIRROR_SCALE) if self.tier.mirror and frame.land else None)
        self._blocks[view.is_second].fill(frame, size, width / height, bool(view.mirror))
        self._bind(frame, view)
        if frame.land:
            self._update_land(frame, frame.land, view, width / height, bake_all)
        else:
            view.forget_land()

    def _bind(self, frame: Frame, view: ViewState) -> None:
        self._bound = self._blocks[view.is_second]
        self._bound.bind()
        self._world.sky.upload(frame.sky)

    def _post_effects(self, frame: Frame, size: Size) -> PostEffects | None:
        bloom = self.tier.bloom
        if self.antialias:
            return PostEffects(size, "fxaa" if self.tier.fxaa and frame.land else "msaa", bloom)
        return PostEffects(size, None, bloom) if bloom or self.scale != 1 else None

    def _update_land(
        self, frame: Frame, land: Land, view: ViewState, aspect: float, bake_all: bool
    ) -> None:
        patches = view.fit_land(land, self.tier.for_aspect(aspect))
        self._world.terrain.bind(patches.maps)
        patches.maps.bind_shadows(frame.shadows)
        self._world.clouds.update(frame, land, view.cloud_order, aspect)
        if view.ground_cache:
            patches.maps.landmark_shadows.follow(frame.sky, bake_all)
        checkpoint("patches")
        in_sight = patches.update(frame, aspect)
        if view.ground_cache:
            view.ground_cache.update(frame, in_sight, aspect, bake_all)

    def _paint(
        self, views: Sequence[tuple[Frame, ViewState]], output: Framebuffer, culls: bool
    ) -> None:
        has_land = views[0][0].land is not None
        with linear_light(self.tier.lights_each_pixel and has_land):
            if self.tier.baked_levels and has_land:
                self._paint_baked(views, output, culls)
            else:
                for frame, view in views:
                    self._paint_passes(frame, output, view, culls)

    def _paint_baked(
        self, views: Sequence[tuple[Frame, ViewState]], output: Framebuffer, culls: bool
    ) -> None:
        """Every view's ground comes first, so that the driver's threads never run out of work."""
        begun = []
        for frame, view in views:
            self._turn_to(frame, view)
            items = list(map(bounded, frame.items))
            seen = in_view(items, frame.view, view.aspect(output)) if culls else items
            with view.target(output):
                _clear(frame, view)
                rest = self._world.begin(frame, seen, view)
            begun.append((frame, view, rest))
        for frame, view, rest in reversed(begun):
            self._turn_to(frame, view)
            self._world.effects.upload(frame)
            with view.target(output):
                self._finish(frame, rest, output, view)

    def _paint_passes(
        self, frame: Frame, output: Framebuffer, view: ViewState, culls: bool
    ) -> None:
        self._turn_to(frame, view)
        self._world.effects.upload(frame)
        items = list(map(bounded, frame.items)) if culls else None
        if view.patches and self._shadow_maps:
            self._nearby.fill(nearby_block(frame, self.tier.lamps))
            self._paint_shadows(frame, view.patches, self._shadow_maps, items)
        elif not frame.land and any(light.casts_shadows for light in frame.lights):
            frame = self._paint_light_shadows(frame, view.viewport or output.area)
        if view.mirror:
            self._paint_mirror(frame, view, view.mirror)
        seen = frame.items
        if items:
            seen = [item for item, _, _ in in_view(items, frame.view, view.aspect(output))]
        with view.target(output):
            _clear(frame, view)
            self._finish(frame, seen, output, view)

    def _turn_to(self, frame: Frame, view: ViewState) -> None:
        if self._bound is not self._blocks[view.is_second]:
            self._bind(frame, view)
            self._world.clouds.upload(frame)

    def _finish(
        self, frame: Frame, items: Sequence[Item], output: Framebuffer, view: ViewState
    ) -> None:
        self._world.draw(frame, items, view, mirrored=False)
        if view.post_processing:
            view.post_processing.apply(output, view.viewport)

    def _paint_shadows(
        self, frame: Frame, patches: VisiblePatches, maps: ShadowMaps, items: list[Bounded] | None
    ) -> None:
        maps.aim(frame)
        casters = maps.casters(items) if items else ((i, range(1)) for i in frame.items)

        def cast_shadows() -> None:
            self._world.meshes.cast_shadows(casters, frame.view.eye)
            self._world.terrain.cast_shadows(patches)

        maps.draw(cast_shadows)

    def _paint_light_shadows(self, frame: Frame, area: gl_state.Rectangle) -> Frame:
        self._light_shadows.update(frame)
        if self.tier.lights_each_pixel:
            return frame
        return self._floor.applied_to(frame, scaled((area.width, area.height), self.scale))

    def _paint_mirror(self, frame: Frame, view: ViewState, mirror: RenderTarget) -> None:
        if frame.water:
            # A shader must not have the texture that it draws into, even if it does not read it.
            textures.artwork("sprites").bind("mirror")
            self._bound.bind(mirrored=True)
            with mirror.bound():
                clear_for(frame)
                self._world.draw(frame, frame.items, view, mirrored=True)
            self._bound.bind()
        mirror.texture.bind("mirror")


def _clear(frame: Frame, view: ViewState) -> None:
    if view.post_processing:
        clear_for(frame)
    elif not view.is_second:
        # In software, clearing a part costs far more than clearing all.
        with gl_state.scissor(view.whole):
            clear_for(frame)
