"""Each pass shows in the picture, over a plain made for the purpose."""

from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, Item, Land, Shape, View
from game.geometry import shapes
from game.geometry.transforms import FORWARD, facing
from game.world.recipes import SkyRecipe
from game.world.sky import daylight

CELLS, SIZE = 512, (96, 54)
# Grey all over, with the snow line and the tree line far above.
LOOK = [*(0.3, 0.3, 0.3, 9000) * 2, *(0.3, 0.3, 0.3, 0) * 6, 0, 9000, 0]
NO_CLOUDS = np.zeros((0, 6))


def plain(height_m=10, forest=0, clouds=NO_CLOUDS, **changes):
    survey = np.full((CELLS, CELLS, 4), (127, 127, 255, 255), np.uint8)
    cover = np.full((CELLS, CELLS, 4), (forest, 0, 128, 128), np.uint8)
    heights = np.full((CELLS, CELLS), height_m, np.float32)
    land = Land(heights, 10, lambda: (survey, cover), np.array(clouds), LOOK, is_farmed=False)
    view = View(glm.dvec3(0, 15, 0), facing(FORWARD))
    return Frame(view, sky=daylight.sky(SkyRecipe()), land=land, **changes)


@pytest.fixture
def draw(window, no_shelf):
    from game.commands.offscreen import OffscreenRenderer
    from game.options import Options

    def picture(frame, quality="low", scale=1):
        offscreen = OffscreenRenderer(Options(SIZE, quality))
        offscreen.renderer.scale = scale
        return np.asarray(offscreen.render(frame, bake_all=False)).astype(int)

    return picture


def changed_rows(first, second):
    return np.flatnonzero((np.abs(first - second) > 12).any((1, 2)))


def test_trees_stand_up_against_the_sky(draw):
    assert changed_rows(draw(plain(forest=255), "medium"), draw(plain(), "medium")).min() < 22


@pytest.mark.parametrize(
    "changes",
    [
        {"clouds": [(0, 400, -1500, 400, 0, 1)]},
        {"lines": np.array([(x, 40, -100, 2, 1, 0, 0, 1) for x in (-30, 30)])},
        {"sprites": np.array([(0, 40, -100, 9, 0, 0, 0, Shape.DISC, 1, 0, 0, 1)])},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_what_is_in_the_sky_is_drawn_there(draw, changes):
    assert changed_rows(draw(plain(**changes)), draw(plain())).max() < SIZE[1] / 2


def test_a_shadow_lies_on_the_ground_under_its_item(draw):
    box = Item(shapes.box(), glm.scale(glm.translate(glm.dvec3(0, 16, -20)), glm.dvec3(3, 0.2, 3)))
    lit, shaded = (draw(plain(items=[replace(box, shadow=s)])) for s in (None, box.mesh))
    assert changed_rows(lit, shaded).min() > SIZE[1] / 2 + 5
    assert shaded.sum() < lit.sum()


def test_water_mirrors_a_sprite_as_far_below_as_it_is_above(draw):
    red = np.array([(0, 15, -100, 5, 0, 0, 0, Shape.DISC, 0.8, 0, 0, 1)])
    rows = changed_rows(draw(plain(-50, sprites=red), "ultra"), draw(plain(-50), "ultra"))
    # The sprite is level with the eye, so its image lies 30 m lower at 100 m.
    image_row = SIZE[1] / 2 * (1 + 0.3 / np.tan(np.radians(30)))
    assert rows[rows > SIZE[1] / 2 + 5].mean() == pytest.approx(image_row, abs=2)


def test_the_nearer_cloud_covers_the_farther_in_either_order(draw):
    clouds = [(0, 300, -900, 300, 0, 1), (100, 500, -1500, 600, 3, 1)]
    assert np.array_equal(draw(plain(clouds=clouds)), draw(plain(clouds=clouds[::-1])))


def test_a_smaller_scale_fills_the_picture_less_sharply(draw):
    full, half = (draw(plain(forest=255), "medium", scale) for scale in (1, 0.5))
    assert np.abs(full - half).mean() < 15
    assert np.abs(np.diff(half, axis=1)).max() < 0.7 * np.abs(np.diff(full, axis=1)).max()
