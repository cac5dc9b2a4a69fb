from unittest.mock import Mock

import pytest

from game.input.devices import Devices
from game.input.gamepad import Gamepad
from game.input.keymap import Keymap
from game.scenes.flight.scene import FlightScene
from game.storage.settings import Settings


@pytest.fixture
def devices():
    return Devices(Gamepad(Mock(), Mock()))


def read(devices, seconds=1, **settings):
    chosen = Settings(**settings)
    return devices.controls(seconds, Keymap(FlightScene.BINDINGS, chosen.keys), chosen, True)


@pytest.mark.parametrize(("key", "throttle"), [("_0", 0), ("NUM_9", 1), ("DOUBLEQUOTE", 1 / 3)])
def test_a_tapped_digit_sets_the_throttle_on_any_layout(devices, key, throttle):
    devices.press(key)
    devices.release(key)
    assert read(devices).throttle == throttle
    assert read(devices).throttle is None


def test_pitch_can_be_inverted_and_the_mouse_can_steer(devices):
    devices.pointer = (1, 0)
    assert (read(devices).roll, read(devices, mouse_steering=True).roll) == (0, 1)
    devices.press("UP")
    assert (read(devices).pitch, read(devices, invert_pitch=True).pitch) == (1, -1)


def test_taking_a_key_swaps_it_with_the_action_that_had_it(devices):
    moved = Keymap(FlightScene.BINDINGS, {}).rebound({}, "up", "W")
    assert moved == {"up": "W", "wireframe": "UP"}
    devices.press("W")
    assert read(devices, keys=moved).pitch == 1


def test_the_stick_has_a_dead_zone_and_unplugging_lets_go(devices):
    devices.pad.on_stick_motion(None, "leftstick", (0.1, -0.1))
    assert read(devices)[:2] == (0, 0)
    devices.pad.on_stick_motion(None, "leftstick", (-1, 0))
    devices.pad.on_trigger_motion(None, "righttrigger", 1)
    assert (read(devices).roll, read(devices).fire) == (-1, True)
    devices.pad.unplug(Mock())
    assert (read(devices).roll, read(devices).fire) == (0, False)
