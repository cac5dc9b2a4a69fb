"""Which sound each shot, hit and blast makes, and how much of it one pilot hears."""

import math
from typing import NamedTuple

from pyglm import glm

from game.scenes.scene import Cue
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer


class Noise(NamedTuple):
    sound: str
    # It is half as loud this far off.
    half_at_m: float
    # Another's is dropped if it comes this soon after one that was as loud.
    apart_s: float = 0.1


KINDS = ("shot", "burst", "hit", "kill")
OWN_CANNON, STRUCK = Noise("cannon", math.inf), Noise("struck", math.inf, apart_s=0.06)
HIT, POP = Noise("hit", math.inf, apart_s=0.06), Noise("pop", 300)
GUNFIRE, EXPLOSION = Noise("foe cannon", 110, apart_s=0.07), Noise("explosion", 350, apart_s=0.35)
# By the kind of event and its weapon.
NOISES: dict[tuple[str, object], Noise] = {
    ("shot", None): GUNFIRE,
    ("shot", "shell"): GUNFIRE,
    ("shot", "flak"): Noise("flak", 90, apart_s=0.3),
    ("shot", "missile"): Noise("missile", 160, apart_s=0.5),
    ("shot", "rocket"): Noise("rocket", 90, apart_s=0.2),
    ("shot", "bomb"): Noise("bomb", 50, apart_s=0.8),
    ("shot", "flare"): Noise("flare", 60, apart_s=0.4),
    ("burst", "flak"): Noise("flak", 160, apart_s=0.2),
    ("burst", "missile"): EXPLOSION,
    ("burst", "rocket"): EXPLOSION,
    ("burst", "bomb"): EXPLOSION._replace(half_at_m=600),
}
FAINTEST, AS_LOUD = 0.14, 1.5


class BattleSounds:
    def __init__(self, listener: Flyer) -> None:
        self._listener = listener
        # Of each sound, the time and the strength at which it was last heard.
        self._heard: dict[str, tuple[float, float]] = {}

    def cues(self, event: Event, time_s: float) -> list[Cue]:
        """For an event of one of the KINDS. Few enough to leave the mixer voices to spare."""
        is_own = event.flyer == self._listener.index
        if not (noise := self._noise_of(event, is_own)):
            return []
        if is_own and event.kind == "shot":
            return [Cue(noise.sound)]
        away_m = glm.distance(event.place, self._listener.position)
        strength = 1 if is_own and noise is POP else 1 / (1 + away_m / noise.half_at_m)
        last_s, last_strength = self._heard.get(noise.sound, (-math.inf, 0))
        is_masked = time_s < last_s + noise.apart_s and strength < last_strength * AS_LOUD
        if strength < FAINTEST or is_masked:
            return []
        self._heard[noise.sound] = time_s, strength
        return [Cue(noise.sound, strength=strength)]

    def _noise_of(self, event: Event, is_own: bool) -> Noise | None:
        match event.kind:
            case "hit" if event.what == "plane" and event.subject == self._listener.index:
                return STRUCK
            case "hit":
                return HIT if is_own else None
            case "kill" if event.what in ("balloon", "drone"):
                return POP
            case "kill":
                # A plane's crash has a sound of its own.
                return None if event.what == "plane" else EXPLOSION._replace(half_at_m=600)
        noise = NOISES.get((event.kind, event.weapon))
        return OWN_CANNON if is_own and noise is GUNFIRE else noise
