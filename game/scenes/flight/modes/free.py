"""Free flight: go anywhere, chain stunts, and look for the world's secrets."""

from collections.abc import Sequence

from pyglm import glm

from game.geometry.transforms import FORWARD
from game.i18n import N_, _
from game.scenes.flight.modes.daring import Daring
from game.scenes.flight.modes.mode import PARKED_FROM_END_M, START_GAP_M
from game.scenes.flight.venue import Venue
from game.scenes.readouts import Marker, Readouts
from game.scenes.scoring import points
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld
from game.world.landmarks.landmark import Piece
from game.world.plane.aircraft import Aircraft

# By the kind of landmark: its name, and its symbol on the map.
BASES = {"airfield": (N_("Airfield"), "runway"), "carrier": (N_("Carrier"), "ship")}
# Nearer than this a base is plain to see, and its marker would be in the way of a landing.
MARKED_BEYOND_M = 900


def _bases(venue: Venue) -> list[tuple[str, Piece]]:
    return [(each.kind, piece) for each in venue.landmarks for piece in each.pieces if piece.deck]


def _park(world: FlightWorld, flyer: Flyer, base: Piece) -> None:
    """At the end that planes land on, and in line astern."""
    assert base.deck
    deck, back_m = base.at(world.time_s), base.deck.half_length_m - PARKED_FROM_END_M
    local = glm.dvec3(0, flyer.aircraft.gear.height_m, back_m - flyer.index * START_GAP_M)
    world.park(flyer, deck.to_world(local), deck.attitude * FORWARD)


class Free(Daring):
    NAME, REACH_M = N_("Free flight"), 30

    def __init__(self, venue: Venue, world: FlightWorld, flyer: Flyer) -> None:
        super().__init__(venue, world, flyer)
        self._bases = _bases(venue)
        kinds, on = [kind for kind, _piece in self._bases], venue.level.start.on
        self._next_base = kinds.index(on) + 1 if on in kinds else 0

    @classmethod
    def set_up(cls, venue: Venue, aircraft: Sequence[Aircraft]) -> FlightWorld:
        world = super().set_up(venue, aircraft)
        world.secrets = {number: secret.place for number, secret in enumerate(venue.secrets)}
        if base := next((p for kind, p in _bases(venue) if kind == venue.level.start.on), None):
            for flyer in world.flyers:
                _park(world, flyer, base)
        return world

    def park_at_next_base(self) -> str:
        """Gives what to tell the player."""
        if not self._bases:
            return _("This world has no airfield or carrier")
        kind, base = self._bases[self._next_base % len(self._bases)]
        self._next_base += 1
        # The event tells the camera and the trails that the plane has not flown there.
        self.world.relaunch(self.flyer, base.at(self.world.time_s).position, FORWARD)
        _park(self.world, self.flyer, base)
        return _(BASES[kind][0])

    def judge(self, events: Sequence[Event]) -> list[Event]:
        self.relaunch_when_due()
        return super().judge(events)

    def describe(self, readouts: Readouts) -> None:
        if self.score >= self.COMBO_SHOWN_FROM:
            readouts.tallies = [(_("Score"), points(self.score))]
        readouts.markers = [self._marker(kind, base) for kind, base in self._bases]
        super().describe(readouts)

    def _marker(self, kind: str, base: Piece) -> Marker:
        here, (name, symbol) = self.flyer.pose.position, BASES[kind]
        place = self.world.terrain.nearest_copy(base.at(self.world.time_s).position, here)
        away_m = glm.distance(place, here)
        label = _("{name}  {km:.1f} km").format(name=_(name), km=away_m / 1000)
        return Marker(place, label, 40, symbol=symbol, is_only_on_map=away_m < MARKED_BEYOND_M)
