"""A flight's actions, and their default keys."""

from game.i18n import N_
from game.scenes.scene import Binding, of_player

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
    Binding("rewind", ("BACKSPACE",), N_("Rewind"), N_("Rewind")),
    Binding("proceed", ("ENTER",), N_("Back to the course, or skip")),
    Binding("hop", ("H",), N_("Go to the airfield or carrier")),
    Binding("water", ("L",), N_("Drain the water")),
    Binding("fog", ("F",), N_("Fog mode")),
    Binding("wireframe", ("W",), N_("Wireframe")),
    Binding("ring", ("K",), N_("Drop a ring")),
    Binding("lift ring", ("U",), N_("Take a ring back")),
    Binding("edit", ("F2",), N_("Editor"), N_("Editor")),
    Binding("save race", ("J",), N_("Make a race here")),
    Binding("turn", ("T",), N_("Turn your model")),
    Binding("tip", ("Y",), N_("Tip your model")),
)
# In a fight these are shown at the start, in place of the stunts and the autopilot.
FIGHT_ESSENTIALS = {
    **dict.fromkeys(("up", "down", "left", "right"), N_("Steer")),
    "boost": N_("Boost"),
    "fire": N_("Cannon"),
    "missile": N_("Missile"),
    "rocket": N_("Rockets"),
    "flare": N_("Flare"),
    "next target": N_("Next target"),
    "rewind": N_("Rewind"),
    "edit": N_("Editor"),
}
# A flight has these only where its guide has a use for them.
GUIDED = ("rewind", "proceed")
FREE_FLIGHT_ONLY = ("hop", "water", "ring", "lift ring", "save race")
# Two players have a hand each to steer with and one for the rest, at their own end of the keyboard.
# Cheap keyboards drop some sets of three keys, most often Space with two arrows, but never a Shift.
KEYS_FOR_TWO = {
    "up": (("W",), ("UP",)),
    "down": (("S",), ("DOWN",)),
    "left": (("A",), ("LEFT",)),
    "right": (("D",), ("RIGHT",)),
    "boost": (("LSHIFT",), ("RSHIFT",)),
    "fire": (("F", "SPACE"), ("PERIOD", "NUM_0")),
    "missile": (("G",), ("L",)),
    "rocket": (("T",), ("K",)),
    "flare": (("V",), ("COMMA",)),
    "next target": (("R",), ("I",)),
    "padlock": (("TAB",), ("U",)),
    "brake": (("C",), ("M",)),
    "slower": (("_1",), ("_9",)),
    "faster": (("_2",), ("_0",)),
    "yaw left": (("Z",), ("B",)),
    "yaw right": (("X",), ("N",)),
    "barrel": (("E",), ("SLASH",)),
    "look back": (("Q",), ("J",)),
    "camera": (("_3",), ("_8",)),
    "proceed": (("_4",), ("ENTER",)),
}
THROTTLE = (
    Binding("slower", (), N_("Less throttle"), N_("Throttle")),
    Binding("faster", (), N_("More throttle"), N_("Throttle")),
)
_BY_ACTION = {binding.action: binding for binding in (*BINDINGS, *THROTTLE)}
FOR_TWO = (
    *(
        _BY_ACTION[action]._replace(action=of_player(player, action), keys=keys[player])
        for player in (0, 1)
        for action, keys in KEYS_FOR_TWO.items()
    ),
    # Out of reach of a slip, since it takes the other player back to the start too.
    _BY_ACTION["restart"]._replace(action=of_player(None, "restart"), keys=("F5",)),
)


def for_flight(players: int, is_fight: bool) -> list[Binding]:
    bindings = FOR_TWO if players > 1 else BINDINGS
    if not is_fight:
        return list(bindings)
    labels = {_BY_ACTION[action].label: short for action, short in FIGHT_ESSENTIALS.items()}
    useful = (each for each in bindings if each.action not in FREE_FLIGHT_ONLY)
    return [each._replace(essential=labels.get(each.label, "")) for each in useful]
