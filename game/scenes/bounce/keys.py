"""The ball's keys and buttons."""

from game.i18n import N_
from game.scenes.scene import Binding

BINDINGS = (
    Binding("up", ("UP",), N_("Aim higher"), N_("Aim")),
    Binding("down", ("DOWN",), N_("Aim lower"), N_("Aim")),
    Binding("left", ("LEFT",), N_("Softer"), N_("Power")),
    Binding("right", ("RIGHT",), N_("Harder"), N_("Power")),
    Binding("boost", ("SPACE",), N_("Throw"), N_("Throw")),
    Binding("drop", ("D",), N_("Drop the ball")),
    Binding("next layout", ("N",), N_("Next layout")),
    Binding("previous layout", ("B",), N_("Previous layout")),
    Binding("restart", ("R",), N_("Restart")),
    Binding("lighter", ("_1",), N_("Less gravity")),
    Binding("heavier", ("_2",), N_("More gravity")),
    Binding("duller", ("_3",), N_("Less bounce")),
    Binding("livelier", ("_4",), N_("More bounce")),
)
OTHER_CONTROLS = ((N_("Drag"), N_("Aim, and let go to throw")), (N_("Wheel"), N_("Power")))
BUTTONS = {
    "a": "boost",
    "x": "drop",
    "y": "restart",
    "leftshoulder": "previous layout",
    "rightshoulder": "next layout",
    "start": "pause",
    **{way: way for way in ("up", "down", "left", "right")},
}
STICKS = ((N_("Stick, D-pad"), N_("Angle and power")),)
