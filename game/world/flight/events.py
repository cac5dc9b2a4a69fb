"""What happens in a flight. Scores, sounds, sprites and replays all follow from these."""

from typing import Literal, NamedTuple

from pyglm import glm

WorldKind = Literal["launch", "crash", "touchdown", "stop", "shot", "hit", "kill", "ring", "miss"]
# These are added by the mode, as it scores.
ScoreKind = Literal["split", "multiplier", "bank", "lose"]
Struck = Literal["ground", "water", "structure", "shell"]
Victim = Literal["balloon", "drone", "plane"]
LandingFault = Literal["hard", "wingtip", "overrun"]


class Event(NamedTuple):
    kind: Literal[WorldKind, ScoreKind]
    place: glm.dvec3
    # The index of the flyer that did it, or that it happened to.
    flyer: int
    velocity: glm.dvec3 = glm.dvec3()
    # What a crash struck, or what a shell did.
    what: Literal[Struck, Victim] | None = None
    fault: LandingFault | None = None
    # The index of the ring, or of the unit or flyer that a shell struck.
    subject: int = 0
    # A touchdown's sink rate in m/s, or a score.
    amount: float = 0
