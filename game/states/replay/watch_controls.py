"""The keys and gamepad buttons of a replay, and how they are shown."""

from game.i18n import N_, _
from game.input.keymap import cap
from game.input.legend import button_cap
from game.ui.widgets.timeline import Control

# Each action's keys, its gamepad button, and its line in the help. The arrows come as commands.
CONTROLS: dict[str, tuple[tuple[str, ...], str, str]] = {
    "hold": (("SPACE",), "a", N_("Stop and play")),
    "left": (("LEFT",), "left", N_("Back 5 s, or 0.05 s when stopped")),
    "right": (("RIGHT",), "right", N_("On 5 s, or 0.05 s when stopped")),
    "wind back": (("COMMA",), "lefttrigger", N_("Hold to wind back")),
    "wind on": (("PERIOD",), "righttrigger", N_("Hold to wind on")),
    "down": (("DOWN",), "down", N_("Slower")),
    "up": (("UP",), "up", N_("Faster")),
    "last mark": (("Q", "PAGEUP"), "leftshoulder", N_("The event before")),
    "next mark": (("E", "PAGEDOWN"), "rightshoulder", N_("The next event")),
    "to start": (("HOME",), "", N_("To the start")),
    "to end": (("END",), "", N_("To the end")),
    "camera": (("C",), "x", N_("Camera")),
    "hud": (("H",), "back", N_("Show or hide the HUD")),
    "clip start": (("I",), "leftstick", N_("The clip starts here")),
    "clip end": (("O",), "rightstick", N_("The clip ends here")),
    "clip": (("S",), "y", N_("Save a clip")),
    "leave": (("ENTER", "NUM_ENTER"), "b", N_("Leave the replay")),
}
KEY_ACTIONS = {key: action for action, (keys, _pad, _label) in CONTROLS.items() for key in keys}
BUTTON_ACTIONS = {button: action for action, (_keys, button, _label) in CONTROLS.items() if button}
WAYS = ("left", "right", "up", "down")


def cap_of(action: str, on_gamepad: bool) -> str:
    keys, button, _label = CONTROLS[action]
    return button_cap(button) if on_gamepad and button not in WAYS else cap(keys[0])


def help_rows(on_gamepad: bool) -> list[tuple[str, ...]]:
    shown = ((a, label) for a, (_keys, pad, label) in CONTROLS.items() if pad or not on_gamepad)
    return [(cap_of(action, on_gamepad), _(label)) for action, label in shown]


def buttons(on_gamepad: bool, is_held: bool, speed: float, camera: str) -> list[Control]:
    def button(label: str, *actions: str) -> Control:
        return Control([(cap_of(action, on_gamepad), action) for action in actions], label)

    return [
        button(_("Play") if is_held else _("Stop"), "hold"),
        button(_("Wind"), "wind back", "wind on")
        if on_gamepad
        else button(_("Seek"), "left", "right"),
        button(_("Event"), "last mark", "next mark"),
        button(f"{speed:g}×", "down", "up"),
        button(camera, "camera"),
        *([] if on_gamepad else [button(_("Mark"), "clip start", "clip end")]),
        button(_("Save a clip"), "clip"),
        button(_("Leave"), "leave"),
    ]
