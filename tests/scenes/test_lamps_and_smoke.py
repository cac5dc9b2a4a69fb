import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, View
from game.scenes.flight.look.draw_list import DrawList
from game.scenes.flight.look.lamp_look import STRENGTH, LampLook
from game.world.landmarks.landmark import Lamp, Landmark
from game.world.plane.pose import Pose
from game.world.plane.smoke import Smoke

SPAN_M = 20_000


def seen_from(look, south_m, time_s=0.0):
    """Looking north."""
    drawn = DrawList(Frame(View(glm.dvec3(0, 0, south_m), glm.dquat())), 1, time_s)
    look.add_to(drawn)
    drawn.finish()
    return drawn.frame


def test_a_lamp_flashes_and_its_pool_fades_in_across_the_worlds_edge():
    lamp = Lamp(glm.dvec3(0, 0, SPAN_M - 100), (1, 0.5, 0), flash_every_s=2)
    look = LampLook([Landmark("mast", (), (), lamps=[lamp])], SPAN_M)
    assert not len(seen_from(look, 7000).sprites)
    assert seen_from(look, 2000).sprites[:, :3].tolist() == [[0, 0, -100]]
    reds = [sum(each.colour[0] for each in seen_from(look, z).lamps) for z in range(380, 150, -30)]
    assert reds == pytest.approx(STRENGTH * np.array([0, 0, 0.2, 0.4, 0.6, 0.8, 1, 1]))
    dark = seen_from(look, 100, time_s=1)
    assert not (len(dark.sprites) or dark.lamps)


def test_the_newest_puff_of_smoke_follows_the_plane_between_two_points():
    def boosting_at(z):
        return Pose(glm.dvec3(0, 0, z), glm.dquat(), afterburner=1)

    smoke = Smoke(glm.dvec3(), (1, 1, 1))
    for z in (0, -10):
        smoke.record(boosting_at(z))
    assert smoke.sprites(boosting_at(-12))[:, 2].tolist() == [-11, -5]
    assert smoke.sprites(boosting_at(-16))[:, 2].tolist() == [-13, -5]
    smoke.record(boosting_at(-20))
    assert smoke.sprites(boosting_at(-22))[:, 2].tolist() == [-21, -15, -5]
    smoke.light = (0, 0, 0)
    assert not smoke.sprites(boosting_at(-22))[:, 8:11].any()
