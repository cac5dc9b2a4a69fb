"""What there is to do in a free flight: secrets to find, and stunts to try."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyglm import glm

from game.i18n import N_, _
from game.scenes.flight.venue import Venue
from game.scenes.readouts import Marker, Readouts
from game.scenes.scene import Cue
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld

# A secret is marked from this near, and a stunt is offered for this long before the next.
MARKED_WITHIN_M, OFFERED_S = 1300, 25
BIG_COMBO = 3000


class Challenge(NamedTuple):
    words: str
    # The kind of event that meets it, and what that must be of.
    kind: str
    what: str | None = None
    at_least: float = 0
    # A kind of gap or of landmark that the world must have.
    needs: str | None = None


CHALLENGES = {
    "roll": Challenge(N_("Barrel roll: press {barrel}"), "stunt", "barrel roll"),
    "loop": Challenge(N_("Loop: get up speed, and hold {up} all the way round"), "stunt", "loop"),
    "bridge": Challenge(N_("Fly under a bridge"), "stunt", "bridge", needs="bridge"),
    "brake": Challenge(N_("Brake turn: hold {brake} and turn right round"), "stunt", "brake turn"),
    "miss": Challenge(N_("Pass something so closely that you nearly hit it"), "stunt", "near miss"),
    "immelmann": Challenge(
        N_("Immelmann: hold {up}, and let go upside down"), "stunt", "immelmann"
    ),
    "arch": Challenge(N_("Fly through a rock arch"), "stunt", "arch", needs="arch"),
    "combo": Challenge(
        N_("Chain stunts and low flying into 3,000 points"), "bank", at_least=BIG_COMBO
    ),
    "field": Challenge(
        N_("Land in a field: press 2 to slow down, and the gear drops"), "stop", "ground"
    ),
    "runway": Challenge(N_("Land at the airfield"), "stop", "runway", needs="airfield"),
    "hangar": Challenge(N_("Fly through the open hangar"), "stunt", "hangar", needs="hangar"),
    "carrier": Challenge(N_("Land on the carrier"), "stop", "carrier", needs="carrier"),
}


def secret_id(number: int) -> str:
    return f"secret {number}"


class Explorer:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        present = {landmark.kind for landmark in venue.landmarks}
        present |= {gap.kind for landmark in venue.landmarks for gap in landmark.gaps}
        self._challenges = {
            name: each for name, each in CHALLENGES.items() if each.needs in (None, *present)
        }
        self._decks = [p for landmark in venue.landmarks for p in landmark.pieces if p.deck]
        # The ids of the secrets and the challenges that the player has had in this world.
        self.done: set[str] = set()
        self.keep: Callable[[str], None] = self.done.add

    def begin(self, world: FlightWorld) -> None:
        self._world = world
        for number in [n for n in world.secrets if secret_id(n) in self.done]:
            del world.secrets[number]

    def follow(self, events: Sequence[Event]) -> list[Cue]:
        """With the events of the player's own flying."""
        cues = []
        for event in events:
            if event.kind == "find":
                self._note(secret_id(event.subject))
                text = _("Secret found: {found} of {all}")
                cues.append(
                    Cue("found", text.format(found=self._found(), all=len(self._venue.secrets)))
                )
            for name, challenge in self._open():
                if (event.kind, event.what) == challenge[
                    1:3
                ] and event.amount >= challenge.at_least:
                    self._note(name)
                    cues.append(Cue("accept", _("Stunt done"), topic="stunt"))
        return cues

    def describe(self, readouts: Readouts, flyer: Flyer) -> None:
        world, here, still_open = self._world, flyer.pose.position, self._open()
        readouts.tallies = [
            *readouts.tallies,
            (_("Secrets"), f"{self._found()} / {len(self._venue.secrets)}"),
            (_("Stunts"), f"{len(self._challenges) - len(still_open)} / {len(self._challenges)}"),
        ]
        places = (world.terrain.nearest_copy(each, here) for each in world.secrets.values())
        near = (place for place in places if glm.distance(place, here) < MARKED_WITHIN_M)
        markers = [Marker(place, _("Secret"), radius_m=12) for place in near]
        if still_open:
            name, challenge = still_open[int(world.time_s / OFFERED_S) % len(still_open)]
            readouts.task = _(challenge.words)
            markers += self._pointers(name, here)
        readouts.markers = markers

    def _pointers(self, name: str, here: glm.dvec3) -> list[Marker]:
        """To the nearest place where a challenge can be met."""
        venue, time_s = self._venue, self._world.time_s
        places = [
            g.placement.position for each in venue.landmarks for g in each.gaps if g.kind == name
        ]
        for piece in self._decks:
            if piece.deck and name == ("carrier" if piece.deck.has_catapult else "runway"):
                places.append(piece.at(time_s).position)
        copies = [venue.terrain.nearest_copy(place, here) for place in places]
        nearest = sorted(copies, key=lambda place: glm.distance2(place, here))[:1]
        label = _("{km:.1f} km")
        return [Marker(at, label.format(km=glm.distance(at, here) / 1000), 15) for at in nearest]

    def _open(self) -> list[tuple[str, Challenge]]:
        return [(name, each) for name, each in self._challenges.items() if name not in self.done]

    def _found(self) -> int:
        return sum(secret_id(number) in self.done for number in range(len(self._venue.secrets)))

    def _note(self, achievement: str) -> None:
        self.done.add(achievement)
        self.keep(achievement)
