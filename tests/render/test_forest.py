from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, View
from game.geometry.transforms import FORWARD, UP, facing
from game.world.terrain.ground import Terrain
from game.world.terrain.trees import FOREST, Forest

SIZE, FOV_DEG = (480, 270), 60


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_the_trees_that_can_be_hit_are_the_ones_drawn(start, develop, quality):
    frame = start("free-alps").frame()
    survey, cover = frame.land.surface()
    terrain = Terrain(np.full_like(frame.land.heights, 100), frame.land.cell_m)
    eye = glm.dvec3(5000, 101.5, 5000)

    def view_with(density):
        thinned = np.zeros_like(cover)
        thinned[..., FOREST] = density
        land = replace(frame.land, heights=terrain.heights, surface=lambda: (survey, thinned))
        view = View(eye, facing(FORWARD), FOV_DEG, 1)
        return develop(Frame(view, sky=frame.sky, land=land), quality, SIZE), thinned[..., FOREST]

    (bare, _), (wooded, density) = view_with(0), view_with(40)
    is_tree = np.abs(wooded - bare).sum(axis=2) > 40
    forest, focal = Forest(terrain, density, "pine"), SIZE[1] / 2 / np.tan(np.radians(FOV_DEG / 2))
    cell = int(eye.x / terrain.cell_m)
    crowns = [forest.crown(cell + x, cell - z) for x in range(-4, 5) for z in range(2, 12)]
    seen = []
    for crown in filter(None, crowns):
        way = crown.closest(eye + UP * 6) - eye
        column, row = SIZE[0] / 2 - focal * way.x / way.z, SIZE[1] / 2 + focal * way.y / way.z
        if 0 <= column < SIZE[0]:
            seen.append(is_tree[int(row), int(column)])
    assert len(seen) >= 5
    assert all(seen)
    assert is_tree[SIZE[1] // 2 - 14].mean() < 0.6
