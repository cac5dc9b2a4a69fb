"""Where the trees stand."""

from collections.abc import Sequence

import numpy as np

from game.world.grids import Grid

FOREST, RIVER = 0, 1


def clear(cover: Grid, discs: Sequence[tuple[float, float, float]], span_m: float) -> None:
    """Takes trees, boulders and streams off these discs of x, z and radius."""
    size = len(cover)
    cell_m = span_m / size
    # Boulders lie wherever there is a trace of forest.
    np.maximum(cover[..., FOREST], 1, out=cover[..., FOREST])
    for x, z, radius_m in discs:
        # The map is filtered, so a cell's trees reach into its neighbours.
        reach = radius_m / cell_m + 1
        columns, rows = (
            np.arange(int(c / cell_m - reach), int(c / cell_m + reach) + 2) for c in (x, z)
        )
        down, across = np.nonzero(
            np.hypot(columns - x / cell_m, rows[:, None] - z / cell_m) <= reach
        )
        cover[rows[down] % size, columns[across] % size, FOREST : RIVER + 1] = 0
