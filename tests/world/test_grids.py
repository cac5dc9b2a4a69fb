import numpy as np
import pytest

from game.world import grids
from game.world.course import planner


@pytest.mark.parametrize("cell_m", [20.0, 46.8, 0.3])
def test_cells_are_those_of_floor_division_even_on_their_edges(cell_m):
    edges_m = np.arange(-999, 999) * cell_m
    for metres in (edges_m, edges_m.astype(np.float32), np.arange(-9999, 9999)):
        assert np.array_equal(grids.cells_at(metres, cell_m), metres // cell_m)


def test_a_very_long_course_climbs_in_time_for_a_far_peak():
    # Comparing each of these points with every other would take 80 GB.
    floor = np.zeros(100_000)
    floor[50_000] = 300
    heights = planner.flyable_heights(floor, 25, "valley")
    assert (heights >= floor).all() and not heights[:49_000].any()
    assert np.diff(heights[:49_990]).max() <= 25 * planner.CLIMB_SLOPE * 1.01
