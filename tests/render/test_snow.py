from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, Item, Material, View
from game.geometry import shapes
from game.geometry.transforms import UP, direction, facing
from tests.render.test_baked_looks import facing_the_spire, spire

SIZE = (160, 90)


def green_share(picture):
    return (picture[..., 1] > np.maximum(picture[..., 0], picture[..., 2]) + 14).mean()


@pytest.mark.parametrize("quality", ["low", "high"])
def test_snowy_weather_whitens_the_grass_and_the_trees(start, window, quality):
    from game.commands.offscreen import OffscreenRenderer
    from game.options import Options

    session, offscreen = start("free-flight"), OffscreenRenderer(Options(SIZE, quality))
    frame, terrain = session.frame(), session.scene.terrain
    row, column = np.argwhere(frame.land.surface()[1][..., 0] > 250)[4000]
    x, z = np.array([column, row]) * terrain.span_m / len(frame.land.surface()[1])
    view = View(glm.dvec3(x, terrain.surface(x, z) + 25, z), facing(direction(0, -0.8)))
    pictures = []
    for kind in ("overcast", "snow"):
        session.scene.stage.weather.change(kind)
        frame = session.frame()
        frame = replace(frame, view=view, items=[], weather=replace(frame.weather, snow=0))
        pictures.append(np.asarray(offscreen.render(frame)).astype(int))
    bare, snowy = pictures
    assert green_share(bare) > 0.5 > 0.02 > green_share(snowy)
    is_tree_dark = snowy.max(-1) < 90
    assert 0.02 < is_tree_dark.mean() < 0.5 * (bare.max(-1) < 90).mean()
    assert (snowy.min(-1) > 170).mean() > 0.1


def test_sunlit_snow_is_white_on_high(start, develop):
    frame = facing_the_spire(spire(start, peak_m=2600, slope=0.5), 1, 260, 2520, pitch=-0.7)
    assert develop(frame, "high", SIZE).mean() > 226


def test_snow_settles_only_on_the_top_of_what_holds_it(start, develop):
    def ball(holds_snow):
        paint = Material(holds_snow=holds_snow)
        item = Item(shapes.sphere(16).painted((1, 0, 0), gloss=0), glm.dmat4(), paint)
        frame = Frame(View(glm.dvec3(0, 0, 2.2), facing(direction(0), UP)), items=[item])
        frame.ambient, frame.sky, frame.weather.snow_cover = (1, 1, 1), sky, 1
        return develop(frame, size=SIZE)[[12, 45], 80, 1].tolist()

    sky = start("free-flight").frame().sky
    (top, side), (swept_top, _) = ball(holds_snow=True), ball(holds_snow=False)
    assert top > 100 > 30 > max(side, swept_top)
