"""Cumulus clouds, built as volumes, lit, and flattened into pictures.

Red and green are sunlight from the left and the right, and blue is light from the sky.
"""

import numpy as np

from game.geometry.mesh import Array, unit
from game.world import grids, noise_tiles
from game.world.clouds import CLOUD_PICTURES

# Indexed [up, depth, across].
SHAPE = (128, 96, 256)
BASE = 22


def _billows(rng: np.random.Generator) -> list[tuple[Array, float]]:
    """Big balls along the base, smaller ones on those, and smaller ones again."""
    height = rng.uniform(0.75, 1.05)
    balls: list[tuple[Array, float]] = []
    for across in np.linspace(-0.95, 0.95, 9) + rng.normal(0, 0.06, 9):
        radius = (44 - 24 * abs(across)) * rng.uniform(0.7, 1) * height
        centre = np.array([BASE + radius * 0.45, 48 + rng.normal(0, 5), 128 + across * 86])
        balls.append((centre, radius))
    parents = balls
    for count, shrink in ((6, 0.56), (9, 0.42), (5, 0.42)):
        parents = [
            (centre + way * radius * 0.88, radius * shrink * rng.uniform(0.6, 1.15))
            for centre, radius in parents
            for way in unit(rng.normal(size=(count, 3)) + (0.7, -0.3, 0))
        ]
        balls = balls + parents
    return balls


def _density(rng: np.random.Generator) -> Array:
    depth = np.full(SHAPE, -4, np.float32)
    for centre, radius in _billows(rng):
        box = tuple(
            slice(*np.clip([middle - radius - 4, middle + radius + 5], 0, size).astype(int))
            for middle, size in zip(centre, SHAPE, strict=True)
        )
        offsets = (axis - middle for axis, middle in zip(np.ogrid[box], centre, strict=True))
        depth[box] = np.maximum(depth[box], radius - np.sqrt(sum(o * o for o in offsets)))
    front, top = (noise_tiles.fractal(rng, 256, waves=8, octaves=4, gain=0.65) for _ in range(2))
    wisps = front[: SHAPE[0], None] + top[None, : SHAPE[1]]
    up = np.arange(SHAPE[0], dtype=np.float32)[:, None, None]
    # Tops are crisp. The flat base frays.
    softness = 3 + 9 * np.exp(-np.maximum(up - BASE, 0) / 16)
    body = grids.smoothstep(0, 1, (depth + 1.5 + wisps * softness * 0.3) / softness)
    return np.asarray(body * grids.smoothstep(-9, 9, up - BASE + wisps * 3) ** 2 * (depth > -4))


def _light(density: Array, sideways: int, clarity: float) -> Array:
    """Light comes down slantwise, and spreads a little at each layer as if it were scattered."""
    light, result = np.ones(SHAPE[1:], np.float32), np.empty_like(density)
    for layer in reversed(range(SHAPE[0])):
        result[layer] = light = grids.blurred(np.roll(light, (1, sideways), (0, 1)))
        light = light * np.exp(-density[layer] / clarity)
        light[0] = light[:, 0] = light[:, -1] = 1
    return result


def _picture(rng: np.random.Generator) -> Array:
    density = _density(rng)
    opacity = 1 - np.exp(-density * 0.3)
    seen = opacity * np.cumprod(1 - opacity, 1) / (1 - opacity)
    lights = [
        _light(density, sideways=1, clarity=13),
        _light(density, sideways=-1, clarity=13),
        _light(density, sideways=0, clarity=30),
        1,
    ]
    # clouds.glsl draws only a hexagon, so the picture fades out before its edge.
    up, across = np.ogrid[0 : 1 : SHAPE[0] * 1j, -0.5 : 0.5 : SHAPE[2] * 1j]
    room = np.minimum(np.minimum(up - 0.11, 0.84 - up), 0.48 - np.abs(across))
    room = np.minimum(room, (1.01 - up - np.abs(across) * 1.235) * 0.7)
    inside = grids.smoothstep(0, 0.04, room)
    return np.stack([(seen * light).sum(1) * inside for light in lights], -1)


def paint() -> Array:
    rng = np.random.default_rng(8)
    pictures = [_picture(rng) for _ in range(CLOUD_PICTURES)]
    rows = [np.concatenate(pictures[index : index + 2], 1) for index in range(0, CLOUD_PICTURES, 2)]
    return np.concatenate(rows)
