"""What differs between systems. Their own libraries are not here, so stand-ins take their place."""

import runpy
import signal
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest

from game import paths
from game.errors import PlayerError
from game.input import layouts
from game.window import opening

PYGLET = Path(pyglet.__file__).parent
KEY_DOWN, KEY_UP = 10, 11


@pytest.fixture
def load(window, monkeypatch):
    def run(system, modules):
        for name, module in modules.items():
            monkeypatch.setitem(sys.modules, name, module)
        return SimpleNamespace(**runpy.run_path(paths.CODE / "window" / f"{system}.py"))

    return run


@pytest.fixture
def mac(load):
    class CocoaWindow:
        """As pyglet's is on a Retina screen."""

        scale, fullscreen, points = 2, False, (1280, 720)

        def get_size(self):
            return tuple(side * 2 for side in self.points)

        def set_fullscreen(self, fullscreen):
            if not self.fullscreen:
                self._windowed_size = self.get_size()
            self.fullscreen = fullscreen
            self.points = (1512, 982) if fullscreen else self._windowed_size

    view, loop = Mock(getSymbol=lambda event: None), Mock()
    cocoapy = Mock(NSKeyUp=KEY_UP, cfstring_to_string=str, NSUIntegerEncoding=b"Q")
    module = load(
        "cocoa",
        {
            "pyglet.app": Mock(platform_event_loop=loop),
            "pyglet.app.cocoa": Mock(),
            "pyglet.libs.darwin": Mock(cocoapy=cocoapy),
            "pyglet.window.cocoa": Mock(CocoaWindow=CocoaWindow, pyglet_view=view),
        },
    )
    module.view, module.loop = view, loop
    return module


def test_the_mac_key_codes_agree_with_pyglets(window):
    codes = runpy.run_path(PYGLET / "libs" / "darwin" / "quartzkey.py")
    spelled = {"EQUAL": "EQUALS", "GRAVE": "BACKQUOTE", "APOSTROPHE": "QUOTE"}
    spelled |= {"BRACKETLEFT": "LEFTBRACKET", "BRACKETRIGHT": "RIGHTBRACKET"}
    codes = {name.upper(): code for name, code in codes.items()}
    assert set(layouts.MAC_PLACES.values()) == layouts.NAMES
    for code, name in layouts.MAC_PLACES.items():
        assert codes["QZ_" + spelled.get(name, name.replace("NUM_", "KP").lstrip("_"))] == code


@pytest.mark.parametrize(
    ("code", "label", "name"), [(0x19, "ç", "_9"), (0x0C, "a", "A"), (0x00, "ф", "A")]
)
def test_a_mac_key_comes_up_as_it_went_down(mac, code, label, name):
    from pyglet.window import key

    for kind, characters in ((KEY_DOWN, label), (KEY_UP, "(")):
        event = Mock(keyCode=lambda: code, type=Mock(return_value=kind))
        event.charactersByApplyingModifiers_.return_value = characters
        assert mac.view.getSymbol(event) == getattr(key, name)


def test_a_retina_window_leaves_full_screen_at_its_old_size(mac):
    window = mac.Window()
    window.set_fullscreen(True)
    window.set_fullscreen(False)
    assert window.points == (1280, 720)


def test_a_mac_reads_all_waiting_events_between_frames(mac):
    mac._read_one_event.side_effect = [False, False, False, True]
    mac.loop.step(0.01)
    assert [call.args for call in mac._read_one_event.mock_calls] == [(0.01,), (0,), (0,), (0,)]


def test_quitting_from_a_macs_menu_ends_the_loop_and_not_the_process(mac, monkeypatch):
    source = (PYGLET / "app" / "cocoa.py").read_text("utf-8")
    assert "class _AppDelegate_Implementation:\n    _AppDelegate = ObjCSubclass(" in source
    monkeypatch.setattr(pyglet, "app", app := Mock())
    (added,) = mac._app_delegate.method.return_value.call_args.args
    assert (added.__name__, added(None, None)) == ("applicationShouldTerminate_", 0)
    app.exit.assert_called_once()


def test_ctrl_c_stays_the_games_when_pyglet_takes_it_as_on_a_mac(window, monkeypatch):
    before = signal.getsignal(signal.SIGINT)
    monkeypatch.setattr(opening, "_window", lambda *_: signal.signal(signal.SIGINT, print))
    opening.open_window((64, 64))
    assert signal.getsignal(signal.SIGINT) is before


def test_windows_names_keys_by_scan_code_and_turns_the_input_method_off(load, monkeypatch):
    from pyglet.window import key

    class Win32Window:
        _hwnd, _view_hwnd, _create, _get_modifiers = 7, 8, Mock(), Mock()

    constants = Mock(WM_KEYDOWN=256, WM_KEYUP=257)
    user32 = Mock(MapVirtualKeyW=lambda virtual_key, _: ord("ю") if virtual_key == 190 else 0)
    winkey = SimpleNamespace(keymap={}, chmap={})
    window = load(
        "win32",
        {
            "pyglet.libs.win32": Mock(_user32=user32, constants=constants, winkey=winkey),
            "pyglet.window.win32": Mock(
                Win32Window=Win32Window, Win32EventHandler=lambda _: lambda method: method
            ),
        },
    ).Window()
    window.dispatch_event = Mock()
    # A Russian key in the place of the full stop, with a repeat.
    # Then the number pad's 8, which Shift turns into an arrow.
    window._event_key(256, 190, 0x34 << 16)
    window._event_key(256, 190, 0x34 << 16 | 1 << 30)
    window._event_key(256, 104, 0x48 << 16)
    window._event_key(257, 38, 0x48 << 16 | 3 << 30)
    assert [call.args[:2] for call in window.dispatch_event.mock_calls] == [
        ("on_key_press", key.PERIOD),
        ("on_key_press", key.NUM_8),
        ("on_key_release", key.NUM_8),
    ]
    monkeypatch.setattr("ctypes.windll", windll := Mock(), raising=False)
    window._create()
    calls = windll.imm32.ImmAssociateContext.mock_calls
    assert [(call.args[0].value, call.args[1]) for call in calls] == [(7, None), (8, None)]


def test_windows_is_asked_for_a_core_context_and_gets_its_own_advice(window, monkeypatch):
    monkeypatch.setattr(pyglet.options, "shadow_window", False)
    monkeypatch.setattr(opening, "sys", Mock(platform="win32"))
    refusal = Mock(side_effect=pyglet.window.NoSuchConfigException)
    monkeypatch.setattr(opening, "_window_class", lambda: refusal)
    with pytest.raises(PlayerError, match="Intel, AMD or NVIDIA") as error:
        opening.open_window((64, 64))
    assert "apt" not in str(error.value)
    assert pyglet.options.shadow_window


@pytest.mark.parametrize(
    ("screen", "scale", "size"),
    [
        ((3840, 2160), 2, (2560, 1440)),
        ((1920, 1080), 1.5, (1632, 918)),
        ((3840, 2160), 1, (1280, 720)),
        ((1366, 768), 1.25, (1280, 720)),
    ],
)
def test_the_window_grows_with_the_systems_scaling_and_fits_the_screen(screen, scale, size):
    assert opening.usual_size(screen, scale) == size
