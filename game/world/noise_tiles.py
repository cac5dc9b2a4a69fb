"""Small seamless tiles made by `noise`, and the fields that numpy composes from them."""

from functools import cache

import numpy as np

from game import optional, paths
from game.world import grids
from game.world.grids import Grid
from game.world.recipes import NoiseRecipe

TILE_SIZE = 256
BROAD_WAVES, FINE_WAVES = 4, 32
TILE_FOLDER = paths.RESOURCES / "noise"


def _sampled(recipe: NoiseRecipe) -> Grid:
    optional.require("noise")
    import noise

    sample, waves = noise.pnoise2 if recipe.kind == "perlin" else noise.snoise2, recipe.waves
    shape = {"octaves": recipe.octaves, "persistence": recipe.persistence}
    steps = [index * waves / TILE_SIZE for index in range(TILE_SIZE)]
    return np.array(
        [[sample(x, y, repeatx=waves, repeaty=waves, **shape) for x in steps] for y in steps]
    )


def _shifted(grid: Grid, rng: np.random.Generator) -> Grid:
    return np.roll(grid, (rng.random(2) * len(grid)).astype(int).tolist(), (0, 1))


def make_tile(waves: int) -> Grid:
    """Perlin noise with this many waves across it, as 16-bit integers."""
    return np.asarray(np.round(_sampled(NoiseRecipe(waves=waves, octaves=1)) * 32767), np.int16)


def custom(recipe: NoiseRecipe, rng: np.random.Generator) -> Grid:
    """The seed only shifts the tile: `noise` reads out of bounds when it is given one."""
    values = _shifted(_sampled(recipe), rng)
    return np.asarray(-np.abs(values) if recipe.ridged else values, np.float32)


def write_tiles() -> None:
    for waves in (BROAD_WAVES, FINE_WAVES):
        np.save(TILE_FOLDER / f"perlin-{waves}.npy", make_tile(waves))


@cache
def tile(waves: int) -> Grid:
    return np.asarray(np.load(TILE_FOLDER / f"perlin-{waves}.npy") / np.float32(32767), np.float32)


def octave(rng: np.random.Generator, size: int, waves: int) -> Grid:
    """A wrapping field of about -1..1. `waves` is a power of two, from 4 up."""
    source_waves = BROAD_WAVES if waves < FINE_WAVES else FINE_WAVES
    repeats = waves // source_waves
    period = max(size // repeats, 2)
    source = grids.enlarged(tile(source_waves), period)
    stride = len(source) // period
    # Two copies at unrelated offsets hide the lattice, and give each seed its own shapes.
    first, second = (_shifted(source, rng)[::stride, ::stride] for _ in range(2))
    return np.tile(first + second.T, (size // period, size // period))


def fractal(
    rng: np.random.Generator, size: int, waves: int, octaves: int, gain: float = 0.5
) -> Grid:
    """Octaves summed, each with twice the waves and `gain` times the height of the last."""
    total = np.zeros((size, size), np.float32)
    height = 1.0
    for index in range(octaves):
        total += octave(rng, size, waves << index) * height
        height *= gain
    return total


def warped(rng: np.random.Generator, grid: Grid, waves: int, cells: float) -> Grid:
    """The map pushed about by up to this many cells, which bends straight lines and repeats."""
    size = len(grid)
    index = np.arange(size, dtype=np.float32)
    column = index + fractal(rng, size, waves, 2) * cells
    row = index[:, None] + fractal(rng, size, waves, 2) * cells
    return grids.sampled(grid, column, row)
