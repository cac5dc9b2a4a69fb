import numpy as np
import pytest
from pyglm import glm

from game.audio import dsp
from game.audio.mixer import Mixer
from game.audio.voices import MAX_VOICES
from game.audio.waves import RATE
from game.scenes.scene import Cue
from game.scenes.soundscape import AirSound, Ear, EngineSound, Music, Origin, Soundscape
from tests.audio.listening import (
    bands_db,
    effects,
    heard,
    loops,
    loudness_db,
    new_mixer,
    peak,
    settled,
    sine,
    strongest_hz,
)

QUIET = Soundscape()
CRUISING = Soundscape(Music("race", 1), engines=[EngineSound(power=0.8)], air=AirSound(wind=0.65))
STEADY = {"long": np.full(2 * RATE, 0.02), "short": np.full(RATE // 4, 0.02)}


def engine(power):
    return Soundscape(engines=[EngineSound(power=power)])


def test_it_is_silent_until_it_is_prepared_and_then_plays():
    mixer = Mixer()
    mixer.play(Cue("crash"))
    assert not heard(mixer, 0.1, engine(1)).any()
    mixer.prepare()
    assert peak(heard(mixer, 0.2, engine(1))) > 0.1


@pytest.mark.parametrize(
    "change",
    [
        {"scape": engine(1)},
        {"scape": engine(0.3)._replace(air=AirSound(wind=1))},
        {"scape": engine(0.3)._replace(tones=[("stall", 0)])},
        {"volume": 0},
        {"scape": None},
    ],
    ids=["engine", "wind", "tone", "volume", "pause"],
)
def test_loudness_glides_there_and_back(change):
    mixer, usual = new_mixer(loop=np.full(100, 0.2)), {"scape": engine(0.3)}
    before, during, after = (heard(mixer, 0.5, **each) for each in (usual, usual | change, usual))
    step = abs(during[-1] - before[-1])
    assert step > 0.05
    assert np.abs(np.diff(np.concatenate([before, during, after]))).max() < step / 100
    assert abs(during[RATE // 5] - during[-1]) < step / 20


def test_a_loop_is_smooth_between_samples_and_blocks_at_its_end_and_as_its_pitch_glides():
    mixer = new_mixer(loop=sine(73))
    sound = np.concatenate([heard(mixer, 2, engine(power)) for power in (0.3, 1)])
    assert strongest_hz(sound[-RATE:]) > 1.5 * strongest_hz(sound[RATE : 2 * RATE])
    assert np.abs(np.diff(sound.real, 2)).max() < 3e-4


def test_the_sound_is_the_same_however_the_driver_cuts_it_up():
    def rendered(counts):
        mixer, origin = new_mixer(), Origin(glm.dvec3(300, 0, 0), 300)
        engines = [EngineSound(power=1, origin=origin)]
        mixer.hear(CRUISING._replace(ears=[Ear(glm.dvec3())], engines=engines), 1, 1)
        for _ in range(3):
            mixer.play(Cue("crash"))
        return np.concatenate([mixer.render(count) for count in counts])

    assert np.abs(rendered([7000]) - rendered([1, 119, 480, 481, 5919])).max() <= 8


def test_every_loop_runs_into_its_start_with_no_click_and_has_no_offset():
    for name, loop in loops().items():
        bends = np.abs(np.diff(np.roll(loop, 2).astype(float), 2))
        assert bends[:2].max() <= np.quantile(bends[2:], 0.995), name
        assert abs(loop.astype(float).mean()) < 0.003, name


def test_every_effect_starts_and_ends_at_nothing_and_has_no_offset():
    for name, sound in effects().items():
        assert max(abs(sound[0]), abs(sound[-1])) < 1e-3 < 0.1 < np.abs(sound).max(), name
        assert abs(sound.astype(float).mean()) < 0.005, name


def test_all_the_samples_take_under_five_megabytes():
    assert sum(each.nbytes for each in (*loops().values(), *effects().values())) < 5e6


def test_each_effect_and_tone_stands_out_of_a_flight_and_none_is_far_louder():
    """It must top the engine, wind and music in some third of an octave, at its loudest moment.

    Only menus use "move".
    """
    flight = heard(new_mixer(), 8, CRUISING, music=0.5)[RATE:]
    flight_bands, flight_db = bands_db(flight, 3), loudness_db(flight)
    tones = {name: loops()[name] for name in ("stall", "locked", "tracked")}
    for name, wave in (effects() | tones).items():
        moments = [wave[at : at + 1920] * (1 + 1j) for at in range(0, len(wave) - 1919, 960)]
        over_db = max((bands_db(each, 3) - flight_bands).max() for each in moments)
        assert over_db > 3 or name == "move", name
        assert max(map(loudness_db, moments)) < flight_db + 12, name


def test_a_usual_flight_stays_clear_of_the_limiter():
    mixer = new_mixer()
    mixer.play(Cue("ring"))
    sound = heard(mixer, 8, CRUISING, volume=0.8, music=0.5)
    assert 0.4 < peak(sound) < dsp.CEILING - 0.02
    assert abs(sound.mean()) < 0.002


def test_the_worst_pile_up_does_not_clip():
    mixer = new_mixer()
    engines = [EngineSound(power=1, boost=1, number=number) for number in range(6)]
    scape = Soundscape(Music("combat", 1), engines=engines, air=AirSound(1.5, 1, 0, 1))
    for name in ("crash", "thunderclap", "wreck", "explosion") * 3:
        mixer.play(Cue(name))
    sound = heard(mixer, 2, scape, music=1)
    assert 0.85 < peak(sound) < 0.93
    # A sample that had wrapped round would be a leap.
    assert np.abs(np.diff(sound.real)).max() < 1


def test_the_limiter_turns_a_loud_tone_down_without_bending_it_and_lets_go():
    mixer = new_mixer({"loud": 15 * sine(440)}, loop=sine(100))
    usual = heard(mixer, 1, engine(1))
    mixer.play(Cue("loud"))
    loud = heard(mixer, 0.9, QUIET)[RATE // 2 :]
    bands = bands_db(loud * np.hanning(len(loud)))
    assert peak(loud) == pytest.approx(dsp.CEILING, abs=0.01)
    assert np.sort(bands)[-2] < bands.max() - 40
    assert peak(heard(mixer, 1.5, engine(1))[-2400:]) == pytest.approx(peak(usual), rel=0.01)


def test_an_effect_starts_within_a_millisecond_and_plays_once_at_its_strength():
    mixer = new_mixer(STEADY)
    mixer.play(Cue("short", strength=0.5))
    sound = heard(mixer, 0.5, QUIET).real[RATE // 1000 :]
    assert sound[: RATE // 4] == pytest.approx(0.01, rel=0.01)
    assert not sound[RATE // 4 + dsp.MAX_BLOCK :].any()


def test_only_so_many_effects_play_at_once_and_one_that_gives_way_fades():
    mixer = new_mixer({"long": STEADY["long"], "silent": np.zeros(3 * RATE)})
    for _ in range(MAX_VOICES):
        mixer.play(Cue("long"))
    full = heard(mixer, 0.1, QUIET).real[-1]
    mixer.play(Cue("silent"))
    after = heard(mixer, 0.5, QUIET).real
    assert (full, after[-1]) == pytest.approx((0.02 * MAX_VOICES, full - 0.02), abs=1e-3)
    assert np.abs(np.diff(after, prepend=full)).max() < 1e-4


def test_a_pause_fades_a_long_effect_out_and_lets_a_menu_sound_finish():
    mixer = new_mixer(STEADY)
    mixer.play(Cue("long"))
    level = heard(mixer, 0.5, QUIET).real[-1]
    fade = heard(mixer, 0.4, None).real
    assert np.abs(np.diff(fade, prepend=level)).max() < level / 100
    assert fade[-1] == 0
    mixer.play(Cue("short"))
    assert heard(mixer, 0.24, None)[dsp.LOOK_AHEAD :].all()


def test_pause_and_no_volume_are_silent():
    mixer = new_mixer()
    mixer.play(Cue("crash"))
    assert peak(heard(mixer, 0.5, CRUISING, music=1)) > 0.3
    assert not heard(mixer, 1, None, music=1)[RATE // 2 :].any()
    assert not heard(mixer, 1, CRUISING, volume=0)[RATE // 2 :].any()


@pytest.mark.parametrize("name", ["seeking", "lock", "warning"])
def test_a_cockpit_tone_is_heard_when_all_voices_are_busy(name):
    mixer = new_mixer()
    for _ in range(MAX_VOICES):
        mixer.play(Cue("crash", strength=0.005))
    before = heard(mixer, 0.2, QUIET)
    mixer.play(Cue(name))
    assert peak(heard(mixer, 0.4, QUIET)) > 2 * peak(before)


def test_the_wind_is_wide_and_rises_with_speed_and_rain_is_heard():
    slow, fast = (settled(Soundscape(air=AirSound(wind))) for wind in (0.3, 1))
    assert loudness_db(fast) > loudness_db(slow) + 14
    assert bands_db(fast, 3).argmax() > bands_db(slow, 3).argmax()
    assert abs(np.corrcoef(fast.real, fast.imag)[0, 1]) < 0.2
    assert peak(settled(Soundscape(air=AirSound(rain=1)))) > 0.1
