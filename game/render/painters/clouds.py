"""Paints the clouds and the overcast's deck: as clusters of sprites, or as volumes."""

import math
import struct
import weakref
from functools import cached_property
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import DECK_DEPTH_M, Frame, Land
from game.geometry import shapes
from game.geometry.eye_cache import ahead_of
from game.geometry.mesh import Array
from game.geometry.transforms import FORWARD
from game.render.opengl import gl_state, textures
from game.render.opengl.buffers import Geometry, UniformBlock, floats
from game.render.opengl.programs import use_program
from game.render.opengl.textures import Sampler
from game.render.painters.cloud_volumes import CloudShapes, VolumePainter
from game.render.post_processing import PostProcessing
from game.render.preparing.time_slices import checkpoint
from game.render.shadows.cloud_shadows import CloudShadows
from game.render.tiers import Tier
from game.world.sky import clouds

# The puffs are chosen and sorted again when the eye has moved or turned this far.
RESORT_M, RESORT_RAD = 60, 0.15
# So many of a cloud's puffs are drawn as far as the cloud is.
OUTLINE_PUFFS = 3
# A high sheet has only those, but they are this much wider.
SHEET_SPREAD = 1.45
# The deck's rings crowd together at the horizon, where its haze changes fastest.
DECK_RINGS_DEG, DECK_SIDES = (90, 50, 28, 16, 9, 5, 2.5, 1, 0.1), 14
# From this far beneath it, the deck's texels are too small and too alike to need blending.
FAR_DECK_M = 250
PUFF_WIDTHS = (4, 4, 4)
DECK_TILE_M = clouds.FIELD_M / 3


class Detail(NamedTuple):
    puffs: int
    # A puff is drawn out to this many of its radii, and fades out between these two.
    reach: float
    too_near: tuple[float, float]
    farthest_m: float = clouds.FIELD_M / 2 - RESORT_M
    # Smaller clouds fill fewer pixels.
    size: float = 1
    sampler: Sampler = textures.POINT_MIPMAPPED


DETAILS = {
    "low": Detail(
        puffs=clouds.LOBES,
        reach=22,
        too_near=(2, 2.8),
        farthest_m=8200,
        size=0.8,
        sampler=textures.POINT,
    ),
    "medium": Detail(puffs=clouds.LOBES + clouds.BILLOWS, reach=30, too_near=(1.6, 2.5), size=0.9),
}
FULL_DETAIL = Detail(
    puffs=clouds.PUFFS, reach=75, too_near=(0.9, 1.8), sampler=Sampler(textures.TRILINEAR)
)


def puff_rows(land: Land, puffs: clouds.Puffs, detail: Detail) -> Array:
    """The attributes of clouds.glsl."""
    half_widths = land.clouds[:, 3:4]
    rows = np.empty((*puffs.radii.shape, sum(PUFF_WIDTHS)), np.float32)
    bases = land.clouds[:, None, :3]
    rows[..., :3] = bases + (puffs.centres - bases) * detail.size
    rows[..., 3] = puffs.radii * detail.size
    middles = puffs.centres[:, : clouds.LOBES].mean(1, keepdims=True)
    rows[..., 4:7] = (puffs.centres - middles) / half_widths[..., None]
    rows[..., 7], rows[..., 8] = puffs.radii / half_widths, puffs.roundness[:, None]
    above_base = (puffs.centres[..., 1] - puffs.bases_m[:, None]) / puffs.radii
    rows[..., 9] = np.minimum(above_base * 1.2, rows[..., 8])
    rows[..., 10] = np.minimum(puffs.radii * detail.reach, detail.farthest_m)
    is_sheet = land.clouds[:, 4] // clouds.SHAPES_PER_FORM == clouds.SHEET
    rows[is_sheet, :, 10] = 0
    rows[is_sheet, :, 3] *= SHEET_SPREAD
    rows[:, :OUTLINE_PUFFS, 10] = detail.farthest_m
    rows[..., 11] = puffs.radii % 1
    return rows[:, : detail.puffs].reshape(-1, rows.shape[-1])


def weather_block(frame: Frame, heights_m: tuple[float, float]) -> bytes:
    """`Weather` in weather.glsl."""
    eye, weather = frame.view.eye, frame.weather
    return struct.pack(
        "15f4x4f",
        *((eye - weather.drift_m).xz % clouds.FIELD_M),
        *(clouds.FIELD_M, weather.deck_m),
        *(*(weather.lightning_at - eye), weather.lightning),
        *(*heights_m, DECK_DEPTH_M, DECK_TILE_M),
        *(frame.sky.cloudlight + frame.sky.cloud_sun if frame.sky else (0,) * 6),
        weather.rain**2,
    )


class LandClouds:
    """What one tier keeps of a land's clouds. All views share it."""

    def __init__(self, land: Land, detail: Detail, has_volume: bool) -> None:
        puffs = clouds.puffs_of(land.clouds)
        self.rows, self.heights_m = puff_rows(land, puffs, detail), puffs.heights_m()
        self.shapes = CloudShapes(puffs) if has_volume else None

    @cached_property
    def shadows(self) -> CloudShadows:
        return CloudShadows(Geometry(PUFF_WIDTHS, per_instance=True), self.rows)


