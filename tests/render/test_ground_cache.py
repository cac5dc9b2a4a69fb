import math
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, View
from game.geometry.mesh import scaled
from game.geometry.transforms import UP, direction, facing
from game.options import Options
from game.storage import world_cache
from game.world.terrain.ground import Terrain

SIZE = (160, 90)
CACHE_TEXELS = 5 * 1024**2
DISK_SHELF = world_cache.shelf
pytestmark = pytest.mark.usefixtures("no_shelf")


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
    from game.render.land.ground_tiles import TileWindows

    session = start("islands")
    frame = session.frame()
    land = replace(frame.land, heights=frame.land.heights[::stride, ::stride], cell_m=10 * stride)
    land = replace(land, landmark_shadows=None)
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


@pytest.mark.parametrize("later_h", [0, 0.2])
def test_a_restart_bakes_next_to_nothing(start, develop, draw, work, later_h):
    frame = (session := start("canyon")).frame()
    draw(frame)
    at_first = work["texels"]
    far_off = View(frame.view.eye + glm.dvec3(5000, 300, 4000), frame.view.rotation, near_m=2)
    draw(replace(frame, view=far_off))
    session.scene.stage.clock.set(session.scene.stage.clock.hour + later_h)
    frame = session.frame()
    work.clear()
    restarted = draw(frame)
    assert work["texels"] < at_first / 20
    exact = develop(frame, size=SIZE)
    assert np.abs(restarted - exact).mean() < (2 if later_h else 0.05)


def test_the_next_run_bakes_no_ground_for_its_first_view(start, draw, work, monkeypatch, tmp_path):
    monkeypatch.setattr(world_cache, "shelf", lambda key: DISK_SHELF((key, str(tmp_path))))
    first = draw(start("canyon").frame())
    at_first = work["texels"]
    work.clear()
    assert np.array_equal(draw(start("canyon").frame()), first)
    assert work["texels"] < at_first / 20
    snowy = start("canyon").frame()
    snowy.weather = replace(snowy.weather, snow_cover=1)
    assert np.abs(draw(snowy) - first).mean() > 5


def test_a_wide_view_keeps_its_own_start_after_a_narrow_one(
    start, draw, work, monkeypatch, tmp_path
):
    from game.commands.offscreen import OffscreenRenderer

    monkeypatch.setattr(world_cache, "shelf", lambda key: DISK_SHELF((key, str(tmp_path))))
    OffscreenRenderer(Options((80, 90), "low")).render(start("canyon").frame(), bake_all=False)
    at_first = work["texels"]
    draw(start("canyon").frame())
    work.clear()
    draw(start("canyon").frame())
    assert work["texels"] < at_first / 20


def test_what_another_driver_baked_is_not_shown(start, draw, develop, monkeypatch, tmp_path):
    from pyglet import gl

    monkeypatch.setattr(world_cache, "shelf", lambda key: DISK_SHELF((key, str(tmp_path))))
    # As with GALLIUM_NOOP, which the benchmarks use.
    with monkeypatch.context() as other:
        other.setattr(gl.gl_info, "get_renderer", lambda: "another llvmpipe")
        other.setattr(gl, "glReadPixels", lambda *_: None)
        draw(start("canyon").frame())
    frame = start("canyon").frame()
    assert np.abs(draw(frame) - develop(frame, size=SIZE)).mean() < 0.05


def test_landmarks_shade_the_ground_away_from_the_sun_of_the_hour(start, draw):
    from game.world.landmarks import shade

    session = start("free-flight")
    land, eye = session.frame().land, glm.dvec3(1280, 600, 1280)
    plain = replace(land, heights=np.full((256, 256), 30.0), clouds=land.clouds[:0])
    slab = [(x, 130, z, 100, 400) for x in range(1240, 1321, 10) for z in range(1240, 1321, 10)]
    shadows = partial(shade.shadows, np.array(slab).T, Terrain(plain.heights, plain.cell_m))
    survey, cover = np.full((2, 256, 256, 4), (128, 128, 255, 255), np.uint8)
    plain = replace(plain, landmark_shadows=shadows, surface=lambda: (survey, cover * 0))
    for hour in (10, 14):
        session.scene.stage.clock.set(hour)
        sky, view = session.frame().sky, View(eye, facing(-UP, direction(0)), near_m=2)
        picture = draw(Frame(view, sky=sky, land=plain)).mean(-1)
        shadow = glm.dvec3(1280, 130, 1280) - glm.dvec3(*sky.sun) * (100 / sky.sun[1])
        x, y, _ = view.project(shadow, 16 / 9)
        assert picture[round(45 - 45 * y), round(80 + 80 * x)] < 0.75 * np.median(picture)
        assert (picture < 0.75 * np.median(picture)).mean() < 0.02


def test_a_straight_flight_bakes_its_tiles_ahead_and_not_in_rows(start, draw, work):
    from game.render.land.ground_tiles import TILE

    frame = start("canyon").frame()
    eye, way = frame.view.eye + UP * 60, direction(0, -0.1)
    tiles = []
    for number in range(45):
        view = View(eye + direction(0) * (number * 2.5), facing(way), near_m=2)
        work.clear()
        draw(replace(frame, view=view, time_s=number / 60))
        tiles.append(work["texels"] / TILE**2)
    assert sum(tiles[1:]) > 50
    assert max(tiles[1:]) < 20
