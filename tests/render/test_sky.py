"""The sky, and the land's shadows, as each kind of tier draws them."""

from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import View
from game.geometry.transforms import FORWARD, UP, direction, facing
from game.world.recipes import SkyRecipe
from game.world.sky import daylight
from game.world.terrain.shadows import LandShadows
from tests.render.test_passes import CELLS, plain

SIZE = (96, 54)
TIERS = pytest.mark.parametrize("quality", ["low", "high"])


def toward(hour, way, fov_deg=60, **changes):
    view = View(glm.dvec3(0, 15, 0), facing(way), fov_deg)
    return replace(plain(), view=view, sky=daylight.sky(SkyRecipe(time=hour)), **changes)


@pytest.fixture
def see(develop):
    return lambda frame, quality="low": np.asarray(develop(frame, quality, SIZE)).astype(int)


@TIERS
def test_the_afterglow_is_in_the_west_and_the_moon_in_the_east(see, quality):
    west, east = (see(toward(18.4, direction(np.radians(h))), quality) for h in (275, 95))
    red, _green, blue = west[22:26].mean((0, 1))
    assert red > 1.3 * blue
    assert red > 2 * east[22:26, :30, 0].mean()
    moon = toward(21, glm.dvec3(*daylight.sky(SkyRecipe(time=21)).sun), fov_deg=10)
    picture = see(moon, quality)
    assert picture[24:30, 45:51].mean() > 100 > picture[:6, :6].mean()


def test_sirius_stands_in_the_south_at_its_hour_and_only_by_night(see):
    # Its right ascension is 6.75 h, and it culminates 90 - 47 - 16.7 degrees high.
    sirius, south = daylight.stars()[:1], direction(np.pi, np.radians(26.3))

    def starlight(hour):
        with_it, without = (see(toward(hour, south, stars=stars)) for stars in (sirius, None))
        return (with_it - without).sum(2)

    row, column = np.unravel_index(starlight(18.75).argmax(), SIZE[::-1])
    assert (column, row) == pytest.approx((47.5, 26.5), abs=1)
    assert np.unravel_index(starlight(20).argmax(), SIZE[::-1])[1] > 58
    assert not starlight(17).any()


def test_only_the_stars_that_outshine_the_dusk_are_drawn(see, monkeypatch):
    from game.render.opengl.programs import context
    from game.render.painters.sky import StarField

    def picture_and_triangles():
        dusk = toward(18.6, direction(np.pi / 2, 0.7), 90, stars=daylight.stars())
        assert 0.2 < dusk.sky.night < 0.8
        return see(dusk), context.triangles_drawn

    picture, triangles = picture_and_triangles()
    draw = StarField.draw_brighter_than
    monkeypatch.setattr(StarField, "draw_brighter_than", lambda field, _: draw(field, 0))
    with_all, all_triangles = picture_and_triangles()
    assert np.array_equal(picture, with_all)
    assert triangles < all_triangles - len(daylight.stars()) / 2


@TIERS
def test_a_ridges_shadow_changes_sides_with_the_sun(see, quality):
    ridge = np.full((CELLS, CELLS), 10, np.float32)
    ridge[:, 100:104] = 200

    def west_and_east(hour):
        frame = toward(hour, FORWARD)
        frame.view = View(glm.dvec3(1020, 900, 0), facing(-UP, FORWARD))
        frame.land = replace(frame.land, heights=ridge)
        frame.shadows = LandShadows(ridge[::2, ::2], 20, frame.sky.sun).map
        picture = see(frame, quality)
        return picture[:, 33:42].mean() / picture[:, 54:63].mean()

    assert west_and_east(7.5) < 0.9
    assert west_and_east(16.5) > 1.1
