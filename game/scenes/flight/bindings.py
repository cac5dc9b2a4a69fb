"""A flight's actions, and their default keys."""

from game.i18n import N_
from game.scenes.scene import Binding

BINDINGS = (
    Binding("up", ("UP",), N_("Climb"), N_("Steer")),
    Binding("down", ("DOWN",), N_("Dive"), N_("Steer")),
    Binding("left", ("LEFT",), N_("Turn left"), N_("Steer")),
    Binding("right", ("RIGHT",), N_("Turn right"), N_("Steer")),
    Binding("boost", ("LSHIFT", "RSHIFT"), N_("Boost"), N_("Boost")),
    Binding("fire", ("SPACE",), N_("Fire")),
    Binding("missile", ("D",), N_("Missile")),
    Binding("rocket", ("E",), N_("Rockets")),
    Binding("flare", ("Q",), N_("Flare")),
    Binding("next target", ("TAB",), N_("Next target")),
    Binding("padlock", ("G",), N_("Watch the target")),
    Binding("brake", ("B",), N_("Brake")),
    Binding("yaw left", ("Z",), N_("Rudder left")),
    Binding("yaw right", ("X",), N_("Rudder right")),
    Binding("barrel", ("S",), N_("Barrel roll"), N_("Roll")),
    Binding("look back", ("V",), N_("Look back")),
    Binding("autopilot", ("A",), N_("Autopilot"), N_("Autopilot")),
    Binding("camera", ("C",), N_("Camera")),
    Binding("restart", ("R",), N_("Restart")),
    Binding("water", ("L",), N_("Drain the water")),
    Binding("fog", ("F",), N_("Fog mode")),
    Binding("wireframe", ("W",), N_("Wireframe")),
    Binding("ring", ("K",), N_("Drop a ring")),
    Binding("save race", ("J",), N_("Make a race here")),
    Binding("turn", ("T",), N_("Turn your model")),
    Binding("tip", ("Y",), N_("Tip your model")),
)
