from unittest.mock import Mock

import pytest

from game.input.devices import Devices
from game.input.gamepad import Gamepads
from game.input.keymap import Keymap
from game.scenes.flight.scene import FlightScene
from game.storage.saves.settings import Settings


@pytest.fixture
def devices():
    return Devices(Gamepads(Mock(), Mock()))


def plug(devices):
    return devices.pads.add(Mock())


def read(devices, steps=60, **settings):
    chosen = Settings(**settings)
    keymap = Keymap(FlightScene.BINDINGS, chosen.keys)
    return [devices.controls(keymap, chosen, True) for _ in range(steps)][-1]


@pytest.mark.parametrize(("key", "throttle"), [("_0", 0), ("NUM_9", 1), ("_3", 1 / 3)])
def test_the_digit_pressed_last_sets_the_throttle(devices, key, throttle):
    devices.press("_7")
    devices.press(key)
    devices.release(key)
    assert read(devices, 1).throttle == throttle
    assert read(devices, 1).throttle is None


def test_the_gamepad_moves_the_throttle_on_from_where_the_plane_has_it(devices, start):
    session = start("island-strip")
    plane = session.scene.player.flyer.plane
    before = plane.throttle
    assert before < 0.3
    plug(devices).on_dpad_motion(None, (0, 1))
    for _ in range(3):
        session.advance(0.1, lambda: read(devices, 1))
    assert plane.throttle == pytest.approx(before + 0.25, abs=0.01)


def test_a_tap_in_a_frame_without_a_step_is_not_lost(devices, start):
    session = start("free-flight")
    devices.press("_0")
    devices.release("_0")
    pad = plug(devices)
    pad.on_button_press(None, "a")
    pad.on_button_release(None, "a")
    for _ in range(3):
        session.advance(1 / 240, lambda: read(devices, 1))
    assert session.scene.player.flyer.plane.throttle == 0
    assert session.scene.player.flyer.plane.afterburner > 0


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
    pad = plug(devices)
    pad.on_stick_motion(None, "leftstick", (0.1, -0.1))
    assert read(devices)[:2] == (0, 0)
    pad.on_stick_motion(None, "leftstick", (-1, 0))
    pad.on_trigger_motion(None, "righttrigger", 1)
    assert (read(devices).roll, read(devices).fire) == (-1, True)
    devices.pads.unplug(*devices.pads.plugged)
    assert (read(devices).roll, read(devices).fire) == (0, False)
