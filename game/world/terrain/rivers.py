"""Traces rivers down real land, by a least-cost search from its outlets (Metz and others, 2011).

Real heights are full of false dams. The search crosses each at its lowest point, and keeps to the
valley's floor behind it, where filling the hollows would send a river straight over the spurs.
"""

from heapq import heapify, heappop, heappush

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.world.grids import Grid

# The search goes by the lowest point in each block of this many cells a side.
BLOCK = 4
SMALLEST_KM2, CARVED_FROM_KM2 = 3, 10
# The edge counts as this much higher, so that a river which crosses the land has only one way out.
EDGE_M, EDGE_SHARE_OF_RELIEF = 60, 0.04
# Such a river comes in by a valley this deep and wide, falls this little, and runs this share of
# the land's width. It is taken to bring the rain of this much land.
INFLOW_DEPTH_M, INFLOW_BLOCKS, INFLOW_SLOPE, INFLOW_RUN, INFLOW_KM2 = 40, 25, 0.005, 0.5, 4000
# A dam is cut this deep. Behind one that is higher than the second, the river ends.
DEEPEST_CUT_M, DEEPEST_HOLLOW_M = 25, 70
HALF_WIDTH_M, WIDEST_HALF_M = 7, 60
BANK_SLOPE, BANK_CELLS = 0.6, 2.5
# None is drawn where it would rise by this much in each metre, and none begins on such a fall.
MOST_RISE, MOST_FALL = 0.03, 0.3
POINTS_PER_REACH = 4
# These bound the memory that drawing takes, whatever rivers a shared file holds.
REACHES_AT_ONCE, WIDEST_HALF_CELLS = 8192, 3
# On the map of cover: a bank, the most that running water has, and the change from cell to cell.
BANK, RUNNING, PER_CELL = 0.53, 0.86, 0.3


