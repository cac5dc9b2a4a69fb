"""What a race may ask besides its rings: laps, a clock, a ceiling, short fuel and a landing."""

import math
from collections.abc import Sequence

from game.i18n import _
from game.scenes.flight.modes.mode import Mode
from game.scenes.readouts import Banner, Marker, Readouts
from game.scenes.scene import Outcome
from game.world.course.route import GAP_M
from game.world.flight.events import Event

# The clock starts with what this many rings add.
HEAD_START_RINGS = 3
HURRY_BELOW_S = 3


def left_s(race: Mode) -> float:
    flyer, adds_s = race.flyer, race.course.ring_adds_s
    taken = flyer.rings_passed - flyer.rings_missed
    return max(0, adds_s * (HEAD_START_RINGS + taken) - race.clock_s) if adds_s else math.inf


def outcome(race: Mode, events: Sequence[Event]) -> Outcome:
    world, flyer = race.world, race.flyer
    if flyer.rings_passed == len(world.rings):
        if not world.airstrip:
            return "finished"
        for event in events:
            if event.kind == "stop":
                return "finished" if world.airstrip.is_under(event.place) else "failed"
    # Rivals race only each other and the player.
    is_player = flyer.index < race.venue.level.players
    return "failed" if is_player and (not left_s(race) or _is_stranded(race)) else "running"


def _is_stranded(race: Mode) -> bool:
    limits, flyer = race.world.limits, race.flyer
    return bool(limits and flyer.plane.on_wheels and not limits.fuel_left_s(flyer)) and (
        flyer.rings_passed < len(race.world.rings)
    )


def describe(race: Mode, burnt_s: float, readouts: Readouts) -> None:
    course, world, flyer = race.course, race.world, race.flyer
    tallies, passed = [*readouts.tallies], flyer.rings_passed
    if course.laps > 1:
        # The first ring is the starting line, and a take-off adds one before it.
        lap = (passed - 1 - bool(race.venue.level.starts_on)) // len(course.rings) + 1
        tallies.append((_("Lap"), f"{min(max(lap, 1), course.laps)} / {course.laps}"))
    if course.ring_adds_s:
        tallies.insert(0, (_("Time left"), f"{left_s(race):.1f}"))
        readouts.status = _("HURRY") if left_s(race) < HURRY_BELOW_S else ""
    if course.ceiling_m:
        tallies.append((_("Ceiling"), _("{metres:.0f} m").format(metres=course.ceiling_m)))
        if flyer.height_m > course.ceiling_m:
            readouts.status = _("ENGINE ICED: GET LOWER")
    if course.fuel_s:
        tallies.append((_("Fuel"), f"{max(0, 1 - burnt_s / course.fuel_s):.0%}"))
        tallies.append((_("Still to fly"), f"{_share_to_go(race):.0%}"))
        if burnt_s >= course.fuel_s:
            readouts.status = _("OUT OF FUEL: GLIDE")
    if (strip := world.airstrip) and passed == len(world.rings):
        is_down = flyer.plane.on_wheels
        readouts.status = _("HOLD {brake} TO BRAKE") if is_down else _("SLOW DOWN AND LAND")
        readouts.markers = [Marker(strip.place(0, 0, strip.aim_m), _("Runway"), 8, is_goal=True)]
    if race.outcome == "failed" and flyer.is_alive and race.venue.level.players == 1:
        title = _("Off the runway") if passed == len(world.rings) else _("Out of fuel")
        title = title if left_s(race) else _("Out of time")
        readouts.banner, readouts.status = Banner(title, _("{restart} flies again")), ""
    readouts.tallies = tallies


def _share_to_go(race: Mode) -> float:
    route, flyer = race.venue.route, race.flyer
    coming = route.gates[min(flyer.rings_passed, len(route.gates) - 1)]
    to_ring = math.dist(route.places[coming], flyer.position) / GAP_M
    return min(1, float(route.gates[-1] - coming + to_ring) / route.gates[-1])
