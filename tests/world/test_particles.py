import numpy as np
import pytest
from pyglm import glm

from game.frame import Shape
from game.geometry.sight import Sight
from game.geometry.transforms import FORWARD, RIGHT
from game.world.particles import MOST_COVER, Burst, Emitter, Particles

AHEAD = Sight(glm.dvec3(), glm.dquat(), 60)


def puffs(count=1, radius_m=2, **more):
    grey = ((0.5, 0.5, 0.5, 1),) * 2
    look = {"shape": Shape.SMOKE, "radius_m": (radius_m, radius_m), "colours": grey}
    return (Emitter(count=count, life_s=2, least_life=1, **look, **more),)


def test_each_burst_of_a_frame_keeps_its_own_place_size_and_life():
    particles, kind = Particles(), puffs(drag_per_s=1e-6)
    particles.emit(Burst(kind, RIGHT * 1e5, FORWARD * 10), 0)
    particles.emit(Burst(kind, -RIGHT, size=3, lasts=2), 0.5)
    assert particles.sprites(1)[:, :4] == pytest.approx(np.array([(1e5, 0, -10, 2), (-1, 0, 0, 6)]))
    assert [len(particles.sprites(time_s)) for time_s in (2.1, 4.4, 4.6)] == [1, 1, 0]


def test_what_is_behind_is_left_out_and_a_far_light_keeps_its_least_size():
    particles = Particles()
    for away_m in (-100, 100, 2000):
        particles.emit(Burst(puffs(least_rad=0.01), FORWARD * away_m), 0)
    assert particles.sprites(1, AHEAD)[:, 3] == pytest.approx([2, 20], rel=1e-3)


def test_thick_smoke_is_thinned_and_small_sprites_are_spared():
    particles = Particles()
    particles.emit(Burst(puffs(600, radius_m=20), FORWARD * 100), 0)
    particles.emit(Burst(puffs(50, radius_m=1), FORWARD * 100), 0)
    radii_m = particles.sprites(1, AHEAD)[:, 3]
    assert ((radii_m / 100) ** 2).sum() == pytest.approx(MOST_COVER, rel=0.4)
    assert (radii_m == 1).sum() == 50
