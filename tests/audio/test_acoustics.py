"""What comes out of the mixer, against the physics."""

import math

import numpy as np
import pytest
from pyglm import glm

from game.audio.voices import MAX_VOICES
from game.audio.waves import RATE
from game.geometry.transforms import FORWARD, RIGHT, UP, turn
from game.scenes.scene import Cue
from game.scenes.soundscape import AirSound, Ear, EngineSound, Origin, Soundscape
from tests.audio.listening import (
    bands_db,
    heard,
    loudness_db,
    new_mixer,
    peak,
    right_over_left_db,
    settled,
    sine,
    strongest_hz,
)

STILL = glm.dvec3()
EAR = Ear(STILL)


def motor(place, velocity=STILL, ears=(EAR,), time_s=0):
    engines = [EngineSound("motor", power=1, origin=Origin(place, 100, velocity))]
    return Soundscape(ears=ears, engines=engines, time_s=time_s)


@pytest.mark.parametrize(
    ("way", "rotation", "side"),
    [
        (RIGHT, glm.dquat(), 1),
        (-RIGHT, glm.dquat(), -1),
        (FORWARD, glm.dquat(), 0),
        (FORWARD, turn(math.pi / 2, UP), 1),
        (RIGHT, turn(math.pi, FORWARD), -1),
    ],
    ids=["right", "left", "ahead", "turned left", "upside down"],
)
def test_a_sound_comes_from_its_side_at_the_same_power(way, rotation, side):
    sound = settled(motor(way * 100, ears=[Ear(STILL, rotation)]), loop=sine(200))
    assert right_over_left_db(sound) == pytest.approx(14 * side, abs=1)
    ahead = settled(motor(FORWARD * 100), loop=sine(200))
    assert loudness_db(sound) == pytest.approx(loudness_db(ahead), abs=0.1)


def test_far_sounds_are_fainter_and_duller_and_so_are_those_behind():
    near, far, farther, behind = (
        bands_db(settled(motor(FORWARD * away_m), loop=sine(100) + sine(4000)))[[1, 6]]
        for away_m in (30, 1000, 2000, -30)
    )
    # Far off, twice the distance is half the pressure.
    assert far[0] - farther[0] == pytest.approx(6, abs=0.5)
    assert near[1] - near[0] > far[1] - far[0] + 7
    assert near[1] - near[0] > behind[1] - behind[0] + 1.5


@pytest.mark.parametrize(
    ("source_mps", "ear_mps", "ratio"),
    [(-100, 0, 340 / 240), (100, 0, 340 / 440), (0, 100, 440 / 340), (250, 250, 1), (-500, 0, 2.2)],
    ids=["coming", "going", "flown at", "in formation", "supersonic"],
)
def test_the_doppler_effect(source_mps, ear_mps, ratio):
    ears = [Ear(STILL, velocity=FORWARD * ear_mps)]
    sound = settled(motor(FORWARD * 200, FORWARD * source_mps, ears), loop=sine(1000))
    assert strongest_hz(sound) == pytest.approx(1000 * ratio, abs=2)


def test_what_goes_past_crosses_over_and_falls_in_pitch_with_no_click():
    mixer, velocity = new_mixer(loop=sine(200)), RIGHT * 150
    places = [FORWARD * 20 + velocity * (frame / 30 - 1.5) for frame in range(90)]
    sound = np.concatenate([heard(mixer, 1 / 30, motor(place, velocity)) for place in places])
    coming, going = sound[:RATE], sound[-RATE:]
    assert right_over_left_db(coming) < -10 and right_over_left_db(going) > 10
    assert strongest_hz(coming) / strongest_hz(going) == pytest.approx(490 / 190, rel=0.03)
    assert np.abs(np.diff(sound.real, 2)).max() < 0.003


@pytest.mark.parametrize(("ear_mps", "late_s"), [(0, 2), (170, 4 / 3)])
def test_a_far_blast_comes_at_the_speed_of_sound_from_its_side(ear_mps, late_s):
    mixer, frames = new_mixer({"blast": sine(100)}), []
    mixer.play(Cue("blast", origin=Origin(RIGHT * 715, 600)))
    for time_s in np.arange(0, 2.5, 0.02).tolist():
        ears = [Ear(RIGHT * (ear_mps * time_s), velocity=RIGHT * ear_mps)]
        frames.append(heard(mixer, 0.02, Soundscape(ears=ears, time_s=time_s)))
    sound = np.concatenate(frames)
    assert np.flatnonzero(sound)[0] / RATE == pytest.approx(late_s, abs=0.03)
    assert right_over_left_db(sound) > 10
    assert strongest_hz(sound) == pytest.approx(100 * (1 + ear_mps / 340), abs=2)


def test_a_blast_that_is_on_its_way_is_not_heard_in_the_next_try():
    mixer = new_mixer()
    mixer.play(Cue("explosion", origin=Origin(RIGHT * 400, 600)))
    for time_s in (3, 0, 2, 5):
        assert not heard(mixer, 0.05, Soundscape(ears=[EAR], time_s=time_s)).any()


def test_with_two_players_a_sound_leans_to_the_half_of_the_nearer():
    ears = [Ear(STILL, pan=-0.45), Ear(RIGHT * 5000, pan=0.45)]
    first, second = (settled(motor(ear.place + FORWARD * 20, ears=ears)) for ear in ears)
    assert right_over_left_db(first) < -5 and right_over_left_db(second) > 5
    assert loudness_db(first) == pytest.approx(loudness_db(second), abs=0.1)


def test_the_rush_of_the_ground_comes_from_its_side():
    sound = settled(Soundscape(air=AirSound(ground=1, ground_pan=-0.6)))
    assert peak(sound) > 0.2 and right_over_left_db(sound) < -6


def test_the_guns_of_thirty_planes_leave_voices_to_spare():
    mixer, busiest = new_mixer(), 0
    for step in range(120):
        for plane in range(step % 10, 30, 10):
            mixer.play(Cue("foe cannon", origin=Origin(UP * (190 - 5 * plane), 110)))
        heard(mixer, 1 / 120, Soundscape(ears=[EAR], time_s=step / 120))
        busiest = max(busiest, len(mixer._players[1].playing))
    assert 1 < busiest < MAX_VOICES / 2
