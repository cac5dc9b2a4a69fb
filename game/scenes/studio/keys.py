"""The studio's keys."""

from game.i18n import N_
from game.scenes.scene import Binding
from game.scenes.step_keys import BACK_KEYS, NEXT_KEYS, with_step_keys

CAPTION_BINDINGS = (
    Binding("next caption", NEXT_KEYS, N_("Next caption")),
    Binding("previous caption", BACK_KEYS, N_("Previous caption")),
)
BINDINGS = (
    Binding("next", ("TAB",), N_("Pick the next thing"), N_("Pick")),
    Binding("previous", ("SHIFT+TAB",), N_("Pick the one before")),
    Binding("page", ("E",), N_("Next page"), N_("Page")),
    Binding("play", ("T",), N_("Play the steps"), N_("Play the steps")),
    Binding("step back", ("COMMA",), N_("One step back")),
    Binding("step on", ("PERIOD",), N_("One step on")),
    Binding("swap", ("X",), N_("Swap two steps")),
    Binding("delete", ("DELETE", "BACKSPACE"), N_("Delete")),
    Binding("undo", ("Z",), N_("Undo"), N_("Undo")),
    Binding("redo", ("Y",), N_("Redo")),
    *(
        Binding(way, (key,), N_("Orbit"))
        for way, key in (("up", "W"), ("left", "A"), ("down", "S"), ("right", "D"))
    ),
    Binding("brake", ("F",), N_("Farther")),
    Binding("boost", ("R",), N_("Nearer")),
)
BUTTONS = {
    "x": "page",
    "y": "next",
    "b": "undo",
    "back": "play",
    "rightstick": "swap",
    "rightshoulder": "next caption",
    "leftshoulder": "previous caption",
    "righttrigger": "boost",
    "lefttrigger": "brake",
    "start": "pause",
}
OTHER_CONTROLS = (
    (N_("Drag"), N_("Move a thing, or orbit")),
    (N_("Arrows  Enter"), N_("Work the panel")),
    (N_("Wheel"), N_("Zoom")),
)
OF_LESSON = with_step_keys(CAPTION_BINDINGS, BINDINGS)
