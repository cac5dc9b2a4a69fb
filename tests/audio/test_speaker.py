"""pyglet picks its sound driver once, on import, so each case has a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from game import paths

# This leaves the sound card 25 ms of the 80 ms by which a sound may be late.
MAX_QUEUED_S = 0.055


@pytest.fixture
def environment():
    """It leads to no sound device of this computer. A socket's path has to be short."""
    with tempfile.TemporaryDirectory() as folder:
        yield {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(paths.ROOT),
            "HOME": folder,
            "XDG_RUNTIME_DIR": folder,
            "PULSE_SERVER": f"unix:{folder}/socket",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/none",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/none",
            "ALSOFT_DRIVERS": "null",
            "PYGLET_SHADOW_WINDOW": "False",
        }


@pytest.fixture
def run(environment):
    def script(name, *words, **changes):
        command = [sys.executable, Path(__file__).with_name(name), *map(str, words)]
        done = subprocess.run(
            command, env=environment | changes, capture_output=True, text=True, timeout=120
        )
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    return script


@pytest.fixture
def pulseaudio(environment):
    """A server with no sink."""
    socket = Path(environment["HOME"], "socket")
    module = f"module-native-protocol-unix socket={socket} auth-anonymous=1"
    command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", "--load", module]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
        while not socket.exists():
            assert server.poll() is None
            time.sleep(0.02)
        yield server
        server.kill()


@pytest.fixture
def pactl(pulseaudio, environment):
    return lambda *words: subprocess.run(["pactl", *words], env=environment, check=True)


@pytest.mark.parametrize(
    ("driver", "mishap"),
    [
        ("xaudio2", "held up"),
        ("xaudio2", "drift"),
        ("xaudio2", "underrun"),
        ("xaudio2", "unplugged"),
        ("xaudio2", "replugged"),
        ("directsound", "underrun"),
    ],
)
def test_windows_plays_every_sample_in_turn_from_a_short_queue(run, driver, mishap):
    heard = run("windows_drivers.py", driver, mishap, PYGLET_AUDIO="silent")
    assert heard["breaks"] == 0
    assert heard["queued_s"] < MAX_QUEUED_S


def test_openal_has_a_short_queue_and_a_busy_game_cannot_starve_it(run):
    heard = run("real_drivers.py")
    assert heard["driver"] == "OpenALDriver"
    assert 0.03 < heard["queued_s"] < MAX_QUEUED_S
    # A refill gives up the GIL about 40 times, and all those waits must fit in 10 ms.
    assert heard["switch_interval_s"] * 40 < 0.01
    assert heard["switch_interval_after_s"] == pytest.approx(0.005)


def test_pulseaudio_is_preferred_and_has_a_short_queue(run, pactl):
    pactl("load-module", "module-null-sink", "sink_name=sink")
    # Nothing is played, so all that is mixed is queued, however slow this computer is.
    pactl("suspend-sink", "sink", "1")
    heard = run("real_drivers.py")
    assert heard["driver"] == "PulseAudioDriver"
    assert 0.03 < heard["queued_s"] < MAX_QUEUED_S


def test_the_game_goes_on_quietly_when_the_sound_server_dies(run, pulseaudio, pactl):
    pactl("load-module", "module-null-sink", "norewinds=1")
    heard = run("real_drivers.py", pulseaudio.pid, PYGLET_AUDIO="pulse")
    assert heard["driver"] == "PulseAudioDriver"


def test_a_sound_server_with_no_device_means_silence(run, pulseaudio):
    heard = run("real_drivers.py", PYGLET_AUDIO="pulse")
    assert "driver" not in heard
    assert heard["switch_interval_s"] == pytest.approx(0.005)
