import numpy as np
import pytest

from game.audio import synth
from game.audio.mixer import MAX_VOICES, Mixer
from game.scenes.readouts import EngineSound


@pytest.fixture
def mixer():
    made = Mixer()
    made.prepare()
    return made


@pytest.fixture
def mixer_of(monkeypatch):
    """A mixer whose loops are all one plain wave, in which a click has no noise to hide behind."""

    def make(loop):
        loops = dict.fromkeys(("engine", "wind", "boost", "music"), loop)
        effects = {"long": np.full(2 * synth.RATE, 0.02), "short": np.full(synth.RATE // 4, 0.02)}
        monkeypatch.setattr(synth, "loops", lambda: loops)
        monkeypatch.setattr(synth, "effects", lambda: effects)
        made = Mixer()
        made.prepare()
        return made

    return make


def sine(hertz):
    return 0.2 * np.sin(2 * np.pi * hertz * np.arange(synth.RATE) / synth.RATE)


def heard(mixer, seconds, engine_sound, volume=1, music=0):
    mixer.hear(engine_sound, volume, music)
    return (
        np.concatenate([mixer.render(synth.RATE // 50) for _ in range(round(seconds * 50))]) / 32767
    )


def loudness(sound):
    return np.sqrt(np.mean(sound[-synth.RATE // 2 :] ** 2))


def pitch(sound):
    power = np.abs(np.fft.rfft(sound[-synth.RATE :])) ** 2
    return (power * np.arange(len(power))).sum() / power.sum()


def test_the_engine_follows_the_throttle_and_the_wind_the_speed(mixer):
    idle, full = (heard(mixer, 2, EngineSound(engine)) for engine in (0.2, 1))
    assert pitch(full) > 1.5 * pitch(idle)
    assert loudness(full) > 1.4 * loudness(idle)
    slow, fast = (heard(mixer, 2, EngineSound(wind=wind)) for wind in (0.3, 1))
    assert loudness(fast) > 5 * loudness(slow) > 0
    assert pitch(fast) > 1.3 * pitch(slow)


@pytest.mark.parametrize(
    "change",
    [
        {"engine_sound": EngineSound(engine=1)},
        {"engine_sound": EngineSound(wind=1)},
        {"engine_sound": EngineSound(boost=1)},
        {"music": 1},
        {"volume": 0},
        {"engine_sound": None},
    ],
    ids=["engine", "wind", "boost", "music", "volume", "pause"],
)
def test_loudness_glides_there_and_back(mixer_of, change):
    mixer = mixer_of(np.full(100, 0.2))
    usual = {"engine_sound": EngineSound(), "volume": 1, "music": 0.5}
    before, during, after = (heard(mixer, 0.5, **each) for each in (usual, usual | change, usual))
    step = abs(during[-1] - before[-1])
    assert step > 0.05
    assert np.abs(np.diff(np.concatenate([before, during, after]))).max() < step / 100
    assert abs(during[synth.RATE // 5] - during[-1]) < step / 20


def test_pitch_glides(mixer_of):
    mixer = mixer_of(sine(1000))
    sound = np.concatenate([heard(mixer, 0.5, EngineSound(engine)) for engine in (0.2, 1)])
    rising = (sound[:-1] < 0) & (sound[1:] >= 0)
    cycles = rising[synth.RATE // 4 - 1 :].reshape(-1, synth.RATE // 100).sum(1)
    assert cycles[-1] - cycles[0] >= 5
    assert np.abs(np.diff(cycles)).max() <= 2


def test_a_loop_is_smooth_between_samples_between_blocks_and_at_its_end(mixer_of):
    sound = heard(mixer_of(sine(73)), 3, EngineSound(engine=0.3))[synth.RATE // 2 :]
    assert loudness(sound) > 0.05
    assert np.abs(np.diff(sound, 2)).max() < 2e-4


def test_the_sound_is_the_same_however_the_driver_cuts_it_up(mixer_of):
    def rendered(counts):
        mixer = mixer_of(sine(73))
        mixer.hear(EngineSound(1, 1, 1), 1, 1)
        mixer.play("short")
        return np.concatenate([mixer.render(count) for count in counts])

    assert np.abs(rendered([7000]) - rendered([1, 119, 480, 481, 5919])).max() <= 1


def test_every_loop_runs_into_its_start_with_no_click():
    for name, loop in synth.loops().items():
        bends = np.abs(np.diff(np.roll(loop, 2).astype(float), 2))
        assert bends[:2].max() < bends[2:].max(), name


def test_a_flight_has_no_gap_or_clipping(mixer):
    moments = []
    for engine_sound in (EngineSound(0.2, 0.3), EngineSound(1, 0.9, 1), EngineSound(0.5, 0.5)):
        mixer.play("ring")
        moments.append(heard(mixer, 5, engine_sound, music=1))
    sound = np.abs(np.concatenate(moments))
    assert sound.max() < 0.95
    assert sound.reshape(-1, 480).max(1)[5:].min() > 0.01


def test_a_sound_too_loud_is_squeezed_and_does_not_wrap_round(mixer_of):
    sound = heard(mixer_of(np.full(100, 0.4)), 0.5, EngineSound(1, 1, 1), music=1)
    assert np.diff(sound).min() >= 0
    assert 0.85 < sound[-1] < 1


def test_an_effect_starts_with_the_next_sample_and_plays_once_at_its_strength(mixer_of):
    mixer = mixer_of(np.zeros(100))
    heard(mixer, 0.5, EngineSound())
    mixer.play("short", 0.5)
    sound = heard(mixer, 0.5, EngineSound())
    assert sound[: synth.RATE // 4] == pytest.approx(0.01, rel=0.01)
    assert not sound[synth.RATE // 4 :].any()


def test_only_so_many_effects_play_at_once(mixer_of):
    mixer = mixer_of(np.zeros(100))
    for _ in range(2 * MAX_VOICES):
        mixer.play("long")
        sound = heard(mixer, 0.02, EngineSound())
    assert sound[-1] == pytest.approx(np.tanh(0.02 * MAX_VOICES), rel=0.01)


def test_a_pause_fades_a_long_effect_out_and_lets_a_menu_sound_finish(mixer_of):
    mixer = mixer_of(np.zeros(100))
    mixer.play("long")
    level = heard(mixer, 0.5, EngineSound())[-1]
    mixer.hear(None, 1, 0)
    # The fade must not shrink with the driver's requests, which can be very small.
    fade = np.concatenate([mixer.render(24) for _ in range(100)]) / 32767
    assert np.abs(np.diff(fade, prepend=level)).max() < level / 100
    assert fade[-1] == 0
    mixer.play("short")
    assert heard(mixer, 0.24, None).all()


def test_every_effect_starts_and_ends_at_nothing():
    for name, sound in synth.effects().items():
        assert max(abs(sound[0]), abs(sound[-1])) < 1e-3 < 0.1 < np.abs(sound).max(), name


def test_pause_and_no_volume_are_silent(mixer):
    mixer.play("crash")
    assert loudness(heard(mixer, 0.5, EngineSound(1, 1, 1), music=1)) > 0.1
    assert not heard(mixer, 1, None, music=1)[synth.RATE // 2 :].any()
    assert not heard(mixer, 1, EngineSound(1, 1, 1), volume=0)[synth.RATE // 2 :].any()


@pytest.mark.parametrize("name", ["seeking", "lock", "warning"])
def test_a_cockpit_tone_is_heard_when_all_voices_are_busy(mixer, name):
    for _ in range(MAX_VOICES):
        mixer.play("explosion", 0.01)
    before = heard(mixer, 0.2, EngineSound())
    mixer.play(name)
    during = heard(mixer, 0.4, EngineSound())
    assert np.abs(during).max() > 2 * np.abs(before).max()
