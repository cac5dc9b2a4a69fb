"""The grain of the ground: a rough height, its slope east and south, and broken rock."""

import numpy as np

from game.artwork.pixels import about_half
from game.world import grids, noise_tiles
from game.world.grids import Grid

SIZE = 256


def _blocks(rng: np.random.Generator, count: int) -> Grid:
    """Cells of random brightness, with dark cracks where two of them meet."""
    places = np.indices((SIZE, SIZE)).transpose(1, 2, 0)[:, :, None] / SIZE
    distances = np.linalg.norm((places - rng.random((count, 2)) + 0.5) % 1 - 0.5, axis=-1)
    nearest, second = np.moveaxis(np.sort(distances)[..., :2], -1, 0)
    crack = grids.smoothstep(0, 0.16 / count**0.5, second - nearest)
    cells = rng.random(count)[distances.argmin(-1)] + crack * 0.7
    return noise_tiles.warped(rng, cells.astype(np.float32), waves=16, cells=2.5)


def paint() -> Grid:
    rng = np.random.default_rng(5)
    rough = noise_tiles.warped(
        rng, noise_tiles.fractal(rng, SIZE, waves=4, octaves=5, gain=0.8), waves=8, cells=6
    )
    rough += grids.blurred(rng.normal(size=(SIZE, SIZE))) * 0.55
    rock = _blocks(rng, 50) + _blocks(rng, 260) * 0.6 + rough * 0.35
    east, south = grids.gradient(
        grids.blurred(noise_tiles.fractal(rng, SIZE, waves=4, octaves=5, gain=0.56)), 1
    )
    return np.stack([about_half(layer, 0.16) for layer in (rough, east, south, rock)], -1)
