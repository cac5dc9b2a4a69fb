import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, View
from game.geometry.transforms import RIGHT, turn
from game.world.terrain.ground import Terrain
from game.world.terrain.trees import FOREST, Forest

SIZE, DENSITY, GROUND_M = (320, 200), 45, 100
# From here the trees stand apart in the picture, and are near enough for every tier.
VIEW = View(glm.dvec3(5000, GROUND_M + 70, 5000), turn(math.radians(-55), RIGHT), 45, 1)


def on_screen(crown):
    """The middle of it and its radius, in pixels."""
    middle, aspect = (crown.start + crown.end) / 2, SIZE[0] / SIZE[1]
    (x, y, _), beside = (
        VIEW.project(at, aspect) for at in (middle, middle + RIGHT * crown.radius_m)
    )
    return (1 + x) * SIZE[0] / 2, (1 - y) * SIZE[1] / 2, (beside.x - x) * SIZE[0] / 2


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_the_trees_that_can_be_hit_are_the_ones_drawn(start, develop, monkeypatch, quality):
    # Farmland has no boulders, which are drawn like trees and hit nothing.
    scene = start("farmland").scene
    seen = scene.frame(1)
    survey, cover = seen.land.surface()
    terrain = Terrain(np.full_like(seen.land.heights, GROUND_M), seen.land.cell_m)
    cover = np.zeros_like(cover)
    cover[..., FOREST] = DENSITY
    land = replace(seen.land, heights=terrain.heights, surface=lambda: (survey, cover))
    frame = Frame(VIEW, sky=seen.sky, land=land)
    wooded = develop(frame, quality, SIZE)
    monkeypatch.setattr("game.render.land.terrain.TerrainPainter.draw_trees", lambda *_: None)
    is_tree = np.abs(wooded - develop(frame, quality, SIZE)).sum(axis=2) > 3

    forest = Forest(terrain, cover[..., FOREST], scene.venue.level.ground.trees)
    cell = int(VIEW.eye.x / terrain.cell_m)
    crowns = (forest.crown(cell + x, cell - z) for x, z in product(range(-12, 12), range(16)))
    (rows, columns), is_explained, filled = np.indices(is_tree.shape), np.zeros_like(is_tree), []
    for column, row, radius in map(on_screen, filter(None, crowns)):
        away = np.hypot(columns - column, rows - row) / radius
        is_explained |= away < 2
        if 0 <= column < SIZE[0] and 0 <= row < SIZE[1]:
            filled.append(is_tree[away < 1].mean())
    assert len(filled) >= 8
    assert min(filled) > 0.45
    assert is_explained[is_tree].mean() > 0.99
    assert is_explained.mean() < 0.6


def test_a_grove_is_wooded_if_its_filtered_cover_has_more_than_a_trace_of_forest(window):
    from game.render.land.land_maps import _woods

    cover = np.ones((32, 32, 4), np.uint8)
    cover[12, 20, FOREST] = cover[0, 8, FOREST] = 2
    assert np.argwhere(_woods(32, cover)).tolist() == [[0, 0], [0, 1], [1, 2], [3, 0], [3, 1]]
