"""Clouds, their shadows, the deck and what falls from it, over a plain."""

from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import Fog, Item, View, Weather
from game.geometry import shapes
from game.geometry.transforms import FORWARD, RIGHT, UP, facing
from tests.render.test_passes import SIZE, plain

TOWER = [(0, 600, -2000, 700, 12, 0)]
MIDDLE = glm.dvec3(0, 850, -2000)


@pytest.fixture(scope="module")
def draw(window):
    from game.commands.offscreen import OffscreenRenderer
    from game.options import Options

    renderers = {tier: OffscreenRenderer(Options(SIZE, tier)) for tier in ("low", "ultra")}
    return lambda frame, tier="low": np.asarray(renderers[tier].render(frame, False)).astype(int)


def differs(first, second):
    return (np.abs(first - second) > 20).any(-1)


def blue(sky):
    return replace(sky, **dict.fromkeys(("zenith", "horizon", "glow"), (0, 0, 1)))


def outline(draw, tier, eye, up=UP, **changes):
    view = View(eye, facing(glm.normalize(MIDDLE - eye), up))
    cloudy, clear = (
        draw(replace(frame, view=view, sky=blue(frame.sky), **changes), tier)
        for frame in (plain(clouds=TOWER), plain())
    )
    return differs(cloudy, clear)


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()


def test_a_cloud_has_a_shape_of_its_own_from_each_side_and_from_above(draw):
    front = outline(draw, "low", MIDDLE - FORWARD * 2000)
    side = outline(draw, "low", MIDDLE + RIGHT * 2000)
    top = outline(draw, "low", MIDDLE + UP * 2000, up=FORWARD)
    assert min(front.sum(), side.sum(), top.sum()) > 80
    assert max(overlap(front, side), overlap(front, top)) < 0.8


def test_the_volume_stands_where_the_sprites_do_and_both_drift(draw):
    eye, blown = MIDDLE - FORWARD * 2000 - UP * 750, Weather(drift_m=RIGHT * 1000)
    sprites, volume = (outline(draw, tier, eye)[:35] for tier in ("low", "ultra"))
    assert volume[sprites].mean() > 0.9 and volume.mean() < 0.2
    for tier in ("low", "ultra"):
        assert outline(draw, tier, eye, weather=blown)[:35].nonzero()[1].mean() > SIZE[0] / 2 + 15


def test_a_volume_does_not_bleed_over_what_stands_before_it(draw):
    eye = MIDDLE - FORWARD * 1500
    post = Item(
        shapes.box().painted((0, 0, 0), gloss=0),
        glm.scale(glm.translate(eye + FORWARD * 30), glm.dvec3(2, 90, 1)),
    )
    hidden = ~outline(draw, "ultra", eye, items=[post])[22]
    assert outline(draw, "ultra", eye)[22, 42:54].all()
    assert hidden[45:51].all() and not hidden[[42, 53]].any()


def test_a_clouds_shadow_lies_away_from_the_sun_and_drifts_with_it(draw):
    frame = plain(clouds=TOWER)
    sun = glm.dvec3(*frame.sky.sun)
    frame.view = View(MIDDLE - sun * (MIDDLE.y / sun.y) + UP * 90, facing(-UP, FORWARD))
    shaded = draw(frame, "ultra").mean()
    assert shaded < 0.85 * draw(replace(frame, weather=Weather(RIGHT * 2000)), "ultra").mean()


@pytest.mark.parametrize("tier", ["low", "ultra"])
def test_the_deck_hides_the_sky_from_below_and_the_land_from_above(draw, tier):
    for height_m, way in ((500, UP), (3000, -UP)):
        frame = replace(plain(), view=View(UP * height_m, facing(way, FORWARD)))
        covered = draw(replace(frame, weather=Weather(deck_m=1500)), tier)
        assert differs(covered, draw(frame, tier)).mean() > 0.9


def test_rain_is_drawn_out_along_its_path_past_the_eye(draw):
    def steepness(fall_mps):
        drops = (draw(plain(weather=Weather(rain=1, fall_mps=fall_mps))) - draw(plain())).sum(-1)
        return np.abs(np.diff(drops, axis=1)).sum() / np.abs(np.diff(drops, axis=0)).sum()

    assert steepness(UP * -200) > 1.5 > 0.67 > steepness(RIGHT * 200)


def test_a_flash_lights_land_that_was_baked_without_it(draw):
    frame = plain(fog=Fog(density_per_m=1e-5))
    dark = draw(frame)[-15:].mean()
    assert draw(replace(frame, fog=replace(frame.fog, flash=0.5)))[-15:].mean() > 1.2 * dark
