"""Stone, turf and waves for the GPU tiers. relief.glsl says what their channels hold."""

from itertools import product

import numpy as np

from game.artwork.pixels import standardised
from game.world import grids, noise_tiles
from game.world.grids import Grid

STONE_SIZE, SIZE = 512, 256
# For each scale of stone: its blocks across and down the tile, and their height.
BLOCKS = ((5, 3, 1.0), (9, 10, 0.3), (24, 19, 0.085), (50, 60, 0.022))
BLOCK_FACES = 5
FLOWERS = 260


def _packed(height: Grid, brightness: Grid, alpha: Grid) -> Grid:
    """The height's two slopes, then the other two, each about one half."""
    across, down = grids.gradient(height.astype(np.float32), 1)
    slopes = np.stack([across, down]) / np.hypot(across, down).std() * 0.115
    return np.asarray(np.stack([*slopes, standardised(brightness) * 0.15, alpha], -1) + 0.5)


def _blocks(rng: np.random.Generator, size: int, across: int, down: int) -> tuple[Grid, Grid, Grid]:
    """Crooked pyramids that cut into each other: height, tone, and distance from a seam."""
    row, column = np.indices((size, size)) / size * np.array([down, across])[:, None, None]
    centres, tones = rng.random((down, across, 2)), rng.random((down, across))
    turns = (np.arange(BLOCK_FACES) + rng.random((down, across, BLOCK_FACES))) / BLOCK_FACES
    faces = np.exp(2j * np.pi * turns) * rng.uniform(0.6, 1.4, turns.shape)
    heights, their_tones = [], []
    for south, east in product(range(-2, 3), repeat=2):
        y, x = np.floor(row).astype(int) + south, np.floor(column).astype(int) + east
        cell = y % down, x % across
        offset = column - x - centres[cell][..., 0] + 1j * (row - y - centres[cell][..., 1])
        fall = np.maximum((offset[..., None] * faces[cell]).real.max(-1), abs(offset) * 0.45)
        heights.append(tones[cell] * 0.3 - np.maximum(fall, 0.12))
        their_tones.append(tones[cell])
    second, highest = np.sort(heights, 0)[-2:]
    tone = np.take_along_axis(np.array(their_tones), np.argmax(heights, 0)[None], 0)[0]
    return highest, tone, highest - second


def stone() -> Grid:
    rng, size = np.random.default_rng(11), STONE_SIZE
    height, tone, cracks = np.zeros((3, size, size), np.float32)
    for across, down, share in BLOCKS:
        blocks, tones, seams = _blocks(rng, size, across, down)
        height += blocks * share
        tone += tones * share**0.4
        # Only some seams have opened.
        is_open = grids.smoothstep(-0.1, 0.5, noise_tiles.fractal(rng, size, 8, 2))
        cracks += grids.smoothstep(0.0035 * across + 0.02, 0, seams) * is_open * share**0.35
    # The same seed for each, so that all three are bent alike.
    height, tone, cracks = (
        noise_tiles.warped(np.random.default_rng(3), layer, waves=16, cells=1.8)
        for layer in (height, tone, cracks)
    )
    grit = noise_tiles.fractal(rng, size, waves=32, octaves=3, gain=0.8)
    # Rain leaves streaks down it.
    streaks = _spectrum(rng, size, power=1.3, longest=0.2, stretch=7)
    height = height + grit * 0.003 - cracks * 0.006
    standing = (
        standardised(height - grids.blurred(height, 500)) * 0.07 - (cracks - cracks.mean()) * 0.3
    )
    return _packed(height, standardised(tone) + streaks * 0.6 + grit * 1.1 - cracks * 4, standing)


def _spectrum(
    rng: np.random.Generator, size: int, power: float, longest: float, stretch: float = 1
) -> Grid:
    """Random waves whose height grows as their length to this power, up to a share of the tile."""
    down, across = np.meshgrid(*[np.fft.fftfreq(size, 1 / size)] * 2, indexing="ij")
    waves = np.maximum(np.hypot(across, down * stretch), 1e-3)
    heights = waves**-power * np.exp(-((waves * longest) ** -2) - (waves * 3 / size) ** 2)
    return standardised(np.fft.ifft2(np.fft.fft2(rng.normal(size=(size, size))) * heights).real)


def turf() -> Grid:
    rng = np.random.default_rng(12)
    tufts = standardised(_blocks(rng, SIZE, 22, 22)[0]) * 0.35 + _spectrum(rng, SIZE, 1.5, 0.25)
    blades = sum(
        np.maximum(np.rot90(_spectrum(rng, SIZE, 0.2, 0.05, stretch=3), turn), 0) for turn in (0, 1)
    )
    height = noise_tiles.warped(rng, (tufts + blades * 0.5).astype(np.float32), waves=16, cells=4)
    flowers = np.zeros((SIZE, SIZE), np.float32)
    flowers[tuple(rng.integers(SIZE, size=(2, FLOWERS)))] = 3.5
    return _packed(grids.blurred(height), height, np.minimum(grids.blurred(flowers), 0.5))


def waves() -> Grid:
    rng = np.random.default_rng(13)
    swell = _spectrum(rng, SIZE, power=2.3, longest=0.22, stretch=1.9)
    # Crests are sharper than troughs.
    height = swell + 0.16 * swell**2
    threads = sum(
        np.exp(-_blocks(rng, SIZE, count, count)[2] * 7) * share
        for count, share in ((9, 1.0), (23, 0.7))
    )
    lace = noise_tiles.warped(rng, np.asarray(threads, np.float32), waves=16, cells=5)
    return _packed(height, height, standardised(lace + _spectrum(rng, SIZE, 1, 0.3) * 0.25) * 0.2)
