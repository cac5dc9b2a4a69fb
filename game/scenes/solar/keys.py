"""The solar system's keys."""

from game.i18n import N_
from game.scenes.scene import Binding
from game.scenes.step_keys import BACK_KEYS, NEXT_KEYS, with_step_keys

# An arrow key counts as a drag of this much.
NUDGES = {"LEFT": (45, 0), "RIGHT": (-45, 0), "UP": (0, 45), "DOWN": (0, -45)}
BINDINGS = (
    Binding("next", ("TAB",), N_("Next body"), N_("Next body")),
    Binding("previous", ("SHIFT+TAB",), N_("Previous body")),
    Binding("list", ("M",), N_("List of bodies")),
    Binding("overview", ("H", "HOME"), N_("The whole system")),
    Binding("from body", ("V",), N_("View from this body"), N_("View from it")),
    Binding("ground", ("U",), N_("Stand on the ground"), N_("Ground")),
    Binding("place", ("J",), N_("Go to a place")),
    Binding("fly here", ("Y",), N_("Fly over this place")),
    Binding("brake", ("F",), N_("Farther"), N_("Zoom")),
    Binding("boost", ("R",), N_("Nearer"), N_("Zoom")),
    Binding("close up", ("Z",), N_("Close-up, or wide view")),
    *(
        Binding(way, (key,), N_("Fly freely"))
        for way, key in (("up", "W"), ("left", "A"), ("down", "S"), ("right", "D"))
    ),
    Binding("look back", ("LSHIFT",), N_("Hold to orbit instead")),
    *(Binding(f"look {key}", (key,), N_("Orbit, or look")) for key in NUDGES),
    Binding("slower", ("COMMA",), N_("Slower"), N_("Time")),
    # On AZERTY the full stop is on the semicolon's key.
    Binding("faster", ("PERIOD", "SEMICOLON"), N_("Faster"), N_("Time")),
    Binding("stop", ("SPACE",), N_("Stop or start the clock"), N_("Stop")),
    Binding("backward", ("B",), N_("Time backward")),
    Binding("now", ("N",), N_("Now")),
    Binding("date", ("G",), N_("Go to a date")),
    Binding("eclipse", ("E",), N_("The eclipse of 2027")),
    Binding("scale", ("T",), N_("True scale")),
    Binding("orbits", ("O",), N_("Orbits")),
    Binding("sunlight", ("L",), N_("Sunlight")),
    Binding("axes", ("X",), N_("Axes")),
    Binding("equators", ("Q",), N_("Equators")),
    Binding("ecliptic", ("C",), N_("Ecliptic")),
    Binding("trail", ("K",), N_("Trail")),
)
EXPLORING = ("next", "from body", "ground")
OTHER_CONTROLS = (
    (N_("Click"), N_("Fly to a body")),
    (N_("Drag"), N_("Orbit, or look")),
    (N_("Wheel"), N_("Zoom")),
)
BUTTONS = {
    "b": "look back",
    "x": "stop",
    "y": "next",
    "back": "ground",
    "leftstick": "from body",
    "rightstick": "close up",
    "rightshoulder": "next caption",
    "leftshoulder": "previous caption",
    "righttrigger": "boost",
    "lefttrigger": "brake",
    "start": "pause",
}
STICKS = ((N_("Stick"), N_("Fly freely")), (N_("D-pad, A"), N_("Work the panel")))


def of_lesson() -> tuple[Binding, ...]:
    """The steps come first, on the keys that they have in the studio, and on Enter."""
    steps = (
        Binding(
            "next caption", ("ENTER", "NUM_ENTER", *NEXT_KEYS), N_("Next step"), N_("Next step")
        ),
        Binding("previous caption", BACK_KEYS, N_("Previous step"), N_("Previous step")),
    )
    others = (
        each._replace(essential="") if each.action in EXPLORING else each for each in BINDINGS
    )
    return with_step_keys(steps, others)
