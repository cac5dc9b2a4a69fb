"""The light that landmarks keep from the ground: the sky's once, and the sun's at any hour."""

from collections.abc import Iterator, Sequence

import numpy as np
from pyglm import glm

from game.frame import Way
from game.geometry.mesh import Mesh
from game.world.grids import Grid
from game.world.landmarks.landmark import Landmark
from game.world.landmarks.structures.siting import bed_at
from game.world.terrain.ground import Terrain

# The survey's channel.
OPENNESS = 3
# A surface is a cloud of specks that each stand for this area.
SPECK_M2 = 20
# Those within a cube of this side are merged.
MERGED_WITHIN_M = 9
# A shadow's length is found in this many tries, under a sun that is at least this high.
TRIES, LOWEST_SUN = 4, 0.25
# How fast light dies with the area over a cell, as a share of the cell's own, and what is left.
SUN_FALLOFF, LEAST_SUN, SKY_FALLOFF, LEAST_SKY = 1.3, 0.12, 0.3, 0.3
# What is lower than this hides the sky from the ground around it.
CONTACT_M = 25
# This many specks take about a millisecond.
BATCH = 4000


def specks_of(landmarks: Sequence[Landmark], terrain: Terrain) -> Grid:
    """Rows of x, y, z, the height above the ground, and the area, for all that stands still."""
    clouds, specks = [np.zeros((0, 3))], {}
    for piece in (piece for landmark in landmarks for piece in landmark.pieces):
        if piece.solids and piece.is_drawn and not (piece.motion or piece.deck):
            mesh = piece.far_mesh or piece.mesh
            if mesh not in specks:
                specks[mesh] = _specks(mesh)
            axes = np.array(glm.mat3_cast(piece.placement.attitude).to_list())
            clouds.append(specks[mesh] @ axes + tuple(piece.placement.position))
    x, y, z, areas_m2 = _merged(np.concatenate(clouds).T)
    above_m = y - np.maximum(bed_at(terrain, x, z), 0)
    return np.stack([x, y, z, above_m, areas_m2]).astype(np.float32).compress(above_m > 0, 1)


def hide_sky(survey: Grid, specks: Grid, terrain: Terrain) -> None:
    x, _, z, _, areas_m2 = specks.compress(specks[3] < CONTACT_M, 1)
    cells, light = _light_under(x, z, areas_m2, terrain, SKY_FALLOFF, LEAST_SKY)
    at = (*np.divmod(cells, len(survey)), OPENNESS)
    survey[at] = survey[at] * light


def shadows(specks: Grid, terrain: Terrain, sun: Way) -> Iterator[tuple[Grid, Grid]]:
    """In batches: the numbers of shaded cells, and the share of the sun that each is left."""
    east, south = (-sun[axis] / max(sun[1], LOWEST_SUN) for axis in (0, 2))
    for first in range(0, specks.shape[1], BATCH):
        x, y, z, above_m, areas_m2 = specks[:, first : first + BATCH]
        for _ in range(TRIES):
            ground_m = np.maximum(bed_at(terrain, x + east * above_m, z + south * above_m), 0)
            above_m = np.maximum(above_m + y - ground_m, 0) / 2
        x, z = x + east * above_m, z + south * above_m
        yield _light_under(x, z, areas_m2, terrain, SUN_FALLOFF, LEAST_SUN)


def _merged(points: Grid) -> list[Grid]:
    x, y, z = np.floor(points / MERGED_WITHIN_M).astype(np.int64)
    _, cubes, counts = np.unique((x << 40) + (z << 20) + y, return_inverse=True, return_counts=True)
    return [*(np.bincount(cubes, axis) / counts for axis in points), counts * SPECK_M2]


def _specks(mesh: Mesh) -> Grid:
    """Points spread evenly over its surface."""
    first, second, third = mesh.points[mesh.triangles].swapaxes(0, 1)
    areas_m2 = np.linalg.norm(np.cross(second - first, third - first), axis=1).cumsum() / 2
    on = np.searchsorted(areas_m2, np.arange(0, areas_m2.max(initial=0), SPECK_M2))
    shares = np.random.default_rng(0).random((len(on), 2))
    u, v = np.where(shares.sum(1, keepdims=True) > 1, 1 - shares, shares).T[..., None]
    return np.asarray(first[on] + (second - first)[on] * u + (third - first)[on] * v)


def _light_under(
    x: Grid, z: Grid, areas_m2: Grid, terrain: Terrain, falloff: float, least: float
) -> tuple[Grid, Grid]:
    """Each speck is shared among the four cells around it."""
    size, x, z = len(terrain.heights), x / terrain.cell_m, z / terrain.cell_m
    columns, rows = np.floor(x) + [[0], [1], [0], [1]], np.floor(z) + [[0], [0], [1], [1]]
    weights = (1 - np.abs(x - columns)) * (1 - np.abs(z - rows))
    flat = (rows % size * size + columns % size).astype(np.intp).ravel()
    cells, which = np.unique(flat, return_inverse=True)
    cover = np.bincount(which, (weights * areas_m2).ravel()) / terrain.cell_m**2
    return cells, least + (1 - least) * np.exp(-cover * falloff)
