"""The GPU tiers' light, over a plain made for the purpose."""

from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, Item, Lamp, View, Wake
from game.geometry import shapes
from game.geometry.transforms import FORWARD, UP, facing
from game.render.exposure import exposure
from game.scenes.flight.effects import emitters
from game.scenes.flight.effects.firelight import Firelight
from game.world.controls import Controls
from game.world.particles import Burst
from game.world.recipes import SkyRecipe
from game.world.sky import daylight
from tests.render.test_passes import plain

SIDE, GROUND_M, EYE_M = 64, 10, 40
# A right angle of view, so the picture spans twice the eye's height.
PIXEL_M = 2 * EYE_M / SIDE
# In the west, half way up the sky.
SUN = (-(0.5**0.5), 0.5**0.5, 0)


def from_above(ground_m=GROUND_M, forest=0):
    frame, eye = plain(ground_m, forest), glm.dvec3(0, max(ground_m, 0) + EYE_M, 0)
    view = View(eye, facing(-UP, FORWARD), fov_deg=90 / 1.1)
    return replace(frame, view=view, sky=replace(frame.sky, sun=SUN))


@pytest.fixture
def draw(window):
    from game.commands.offscreen import OffscreenRenderer
    from game.options import Options

    offscreen = OffscreenRenderer(Options((SIDE, SIDE), "high"))
    return lambda frame: np.asarray(offscreen.render(frame)).astype(int)


def middle_m(pixels):
    """East and south of the eye."""
    return (np.argwhere(pixels).mean(0)[::-1] + 0.5 - SIDE / 2) * PIXEL_M


def slab(x, height_m):
    return Item(
        shapes.box(), glm.scale(glm.translate(glm.dvec3(x, height_m, 0)), glm.dvec3(6, 0.2, 6))
    )


def test_a_mesh_out_of_view_casts_its_shadow_away_from_the_sun(draw):
    bare, caster = from_above(), slab(-60, GROUND_M + 80)
    shaded = (draw(bare) - draw(replace(bare, items=[caster]))).sum(2) > 60
    assert middle_m(shaded) == pytest.approx((20, 0), abs=2.5)
    harmless = replace(bare, items=[replace(caster, casts_shadow=False)])
    assert np.array_equal(draw(harmless), draw(bare))


def test_trees_cast_shadows(draw, monkeypatch):
    wooded = from_above(forest=90)
    shaded = draw(wooded)
    monkeypatch.setattr("game.render.land.terrain.TerrainPainter.cast_shadows", lambda *_: None)
    assert 0.03 < ((draw(wooded) - shaded).sum(2) > 30).mean() < 0.6


def test_shadow_maps_move_in_whole_texels(window):
    from game.render.shadows.shadow_maps import ShadowMaps
    from game.render.tiers import Shadows

    maps, frame, centres = ShadowMaps(Shadows(16, (8, 32, 128))), from_above(), []
    for x in np.arange(0, 6, 0.13):
        frame.view.eye.x = x
        maps.aim(frame)
        centres.append(maps.centres[0].to_tuple())
    steps_m = np.abs(np.diff(centres, axis=0))
    assert set(steps_m.round(6).ravel()) == {0, 1}


def test_a_lamp_lights_the_ground_under_it_in_its_own_colour(draw):
    bare = from_above()
    lamp = Lamp(glm.dvec3(-15, GROUND_M + 3, 10), (4, 0, 0), reach_m=15)
    gain = draw(replace(bare, lamps=[lamp])) - draw(bare)
    assert middle_m(gain[..., 0] > 12) == pytest.approx((-15, 10), abs=2.5)
    assert gain[..., 2].max() < 4


def test_of_many_lamps_the_nearest_are_kept(window):
    from game.render.nearby import COUNTS, PAIR, nearby_block

    lamps = [Lamp(FORWARD * away_m, (1, 1, 1), 30) for away_m in (400, 20, -90, 300, 60)]
    block = nearby_block(Frame(View(glm.dvec3(), glm.dquat()), lamps=lamps), most_lamps=2)
    assert COUNTS.unpack_from(block) == (2, 0)
    assert [PAIR.unpack_from(block, COUNTS.size + PAIR.size * n)[2] for n in (0, 1)] == [-20, -60]


def test_a_wake_lies_behind_its_plane(draw):
    sea, wake = from_above(-50), Wake(glm.dvec3(0, 3, 0), glm.dvec3(100, 0, 0), strength=1)
    east_m, south_m = middle_m((draw(replace(sea, wakes=[wake])) - draw(sea)).sum(2) > 40)
    assert east_m < -10 and abs(south_m) < 3


def test_a_fire_gives_light_while_it_burns_and_a_splash_gives_none():
    firelight, place = Firelight(), glm.dvec3(100, 20, 0)
    firelight.note(Burst(emitters.SPLASH, place), time_s=0)
    assert not firelight.lamps(0.2)
    firelight.note(Burst(emitters.EXPLOSION, place), time_s=1)
    early, late = (firelight.lamps(time_s) for time_s in (1.3, 4))
    assert all(glm.distance(lamp.place, place) < 10 for lamp in early)
    assert max(lamp.colour for lamp in early) > max(lamp.colour for lamp in late) > (0, 0, 0)
    assert not firelight.lamps(9)


def test_an_afterburner_is_a_lamp_behind_its_plane(start):
    session = start("free-flight", pilot="idle")
    assert not session.frame().lamps
    for _ in range(60):
        session.scene.step(Controls(boost=True))
    frame = session.frame()
    (lamp,) = frame.lamps
    assert glm.distance(lamp.place, frame.view.eye) < lamp.reach_m


def test_runway_lamps_light_the_ground_only_from_near_by(start):
    session = start("night-approach")
    assert len(session.frame().lamps) < 8
    session.play_out(36)
    assert len(session.frame().lamps) >= 8


def test_the_eye_makes_up_for_only_part_of_the_night():
    noon, night = (exposure(daylight.sky(SkyRecipe(time=time))) for time in ("noon", "night"))
    assert 1.2 < night / noon < 2
