"""What there is to do in a free flight: secrets to find, and stunts to try."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyglm import glm

from game.i18n import N_, _
from game.scenes.flight.look.secret_look import TREASURES
from game.scenes.flight.venue import Venue
from game.scenes.readouts import Marker, Readouts
from game.scenes.scene import Cue
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld

# Secrets have no marker. The tally says how near the nearest one is.
WARMTH = ((350, N_("hot!")), (750, N_("warmer")), (1500, N_("warm")))
# A stunt or a clue is offered for this long before the next. Every third offer is a clue.
OFFERED_S, CLUE_EVERY = 25, 3
BIG_COMBO = 3000


class Challenge(NamedTuple):
    name: str
    words: str
    # The kind of event that meets it, and what that must be of.
    kind: str
    what: str | None = None
    at_least: float = 0
    # A kind of gap or of landmark that the world must have.
    needs: str | None = None


CHALLENGES = {
    "roll": Challenge(N_("Barrel roll"), N_("Barrel roll: press {barrel}"), "stunt", "barrel roll"),
    "loop": Challenge(
        N_("Loop"), N_("Loop: get up speed, and hold {up} all the way round"), "stunt", "loop"
    ),
    "bridge": Challenge(N_("Bridge"), N_("Fly under a bridge"), "stunt", "bridge", needs="bridge"),
    "brake": Challenge(
        N_("Brake turn"), N_("Brake turn: hold {brake} and turn right round"), "stunt", "brake turn"
    ),
    "miss": Challenge(
        N_("Near miss"),
        N_("Pass something so closely that you nearly hit it"),
        "stunt",
        "near miss",
    ),
    "immelmann": Challenge(
        N_("Immelmann"), N_("Immelmann: hold {up}, and let go upside down"), "stunt", "immelmann"
    ),
    "arch": Challenge(
        N_("Rock arch"), N_("Fly through a rock arch"), "stunt", "arch", needs="arch"
    ),
    "combo": Challenge(
        N_("Big combo"),
        N_("Chain stunts and low flying into 3,000 points"),
        "bank",
        at_least=BIG_COMBO,
    ),
    "field": Challenge(
        N_("Field landing"),
        N_("Land in a flat field: press 2, hold {brake}, and let it settle"),
        "stop",
        "ground",
    ),
    "runway": Challenge(
        N_("Runway landing"),
        N_("Land at the airfield, or press {hop} to start there"),
        "stop",
        "runway",
        needs="airfield",
    ),
    "hangar": Challenge(
        N_("Hangar"), N_("Fly through the open hangar"), "stunt", "hangar", needs="hangar"
    ),
    "carrier": Challenge(
        N_("Deck landing"), N_("Land on the carrier"), "stop", "carrier", needs="carrier"
    ),
}


class Explorer:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        present = {landmark.kind for landmark in venue.landmarks}
        present |= {gap.kind for landmark in venue.landmarks for gap in landmark.gaps}
        self._challenges = {
            name: each for name, each in CHALLENGES.items() if each.needs in (None, *present)
        }
        self._secret_ids = [f"secret {secret.site}" for secret in venue.secrets]
        # The ids of the secrets and the challenges that the player has had in this world.
        self.done: set[str] = set()
        self.keep: Callable[[str], None] = self.done.add

    def begin(self, world: FlightWorld) -> None:
        self._world = world
        # A plane that only taxis and stops has not landed.
        self._has_landed = False
        for number in [n for n in world.secrets if self._secret_ids[n] in self.done]:
            del world.secrets[number]

    def follow(self, events: Sequence[Event]) -> list[Cue]:
        """With the events of the player's own flying. Gives what is to pop up, with its sound."""
        cues = []
        for event in events:
            if event.kind == "find":
                self._note(self._secret_ids[event.subject])
                name = TREASURES[self._venue.secrets[event.subject].site].name
                text = _("{name}: secret {count} of {all}")
                told = text.format(name=_(name), count=self._found(), all=len(self._secret_ids))
                cues.append(Cue("found", told))
            elif event.kind == "launch":
                self._has_landed = False
            self._has_landed |= event.kind == "touchdown"
            for key, challenge in self._open():
                is_met = (event.kind, event.what) == (challenge.kind, challenge.what)
                is_earned = event.kind != "stop" or self._has_landed
                if is_met and is_earned and event.amount >= challenge.at_least:
                    self._note(key)
                    text, wanted = _("{name}: stunt {count} of {all}"), len(self._challenges)
                    told = text.format(name=_(challenge.name), count=self._flown(), all=wanted)
                    cues.append(Cue("accept", told))
        return cues

    def describe(self, readouts: Readouts, flyer: Flyer) -> None:
        world, here, still_open = self._world, flyer.pose.position, self._open()
        aways_m = {
            number: glm.distance(world.terrain.nearest_copy(place, here), here)
            for number, place in world.secrets.items()
        }
        nearest_m = min(aways_m.values(), default=math.inf)
        warmth = next((_(word) for within_m, word in WARMTH if nearest_m < within_m), "")
        readouts.tallies = [
            *readouts.tallies,
            (_("Secrets"), f"{self._found()} / {len(self._secret_ids)}  {warmth}".rstrip()),
            (_("Stunts"), f"{self._flown()} / {len(self._challenges)}"),
        ]
        clues, turn = divmod(int(world.time_s / OFFERED_S), CLUE_EVERY)
        if aways_m and (turn == CLUE_EVERY - 1 or not still_open):
            number = list(aways_m)[clues % len(aways_m)]
            readouts.task = _(TREASURES[self._venue.secrets[number].site].clue)
        elif still_open:
            key, challenge = still_open[(clues * (CLUE_EVERY - 1) + turn) % len(still_open)]
            readouts.task = _(challenge.words)
            readouts.markers = [*self._pointers(key, here), *readouts.markers]

    def _pointers(self, name: str, here: glm.dvec3) -> list[Marker]:
        """To the nearest gap where a challenge can be met."""
        venue = self._venue
        places = [
            g.placement.position for each in venue.landmarks for g in each.gaps if g.kind == name
        ]
        copies = [venue.terrain.nearest_copy(place, here) for place in places]
        nearest = sorted(copies, key=lambda place: glm.distance2(place, here))[:1]
        label = _("{km:.1f} km")
        return [Marker(at, label.format(km=glm.distance(at, here) / 1000), 15) for at in nearest]

    def _open(self) -> list[tuple[str, Challenge]]:
        return [(name, each) for name, each in self._challenges.items() if name not in self.done]

    def _found(self) -> int:
        return sum(each in self.done for each in self._secret_ids)

    def _flown(self) -> int:
        return len(self._challenges) - len(self._open())

    def _note(self, achievement: str) -> None:
        self.done.add(achievement)
        self.keep(achievement)
