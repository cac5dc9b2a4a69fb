"""What happens in a flight. Scores, sounds, sprites and replays all follow from these."""

from typing import Literal, NamedTuple

from pyglm import glm

from game.world.flight.units import UnitKind
from game.world.landmarks.landmark import GapKind

WorldKind = Literal[
    "launch", "crash", "graze", "touchdown", "stop", "takeoff",
    "shot", "burst", "evade", "hit", "kill", "ring", "miss", "stunt", "find",
]  # fmt: skip
# These are added by the mode, as it scores.
ScoreKind = Literal[
    "split", "multiplier", "trick", "bank", "break", "lose", "bullseye", "portal", "bounty", "wave",
    "goal", "goal lost",
]  # fmt: skip
Ordnance = Literal["missile", "rocket", "bomb"]
Weapon = Literal["shell", "flak", Ordnance, "flare"]
Struck = Literal["ground", "water", "structure", "tree", UnitKind, "plane", "shell", "missile"]
Ground = Literal["ground", "water", "runway", "carrier"]
Stunt = Literal[
    GapKind, "near miss", "loop", "immelmann", "barrel roll", "brake turn", "inverted", "secret"
]
What = Literal[Struck, Ground, Stunt]
LandingFault = Literal["hard", "wingtip", "overrun", "steep", "gear up"]
# In place of a flyer, for what a unit does.
NOBODY = -1
# The causes of a crash that weapons make.
SHOT_DOWN: tuple[Struck, ...] = ("shell", "missile")


class Event(NamedTuple):
    kind: Literal[WorldKind, ScoreKind]
    place: glm.dvec3
    # The index of the flyer that did it, or that it happened to.
    flyer: int
    velocity: glm.dvec3 = glm.dvec3()
    # What was struck or landed on, or which stunt was flown.
    what: What | None = None
    fault: LandingFault | None = None
    # The index of the ring, the secret or the missile, or of the unit or flyer that was hit.
    subject: int = 0
    # A touchdown's sink rate in m/s, a shell's range in metres, a hit's damage, or a score.
    amount: float = 0
    weapon: Weapon | None = None
