"""Where the clouds stand, the round puffs that each is made of, and the light that they take.

They fill a square field that repeats in all directions, whatever the size of the land.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.eye_cache import EyeCache
from game.geometry.mesh import Array, unit
from game.geometry.transforms import clamp
from game.world import grids
from game.world.recipes import SkyRecipe

FIELD_M = 20_480
MOST_HEAPS, SHEETS_PER_HEAP = 200, 0.16
SHEETS_ABOVE_M = 1500
# A cloud's puffs, from large to small: its lobes, the billows on those, and the buds on those.
LOBES, BILLOWS, BUDS = 6, 14, 28
PUFFS = LOBES + BILLOWS + BUDS
SHAPES_PER_FORM = 6
SHADE_CELLS, DEEPEST_SHADE = 256, 0.62
# A puff is solid out to this share of its radius, and frays beyond.
SOLID = 0.8
# The lobes that may veil a place are looked up again when it, or the sun, has moved this far.
VEILS_SLACK_M, VEILS_SLACK_RAD = 90, 0.004


class Form(NamedTuple):
    # Rows of a lobe's place along, above and across the cloud's base, and its radius.
    lobes: tuple[tuple[float, float, float, float], ...]
    # A puff's height, as a share of its width.
    roundness: float = 1


# fmt: off
FORMS = (
    # Cumulus humilis, a low raft.
    Form(((0, .08, 0, .42), (.46, .06, .1, .33), (-.45, .06, -.08, .35),
          (.05, .05, .42, .27), (-.1, .05, -.42, .26), (.8, .04, -.05, .19)), roundness=0.7),
    # Cumulus mediocris, a heap.
    Form(((0, .12, 0, .46), (.56, .08, .12, .33), (-.12, .36, .02, .31),
          (-.6, .07, -.1, .31), (.0, .06, -.45, .27), (-.1, .06, .46, .25)), roundness=0.88),
    # Cumulus congestus, a tower.
    Form(((0, .13, 0, .48), (.08, .46, .03, .39), (-.58, .08, .12, .35),
          (.16, .78, -.03, .3), (.6, .07, .2, .3), (.05, .07, -.48, .28))),
    # Altocumulus, a broken sheet high above the rest.
    Form(((0, .03, 0, .34), (.45, .03, .15, .27), (-.46, .03, -.06, .28),
          (-.08, .03, .44, .2), (.22, .03, -.4, .2), (-.82, .03, .14, .16)), roundness=0.28),
)
# fmt: on
SHEET = len(FORMS) - 1


class Puffs(NamedTuple):
    """Each array is indexed by the cloud first, and the first two by its puff next."""

    centres: Array
    radii: Array
    roundness: Array
    # Every puff is cut off flat below its cloud's base.
    bases_m: Array

    def heights_m(self) -> tuple[float, float]:
        """Of the lowest cloud's base, and the highest one's top."""
        tops_m = self.centres[..., 1] + self.radii * self.roundness[:, None]
        return (float(self.bases_m.min()), float(tops_m.max())) if tops_m.size else (0, 1)


def scatter(recipe: SkyRecipe, seed: int) -> Array:
    """Rows for `Land.clouds`. On a jittered grid, so that they neither pile up nor line up."""
    rng = np.random.default_rng(seed)
    heaps = round(MOST_HEAPS * recipe.clouds)
    side = math.ceil(math.sqrt(MOST_HEAPS * (1 + SHEETS_PER_HEAP)))
    count = heaps + round(heaps * SHEETS_PER_HEAP)
    rows, columns = np.divmod(np.argsort(rng.random(side * side))[:count], side)
    across, down, size, lift, growth, variant, turn = rng.random((7, count))
    is_sheet = np.arange(count) >= heaps
    form = np.where(is_sheet, SHEET, np.digitize(size + growth, (0.85, 1.6)))
    half_width = np.where(is_sheet, 650 + 450 * size, 250 + 620 * size * size)
    base = recipe.cloud_base_m + lift * 130 + is_sheet * (SHEETS_ABOVE_M + growth * 300)
    x, z = (columns + across * 0.8) / side * FIELD_M, (rows + down * 0.8) / side * FIELD_M
    shape = form * SHAPES_PER_FORM + np.floor(variant * SHAPES_PER_FORM)
    return np.stack([x, base, z, half_width, shape, turn * math.tau], 1).astype(np.float32)


def _sprouted(rng: np.random.Generator, parents: Array, count: int, roundness: float) -> Array:
    """Smaller puffs, half sunk into the tops and sides of these."""
    chosen = parents[np.arange(count) % len(parents)]
    outward = unit(chosen[:, :3] - parents[:, :3].mean(0))
    ways = unit(unit(rng.normal(size=(count, 3))) + outward * 0.6 + (0, 0.35 * roundness, 0))
    radii = chosen[:, 3:] * rng.uniform(0.42, 0.62, (count, 1))
    centres = chosen[:, :3] + ways * (1, roundness, 1) * chosen[:, 3:] * 0.72
    centres[:, 1:2] = np.maximum(centres[:, 1:2], radii * 0.3 * roundness)
    return np.hstack([centres, radii])


@cache
def _shapes() -> Array:
    rng, shapes = np.random.default_rng(8), []
    for form in FORMS:
        for _ in range(SHAPES_PER_FORM):
            lobes = np.array(form.lobes) * rng.uniform(0.85, 1.15, (LOBES, 4))
            lobes[:, [0, 2]] += rng.normal(0, 0.06, (LOBES, 2))
            billows = _sprouted(rng, lobes, BILLOWS, form.roundness)
            shapes.append(
                np.vstack([lobes, billows, _sprouted(rng, billows, BUDS, form.roundness)])
            )
    return np.array(shapes)


def puffs_of(clouds: Array) -> Puffs:
    shape = clouds[:, 4].astype(int)
    along, up, across, radii = np.moveaxis(_shapes()[shape] * clouds[:, 3, None, None], -1, 0)
    cosine, sine = np.cos(clouds[:, 5:]), np.sin(clouds[:, 5:])
    offsets = np.stack([along * cosine - across * sine, up, along * sine + across * cosine], -1)
    roundness = np.array([form.roundness for form in FORMS])[shape // SHAPES_PER_FORM]
    return Puffs(clouds[:, None, :3] + offsets, radii, roundness, clouds[:, 1])


def nearest_repeat(offsets: Array) -> Array:
    return np.asarray((offsets + FIELD_M / 2) % FIELD_M - FIELD_M / 2)


def shade_map(clouds: Array, span_m: float) -> Array:
    """How much light the clouds take from a sun straight overhead, before they have drifted."""
    metres = np.arange(SHADE_CELLS, dtype=np.float32) * (span_m / SHADE_CELLS)
    shade = np.zeros((SHADE_CELLS, SHADE_CELLS), np.float32)
    puffs = puffs_of(clouds)
    places = puffs.centres[:, :LOBES, ::2].reshape(-1, 2, 1)
    # For each lobe and each axis, the squares of the cells' distances in radii.
    squares = (nearest_repeat(metres - places) / puffs.radii[:, :LOBES].reshape(-1, 1, 1)) ** 2
    for east, south in squares:
        rows, columns = south < 1, east < 1
        shade[np.ix_(rows, columns)] += np.maximum(1 - east[columns] - south[rows, None], 0)
    return grids.smoothstep(0, 0.7, shade) * np.float32(DEEPEST_SHADE)


class Lobe(NamedTuple):
    centre: glm.dvec3
    # In these units it is a ball of radius 1.
    per_m: glm.dvec3
    base_m: float


class CloudField:
    """What the clouds hide from a place in their field."""

    def __init__(self, clouds: Array) -> None:
        puffs = puffs_of(clouds)
        self._centres = puffs.centres[:, :LOBES].reshape(-1, 3)
        radii = puffs.radii[:, :LOBES].reshape(-1, 1)
        roundness, self._bases_m = puffs.roundness.repeat(LOBES), puffs.bases_m.repeat(LOBES)
        self._per_m = 1 / (radii * np.where((0, 1, 0), roundness[:, None], 1))
        self._reaches_m = 1 / self._per_m.min(1) + VEILS_SLACK_M
        self._near = EyeCache[list[Lobe]](VEILS_SLACK_M)

    def veils(self, place: glm.dvec3, sun: tuple[float, float, float]) -> tuple[float, float]:
        """How deep in a cloud the place is, and how much of the sun is hidden from it, 0..1."""
        to_sun = glm.dvec3(*sun)
        lobes = self._near.around(place, self._toward_sun, sun, moment=to_sun // VEILS_SLACK_RAD)
        nearest, least_miss, base_m = 1.0, 1.0, 0.0
        for lobe in lobes:
            offset, way = (lobe.centre - place) * lobe.per_m, glm.normalize(to_sun * lobe.per_m)
            least_miss = min(least_miss, glm.length(offset - way * max(glm.dot(offset, way), 0)))
            if (away := glm.length(offset)) < nearest:
                nearest, base_m = away, lobe.base_m
        if least_miss == 1:
            return 0, 0
        above_base = clamp((place.y - base_m) / 40 + 0.3, 0, 1)
        return min((1 - nearest) / 0.35, 1) * above_base, min((1 - least_miss) / (1 - SOLID), 1)

    def _toward_sun(self, place: glm.dvec3, sun: tuple[float, float, float]) -> list[Lobe]:
        """Those whose bounding spheres a line to the sun may meet, from within the slack."""
        offsets = nearest_repeat(self._centres - tuple(place))
        ahead_m = np.maximum(offsets @ sun, 0)
        misses_squared = np.einsum("ij,ij->i", offsets, offsets) - ahead_m * ahead_m
        reaches_m = self._reaches_m + ahead_m * (2 * VEILS_SLACK_RAD)
        found = np.flatnonzero(misses_squared < reaches_m * reaches_m)
        rows = (each[found].tolist() for each in (offsets, self._per_m, self._bases_m))
        return [
            Lobe(place + glm.dvec3(*offset), glm.dvec3(*per_m), base_m)
            for offset, per_m, base_m in zip(*rows, strict=True)
        ]
