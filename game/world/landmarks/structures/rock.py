"""Crags: a skin of facets shrunk onto a chain of overlapping balls, which are what is hit."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image
from pyglm import glm

from game import paths
from game.frame import Picture
from game.geometry.mesh import UV, Mesh, face_normals, grid_triangles, rgb, unit
from game.geometry.solids import Capsule
from game.memory import cache_until_collected
from game.world.grids import Grid
from game.world.landmarks.structures.character import ARCTIC_BELOW_SNOW_LINE_M
from game.world.landmarks.structures.kit import Model
from game.world.recipes import GroundRecipe

# The balls lie this far apart along a spine, each pushed aside and resized by up to these shares.
BALLS_EVERY_M, PUSHED, RESIZED = 12, 0.42, 0.24
# The rings of the skin: metres apart and facets around, from near and from far.
NEAR, FAR = (15, 11), (58, 5)
ROUGHNESS_M = 0.7
# Facets cut across the balls, so the solids are smaller, or they would stick out unseen.
SOLID_SHARE = 0.97
PICTURE_M, PICTURE_MEAN, PICTURE_CONTRAST = 110, 0.84, 1.1
# Facets that face up by more than this carry turf or snow.
LEDGE, SNOW = 0.72, (0.95, 0.97, 1)
# Makes up for the picture, which can only darken.
BRIGHTENED = 1.13


class Crag(NamedTuple):
    # Rows of x, y and radius.
    spine: Grid
    # The spine ends in the air, and not in the ground.
    has_summit: bool


def _resampled(spine: Grid, every_m: float) -> Grid:
    """As rows of x, y, z and radius."""
    spine = np.insert(spine, 2, 0, axis=1)
    along = np.append(0, np.linalg.norm(np.diff(spine[:, :3], axis=0), axis=1).cumsum())
    at = np.linspace(0, along[-1], round(along[-1] / every_m) + 1)
    return np.stack([np.interp(at, along, column) for column in spine.T], 1)


def model(crags: list[Crag], seed: int, ground: GroundRecipe) -> Model:
    rng = np.random.default_rng(seed)
    near, far, solids = [], [], []
    for crag in crags:
        balls = _resampled(crag.spine, BALLS_EVERY_M)
        balls += rng.uniform(-1, 1, balls.shape) * (PUSHED, 0.1, PUSHED, RESIZED) * balls[:, 3:]
        for x, y, z, radius_m in balls.tolist():
            solids.append(Capsule(glm.dvec3(x, y, z), glm.dvec3(x, y, z), radius_m * SOLID_SHARE))
        near.append(_skin(crag, balls, *NEAR, rng))
        far.append(_skin(crag, balls, *FAR, rng))
    return Model(_painted(near, ground, rng), _painted(far, ground, rng), solids)


def _skin(crag: Crag, balls: Grid, every_m: float, sides: int, rng: np.random.Generator) -> Grid:
    """The corners of its facets: where rays from the spine leave the balls."""
    centres = _resampled(crag.spine, every_m)[:, :3]
    ahead = unit(np.gradient(centres, axis=0))
    tilts = np.zeros(len(centres))
    if crag.has_summit:
        cap = np.linspace(0, math.pi / 2, math.ceil(sides / 3) + 1)[1:]
        more = np.append(np.arange(len(centres)), [-1] * len(cap))
        centres, ahead, tilts = centres[more], ahead[more], np.append(tilts, cap)
    aside = ahead[:, [1, 0, 2]] * (1, -1, 0)
    angles = (np.arange(sides) + rng.uniform(-0.22, 0.22, (len(centres), sides))) / sides * math.tau
    rays = aside[:, None] * np.cos(angles)[..., None] + np.sin(angles)[..., None] * (0, 0, 1)
    rays = rays * np.cos(tilts)[:, None, None] + (ahead * np.sin(tilts)[:, None])[:, None]
    offsets = balls[:, :3] - centres[:, None]
    along = rays @ offsets.swapaxes(1, 2)
    depth = (balls[:, 3] ** 2 - (offsets * offsets).sum(2))[:, None]
    chord = np.sqrt(np.maximum(along * along + depth, 0))
    # A ball that the ray enters only after a stretch of air belongs to the other leg.
    is_met = (chord > 0) & (along - chord < balls[:, 3] * 0.7)
    reach_m = ((along + chord) * is_met).max(2)
    reach_m += rng.uniform(-1, 1, reach_m.shape) * ROUGHNESS_M * np.cos(tilts)[:, None]
    points = centres[:, None] + rays * reach_m[..., None]
    points = np.concatenate([points, points[:, :1]], 1)
    return np.asarray(points.reshape(-1, 3)[grid_triangles(*points.shape[:2])])


def _painted(skins: list[Grid], ground: GroundRecipe, rng: np.random.Generator) -> Mesh:
    corners = np.concatenate(skins)
    points, triangles = corners.reshape(-1, 3), np.arange(corners.size // 3).reshape(-1, 3)
    normals = unit(face_normals(points, triangles)).repeat(3, 0)
    height_m = points[:, 1]
    bands = np.sin(height_m * 0.083) * 0.5 + np.sin(height_m * 0.21 + 1) * 0.35
    lightness = 0.8 + bands * ground.strata + rng.uniform(-0.16, 0.16, len(corners)).repeat(3)
    dark, light = np.array(rgb(ground.dark_rock)), np.array(rgb(ground.rock))
    colours = dark + (light - dark) * lightness.clip(0, 1.1)[:, None]
    is_snowy = ground.snow_line_m < ARCTIC_BELOW_SNOW_LINE_M
    colours[normals[:, 1] > LEDGE] = SNOW if is_snowy else rgb(ground.grass)
    mesh = Mesh.of(points, triangles, normals).painted(colours * BRIGHTENED, gloss=0)
    # Each facet takes the picture from the side that it faces most, so that the strata lie level.
    across_m = np.where(np.abs(normals[:, 0]) > np.abs(normals[:, 2]), points[:, 2], points[:, 0])
    is_level = np.abs(normals[:, 1]) > LEDGE
    down_m = np.where(is_level, points[:, 0] + points[:, 2] - across_m, height_m)
    mesh.vertices[:, UV] = np.stack([across_m, down_m], 1) / PICTURE_M
    return mesh


@cache_until_collected
def picture() -> Picture:
    """The cliffs' own grain, in greys that darken the rock's colours."""
    with Image.open(paths.RESOURCES / "textures" / "grain.png") as image:
        grain = np.asarray(image)[..., 0] / 255 - 0.5
    shade = (PICTURE_MEAN + grain * PICTURE_CONTRAST).clip(0, 1)
    return Picture((shade[..., None].repeat(4, 2) * 255).astype(np.uint8))
