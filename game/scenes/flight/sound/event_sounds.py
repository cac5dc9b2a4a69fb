"""Which sound each event of a flight makes, and where."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import UP
from game.scenes.scene import Cue
from game.scenes.soundscape import Origin
from game.world.flight import obstacles
from game.world.flight.events import NOBODY, Event
from game.world.flight.world import FlightWorld


class Noise(NamedTuple):
    sound: str
    # It is half as loud this far off.
    half_at_m: float = 300

    def at(self, place: glm.dvec3, velocity: glm.dvec3 | None = None) -> Cue:
        return Cue(self.sound, origin=Origin(place, self.half_at_m, velocity or glm.dvec3()))


OWN_CANNON, GUNFIRE = Noise("cannon", 200), Noise("foe cannon", 110)
SPLASH, WRECK, POP = Noise("splash"), Noise("wreck", 500), Noise("pop", 600)
EXPLOSION, BIG_EXPLOSION = Noise("explosion", 350), Noise("explosion", 600)
# Anyone near hears these. They go by the kind of event with its weapon, or else with what it was
# of, or else with None.
NOISES: dict[tuple[str, object], Noise | None] = {
    ("shot", None): GUNFIRE,
    ("shot", "flak"): Noise("flak", 90),
    ("shot", "missile"): Noise("missile", 160),
    ("shot", "rocket"): Noise("rocket", 90),
    ("shot", "bomb"): Noise("bomb", 50),
    ("shot", "flare"): Noise("flare", 60),
    ("burst", "flak"): Noise("flak", 160),
    ("burst", "missile"): EXPLOSION,
    ("burst", "rocket"): EXPLOSION,
    ("burst", "bomb"): BIG_EXPLOSION,
    ("kill", None): BIG_EXPLOSION,
    ("kill", "balloon"): POP,
    ("kill", "drone"): POP,
    # Its crash is heard.
    ("kill", "plane"): None,
    ("crash", None): Noise("crash", 400),
    ("crash", "water"): SPLASH,
    ("graze", None): Noise("scrape", 150),
    ("graze", "water"): SPLASH,
    ("graze", "tree"): Noise("leaves", 150),
    ("touchdown", None): Noise("touchdown", 150),
    ("takeoff", "carrier"): Noise("catapult"),
}
# The noise of these goes along with the plane that makes it.
CARRIED = ("shot", "graze", "touchdown", "takeoff")
# Only the pilot whom they concern hears these.
SIGNALS = {
    "hit": "hit",
    "ring": "ring",
    "miss": "miss",
    "multiplier": "ring",
    "bank": "accept",
    "break": "miss",
    "trick": "trick",
    "bullseye": "trick",
    "portal": "portal",
    "goal": "goal",
}
# Each of these chimes is higher than the last, until one of its events ends the streak.
STREAKS = {
    "ring": ("miss", "crash"),
    "multiplier": ("bank", "break", "crash"),
    "trick": ("bank", "break", "crash"),
    "bullseye": ("miss", "crash"),
}
WHOOSHES = ("near miss", "bridge", "arch", "cable", "towers", "hangar")
# What was missed is within the first distance. Its whoosh is put farther out to that side than
# the chase camera is behind, so that it comes from the side there too.
MISSED_WITHIN_M, WHOOSH_ASIDE_M = 80, 45


class EventSounds:
    def __init__(self, world: FlightWorld, pans: Mapping[int, float]) -> None:
        """There is a pan for the index of each player's flyer."""
        self._world, self._pans = world, pans
        # By the flyer's index and the kind of event.
        self.streaks: Counter[tuple[int, str]] = Counter()

    def follow(self, events: Sequence[Event]) -> list[Cue]:
        cues = []
        for event in events:
            if event.kind == "hit" and event.what == "plane" and event.subject in self._pans:
                cues.append(Cue("struck", pan=self._pans[event.subject]))
            elif event.flyer in self._pans and (signal := self._signal(event)):
                cues.append(signal)
            if noise := _noise_of(event):
                noise = OWN_CANNON if noise is GUNFIRE and event.flyer in self._pans else noise
                is_carried = event.kind in CARRIED and event.flyer != NOBODY
                velocity = self._world.flyers[event.flyer].velocity if is_carried else None
                cues.append(noise.at(event.place, velocity))
        return cues

    def _signal(self, event: Event) -> Cue | None:
        for kind, ended_by in STREAKS.items():
            if event.kind in ended_by:
                del self.streaks[event.flyer, kind]
        if event.kind == "stunt" and event.what in WHOOSHES:
            return self._whoosh(event)
        if event.kind not in SIGNALS:
            return None
        self.streaks[event.flyer, event.kind] += event.kind in STREAKS
        streak = self.streaks[event.flyer, event.kind]
        return Cue(SIGNALS[event.kind], pan=self._pans[event.flyer], streak=streak)

    def _whoosh(self, stunt: Event) -> Cue:
        world, flyer = self._world, self._world.flyers[stunt.flyer]
        if stunt.what != "near miss":
            return Cue("whoosh", pan=self._pans[stunt.flyer])
        # A replay keeps no list of what is near a plane, so the obstacles are asked again.
        nearby = world.obstacles.near(stunt.place, MISSED_WITHIN_M, world.time_s)
        right = glm.cross(flyer.nose, UP)
        left_m, right_m = (
            obstacles.distance_m(nearby, stunt.place + right * side, world.time_s)
            for side in (-1, 1)
        )
        place = stunt.place + right * (WHOOSH_ASIDE_M if right_m < left_m else -WHOOSH_ASIDE_M)
        return Noise("whoosh", math.inf).at(place, flyer.velocity)


def _noise_of(event: Event) -> Noise | None:
    kind = event.kind
    keys = (kind, event.weapon or ""), (kind, event.what), (kind, None)
    return next((NOISES[key] for key in keys if key in NOISES), None)
