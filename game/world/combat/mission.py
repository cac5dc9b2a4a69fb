"""A fight under way: who is in it, which wave comes next, and whether it is won."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pyglm import glm

from game.geometry.transforms import UP, direction, heading_of
from game.i18n import N_
from game.world.combat import deployment, recipe
from game.world.combat.recipe import AIRCRAFT, FIGHTERS, Group, MissionRecipe
from game.world.controls import STEP_S
from game.world.course.route import Route
from game.world.flight.defences import RADAR_FLOOR_M, Battery
from game.world.flight.events import NOBODY, SHOT_DOWN, Event
from game.world.flight.flyer import Flyer, Target
from game.world.flight.units import FOES, FRIENDS, Unit
from game.world.flight.world import FlightWorld
from game.world.pilots.fighter.formation import slot_offset
from game.world.pilots.skill import GUNNERS_SCATTER, Difficulty

Ending = Literal["won", "shot down", "crashed", "out of time", "got through", "lost them", "seen"]
STEPS_PER_LOOK = 12
COMING_FROM_M, BACK_FROM_M = 2400, 1300
# A plane starts this far above all that lies within this distance ahead.
START_HEIGHT_M, CLEAR_RUN_M = 50, 1500
BACK_AFTER_S, BETWEEN_WAVES_S = 4, 3
BOMBER_GAP_M, BOMBER_ROOM_M, ARRIVED_WITHIN_M = 120, 90, 250
# A radar raises the alarm after this long, but too late once a plane is this near the end.
ALARM_AFTER_S, RADAR_RANGE_M, TOO_LATE_M = 5, 6000, 1700
# In these the players start where the land is most open, and not where the course begins.
MEETINGS, OPENING_RUN_M, DUEL_APART_M = ("dogfight", "duel", "survive"), 3000, 15
FOES_CALL_SIGNS = (
    N_("Adder"), N_("Brand"), N_("Cinder"), N_("Dirk"), N_("Ember"), N_("Fang"), N_("Gorse"),
    N_("Hex"), N_("Ire"), N_("Jackal"), N_("Knell"), N_("Lash"),
)  # fmt: skip
CALL_SIGNS = (N_("Juno"), N_("Moss"), N_("Pike"), N_("Tansy"), N_("Flint"), N_("Wick"))


class Post(NamedTuple):
    """A computer flyer's place in its group."""

    group: Group
    slot: int
    # For a bomber or a transport.
    airway: Route | None


def planes_of(groups: Sequence[Group]) -> list[tuple[Group, int]]:
    return [(group, n) for group in groups if group.kind in AIRCRAFT for n in range(group.count)]


