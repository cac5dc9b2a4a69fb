import itertools
from typing import get_args

import numpy as np
import pytest

from game.audio import engines, flight_effects
from game.audio.mixer import Mixer
from game.audio.synth import RATE
from game.scenes.readouts import EngineSound
from game.storage import hangar
from game.world.plane.aircraft import Aircraft, Figures, Sound

POWERED = [voice for voice in get_args(Sound) if voice != "glider"]


@pytest.fixture(scope="module")
def mixer():
    made = Mixer()
    made.prepare()
    return made


@pytest.fixture
def heard(mixer):
    def settled(seconds=2, **sound):
        mixer.hear(EngineSound(**sound), 1, 0)
        return mixer.render((1 + seconds) * RATE)[RATE:] / 32767

    return settled


def spectrum(sound):
    return np.abs(np.fft.rfft(sound)) ** 2, np.fft.rfftfreq(len(sound), 1 / RATE)


def octaves_db(sound):
    power, hertz = spectrum(sound)
    bands = np.histogram(hertz, 30 * 2 ** np.arange(8), weights=power)[0]
    return 10 * np.log10(bands / bands.sum())


def test_each_shipped_aircraft_is_heard_with_a_voice_of_its_own(start):
    scenes = [start("free-flight", aircraft=name).scene for name in hangar.aircraft_files()]
    assert sorted(scene.engine_sound().voice for scene in scenes) == sorted(get_args(Sound))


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


def test_the_engines_differ_in_tone_and_not_in_loudness(heard):
    sounds = [heard(engine=1, voice=voice) for voice in POWERED]
    for one, other in itertools.combinations(sounds, 2):
        assert np.abs(octaves_db(one) - octaves_db(other)).max() > 6
        assert 0.65 < one.std() / other.std() < 1.55


@pytest.mark.parametrize("voice", get_args(Sound))
def test_flat_out_leaves_room_for_the_effects(heard, voice):
    sound = heard(engine=1, wind=1, boost=1, climb_mps=50, voice=voice)
    assert 0.2 < np.abs(sound).max() < 0.75
    assert abs(sound.mean()) < 0.003


def test_a_glider_has_wind_at_its_own_speed_and_no_engine(heard):
    assert not heard(engine=1, boost=1, climb_mps=-1, voice="glider").round(4).any()
    assert heard(wind=0.15, voice="glider").std() > 10 * heard(wind=0.15).std()


def test_the_variometer_beeps_faster_and_higher_in_stronger_lift(heard):
    def beeps_and_pitch(climb_mps):
        sound = heard(seconds=4, climb_mps=climb_mps, voice="glider")
        is_on = np.abs(sound).reshape(-1, 120).max(1) > 0.05
        power, hertz = spectrum(sound)
        return np.array([(is_on[1:] & ~is_on[:-1]).sum(), hertz[power.argmax()]])

    assert (beeps_and_pitch(5) > 1.5 * beeps_and_pitch(0.5)).all()
    assert not heard(climb_mps=5, voice="jet").round(4).any()


def test_no_loop_has_a_seam():
    for name, loop in engines.loops().items():
        bends = np.abs(np.diff(np.roll(loop, 2).astype(float), 2))
        assert bends[:2].max() <= np.quantile(bends, 0.99), name


def test_each_effect_plays_and_starts_and_ends_at_nothing(mixer, heard):
    for name in ("scrape", "leaves", "whoosh", "trick", "found", "portal", "catapult"):
        heard(seconds=0)
        mixer.play(name)
        sound = np.abs(np.trim_zeros(mixer.render(2 * RATE), "b") / 32767)
        assert max(sound[0], sound[-1]) < 1e-3 < 0.2 < sound.max() < 0.7, name


def test_it_all_takes_under_a_megabyte():
    assert sum(each.nbytes for each in (engines.loops() | flight_effects.effects()).values()) < 1e6
