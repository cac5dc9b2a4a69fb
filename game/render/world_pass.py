"""The pass that draws the world itself: the order in which the painters take their turns."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property

from pyglet import gl
from pyglm import glm

from game.frame import Frame, Item
from game.render.land.lod.items import Bounded
from game.render.land.terrain import TerrainPainter
from game.render.opengl import gl_state
from game.render.painters.clouds import CloudPainter
from game.render.painters.effects import EffectPainter
from game.render.painters.meshes import MeshPainter, by_state
from game.render.painters.precipitation import PrecipitationPainter
from game.render.painters.sky import SkyPainter
from game.render.tiers import Tier
from game.render.view_state import ViewState

SPACE_COLOUR = (0.004, 0.006, 0.014)
# What comes this near, such as a cockpit or a runway, hides much ground, and is drawn before it.
NEAR_M = 2
DEPTH_AND_STENCIL = gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT


def clear_for(frame: Frame) -> None:
    if _has_sky(frame):
        # Land and sky together cover every pixel.
        gl.glClear(DEPTH_AND_STENCIL)
    else:
        colour = frame.sky.horizon if frame.sky and not frame.land else SPACE_COLOUR
        gl.glClearColor(*colour, 1)
        gl.glClear(DEPTH_AND_STENCIL | gl.GL_COLOR_BUFFER_BIT)


def _has_sky(frame: Frame) -> bool:
    return frame.land is not None and not frame.wireframe


def _depth_test_for(frame: Frame) -> AbstractContextManager[None]:
    return gl_state.depth_test(gl.GL_LEQUAL if frame.style.depth_test else gl.GL_ALWAYS)


class WorldPass:
    def __init__(self, tier: Tier) -> None:
        self.tier = tier
        # Without a GPU, it is called when the costliest part has been issued.
        self.halfway: Callable[[], None] = gl.glFlush
        self.meshes = MeshPainter(tier)
        self.terrain = TerrainPainter(tier)
        self.clouds = CloudPainter(tier)
        self.effects = EffectPainter(tier)
        self._precipitation = PrecipitationPainter(tier)

    @cached_property
    def sky(self) -> SkyPainter:
        return SkyPainter(self.tier)

    def begin(self, frame: Frame, seen: Sequence[Bounded], view: ViewState) -> list[Item]:
        """Baked ground is drawn ahead of the rest, which this gives back for `draw`.

        A software rasteriser then fills it while this thread works on the many small things.
        """
        assert view.patches
        eye = frame.view.eye
        near: list[Item] = []
        rest: list[Item] = []
        for item, centre, radius_m in seen:
            is_near = item.is_solid and glm.distance(centre, eye) < radius_m + NEAR_M
            (near if is_near else rest).append(item)
        with _depth_test_for(frame):
            if _has_sky(frame) and eye.y > frame.weather.deck_m:
                self.clouds.draw_deck(frame, mirrored=False)
            with gl_state.wireframe(frame.wireframe), gl_state.back_face_culling(True):
                self.meshes.draw(by_state(near), frame, eye)
                self.terrain.draw_ground(view.patches, view.ground_cache)
        self.halfway()
        return rest

    def draw(self, frame: Frame, seen: Sequence[Item], view: ViewState, mirrored: bool) -> None:
        """Solid things from near to far, then the sky in the gaps, then what is seen through."""
        eye, has_sky = frame.view.eye * glm.dvec3(1, -1 if mirrored else 1, 1), _has_sky(frame)
        with _depth_test_for(frame), gl_state.clockwise_fronts(mirrored):
            is_over_deck = eye.y > frame.weather.deck_m
            if has_sky and is_over_deck and not view.ground_cache:
                self.clouds.draw_deck(frame, mirrored)
            self._draw_solids(frame, seen, view, eye, mirrored)
            if has_sky and not is_over_deck:
                self.clouds.draw_deck(frame, mirrored)
            with gl_state.depth_writes(False):
                if has_sky:
                    self.sky.draw_dome(frame.sky, self.clouds.deck_hides_sky(frame))
                with gl_state.blending(True):
                    self._draw_see_through(frame, seen, view, eye, has_sky, mirrored)
        if has_sky and not mirrored:
            self.sky.draw_flare(frame)

    def _draw_solids(
        self, frame: Frame, seen: Sequence[Item], view: ViewState, eye: glm.dvec3, mirrored: bool
    ) -> None:
        solids, patches = [item for item in seen if item.is_solid], view.patches
        with gl_state.wireframe(frame.wireframe), gl_state.back_face_culling(True):
            if not patches:
                self.meshes.draw(solids, frame, eye)
                if self.tier.baked_levels:
                    self.halfway()
                return
            self.meshes.draw(by_state(solids), frame, eye)
            self.terrain.draw_trees(frame, patches, view.ground_cache)
            if mirrored:
                self.terrain.draw_mirrored_ground(patches)
            elif not view.ground_cache:
                self.terrain.draw_ground(patches, None)

    def _draw_see_through(
        self,
        frame: Frame,
        seen: Sequence[Item],
        view: ViewState,
        eye: glm.dvec3,
        has_sky: bool,
        mirrored: bool,
    ) -> None:
        bases_m = self.clouds.bases_below_m(frame) if has_sky and not mirrored else 0
        with gl_state.wireframe(frame.wireframe):
            if frame.stars is not None and not mirrored:
                self.sky.draw_stars(frame.stars, frame.sky)
            if has_sky:
                if not mirrored:
                    self.sky.draw_discs(frame.sky, frame.view)
                if not self.tier.shadows:
                    self.meshes.draw_shadows(frame.items, eye)
                if bases_m:
                    self.effects.draw(-bases_m, side=-1)
                self.clouds.draw(
                    frame, view.cloud_order, None if mirrored else view.post_processing
                )
            self.meshes.draw([item for item in seen if not item.is_solid], frame, eye)
        self.effects.draw(-bases_m, side=1 if bases_m else 0)
        if has_sky and not mirrored:
            self._precipitation.draw(frame)
