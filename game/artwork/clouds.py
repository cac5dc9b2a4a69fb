"""The clouds' textures: puffs for sprites, the overcast's deck, and the noise of volumes."""

import itertools

import numpy as np

from game.artwork.pixels import about_half
from game.geometry.mesh import Array, unit
from game.world import grids, noise_tiles

PUFF_SIDE, DECK_SIDE, NOISE_SIDE = 256, 512, 64
# For each generation of a puff's bumps: how many, and their radius.
BUMPS = ((16, 0.3), (70, 0.15), (300, 0.07), (900, 0.035))
# Of each pixel of a puff, from its middle, in -1..1.
X, Y = np.meshgrid(*[np.linspace(-1, 1, PUFF_SIDE)] * 2)
RADIUS = np.hypot(X, Y)


def _bumps(rng: np.random.Generator) -> list[tuple[Array, float]]:
    """A ball, smaller ones half sunk into it, and smaller ones into those."""
    balls = parents = [(np.zeros(3), 0.62)]
    for count, size in BUMPS:
        chosen = [parents[index] for index in rng.integers(len(parents), size=count)]
        parents = []
        for centre, radius in chosen:
            way = unit(unit(rng.normal(size=3)) + centre * 1.3)
            way[2] = abs(way[2]) * 0.7
            own = size * rng.uniform(0.6, 1.1)
            parents.append((centre + unit(way) * (radius - own * 0.45), own))
        balls = balls + parents
    return balls


def _puff(rng: np.random.Generator) -> Array:
    """Premultiplied: the normal's x and y, and how open to the sky each place is."""
    x, y = (axis + noise_tiles.fractal(rng, PUFF_SIDE, 8, 4, 0.6) * 0.035 for axis in (X, Y))
    front, inside = np.zeros_like(x), np.full_like(x, -1)
    for (across, up, toward), radius in _bumps(rng):
        apart = np.hypot(x - across, y - up)
        bulge = np.sqrt(np.maximum(radius**2 - apart**2, 0))
        front = np.maximum(front, (toward + bulge) * (apart < radius))
        inside = np.maximum(inside, radius - apart)
    # Light is scattered far inside a cloud, so broad slopes count for more than fine ones.
    relief = 0.22 * grids.blurred(front, 12) + 0.36 * grids.blurred(front, 70) - 0.3 * (x**2 + y**2)
    east, north = grids.gradient(relief, 2 / PUFF_SIDE)
    normal = unit(np.stack([-east, -north, np.full_like(x, 1.3)], -1))
    openness = (0.62 + 4.5 * (grids.blurred(front, 9) - grids.blurred(front, 120))).clip(0, 1)
    body = grids.blurred((inside > 0).astype(np.float32), 140)
    fray = noise_tiles.fractal(rng, PUFF_SIDE, 8, 5, 0.75) * 1.1 * body * (1 - body)
    # clouds.glsl draws only a hexagon, so the picture ends inside its circle.
    alpha = grids.smoothstep(0.08, 0.98, body + fray) * grids.smoothstep(0.99, 0.88, RADIUS)
    openness += (0.62 - openness) * (1 - alpha)
    channels = [*np.moveaxis(normal[..., :2] / 2 + 0.5, -1, 0), openness, np.ones_like(x)]
    premultiplied: Array = np.stack(channels, -1) * alpha[..., None]
    return premultiplied


def _flecks(rng: np.random.Generator) -> Array:
    """A mackerel sky, in a puff's channels. It thins out so slowly that overlaps do not show."""
    cells = _worley(rng, PUFF_SIDE, 15, axes=2) + 0.5 * _worley(rng, PUFF_SIDE, 27, axes=2)
    cells = noise_tiles.warped(rng, np.asarray(cells, np.float32), waves=8, cells=4)
    # The cells only dapple a ragged veil. With clear sky between them they look stippled.
    veil = 0.6 + noise_tiles.fractal(rng, PUFF_SIDE, 4, 5, 0.6) * 0.2
    depth = veil + (grids.normalised(cells) - 0.5) * 0.4
    fade = grids.smoothstep(0.99, 0.45, RADIUS)
    alpha = grids.smoothstep(0.05, 1.2, depth - RADIUS**2 * 0.3) * fade
    return np.asarray(alpha[..., None] * (0.5, 0.5, 0.62, 1) * 0.85)


def puffs() -> Array:
    rng = np.random.default_rng(8)
    first, second, third = (_puff(rng) for _ in range(3))
    return np.vstack([np.hstack([first, second]), np.hstack([third, _flecks(rng)])])


def _worley(rng: np.random.Generator, side: int, cells: int, axes: int) -> Array:
    """Round billows that tile: 1 at a random point in each cell, and less away from it."""
    points = rng.random((cells,) * axes + (axes,))
    places = np.moveaxis(np.indices((side,) * axes), 0, -1) * (cells / side)
    nearest = np.ones((side,) * axes)
    for step in itertools.product((-1, 0, 1), repeat=axes):
        cell = places.astype(int) + step
        point = cell + points[tuple(np.moveaxis(cell % cells, -1, 0))]
        nearest = np.minimum(nearest, np.square(point - places).sum(-1))
    return 1 - nearest


def deck() -> Array:
    """Its top's slopes to the east and the south, the light that comes through, and its depth."""
    rng = np.random.default_rng(9)
    billows = sum(_worley(rng, DECK_SIDE, 7 * 2**n, axes=2) * 0.5**n for n in range(4))
    depth = noise_tiles.warped(rng, np.asarray(billows, np.float32), waves=16, cells=5)
    depth = grids.normalised(depth + noise_tiles.fractal(rng, DECK_SIDE, 4, 6) * 0.3)
    slopes = [0.5 - slope * 9 for slope in grids.gradient(grids.blurred(depth), 1)]
    rags = noise_tiles.warped(rng, noise_tiles.fractal(rng, DECK_SIDE, 4, 6, 0.55), 8, cells=9)
    through = grids.normalised(rags * 0.22 - grids.blurred(depth, 2)) ** 1.4
    return np.stack([*slopes, through, depth], -1)


def volume_noise() -> Array:
    """A cube as a column of slices: Perlin-Worley billows (Schneider 2015)."""
    rng = np.random.default_rng(10)
    worley = sum(_worley(rng, NOISE_SIDE, 4 * 2**n, axes=3) * 0.45**n for n in range(3))
    # The shipped tiles are flat, so three of them are crossed.
    first, second, third = (noise_tiles.fractal(rng, NOISE_SIDE, 4, 3) for _ in range(3))
    perlin = first[None] + second[:, None] + third[..., None]
    return about_half(worley + perlin * 0.06, 0.17).reshape(-1, NOISE_SIDE)
