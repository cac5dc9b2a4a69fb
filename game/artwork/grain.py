"""The detail that the software tiers lay over their baked ground, as changes of brightness.

Red is a rock face and blue is turf. Green and alpha are the same, blurred: they stand in for
mipmaps, which would double the cost of a read. Rows go up the face.
"""

from itertools import product

import numpy as np

from game.artwork.pixels import about_half
from game.world import grids, noise_tiles
from game.world.grids import Grid

SIZE = 512
# Blocks across and up the picture, and how strongly they show.
BLOCKS = ((4, 5, 0.8), (11, 17, 0.85), (30, 52, 0.55))
BLUR_PASSES = 14


def _blocks(rng: np.random.Generator, across: int, up: int) -> Grid:
    """Voronoi cells as blocks of stone, lit from above: each shades the one below it."""
    counts = np.array([up, across])
    bend = np.stack([noise_tiles.fractal(rng, SIZE, 8, 4, 0.6) for _ in range(2)], -1)
    places = (np.indices((SIZE, SIZE)).transpose(1, 2, 0) + bend * 4) / SIZE * counts
    seeds, proud = rng.random((up, across, 2)), rng.random((up, across))
    tilts = rng.normal(size=(up, across, 2))
    nearest, depth = np.full((SIZE, SIZE), np.inf), np.zeros((SIZE, SIZE))
    facet = depth
    for step in product((-1, 0, 1), repeat=2):
        cells = np.floor(places).astype(int) + step
        cell = tuple(np.moveaxis(cells % counts, -1, 0))
        offset = places - cells - seeds[cell]
        # Between the usual distance and a square one, for joints that are nearly level or upright.
        distance = (np.abs(offset) ** 4).sum(-1)
        is_nearer, nearest = distance < nearest, np.minimum(distance, nearest)
        lean = (offset * tilts[cell]).sum(-1)
        depth = np.where(is_nearer, proud[cell] + lean * 0.2, depth)
        facet = np.where(is_nearer, tilts[cell][..., 0] * 0.16 + lean * 0.2, facet)
    rows = range(1, max(SIZE // up // 3, 3))
    overhang = np.max([np.roll(depth, -n, 0) - depth - n / len(rows) * 0.55 for n in rows], 0)
    ledge = (depth - np.roll(depth, (-1, -1), (0, 1))).clip(0, 0.4)
    crack = np.abs(depth - np.roll(depth, 1, 1)).clip(0, 0.2)
    return np.asarray(facet - grids.smoothstep(0, 0.3, overhang) * 0.8 + ledge * 1.3 - crack * 2)


def paint() -> Grid:
    rng = np.random.default_rng(8)
    rock = noise_tiles.fractal(rng, SIZE, waves=16, octaves=4, gain=0.8) * 0.16
    rock += grids.blurred(rng.normal(size=(SIZE, SIZE))) * 0.16
    for across, up, strength in BLOCKS:
        rock += _blocks(rng, across, up) * strength
    turf = noise_tiles.fractal(rng, SIZE, waves=16, octaves=4, gain=0.85)
    turf = noise_tiles.warped(rng, turf, waves=32, cells=3)
    turf += grids.blurred(rng.normal(size=(SIZE, SIZE))) * 1.1
    layers = []
    for sharp in (about_half(each, 0.15).astype(np.float32) for each in (rock, turf)):
        layers += [sharp, grids.blurred(sharp, BLUR_PASSES)]
    return np.stack(layers, -1)
