"""Rain carves the land: the stream power law, solved implicitly (Braun and Willett, 2013).

Every cell drains to one lower neighbour, which makes a forest of trees. Sums along those trees
are found by pointer doubling, so a river of 2^n cells takes n array passes.
"""

import numpy as np

from game.world import grids
from game.world.grids import Grid

NEIGHBOURS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
INVERSE_DISTANCE = np.array([1] * 4 + [0.70710678] * 4 + [1], np.float32)
NOWHERE = len(NEIGHBOURS)


def _flow_directions(heights: Grid) -> Grid:
    """For each cell, the index in NEIGHBOURS of its steepest way down, or NOWHERE."""
    size = len(heights)
    padded = np.pad(heights, 1, "wrap")
    steepest = np.zeros_like(heights)
    way = np.full(heights.shape, NOWHERE, np.uint8)
    for index, (down, across) in enumerate(NEIGHBOURS):
        drop = heights - padded[1 + down : 1 + down + size, 1 + across : 1 + across + size]
        drop *= INVERSE_DISTANCE[index]
        way += (drop > steepest) * (index - way)
        np.maximum(steepest, drop, out=steepest)
    return way


def _receivers(way: Grid) -> Grid:
    size = len(way)
    down, across = np.array([*NEIGHBOURS, (0, 0)], np.int32).T
    index = np.arange(size, dtype=np.int32)
    rows = (index[:, None] + down.take(way)) & (size - 1)
    return np.asarray(rows * size + ((index + across.take(way)) & (size - 1)), np.intp).ravel()


def _flow_accumulation(receivers: Grid, is_end: Grid, doublings: int) -> Grid:
    """How many cells drain through each cell, counting 2^doublings cells upstream."""
    count = len(receivers)
    # Water leaves through one spare cell, so that the ends of rivers count nothing twice.
    jump = np.append(np.where(is_end, count, receivers), count)
    area = np.ones(count + 1)
    for _ in range(doublings):
        area += np.bincount(jump, area, count + 1)
        jump = jump.take(jump)
    return area[:count].astype(np.float32)


def _depressions_filled(heights: Grid, outlets: Grid) -> Grid:
    """Every hollow filled to its rim and tilted a little, so that all rain finds an outlet."""
    tilt = np.float32(np.ptp(heights) * 1e-5)
    level = np.where(outlets, heights, np.float32(np.inf))
    while True:
        lowest = level
        for axis in (0, 1):
            lowest = np.minimum(lowest, np.minimum(*(np.roll(lowest, by, axis) for by in (1, -1))))
        spill: Grid = np.maximum(heights, lowest + tilt)
        lowered = np.minimum(level, spill)
        if np.array_equal(lowered, level):
            return level
        level = lowered


class Drainage:
    """Where the rain goes. It is followed for 2^doublings cells, or to an outlet or a hollow."""

    def __init__(self, heights: Grid, doublings: int, outlets: Grid | None = None) -> None:
        if outlets is None:
            way = _flow_directions(heights).ravel()
        else:
            way = np.where(
                outlets, NOWHERE, _flow_directions(_depressions_filled(heights, outlets))
            ).ravel()
        self.doublings = doublings
        self.receivers = _receivers(way.reshape(heights.shape))
        self.inverse_distance = INVERSE_DISTANCE.take(way)
        self.catchment = _flow_accumulation(self.receivers, way == NOWHERE, doublings)


def carve(heights: Grid, drainage: Drainage, strength: float, river_cells: float = np.inf) -> Grid:
    """One step of erosion. Rivers above `river_cells` cut faster still, and run nearly level."""
    area, jump = drainage.catchment, drainage.receivers
    power = np.sqrt(area) * drainage.inverse_distance * np.float32(strength)
    power *= 1 + area * np.float32(1 / river_cells)
    # new = own + share * (the receiver's new height), composed with itself again and again.
    share = power / (1 + power)
    own = heights.ravel() * (1 - share)
    for _ in range(drainage.doublings):
        own += share * own.take(jump)
        share *= share.take(jump)
        jump = jump.take(jump)
    own += share * heights.take(jump)
    return np.asarray(own.reshape(heights.shape))


def thermal_erosion(heights: Grid, cell_m: float, talus: float) -> Grid:
    """Rock steeper than the talus slope slides down, which blunts needles and leaves scree."""
    limit = np.float32(talus * cell_m)
    for axis in (0, 1):
        step = np.roll(heights, -1, axis) - heights
        slide = (step - np.clip(step, -limit, limit)) * np.float32(0.4)
        heights = heights + slide - np.roll(slide, 1, axis)
    return heights


def deposit_sediment(heights: Grid, amount: float) -> Grid:
    """Hollows fill a little, so that valley floors are rounded and ridges stay sharp."""
    return np.asarray(heights + np.maximum(grids.blurred(heights) - heights, 0) * amount)
