"""The editor's keys and buttons, and what the screen calls them."""

from game.i18n import N_, _
from game.input.keymap import cap
from game.input.legend import Keys, button_cap

# A German keyboard has Y and Z the other way round, so undo and redo also have plain keys.
KEYS = {
    "F2": "test", "T": "test", "G": "fly", "K": "ring here", "TAB": "next thing",
    "X": "delete", "DELETE": "delete", "BACKSPACE": "undo", "U": "undo", "N": "redo",
    "ENTER": "act", "NUM_ENTER": "act", "SPACE": "act",
}  # fmt: skip
WITH_CTRL = {"Z": "undo", "Y": "redo"}
CTRL_KEYS = {"LCTRL", "RCTRL", "LCOMMAND", "RCOMMAND"}
# These go on while they are held. Each has a key for more, and one for less.
NUDGE_KEYS = {"lift": ("R", "F"), "turn": ("V", "C"), "resize": ("EQUAL", "MINUS")}
LOOK_KEYS = (("RIGHT", "LEFT"), ("UP", "DOWN"))
BUTTONS = {
    "a": "act", "b": "let go", "x": "delete", "y": "test", "start": "pause", "back": "undo",
    "rightstick": "redo", "leftstick": "next thing",
    "leftshoulder": "previous tool", "rightshoulder": "next tool",
}  # fmt: skip
BAR = {"undo": N_("Undo"), "redo": N_("Redo"), "test": N_("Test"), "pause": N_("Level")}


def bar_caps(on_gamepad: bool) -> dict[str, str]:
    if on_gamepad:
        return {BAR[action]: button_cap(name) for name, action in BUTTONS.items() if action in BAR}
    return dict(zip(BAR.values(), map(cap, ("U", "N", "F2", "ESCAPE")), strict=True))


def strip(on_gamepad: bool, has_selection: bool) -> Keys:
    """The few that matter most just now: the table begins with the camera's, then a thing's."""
    keys = table(on_gamepad)
    if on_gamepad:
        return keys[3:8] if has_selection else keys[:5]
    return [*(keys[4:9] if has_selection else keys[:4]), (cap("F1"), _("All keys"))]


def table(on_gamepad: bool) -> Keys:
    return _buttons() if on_gamepad else _keys()


def _keys() -> Keys:
    return [
        (_caps("W", "A", "S", "D"), _("Move")),
        (_caps("Q", "E"), _("Down and up")),
        (_("Drag"), _("Look")),
        (_("Wheel"), _("Nearer, farther")),
        (_("Drag it"), _("Move it")),
        (_caps("F", "R"), _("Lower, raise")),
        (_caps("C", "V"), _("Turn it")),
        (_caps("MINUS", "EQUAL"), _("Resize it")),
        (cap("X"), _("Delete it")),
        (cap("LSHIFT"), _("Faster")),
        (_caps("LEFT", "RIGHT", "UP", "DOWN"), _("Look")),
        ("1–6", _("Tool. Again: its next kind")),
        (_("Click"), _("Place, select, or pause")),
        (cap("ENTER"), _("Place, pick up, put down")),
        (cap("K"), _("A ring where the camera is")),
        (cap("TAB"), _("Go to the next thing")),
        (_("U  Ctrl+Z"), _("Undo")),
        (_("N  Ctrl+Y"), _("Redo")),
        (_caps("F2", "T"), _("Test")),
        (cap("G"), _("Fly from here")),
        (_caps("ESCAPE", "P"), _("Title, mode, medals, share")),
    ]


def _buttons() -> Keys:
    return [
        (_("Stick"), _("Move")),
        (_("R stick"), _("Look")),
        (_buttons_caps("leftshoulder", "rightshoulder"), _("Tool")),
        (button_cap("a"), _("Place, pick up, put down")),
        (_buttons_caps("lefttrigger", "righttrigger"), _("Down and up")),
        (_("D-pad"), _("Change it")),
        (button_cap("x"), _("Delete it")),
        (button_cap("b"), _("Let go")),
        (button_cap("leftstick"), _("Go to the next thing")),
        (button_cap("back"), _("Undo")),
        (button_cap("rightstick"), _("Redo")),
        (button_cap("y"), _("Test")),
        (button_cap("start"), _("Title, mode, medals, share")),
    ]


def _caps(*keys: str) -> str:
    return " ".join(map(cap, keys))


def _buttons_caps(*buttons: str) -> str:
    return " ".join(map(button_cap, buttons))