class CloudOrder:
    """The puffs that one eye may see, from far to near. Blending needs that order."""

    def __init__(self) -> None:
        self._puffs, self.count = Geometry(PUFF_WIDTHS, per_instance=True), 0
        self._rows: Array | None = None
        self._sorted_at, self._forward, self._half_angle = glm.dvec3(math.inf), FORWARD, 0.0

    def update(self, frame: Frame, rows: Array, half_angle: float) -> None:
        """All that is seen lies within `half_angle` of straight ahead."""
        if rows is not self._rows:
            self._rows, self._sorted_at = rows, glm.dvec3(math.inf)
        eye, forward = frame.view.eye - frame.weather.drift_m, frame.view.rotation * FORWARD
        turned = glm.distance(forward, self._forward) + half_angle - self._half_angle
        if glm.distance(eye, self._sorted_at) <= RESORT_M and turned <= RESORT_RAD:
            return
        eye = ahead_of(eye, self._sorted_at, RESORT_M)
        self._sorted_at, self._forward, self._half_angle = eye, forward, half_angle
        offsets = rows[:, :3] - tuple(eye)
        offsets[:, ::2] = clouds.nearest_repeat(offsets[:, ::2])
        distances = np.maximum(np.linalg.norm(offsets, axis=1), 1)
        off_centre = np.arccos((offsets @ tuple(forward) / distances).clip(-1, 1))
        in_view = off_centre - (rows[:, 3] * 1.2 + RESORT_M) / distances < half_angle + RESORT_RAD
        (seen,) = np.nonzero(in_view & (distances < rows[:, 10] + RESORT_M))
        self._puffs.rows.fill(floats(rows[seen[np.argsort(-distances[seen])]]))
        self.count = len(seen)

    def draw(self) -> None:
        self._puffs.draw_strip(6, self.count)


class CloudPainter:
    def __init__(self, tier: Tier) -> None:
        self._tier, self._detail = tier, DETAILS.get(tier.name, FULL_DETAIL)
        if tier.lights_each_pixel:
            self._deck_samplers = (textures.TILED._replace(minify=textures.TRILINEAR),) * 2
        else:
            near = textures.TILED._replace(minify=textures.NEAREST_MIP)
            self._deck_samplers = (near, textures.POINT_TILED)
        self._block = UniformBlock("Weather")
        rings = np.radians(DECK_RINGS_DEG)
        dome = shapes.lathe(np.stack([np.cos(rings), np.sin(rings)], 1), DECK_SIDES)
        self._deck = Geometry((3,), dome.triangles).holding(dome.points)
        self._volumes = VolumePainter()
        self._lands: weakref.WeakKeyDictionary[Land, LandClouds] = weakref.WeakKeyDictionary()

    def update(self, frame: Frame, land: Land, order: CloudOrder, aspect: float) -> None:
        """Also gives the shaders all that weather.glsl and cloud_sunshine.glsl declare."""
        tier = self._tier
        if (own := self._lands.get(land)) is None:
            checkpoint("clouds")
            own = self._lands[land] = LandClouds(land, self._detail, tier.volumetric_clouds)
        self.upload(frame)
        textures.artwork("clouds").bind("clouds", self._detail.sampler)
        if own.shapes:
            own.shapes.complete()
        if tier.lights_each_pixel:
            own.shadows.update(frame.sky.sun if frame.sky else (0, 1, 0))
        # Water mirrors clouds that are out of view.
        corner = math.pi if tier.mirror else math.atan(math.hypot(*frame.view.tangents(aspect)))
        order.update(frame, own.rows, corner)

    def upload(self, frame: Frame) -> None:
        """The weather's block is seen from the eye, and all views share it."""
        if frame.land:
            self._block.fill(weather_block(frame, self._lands[frame.land].heights_m))
            if self._tier.volumetric_clouds:
                self._volumes.clear()

    def bases_below_m(self, frame: Frame) -> float:
        """How far under the eye the sprites begin, or 0. All that is lower is behind them."""
        if self._tier.volumetric_clouds or not (frame.land and len(frame.land.clouds)):
            return 0
        return max(frame.view.eye.y - self._lands[frame.land].heights_m[0], 0)

    def deck_hides_sky(self, frame: Frame) -> bool:
        return frame.view.eye.y < frame.weather.deck_m and not self._tier.lights_each_pixel

    def draw_deck(self, frame: Frame, mirrored: bool) -> None:
        """As a solid, so that the sky or the land behind it costs nothing. A volume has its own."""
        if not frame.weather.deck_m or (self._tier.volumetric_clouds and not mirrored):
            return
        use_program("lit_cloud_deck" if self._tier.lights_each_pixel else "cloud_deck")
        near, far = self._deck_samplers
        is_far = frame.view.eye.y < frame.weather.deck_m - FAR_DECK_M
        wanted = far if is_far else near
        # A software driver compiles a shader for each sampler, so a warm-up needs both.
        for sampler in (near, far) if gl_state.rasterizer_discard.value else (wanted,):
            textures.artwork("cloud_deck").bind("cloud_deck", sampler)
            self._deck.draw()

    def draw(self, frame: Frame, order: CloudOrder, scene: PostProcessing | None) -> None:
        """Volumes need the depth of a `scene`. Without one, as in a mirror, sprites stand in."""
        if scene and frame.land and (volume := self._lands[frame.land].shapes):
            scene.capture_depth()
            self._volumes.draw(volume, scene.scene.size)
            return
        use_program("clouds", self._tier.define).set("too_near", *self._detail.too_near)
        order.draw()
