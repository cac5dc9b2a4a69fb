"""The sprite sheet: one premultiplied picture for each Shape, side by side."""

import numpy as np

from game.frame import Shape
from game.world import grids, noise_tiles
from game.world.grids import Grid

SIZE = 128


def paint() -> Grid:
    rng = np.random.default_rng(2)
    y, x = np.meshgrid(*[np.linspace(-1.06, 1.06, SIZE)] * 2, indexing="ij")
    radius = np.hypot(x, y)
    inside = np.maximum(1 - radius * radius, 0)
    lumps = noise_tiles.fractal(rng, SIZE, waves=4, octaves=4, gain=0.6)
    drops = noise_tiles.fractal(rng, SIZE, waves=8, octaves=3, gain=0.9)
    ragged = grids.smoothstep(0.05, 0.9, inside * (0.9 + lumps * 0.55))
    disc = grids.smoothstep(0, 0.08, inside)
    rays = sum(np.exp(-np.abs(a) * 40) * np.maximum(1 - np.abs(b), 0) for a, b in ((x, y), (y, x)))
    relief = (lumps - np.roll(lumps, -4, 0)) * 0.25
    # Brightness, and cover.
    pictures = {
        Shape.GLOW: (1, inside**3),
        Shape.SMOKE: (0.82 + y * 0.2 + relief, ragged),
        Shape.DISC: (1, disc),
        Shape.STAR: (1, inside**2 * 0.25 + np.exp(-radius * radius * 45) * 1.5 + rays * 0.6),
        Shape.HALO: (1, grids.smoothstep(0, 0.2, inside) * (0.35 + 0.65 * radius**4)),
        Shape.FIRE: (0.75 + lumps * 0.3 + inside * 0.3, ragged),
        Shape.MOON: (0.95 - grids.smoothstep(-0.1, 0.5, lumps) * 0.3 + drops * 0.04, disc),
        Shape.SPRAY: (0.95 + relief, grids.smoothstep(0.1, 1.1, inside * (0.8 + drops * 0.6))),
    }
    tiles = []
    for shape in Shape:
        brightness, cover = (np.clip(layer, 0, 1) for layer in pictures[shape])
        tiles.append(np.stack([brightness * cover] * 3 + [cover], -1))
    return np.concatenate(tiles, 1)
