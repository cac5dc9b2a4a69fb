import numpy as np
import pytest
from pyglm import glm

from game.commands import headless
from game.geometry.transforms import FORWARD, UP, direction
from game.options import Options
from game.scenes.flight.player.ground_warning import GroundWarning
from game.storage import hangar
from game.world.controls import HANDS_OFF, STEP_S, Controls
from game.world.flight.world import FlightWorld
from game.world.terrain.ground import Terrain

CELL_M, PLAIN_M = 20, 50
ROWS = np.arange(256)[:, None] * np.ones(256)
# Flying north from the start, a wall comes after 700 m.
START, CLIFF = glm.dvec3(2500, PLAIN_M, 2700), PLAIN_M + 600 * (ROWS < 100)
SLOPE = PLAIN_M + 0.15 * (START.z - 150 - ROWS * CELL_M).clip(0)


def warned(heights, height_m, velocity, hands=HANDS_OFF, seconds=7, gear_down=False):
    """Gives the times of the beeps, and that of the crash."""
    world = FlightWorld(Terrain(heights.astype(np.float32), CELL_M))
    world.add_flyer(hangar.load("kestrel").model.aircraft, START + UP * height_m, velocity)
    [flyer], beeps = world.flyers, []
    flyer.plane.gear_down = gear_down
    flyer.plane.throttle *= not gear_down
    warning = GroundWarning(world, flyer)
    while flyer.is_alive and world.time_s < seconds:
        world.step([hands])
        beeps += [world.time_s for _cue in warning.follow(is_wanted=True)]
    return beeps, None if flyer.is_alive else world.time_s


def test_a_cliff_is_warned_of_in_time():
    beeps, crash_s = warned(CLIFF, 100, FORWARD * 140)
    assert 2.8 < crash_s - beeps[0] < 3.3
    assert 4 <= len(beeps) <= 6


def test_a_turn_that_clears_the_cliff_silences_it():
    assert warned(np.roll(CLIFF, 9, 0), 100, FORWARD * 140, Controls(roll=1)) == ([], None)


def test_skimming_toward_rising_ground_is_silent():
    assert warned(SLOPE, 12, FORWARD * 140, seconds=0.5)[0] == []


@pytest.mark.parametrize("gear_down", [True, False])
def test_a_steep_approach_is_left_to_the_landing_warnings(gear_down):
    flat = np.full_like(CLIFF, PLAIN_M)
    beeps, _crash_s = warned(flat, 45, direction(0, -0.5) * 75, seconds=0.4, gear_down=gear_down)
    assert bool(beeps) != gear_down


def test_it_shows_and_sounds_in_a_flight_but_not_in_its_replay():
    scene = headless.start("canyon-slalom", Options()).scene

    def fly(hands):
        heard, shown = set(), set()
        for _ in range(round(4 / STEP_S)):
            scene.step(hands)
            heard.update(cue.sound for cue in scene.cues)
            scene.cues.clear()
            if scene.flight.world.steps % 20 == 0 and (dials := scene.readouts().instruments):
                shown.add(dials.warning)
        return "pull up" in heard, "PULL UP" in shown

    assert fly(Controls(pitch=-1)) == (True, True)
    scene.watch(scene.result())
    assert fly(HANDS_OFF) == (False, False)
