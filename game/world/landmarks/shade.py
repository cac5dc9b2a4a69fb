"""Bakes the landmarks' shadows into the land's map of light, where they cost nothing to draw."""

from collections.abc import Sequence

import numpy as np
from pyglm import glm

from game.geometry.mesh import Mesh
from game.world.grids import Grid
from game.world.landmarks.landmark import Landmark
from game.world.landmarks.structures.siting import bed_at
from game.world.terrain.ground import Terrain

# The survey's channels.
SUNSHINE, OPENNESS = 2, 3
# A surface is a cloud of specks that each stand for this area.
SPECK_M2 = 20
# A shadow's length is found in this many tries, under a sun that is at least this high.
TRIES, LOWEST_SUN = 4, 0.25
# How fast light dies with the area over a cell, as a share of the cell's own, and what is left.
SUN_FALLOFF, LEAST_SUN, SKY_FALLOFF, LEAST_SKY = 0.8, 0.12, 0.3, 0.3
# What is lower than this hides the sky from the ground around it.
CONTACT_M = 25


def cast(
    survey: Grid, landmarks: Sequence[Landmark], terrain: Terrain, sun: tuple[float, float, float]
) -> None:
    clouds, specks = [np.zeros((0, 3))], {}
    for piece in (piece for landmark in landmarks for piece in landmark.pieces):
        if piece.solids and piece.is_drawn and not (piece.motion or piece.deck):
            mesh = piece.far_mesh or piece.mesh
            if mesh not in specks:
                specks[mesh] = _specks(mesh)
            axes = np.array(glm.mat3_cast(piece.placement.attitude).to_list())
            clouds.append(specks[mesh] @ axes + piece.placement.position.to_tuple())
    x, y, z = np.concatenate(clouds).T
    above_m = y - np.maximum(bed_at(terrain, x, z), 0)
    x, y, z, above_m = (values[above_m > 0] for values in (x, y, z, above_m))
    is_low = above_m < CONTACT_M
    _darken(survey[..., OPENNESS], x[is_low], z[is_low], terrain, SKY_FALLOFF, LEAST_SKY)
    east, south = (-sun[axis] / max(sun[1], LOWEST_SUN) for axis in (0, 2))
    for _ in range(TRIES):
        ground_m = np.maximum(bed_at(terrain, x + east * above_m, z + south * above_m), 0)
        above_m = np.maximum(above_m + y - ground_m, 0) / 2
    x, z = x + east * above_m, z + south * above_m
    _darken(survey[..., SUNSHINE], x, z, terrain, SUN_FALLOFF, LEAST_SUN)


def _specks(mesh: Mesh) -> Grid:
    """Points spread evenly over its surface."""
    first, second, third = mesh.points[mesh.triangles].swapaxes(0, 1)
    areas_m2 = np.linalg.norm(np.cross(second - first, third - first), axis=1).cumsum() / 2
    on = np.searchsorted(areas_m2, np.arange(0, areas_m2.max(initial=0), SPECK_M2))
    shares = np.random.default_rng(0).random((len(on), 2))
    u, v = np.where(shares.sum(1, keepdims=True) > 1, 1 - shares, shares).T[..., None]
    return np.asarray(first[on] + (second - first)[on] * u + (third - first)[on] * v)


def _darken(light: Grid, x: Grid, z: Grid, terrain: Terrain, falloff: float, least: float) -> None:
    """Each speck is shared among the four cells around it."""
    size, x, z = len(light), x / terrain.cell_m, z / terrain.cell_m
    columns, rows = np.floor(x) + [[0], [1], [0], [1]], np.floor(z) + [[0], [0], [1], [1]]
    weights = (1 - np.abs(x - columns)) * (1 - np.abs(z - rows))
    flat = (rows % size * size + columns % size).astype(np.intp).ravel()
    cells, which = np.unique(flat, return_inverse=True)
    cover = np.bincount(which, weights.ravel()) * SPECK_M2 / terrain.cell_m**2
    at = np.divmod(cells, size)
    light[at] = light[at] * (least + (1 - least) * np.exp(-cover * falloff))
