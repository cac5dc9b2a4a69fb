import wave

import numpy as np
import pytest

from game.audio import synth
from game.audio.mixer import Mixer
from game.scenes.readouts import Hum


@pytest.fixture
def mixer():
    made = Mixer()
    made.prepare()
    return made


def heard(mixer, seconds, hum, volume=1, music=0):
    mixer.hear(hum, volume, music)
    return np.concatenate([mixer.render(960) for _ in range(round(seconds * 50))]) / 32767


def loudness(sound):
    return np.sqrt(np.mean(sound[-synth.RATE // 2 :] ** 2))


def pitch(sound):
    power = np.abs(np.fft.rfft(sound[-synth.RATE :])) ** 2
    return (power * np.arange(len(power))).sum() / power.sum()


def test_the_engine_follows_the_throttle_and_the_wind_the_speed(mixer):
    idle, full = (heard(mixer, 2, Hum(engine)) for engine in (0.2, 1))
    assert pitch(full) > 1.5 * pitch(idle)
    assert loudness(full) > 1.4 * loudness(idle)
    slow, fast = (heard(mixer, 2, Hum(wind=wind)) for wind in (0.3, 1))
    assert loudness(fast) > 5 * loudness(slow) > 0


def test_a_flight_rendered_to_a_file_has_no_click_gap_or_clipping(mixer, tmp_path):
    moments = [(3, Hum(0.2, 0.3)), (3, Hum(1, 0.9, 1)), (30, Hum(0.5, 0.5))]
    with wave.open(str(tmp_path / "flight.wav"), "wb") as file:
        file.setparams((1, 2, synth.RATE, 0, "NONE", ""))
        for seconds, hum in moments:
            mixer.play("ring")
            file.writeframes((heard(mixer, seconds, hum, music=1) * 32767).astype("<i2").tobytes())
    with wave.open(str(tmp_path / "flight.wav")) as file:
        sound = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32767
    assert np.abs(sound).max() < 0.95
    assert np.abs(sound).reshape(-1, 480).max(1)[5:].min() > 0.01
    # A click would stand out as one sharp bend in the wave.
    bends = np.abs(np.diff(sound, 2, prepend=[0, 0])).reshape(-1, synth.RATE)
    assert (bends.max(1) / bends.std(1))[7:].max() < 12


def test_every_effect_starts_and_ends_at_nothing():
    for name, sound in synth.effects().items():
        assert max(abs(sound[0]), abs(sound[-1])) < 1e-3 < 0.1 < np.abs(sound).max(), name


def test_pause_and_no_volume_are_silent(mixer):
    mixer.play("crash")
    assert loudness(heard(mixer, 0.5, Hum(1, 1, 1), music=1)) > 0.1
    assert not heard(mixer, 1, None, music=1)[synth.RATE // 2 :].any()
    assert not heard(mixer, 1, Hum(1, 1, 1), volume=0)[synth.RATE // 2 :].any()
