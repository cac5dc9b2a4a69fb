import itertools
from typing import get_args

import numpy as np
import pytest

from game import paths
from game.scenes.soundscape import AirSound, EngineSound, Soundscape
from game.storage.files import checked, read_toml
from game.world.plane.aircraft import Aircraft, Figures, Sound
from tests.audio.listening import bands_db, loudness_db, peak, settled, strongest_hz


def running(voice, power=1, **more):
    return settled(Soundscape(engines=[EngineSound(voice, power, **more)]))


def test_the_shipped_engines_differ_in_tone_and_not_in_loudness():
    files = sorted((paths.RESOURCES / "aircraft").rglob("*.toml"))
    fleet = [checked(read_toml(path), Aircraft, path) for path in files]
    powered = [each for each in fleet if each.voice != "glider"]
    sounds = {each.name: running(each.voice, pitch=each.sound_pitch) for each in powered}
    assert len(sounds) >= 9
    for one, other in itertools.combinations(sounds, 2):
        apart_db = bands_db(sounds[one], 2) - bands_db(sounds[other], 2)
        assert apart_db.std() > 3, (one, other)
        assert abs(loudness_db(sounds[one]) - loudness_db(sounds[other])) < 4, (one, other)


@pytest.mark.parametrize(
    ("aircraft", "voice"),
    [
        (Aircraft(), "jet"),
        (Aircraft(engine="propeller"), "piston"),
        (Aircraft(flight=Figures(mass_kg=30_000)), "turbofan"),
        (Aircraft(flight=Figures(thrust_n=0, boost_thrust_n=0)), "glider"),
    ],
)
def test_a_players_aircraft_gets_a_voice_that_suits_it(aircraft, voice):
    assert aircraft.voice == voice


@pytest.mark.parametrize("voice", [each for each in get_args(Sound) if each != "glider"])
def test_an_engine_follows_the_throttle_and_flat_out_leaves_room_for_the_effects(voice):
    idle, full = running(voice, 0.2), running(voice)
    assert strongest_hz(full) > 1.4 * strongest_hz(idle)
    assert loudness_db(full) > loudness_db(idle) + 3
    flat_out = settled(Soundscape(engines=[EngineSound(voice, 1, 1)], air=AirSound(wind=1)))
    assert 0.2 < peak(flat_out) < 0.85


def test_a_glider_has_no_engine():
    assert not running("glider", boost=1).any()


def test_the_variometer_beeps_faster_and_higher_in_stronger_lift():
    def beeps_and_pitch(climb_mps):
        sound = settled(Soundscape(climb_mps=climb_mps), seconds=4)
        is_on = np.abs(sound).reshape(-1, 120).max(1) > 0.05
        return np.array([(is_on[1:] & ~is_on[:-1]).sum(), strongest_hz(sound)])

    assert (beeps_and_pitch(5) > 1.5 * beeps_and_pitch(0.5)).all()
    assert not settled(Soundscape(climb_mps=-1)).any()