class Mission:
    def __init__(
        self,
        world: FlightWorld,
        course: Route,
        plan: MissionRecipe,
        groups: Sequence[Group],
        players: int,
        difficulty: Difficulty,
        has_own_start: bool = False,
    ) -> None:
        """The world holds the flyers already, and this puts them and all else in place."""
        self.world, self.course, self.plan = world, course, plan
        self.players, groups = world.flyers[:players], recipe.all_groups(plan, groups, players)
        self.objectives: list[Target] = []
        self.posts: dict[Flyer, Post] = {}
        self.lives = [plan.lives] * players
        self.wave, self.waves = 1, max((group.wave for group in groups), default=1)
        self.seen_s = 0.0
        self.ending: Ending | None = None
        self._last_loss: Ending = "shot down"
        self._arrived: set[Target] = set()
        # When a foe's plane was last in the air.
        self._busy_at_s = math.inf
        self.is_duel = plan.goal == "duel" and players > 1
        world.is_armed = True
        self._place_players(has_own_start)
        for group in groups:
            if group.kind not in AIRCRAFT:
                self._add_units(group, GUNNERS_SCATTER[difficulty if group.is_foe else "normal"])
        for flyer, (group, slot) in zip(world.flyers[players:], planes_of(groups), strict=True):
            self._add_plane(flyer, group, slot, GUNNERS_SCATTER[difficulty])

    @property
    def to_destroy(self) -> list[Target]:
        """With those of later waves."""
        return [t for t in self.objectives if t.team == FOES and self.is_to_come_or_alive(t)]

    @property
    def to_keep(self) -> list[Target]:
        return [t for t in self.objectives if t.team == FRIENDS and self.is_to_come_or_alive(t)]

    @property
    def is_sneaking(self) -> bool:
        if self.plan.goal != "sneak" or self._arrived.intersection(self.players):
            return False
        end = self.course.places[-1]
        return all(glm.distance(player.position, end) >= TOO_LATE_M for player in self.players)

    def to_go_m(self, traveller: Target) -> float:
        line = traveller.route if isinstance(traveller, Unit) else self.posts[traveller].airway
        return glm.distance(traveller.position, line.places[-1]) if line else math.inf

    def step(self, events: Sequence[Event]) -> None:
        """After each step of the world."""
        for event in events:
            if event.kind == "crash" and event.flyer < len(self.players):
                self.lives[event.flyer] -= 1
                self._last_loss = "shot down" if event.what in SHOT_DOWN else "crashed"
        if self.world.steps % STEPS_PER_LOOK == 0 and not self.ending:
            self._note_arrivals()
            self._watch_radar()
            self.ending = self._ending()
            if not self.ending:
                self._send_waves()
                self._bring_back_players()

    def _place_players(self, has_own_start: bool) -> None:
        world, first = self.world, self.players[0]
        if self.plan.goal in MEETINGS and not has_own_start:
            # Far enough to pass the foes, and then to have time to look round.
            place, way = deployment.clearest_run(self.course, world.terrain, OPENING_RUN_M)
            for player in self.players:
                start = place + UP * START_HEIGHT_M + slot_offset(player.index, way)
                world.place(player, *self._clear_start(start, way, player))
        elif self.plan.goal != "sneak":
            for player in self.players:
                world.place(player, *self._clear_start(player.position, player.nose, player))
        for player in self.players[1:] if self.is_duel else ():
            player.team = FOES
            # Each has the same run ahead, and they pass side by side.
            far = first.position + first.nose * OPENING_RUN_M + UP * DUEL_APART_M
            world.place(player, far, -first.nose * player.plane.cruise_speed_mps)

    def _add_units(self, group: Group, scatter: float) -> None:
        world = self.world
        for unit in deployment.deploy(group, self.course, world):
            world.add_unit(unit)
            if unit.type.battery:
                world.batteries.append(Battery(unit, unit.type.battery, scatter, unit.index))
            if group.is_objective(self.plan.goal) and unit.kind == group.kind:
                self.objectives.append(unit)

    def _add_plane(self, flyer: Flyer, group: Group, slot: int, scatter: float) -> None:
        world, line = self.world, None
        flyer.team, flyer.name = FOES if group.is_foe else FRIENDS, group.name
        if group.kind not in FIGHTERS:
            aside_m = (slot - (group.count - 1) / 2) * BOMBER_GAP_M
            course = deployment.course_of(group, self.course, world.terrain)
            line = deployment.airway(course, world.terrain, group, aside_m, BOMBER_ROOM_M)
        elif not group.name:
            signs, taken = (
                FOES_CALL_SIGNS if group.is_foe else CALL_SIGNS,
                {f.name for f in self.posts},
            )
            flyer.name = next((sign for sign in signs if sign not in taken), "")
        self.posts[flyer] = Post(group, slot, line)
        if flyer.aircraft.arms.tail_gun:
            world.batteries.append(Battery(flyer, "machine gun", scatter, flyer.index))
        if group.is_objective(self.plan.goal):
            self.objectives.append(flyer)
        world.place(flyer, *self._start_of(flyer))
        if group.wave > 1:
            world.hold_back(flyer)

    def _start_of(self, flyer: Flyer) -> tuple[glm.dvec3, glm.dvec3]:
        """Its place and its velocity."""
        (group, slot, line), player = self.posts[flyer], self._first_flying_player()
        if line:
            return line.places[0], line.ways[0] * flyer.plane.cruise_speed_mps
        if group.at_m:
            course = deployment.course_of(group, self.course, self.world.terrain)
            place, way = course.places[0] + UP * group.height_m, course.ways[0]
        elif group.along is not None:
            place, way = deployment.place_on(self.course, group.along, group.aside_m)
            place, way = place + UP * group.height_m, -way if group.is_foe else way
        elif group.is_foe:
            place, way = self._coming_at(player, math.radians(group.bearing_deg), flyer)
        else:
            place, way, slot = player.position, player.nose, slot + len(self.players) + 1
        return self._clear_start(place + slot_offset(slot, way), way, flyer)

    def _coming_at(
        self, other: Flyer, bearing: float, flyer: Flyer, away_m: float = COMING_FROM_M
    ) -> tuple[glm.dvec3, glm.dvec3]:
        way = direction(heading_of(other.nose) + bearing)
        return self._clear_start(other.position + way * away_m, -way, flyer)

    def _clear_start(
        self, place: glm.dvec3, way: glm.dvec3, flyer: Flyer
    ) -> tuple[glm.dvec3, glm.dvec3]:
        way = direction(heading_of(way))
        floor_m = self.world.terrain.highest_along(place, way, CLEAR_RUN_M) + START_HEIGHT_M
        return place + UP * max(0, floor_m - place.y), way * flyer.plane.cruise_speed_mps

    def _first_flying_player(self) -> Flyer:
        return next((player for player in self.players if player.is_alive), self.players[0])

    @staticmethod
    def is_to_come_or_alive(target: Target) -> bool:
        return target.is_alive or (isinstance(target, Flyer) and target.is_held_back)

    def _note_arrivals(self) -> None:
        for each in self.objectives:
            is_unit = isinstance(each, Unit) and each.speed_mps > 0 and each.has_arrived
            is_plane = isinstance(each, Flyer) and self.to_go_m(each) < ARRIVED_WITHIN_M
            if each.is_alive and (is_unit or is_plane):
                self._arrived.add(each)
        if self.plan.goal == "sneak" and not self.is_sneaking:
            self._arrived.update(self.players)

    def _watch_radar(self) -> None:
        watchers = ("radar", "missile site") if self.is_sneaking else ()
        self.seen_s += (STEPS_PER_LOOK * STEP_S) * any(
            glm.distance(unit.position, player.position) < RADAR_RANGE_M
            and not self.world.terrain.hides(unit.position, player.position)
            for player in self.players
            if player.is_alive and player.height_m > RADAR_FLOOR_M
            for unit in self.world.live_units
            if unit.kind in watchers and unit.team == FOES
        )

    def _ending(self) -> Ending | None:
        goal, to_keep = self.plan.goal, self.to_keep
        if (min if self.is_duel else max)(self.lives) <= 0:
            return self._last_loss
        if not to_keep and any(each.team == FRIENDS for each in self.objectives):
            return "lost them"
        if goal == "intercept" and any(each.team == FOES for each in self._arrived):
            return "got through"
        if self.seen_s >= ALARM_AFTER_S:
            return "seen"
        is_time_up = self.world.time_s >= self.plan.time_limit_s
        if goal == "survive" or (goal == "defend" and is_time_up):
            return "won" if is_time_up else None
        travellers = (each for each in to_keep if self.to_go_m(each) < math.inf and _moves(each))
        is_through = goal != "escort" or self._arrived.issuperset(travellers)
        if is_through and not (self.to_destroy or self.is_sneaking or self.is_duel):
            return "won"
        return "out of time" if is_time_up else None

    def _send_waves(self) -> None:
        world = self.world
        if any(flyer.is_alive and flyer.team == FOES for flyer in self.posts):
            self._busy_at_s = world.time_s
        waiting = [flyer for flyer in self.posts if flyer.is_held_back]
        wave = min((self.posts[flyer].group.wave for flyer in waiting), default=0)
        coming = [flyer for flyer in waiting if self.posts[flyer].group.wave == wave]
        due_s = [after_s for flyer in coming if (after_s := self.posts[flyer].group.after_s)]
        # With no wave before it to wait for, it keeps its time, or else comes at once.
        is_clear = world.time_s > self._busy_at_s + BETWEEN_WAVES_S
        is_clear |= self._busy_at_s == math.inf and not due_s
        if coming and (is_clear or world.time_s >= min(due_s, default=math.inf)):
            self.wave = wave
            world.happen(Event("wave", coming[0].position, NOBODY, subject=wave))
            for flyer in coming:
                world.relaunch(flyer, *self._start_of(flyer))

    def _bring_back_players(self) -> None:
        """Of two who fly together, one comes back for as long as the other is in the air."""
        for player in self.players:
            if not player.is_alive and self.world.time_s > player.wrecked_at_s + BACK_AFTER_S:
                other = self._first_flying_player()
                self.lives[player.index] = max(self.lives[player.index], other.is_alive)
                if self.lives[player.index] > 0:
                    # Behind the other, or behind where it fell.
                    away_m = COMING_FROM_M if self.is_duel else BACK_FROM_M
                    self.world.relaunch(player, *self._coming_at(other, math.pi, player, away_m))


def _moves(target: Target) -> bool:
    return isinstance(target, Flyer) or target.speed_mps > 0