def trace(heights: Grid, cell_m: float, region_m: Grid) -> Grid:
    """A row for each reach: x, y and z at its top and at its foot, and its catchment in km²."""
    left, top, right, bottom = (region_m // (cell_m * BLOCK)).astype(int).clip(0).tolist()
    part = heights[top * BLOCK : bottom * BLOCK, left * BLOCK : right * BLOCK]
    tall, wide = (side // BLOCK for side in part.shape)
    if min(tall, wide) < INFLOW_BLOCKS:
        return np.zeros((0, 7), np.float32)
    blocks = part.reshape(tall, BLOCK, wide, BLOCK).swapaxes(1, 2).reshape(tall * wide, -1)
    floor, block_m = blocks.min(1), BLOCK * cell_m
    edge = _edge(tall, wide)
    order, receivers = _search(floor.reshape(tall, wide), edge)

    spill, run = floor.tolist(), [0] * len(floor)
    for cell in order:
        receiver = receivers[cell]
        run[cell] = run[receiver] + 1
        if spill[receiver] > spill[cell]:
            spill[cell] = spill[receiver]
    hollow_m = np.array(spill) - floor
    rain = np.full(len(floor), block_m**2 / 1e6)
    rain[_inflows(floor, edge, np.array(run), hollow_m, block_m)] = INFLOW_KM2
    totals = rain.tolist()
    for cell in reversed(order):
        totals[receivers[cell]] += totals[cell] * (receivers[cell] != cell)
    area, below = np.array(totals), np.array(receivers)

    downhill = np.array(order[::-1], int)
    wet = downhill[(area[downhill] > SMALLEST_KM2) & (below[downhill] != downhill)]
    level = floor + np.maximum(hollow_m - DEEPEST_CUT_M, 0)
    for cell in wet[area[wet] > CARVED_FROM_KM2].tolist():
        level[receivers[cell]] = min(level[receivers[cell]], level[cell])
    rows, columns = np.divmod(np.arange(len(floor)), wide)
    down, across = np.divmod(blocks.argmin(1), BLOCK)
    places = np.stack([(columns + left) * BLOCK + across, (rows + top) * BLOCK + down], 1) * cell_m
    x, z = _eased(places, wet, below, area).T
    wet = wet[hollow_m[wet] < DEEPEST_HOLLOW_M]
    points = np.stack([x, level, z], 1)
    return np.column_stack([points[wet], points[below[wet]], area[wet]]).astype(np.float32)


def _edge(tall: int, wide: int) -> Grid:
    """Its cells, in order round it."""
    cells = np.arange(tall * wide).reshape(tall, wide)
    return np.concatenate([cells[0, :-1], cells[:-1, -1], cells[-1, :0:-1], cells[:0:-1, 0]])


def _search(floor: Grid, edge: Grid) -> tuple[list[int], list[int]]:
    """The land's cells from the outlets up, and what each drains into. An outlet is its own."""
    wide, flat, is_sea = floor.shape[1], floor.ravel(), floor <= 0
    coast = np.flatnonzero(
        is_sea & ~np.all([np.roll(is_sea, 1 - 2 * (n % 2), n // 2) for n in range(4)], 0)
    )
    outlets = np.append(coast, edge[flat[edge].argmin()])
    lift_m = min(EDGE_M, float(np.ptp(flat)) * EDGE_SHARE_OF_RELIEF)
    # The heap holds ranks, which compare faster than pairs. The edge stands in it twice.
    by_rank = np.argsort(np.append(flat, flat[edge] + lift_m), kind="stable")
    ranks = by_rank.argsort()
    heap = np.union1d(ranks[outlets], ranks[len(flat) :]).tolist()
    heapify(heap)
    cells = np.append(np.arange(len(flat)), ~edge)[by_rank].tolist()
    receivers = list(range(len(flat)))
    # Each cell's rank until it is reached. Rows of spare cells stop the search above and below.
    waiting = np.where(is_sea.ravel(), -1, ranks[: len(flat)])
    waiting[outlets] = -1
    waiting, order = waiting.tolist() + [-1] * (wide + 2), []
    east, west, upright = (1, 1 + wide, 1 - wide), (-1, wide - 1, -1 - wide), (wide, -wide)
    steps = [(*upright, *east), *[(*upright, *east, *west)] * (wide - 2), (*upright, *west)]
    while heap:
        if (cell := cells[heappop(heap)]) < 0:
            if waiting[cell := ~cell] < 0:
                continue
            waiting[cell] = -1
        order.append(cell)
        for step in steps[cell % wide]:
            if (rank := waiting[cell + step]) >= 0:
                waiting[cell + step], receivers[cell + step] = -1, cell
                heappush(heap, rank)
    return order, receivers


def _inflows(floor: Grid, edge: Grid, run: Grid, hollow_m: Grid, block_m: float) -> Grid:
    """Where a large river enters, if one does."""
    heights, half = floor[edge], INFLOW_BLOCKS // 2
    beside = sliding_window_view(np.pad(heights, half, "wrap"), 2 * half + 1)
    walls_m = np.minimum(beside[:, :half].max(1), beside[:, half:].max(1)) - heights
    fits = (heights == beside.min(1)) & (walls_m > INFLOW_DEPTH_M) & (heights > 0)
    fits &= (run[edge] > len(edge) / 4 * INFLOW_RUN) & (hollow_m[edge] < DEEPEST_CUT_M)
    fits &= heights - max(heights.min(), 0) < run[edge] * block_m * INFLOW_SLOPE
    return np.asarray(edge[fits][heights[fits].argsort()[:1]])


def _eased(places: Grid, wet: Grid, below: Grid, area: Grid) -> Grid:
    """Each point moves toward those before and after it, which rounds the grid's corners off."""
    above = np.arange(len(places))
    by_size = wet[area[wet].argsort(kind="stable")]
    above[below[by_size]] = by_size
    places[wet] = (places[wet] * 2 + places[above[wet]] + places[below[wet]]) / 4
    return places


def _points(reaches: Grid) -> tuple[Grid, Grid]:
    """Along the reaches, and the river's half width at each."""
    shares = (np.arange(POINTS_PER_REACH) / POINTS_PER_REACH)[:, None, None]
    points = reaches[:, :3] + (reaches[:, 3:6] - reaches[:, :3]) * shares
    half_m = np.minimum(np.sqrt(np.sqrt(reaches[:, 6])) * HALF_WIDTH_M, WIDEST_HALF_M)
    return points.reshape(-1, 3), np.tile(half_m, POINTS_PER_REACH)


def _cells_around(points: Grid, cell_m: float, reach_m: float, size: int) -> tuple[Grid, Grid]:
    """For each point, the flat indices of the cells within reach, and their distances."""
    reach = int(reach_m / cell_m) + 1
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    x, z = points[:, :1] / cell_m, points[:, 2:] / cell_m
    columns, rows = np.rint(x).astype(int) + across, np.rint(z).astype(int) + down
    away = np.sqrt((columns - x) ** 2 + (rows - z) ** 2)
    return rows % size * size + columns % size, away * cell_m


def carved(heights: Grid, cell_m: float, reaches: Grid) -> Grid:
    """With a level bed for each large river, which only ever falls."""
    points, half_m = _points(reaches[reaches[:, 6] > CARVED_FROM_KM2])
    bank_m, flat = BANK_CELLS * cell_m, heights.flatten()
    half_m = np.maximum(half_m, cell_m)[:, None] + cell_m / 2
    cells, away_m = _cells_around(points, cell_m, half_m.max(initial=0) + bank_m, len(heights))
    beyond_m, level = np.maximum(away_m - half_m, 0), np.maximum(points[:, 1:2], 1)
    share = np.clip(1 - beyond_m / bank_m, 0, 1) * (flat[cells] > 0)
    for combine, side in ((np.maximum, -1), (np.minimum, 1)):
        ground = flat[cells]
        bank = ground + (level + beyond_m * (side * BANK_SLOPE) - ground) * share
        combine.at(flat, cells.ravel(), bank.astype(np.float32).ravel())
    return flat.reshape(heights.shape)


def _has_begun(reaches: Grid, may_begin: Grid) -> Grid:
    """A river that has begun runs on over any fall. The reaches are in order downstream."""
    fed, has_begun = set(), may_begin.copy()
    for index, (top_x, top_z, foot_x, foot_z) in enumerate(reaches[:, [0, 2, 3, 5]].tolist()):
        if may_begin[index] or (top_x, top_z) in fed:
            has_begun[index] = True
            fed.add((foot_x, foot_z))
    return has_begun


def drawn(reaches: Grid, heights: Grid, cell_m: float, size: int, least_km2: float) -> Grid:
    """A map for the cover, `size` cells a side, of the rivers that drain at least so much land."""
    reaches = reaches[reaches[:, 6] > least_km2]
    top, foot = (
        heights[tuple(np.rint(reaches[:, [z, z - 2]].T / cell_m).astype(int) % len(heights))]
        for z in (2, 5)
    )
    length_m = np.maximum(np.hypot(*(reaches[:, [3, 5]] - reaches[:, [0, 2]]).T), BLOCK * cell_m)
    rise = (foot - top) / length_m
    reaches = reaches[(rise < MOST_RISE) & _has_begun(reaches, rise > -MOST_FALL)]
    map_cell_m, water = cell_m * len(heights) / size, np.zeros(size * size, np.float32)
    for first in range(0, len(reaches), REACHES_AT_ONCE):
        points, half_m = _points(reaches[first : first + REACHES_AT_ONCE])
        # A narrower one would break up between the map's cells.
        half = np.clip(half_m / map_cell_m, 0.55, WIDEST_HALF_CELLS)
        cells, away_m = _cells_around(points, map_cell_m, (half.max() + 2) * map_cell_m, size)
        inside = half[:, None] - away_m / map_cell_m
        values = np.minimum(BANK + inside * PER_CELL, RUNNING).astype(np.float32)
        np.maximum.at(water, cells.ravel(), values.ravel())
    return water.reshape(size, size)
