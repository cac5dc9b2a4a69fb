"""Where a player ought to be in each mode, and where one who is lost is put back."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pyglm import glm

from game.geometry.transforms import UP, direction, heading_of
from game.i18n import N_
from game.scenes.flight.modes.combat import Combat
from game.scenes.flight.modes.mode import CLEAR_RUN_M, RELAUNCH_HEIGHT_M, Mode
from game.world.course.route import GAP_M

Start = tuple[glm.dvec3, glm.dvec3]
SKIM_CEILING_M, SKIM_AHEAD = 350, 24
RING_RUN_UP_M, TARGET_RUN_UP_M, FIGHT_RUN_UP_M = 450, 800, 2000
CLEAR_OF_LAND_M = 10


class Bearing(NamedTuple):
    place: glm.dvec3
    # The nearest approach to the place counts afresh whenever this changes.
    leg: object
    # A player is astray this far beyond the nearest approach, unless `within_m` of the place.
    slack_m: float
    within_m: float
    words: str
    # The place and the way of a fresh start, from where the player last was on course.
    way_back: Callable[[glm.dvec3], Start] | None
    # Heading for the place is no use from here.
    is_past: bool = False
    # With no time limit to end the run, the player is taken back unasked in the end.
    is_insistent: bool = False
    # In place of the distance to the place.
    off_m: float | None = None


def bearing_of(mode: Mode) -> Bearing | None:
    """None where any place will do."""
    find = FINDERS.get(mode.TASK)
    return find(mode) if find else None


def _to_ring(mode: Mode) -> Bearing | None:
    flyer, rings = mode.flyer, mode.world.rings
    if mode.world.any_order:
        left = [ring.centre for n, ring in enumerate(rings) if n not in flyer.rings_taken]
        words = N_("Follow the arrow to the next sight")
        return _to_nearest(mode, left, words, slack_m=700, run_up_m=TARGET_RUN_UP_M)
    if flyer.rings_passed >= len(rings) or flyer.plane.on_wheels:
        return _to_runway(mode)
    ring, route = rings[flyer.rings_passed], mode.venue.route
    is_past = glm.dot(flyer.position - ring.centre, ring.way) > 0

    def way_back(on_course: glm.dvec3) -> Start:
        """On the route, no nearer than the player has been, and facing the ring if it can."""
        gate = int(route.gates[flyer.rings_passed])
        back_m = max(RING_RUN_UP_M, glm.distance(on_course, ring.centre))
        # The route of a take-off begins on the ground.
        first = gate // 2 if mode.venue.level.starts_on else 0
        last = int(route.gates[flyer.rings_passed - 1]) if flyer.rings_passed else first
        at = max(gate - round(back_m / GAP_M), last)
        place = route.places[at]
        if mode.world.terrain.first_hit(place, ring.centre, CLEAR_OF_LAND_M) is None and at < gate:
            return place, glm.normalize(ring.centre - place)
        return place, route.ways[at]

    return Bearing(
        ring.centre,
        leg=flyer.rings_passed,
        slack_m=250,
        within_m=0,
        words=N_("The ring is behind you") if is_past else N_("Follow the arrow to the ring"),
        way_back=way_back,
        is_past=is_past,
        # A glider may have left the course to look for lift.
        is_insistent=bool(flyer.plane.figures.thrust_n),
    )


def _to_runway(mode: Mode) -> Bearing | None:
    strip, flyer = mode.world.airstrip, mode.flyer
    if not strip or flyer.plane.on_wheels or strip.is_under(flyer.position):
        return None
    is_past, route = strip.local(flyer.position)[2] > strip.length_m, mode.venue.route

    def way_back(on_course: glm.dvec3) -> Start:
        """A race's route ends on the approach."""
        return route.places[-1], route.ways[-1]

    return Bearing(
        strip.place(0, 0, strip.aim_m),
        leg="runway",
        slack_m=350,
        within_m=strip.length_m,
        words=N_("The runway is behind you") if is_past else N_("Follow the arrow to the runway"),
        way_back=way_back if mode.world.rings else None,
        is_past=is_past,
        is_insistent=True,
    )


def _to_land(mode: Mode) -> Bearing:
    flyer, route = mode.flyer, mode.venue.route
    ahead = flyer.position + direction(heading_of(flyer.velocity)) * (SKIM_AHEAD * GAP_M)

    def way_back(on_course: glm.dvec3) -> Start:
        at = min(route.nearest(on_course), max(0, len(route.places) - SKIM_AHEAD))
        return route.places[at], route.ways[at]

    return Bearing(
        ahead - UP * mode.world.terrain.clearance(ahead),
        leg=None,
        slack_m=0,
        within_m=SKIM_CEILING_M,
        words=N_("Too high to score: dive toward the land"),
        way_back=way_back,
        off_m=flyer.height_m,
    )


def _to_targets(mode: Mode) -> Bearing | None:
    places = [unit.position for unit in mode.world.live_units]
    words = N_("Follow the arrow to the next target")
    return _to_nearest(mode, places, words, slack_m=500, run_up_m=TARGET_RUN_UP_M)


def _to_fight(mode: Mode) -> Bearing | None:
    assert isinstance(mode, Combat)
    if mode.mission.is_sneaking:
        return _along_route(mode)
    targets = mode.objectives() or mode.world.foes_of(mode.flyer)
    places, words = [each.position for each in targets], N_("Follow the arrow back to the fight")
    return _to_nearest(mode, places, words, slack_m=1500, run_up_m=FIGHT_RUN_UP_M)


def _along_route(mode: Mode) -> Bearing:
    route, here = mode.venue.route, mode.flyer.position
    at = route.nearest(here)

    def way_back(on_course: glm.dvec3) -> Start:
        last = route.nearest(on_course)
        return route.places[last], route.ways[last]

    return Bearing(
        route.places[min(at + SKIM_AHEAD, len(route.places) - 1)],
        leg="route",
        slack_m=700,
        within_m=0,
        words=N_("Follow the arrow back to the route"),
        way_back=way_back,
        # Each metre off the route counts twice, so that leaving it is never progress.
        off_m=(len(route.places) - at) * GAP_M + 2 * glm.distance(route.places[at], here),
    )


def _to_nearest(
    mode: Mode, places: list[glm.dvec3], words: str, slack_m: float, run_up_m: float
) -> Bearing | None:
    if not places:
        return None
    place = min(places, key=partial(glm.distance, mode.flyer.position))

    def way_back(on_course: glm.dvec3) -> Start:
        """Facing it, and no nearer to it than the player was."""
        way = direction(heading_of(place - mode.flyer.position))
        start = place - way * max(run_up_m, glm.distance(on_course, place))
        floor_m = mode.world.terrain.highest_along(start, way, 2 * CLEAR_RUN_M) + RELAUNCH_HEIGHT_M
        return start + UP * max(0, floor_m - start.y), way

    return Bearing(place, len(places), slack_m, 2 * run_up_m, words, way_back)


FINDERS: dict[str, Callable[[Mode], Bearing | None]] = {
    "race": _to_ring,
    "land": _to_ring,
    "skim": _to_land,
    "shoot": _to_targets,
    "fight": _to_fight,
}
