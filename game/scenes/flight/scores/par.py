"""The scores that earn medals, in whichever aircraft is flown."""

from collections.abc import Callable

from game.scenes.flight.flight import LiveFlight
from game.scenes.flight.modes import MODES
from game.scenes.flight.seat import Seat
from game.scenes.flight.venue import Venue
from game.scenes.scoring import MedalScores
from game.world.controls import HANDS_OFF
from game.world.plane.aircraft import Aircraft

LONGEST_TRY_S = 900


def fly_for_par(venue: Venue, aircraft: Aircraft) -> float | None:
    """The autopilot's score, if it gets to the end without missing a ring."""
    seat = Seat()
    seat.hand_over("auto")
    flight = LiveFlight(venue, [aircraft], [seat])
    mode = flight.mode
    while mode.outcome == "running" and mode.clock_s < LONGEST_TRY_S:
        if any(event.kind == "miss" for event in flight.step(HANDS_OFF)):
            return None
    return mode.score if mode.outcome == "finished" and mode.score else None


def medal_scores(
    venue: Venue, own: Aircraft, flown: Aircraft, par_of: Callable[[Aircraft], float | None]
) -> MedalScores | None:
    """A level's own figures are for its `own` aircraft. Without any, they follow from par."""
    scoring, given = MODES[venue.level.variant].SCORING, venue.level.medals
    assert scoring
    if given and flown == own:
        return scoring.completed(given)
    if reckoned := MODES[venue.level.variant].reckoned_par(venue.level):
        return scoring.completed(given) if given else scoring.scaled(scoring.shares, reckoned)
    par = par_of(flown)
    if par and given and (own_par := par_of(own)):
        # A handicap, so that a faster plane earns nothing by itself.
        return scoring.scaled(scoring.completed(given), par / own_par)
    return scoring.scaled(scoring.shares, par) if par else None
