"""How the software tiers' ground and lines look, where that can be measured."""

from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, View
from game.geometry.transforms import FORWARD, direction, facing
from game.options import Options

SIDE, CELL_M = 256, 10
CENTRE = glm.dvec3(1280, 0, 1280)


def spire(start, peak_m, slope):
    """A plain cone of the alpine world's ground, in full sun. Its faces look every way."""
    frame = start("free-flight").frame()
    z, x = (np.indices((SIDE, SIDE)) - SIDE / 2) * CELL_M
    radius = np.hypot(x, z) + 1e-6
    incline = slope / np.hypot(1, slope)
    normal = [127 + way / radius * incline * 127 for way in (x, z)]
    survey = np.stack([*normal, *np.full((2, SIDE, SIDE), 255)], -1).astype(np.uint8)
    cover = np.full((SIDE, SIDE, 4), (0, 0, 128, 128), np.uint8)
    heights = np.maximum(peak_m - radius * slope, 5).astype(np.float32)
    land = replace(
        frame.land, heights=heights, surface=lambda: (survey, cover), clouds=frame.land.clouds[:0]
    )
    return Frame(frame.view, sky=frame.sky, land=replace(land, landmark_shadows=None))


def facing_the_spire(frame, heading, away_m, height_m, pitch=0.0):
    eye = CENTRE - direction(heading) * away_m + glm.dvec3(0, height_m, 0)
    return replace(frame, view=View(eye, facing(direction(heading, pitch)), 40, near_m=2))


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_a_lake_is_blue_and_deeper_than_a_stream(start, develop, quality):
    frame = facing_the_spire(spire(start, peak_m=300, slope=0), 0, 0, 420, pitch=-1.2)
    survey, dry = frame.land.surface()
    wet = np.full_like(dry, (0, 255, 128, 128))

    def colour(cover, has_lakes):
        look = [*frame.land.look[:-1], has_lakes]
        land = replace(frame.land, surface=lambda: (survey, cover), look=look, has_lakes=has_lakes)
        return develop(replace(frame, land=land), quality, (96, 54)).mean((0, 1))

    meadow, stream, lake = colour(dry, True), colour(wet, False), colour(wet, True)
    assert meadow[1] > meadow[2] + 15
    assert lake[2] > lake[0] + 20
    assert lake[1] < stream[1] - 10


def test_snow_is_as_clean_on_medium_as_on_low(start, develop):
    frame = facing_the_spire(spire(start, peak_m=2600, slope=0.5), 1, 260, 2520, pitch=-0.7)
    low, medium = (develop(frame, quality).mean(-1) for quality in ("low", "medium"))
    assert low.mean() > 225
    assert abs(medium.mean() - low.mean()) < 2
    assert np.percentile(low - medium, 99) < 10


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_a_near_cliff_has_detail(start, develop, quality):
    frame = facing_the_spire(spire(start, peak_m=700, slope=3), 1.3, 180, 350)
    rock = develop(frame, quality).mean(-1)
    assert np.abs(np.diff(rock, axis=0)).mean() > rock.mean() * 0.015


def test_grain_has_no_seam_where_a_cliff_turns_a_corner(start, develop, monkeypatch):
    """The grain is one smooth wave here, so any step in the picture is a seam."""
    from game.render.opengl import textures

    wave = 128 + 100 * np.sin(np.arange(64) / 64 * 2 * np.pi * 2)
    smooth = textures.Texture.of(np.broadcast_to(wave[:, None], (64, 64, 4)))
    artwork, flat = textures.artwork, textures.Texture.of(np.full((4, 4, 4), 128))
    plain = {"grain": smooth, "stone": flat}
    monkeypatch.setattr(textures, "artwork", lambda n: plain.get(n) or artwork(n))
    frame = facing_the_spire(spire(start, peak_m=700, slope=3), np.pi / 4, 150, 350)
    rock = develop(frame, "medium", (640, 180))[:, 200:440].mean(-1)
    assert np.ptp(rock) > 50
    assert np.abs(np.diff(rock, axis=1)).max() < 14


def test_a_trail_thins_away_before_the_near_plane_cuts_it(develop):
    lines = np.array([(0.6, 0, z, 0.08, 1, 1, 1, 1) for z in (-20, -12, 8, 20)], np.float32)
    frame = Frame(View(glm.dvec3(), facing(FORWARD), near_m=2), lines=lines)
    along = develop(frame)[90, 172:, 0]
    assert along.max() > 80
    assert -np.diff(along).min() < 15


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_grass_has_detail_from_five_metres(start, develop, quality):
    frame = facing_the_spire(spire(start, peak_m=200, slope=0.01), 1, 100, 204, pitch=-1.2)
    grass = develop(frame, quality).mean(-1)
    assert np.abs(grass[:, 6:] - grass[:, :-6]).mean() > grass.mean() * 0.025


@pytest.mark.parametrize("heading", [0, 2])
def test_painted_pines_stand_upright_on_a_slope_that_faces_the_eye(start, develop, heading):
    frame = spire(start, peak_m=400, slope=0.5)
    frame.land.surface()[1][..., 0] = 255
    frame = facing_the_spire(frame, heading, away_m=800, height_m=600, pitch=-0.75)
    woods = develop(replace(frame, view=replace(frame.view, fov_deg=12)))[..., 1].astype(float)
    across, upward = (np.abs(np.diff(woods, axis=axis)).mean() for axis in (1, 0))
    assert across > 1.25 * upward


def test_open_water_on_low_has_waves(start, develop):
    frame = spire(start, peak_m=0, slope=0.01)
    deep = replace(frame.land, heights=np.full((SIDE, SIDE), -80, np.float32))
    sea = develop(facing_the_spire(replace(frame, land=deep), 1, 0, 250, pitch=-1.2))[..., 2]
    assert np.abs(sea[:, 8:] - sea[:, :-8].astype(float)).mean() > 2


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_multisampling_draws_no_seams_between_the_grounds_triangles(window, start, quality):
    from game.commands.offscreen import OffscreenRenderer

    frame = start("free-flight").frame()
    # Far from the world's corner, where a small error in the cache's coordinates is many texels.
    x, z = 15_000, 17_000
    ground_m = frame.land.heights[round(z / frame.land.cell_m), round(x / frame.land.cell_m)]
    eye = glm.dvec3(x, ground_m + 400, z)
    bare = Frame(View(eye, facing(direction(1, -1)), near_m=2), sky=frame.sky, land=frame.land)
    offscreen = OffscreenRenderer(Options((480, 270), quality))
    plain = np.asarray(offscreen.render(bare), int)
    offscreen.renderer.antialias = True
    smooth = np.asarray(offscreen.render(bare), int)
    assert (np.abs(smooth - plain).max(-1) > 8).mean() < 0.005
