"""Where the clouds stand, and the shade that they cast."""

import math

import numpy as np

from game.geometry.mesh import Array
from game.geometry.transforms import clamp
from game.world import grids
from game.world.recipes import SkyRecipe

CLOUD_PICTURES = 8
CLOUDS_WHEN_OVERCAST = 200
SHADE_CELLS = 256


def scatter(recipe: SkyRecipe, seed: int, span_m: float) -> Array:
    """Scattered over a jittered grid, so that they neither pile up nor line up."""
    rng = np.random.default_rng(seed)
    side = math.ceil(math.sqrt(CLOUDS_WHEN_OVERCAST))
    count = round(CLOUDS_WHEN_OVERCAST * recipe.clouds)
    rows, columns = np.divmod(np.argsort(rng.random(side * side))[:count], side)
    across, down, size, lift, picture = rng.random((5, count))
    half_width = 330 + 620 * size * size
    height = recipe.cloud_base_m + half_width * 0.3 + lift * 160
    x, z = (columns + across * 0.8) / side * span_m, (rows + down * 0.8) / side * span_m
    columns_out = [x, height, z, half_width, np.floor(picture * CLOUD_PICTURES), np.ones_like(x)]
    return np.stack(columns_out, 1).astype(np.float32)


def shade_map(clouds: Array, sun: tuple[float, float, float], span_m: float) -> Array:
    """A map of how much sunlight the clouds take from the ground."""
    metres = np.arange(SHADE_CELLS, dtype=np.float32) * (span_m / SHADE_CELLS)
    shade = np.zeros((SHADE_CELLS, SHADE_CELLS), np.float32)
    for x, y, z, half_width, *_ in clouds:
        east, south = (
            ((metres - centre + y * toward / sun[1] + span_m / 2) % span_m - span_m / 2) ** 2
            for centre, toward in ((x, sun[0]), (z, sun[2]))
        )
        shade += np.maximum(1 - (east + south[:, None]) / (half_width * 0.85) ** 2, 0)
    return grids.smoothstep(0, 0.7, shade) * np.float32(0.62)


def whiteout(clouds: Array, x: float, y: float, z: float, span_m: float) -> float:
    """How deep inside a cloud this place is, 0..1."""
    offsets = (clouds[:, :3] - (x, y, z) + span_m / 2) % span_m - span_m / 2
    nearest = (np.square(offsets) @ (1, 6, 1) / np.square(clouds[:, 3])).min(initial=1)
    return clamp(1.8 - 2.6 * math.sqrt(nearest), 0, 1)
