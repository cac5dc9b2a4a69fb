"""Free flight: go anywhere, chain stunts, and look for the world's secrets."""

from collections.abc import Sequence

from pyglm import glm

from game.geometry.transforms import FORWARD
from game.i18n import N_, _
from game.scenes.flight.modes.daring import Daring
from game.scenes.flight.modes.mode import START_GAP_M
from game.scenes.flight.venue import Venue
from game.scenes.readouts import Readouts
from game.scenes.scoring import points
from game.world.flight.events import Event
from game.world.flight.world import FlightWorld
from game.world.plane.aircraft import Aircraft

PARKED_FROM_END_M = 25


class Free(Daring):
    NAME, REACH_M = N_("Free flight"), 30

    @classmethod
    def set_up(cls, venue: Venue, aircraft: Sequence[Aircraft]) -> FlightWorld:
        world = super().set_up(venue, aircraft)
        world.secrets = dict(enumerate(venue.secrets))
        kind = venue.level.start.on
        piece = next(
            (p for each in venue.landmarks if each.kind == kind for p in each.pieces if p.deck),
            None,
        )
        if piece and piece.deck:
            # At the end that planes land on, and in line astern.
            start, back_m = piece.at(0), piece.deck.half_length_m - PARKED_FROM_END_M
            for flyer in world.flyers:
                local = glm.dvec3(
                    0, flyer.aircraft.gear.height_m, back_m - flyer.index * START_GAP_M
                )
                world.park(flyer, start.to_world(local), start.attitude * FORWARD)
        return world

    def judge(self, events: Sequence[Event]) -> list[Event]:
        self.relaunch_when_due()
        return super().judge(events)

    def describe(self, readouts: Readouts) -> None:
        readouts.tallies = [(_("Score"), points(self.score))] if self.score else []
        super().describe(readouts)
