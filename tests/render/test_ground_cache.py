import math
from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import View
from game.geometry.mesh import scaled
from game.geometry.transforms import UP, direction, facing
from game.options import Options

SIZE = (160, 90)
CACHE_TEXELS = 5 * 1024**2


@pytest.fixture
def draw(window):
    """Draws frames in turn, as a flight does."""
    from game.commands.offscreen import OffscreenRenderer

    offscreen = OffscreenRenderer(Options(SIZE, "low"))
    return lambda frame: np.asarray(offscreen.render(frame, bake_all=False)).astype(int)


def with_sun_turned(frame, degrees, time_s):
    sun = glm.rotate(glm.dvec3(*frame.sky.sun), math.radians(degrees), UP)
    return replace(frame, sky=replace(frame.sky, sun=sun.to_tuple()), time_s=time_s)


def test_ground_is_as_sharp_as_a_still_at_15_frames_a_second_and_after_a_restart(
    start, develop, draw, work
):
    session = start("canyon")
    session.hand_over()
    first = draw(session.frame())
    assert work["texels"] < CACHE_TEXELS / 3
    assert np.abs(first - develop(session.frame(), size=SIZE)).max() <= 1
    work.clear()
    for _ in range(30):
        session.advance(1 / 15)
        flown = draw(session.frame())
    assert work["texels"] < CACHE_TEXELS / 6
    assert np.abs(flown - develop(session.frame(), size=SIZE)).mean() < 0.1
    session.play_out(12)
    draw(session.frame())
    session.scene.actions["restart"]()
    assert np.abs(draw(session.frame()) - develop(session.frame(), size=SIZE)).mean() < 0.1


@pytest.mark.parametrize("stride", [1, 4])
def test_baking_only_the_tiles_in_view_changes_no_pixel(start, develop, draw, monkeypatch, stride):
    from game.render.ground_tiles import TileWindows

    session = start("islands")
    frame = session.frame()
    land = replace(frame.land, heights=frame.land.heights[::stride, ::stride], cell_m=10 * stride)
    # Across the world's corner, high and low, and in steps within the slack and beyond it.
    eyes = [(-700, 2600, 19_000), (-30, 780, 20_470), (-15, 780, 20_480), (20, 770, 20_500)]
    for index, eye in enumerate(eyes):
        view = View(glm.dvec3(*eye), facing(direction(index * 2, -0.5)), near_m=2)
        frame = replace(frame, land=land, view=view)
        sparing = draw(frame)
        if index % 3 == 0:
            with monkeypatch.context() as patch:
                patch.setattr(TileWindows, "under", lambda *_: np.ones((5, 32, 32), bool))
                assert np.abs(sparing - develop(frame, size=SIZE)).max() <= 1


def test_a_slow_sun_is_followed_in_slices(start, develop, draw, work):
    frame = start("canyon").frame()
    before = last = draw(frame)
    in_view = work["texels"]
    for step in range(1, 41):
        work.clear()
        turned = with_sun_turned(frame, step * 0.1, frame.time_s)
        picture = draw(turned)
        assert work["texels"] < in_view / 7
        assert np.abs(picture - last).mean() < 0.5
        last = picture
    exact = develop(turned, size=SIZE)
    assert np.abs(last - exact).mean() < np.abs(before - exact).mean() / 4


def test_a_sun_that_jumps_is_followed_at_once(start, develop, draw):
    frame = start("canyon").frame()
    draw(frame)
    turned = with_sun_turned(frame, 90, frame.time_s)
    assert np.abs(draw(turned) - develop(turned, size=SIZE)).max() <= 1
    redder = replace(turned, sky=replace(turned.sky, skylight=(1, 0.1, 0.1)))
    assert np.abs(draw(redder) - develop(redder, size=SIZE)).max() <= 1


def test_a_flash_lights_the_ground_and_is_not_baked_in(start, draw, work):
    frame = start("canyon").frame()
    frame.view = View(frame.view.eye + UP * 300, facing(direction(0, -1.2)), near_m=2)
    before = draw(frame)
    work.clear()
    flash = replace(frame.sky, skylight=scaled(frame.sky.skylight, 4))
    assert draw(replace(frame, sky=flash, time_s=frame.time_s + 0.02)).mean() > before.mean() * 1.2
    assert np.abs(draw(replace(frame, time_s=frame.time_s + 0.04)) - before).mean() < 0.2
    assert work["texels"] < 50_000
