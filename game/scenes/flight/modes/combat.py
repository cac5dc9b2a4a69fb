"""A mission or a dogfight. The flyers share one `Mission`, and each keeps its own score."""

import math
from collections.abc import Mapping, Sequence
from typing import get_args

from pyglm import glm

from game.i18n import N_, _
from game.scenes.breakdown import Source
from game.scenes.flight.modes.mode import Entrant, Mode
from game.scenes.flight.venue import Venue
from game.scenes.level import Level
from game.scenes.readouts import Banner, Marker, Readouts
from game.scenes.scoring import Scoring, points
from game.world.combat import recipe
from game.world.combat.mission import ALARM_AFTER_S, Ending, Mission, planes_of
from game.world.combat.orders import orders_for
from game.world.flight.events import SHOT_DOWN, Event
from game.world.flight.flyer import Flyer, Target
from game.world.flight.world import FlightWorld
from game.world.pilots.fighter.bomber import Bomber
from game.world.pilots.fighter.pilot import Fighter
from game.world.pilots.pilot import Briefing, Pilot
from game.world.pilots.skill import SKILLS, WINGMAN, sharper

BOUNTIES: dict[object, int] = {
    "fighter": 300, "ace": 1200, "bomber": 400, "transport": 200,
    "flak": 150, "missile site": 250, "radar": 300, "depot": 300,
    "truck": 100, "tank": 200, "ship": 500,
    "airship": 1500, "engine": 200, "turret": 100, "gondola": 300,
}  # fmt: skip
VICTORY_POINTS, HEALTH_POINTS, KEPT_POINTS, POINTS_PER_SPARE_S = 1000, 600, 600, 3
# Par takes these shares of the objectives' bounties and of the other bonuses.
PAR_BOUNTIES, PAR_BONUSES = 0.9, 0.8
# A foe that flies into the land this soon after being hit, or while chased, is the hunter's kill.
FORCED_WITHIN_S, FORCED_WITHIN_M = 5, 500
ENDINGS: tuple[Ending, ...] = get_args(Ending)
ENDING_TEXTS: dict[Ending, str] = {
    "won": "",
    "shot down": N_("You were shot down"),
    "crashed": N_("You crashed"),
    "out of time": N_("The time ran out"),
    "got through": N_("They got through"),
    "lost them": N_("Nothing is left to protect"),
    "seen": N_("The radar saw you"),
}
WAYPOINT_AHEAD = 24


class Combat(Mode):
    NAME, TASK = N_("Combat"), "fight"
    SCORING = Scoring(points, lower_wins=False, shares=(1.1, 1, 0.85, 0), gold_of_ace=0.93)
    CRASH_ENDS_TRY = False
    SHOWN = ("score", "lives", "other_lives", "wave", "seen_s", "ending")

    def __init__(self, venue: Venue, world: FlightWorld, flyer: Flyer, mission: Mission) -> None:
        super().__init__(venue, world, flyer)
        self.mission, self._is_player = mission, flyer in mission.players
        self.lives, self.wave, self.seen_s = float(mission.plan.lives), 1.0, 0.0
        self.other_lives = self.lives
        # Counted from 1 in ENDINGS, as a replay records only numbers.
        self.ending = 0.0
        self._kills = self._shots = self._hits = 0
        self._bonuses: dict[str, int] = {}
        self._hit_at_s: dict[int, float] = {}

    @classmethod
    def line_up(cls, level: Level) -> Sequence[Entrant]:
        planes = planes_of(recipe.all_groups(level.mission, level.unit, level.players))
        return [Entrant(group.aircraft_name(level.mission)) for group, _slot in planes]

    @classmethod
    def for_each_flyer(cls, venue: Venue, world: FlightWorld) -> Sequence[Mode]:
        level = venue.level
        mission = Mission(
            world,
            venue.route,
            level.mission,
            level.unit,
            level.players,
            level.difficulty,
            has_own_start=bool(level.course.start_m),
        )
        return [cls(venue, world, flyer, mission) for flyer in world.flyers]

    @classmethod
    def reckoned_par(cls, level: Level) -> float:
        plan, groups = level.mission, recipe.all_groups(level.mission, level.unit, level.players)
        bounties = sum(BOUNTIES[group.kind] * group.count for group in groups if group.is_foe)
        bonuses = HEALTH_POINTS + KEPT_POINTS * (plan.goal in ("escort", "defend"))
        bonuses += int(plan.time_limit_s * POINTS_PER_SPARE_S) * (plan.goal != "survive")
        own_share = PAR_BOUNTIES / (1 + plan.wingmen / 10)
        return round(VICTORY_POINTS + bounties * own_share + bonuses * PAR_BONUSES, -2)

    def briefing(self) -> Briefing:
        return super().briefing()._replace(orders=orders_for(self.flyer, self.mission))

    def computer_pilot(self) -> Pilot:
        group, _slot, airway = self.mission.posts[self.flyer]
        skill = SKILLS[self.venue.level.difficulty] if group.is_foe else WINGMAN
        if airway:
            return Bomber(self.world, self.flyer, airway, skill)
        return Fighter(self.briefing(), sharper(skill) if group.kind == "ace" else skill)

    def objectives(self) -> Sequence[Target]:
        return [each for each in self.mission.objectives if each.is_alive]

    @property
    def has_cleared_all(self) -> bool:
        foes = [each for each in self.world.targets if each.team != self.flyer.team]
        return not any(map(self.mission.is_to_come_or_alive, foes))

    def follow(self, events: Sequence[Event]) -> list[Event]:
        if not self._is_player:
            return []
        if self.flyer.index == 0:
            self.mission.step(events)
        forced = self._forced_down(events) if self.outcome == "running" else []
        return super().follow([*events, *forced])

    def judge(self, events: Sequence[Event]) -> list[Event]:
        mission, added = self.mission, []
        for event in events:
            self._shots += event.kind == "shot" and event.weapon == "shell"
            self._hits += event.kind == "hit" and event.weapon == "shell"
            if event.kind == "hit" and event.what == "plane":
                self._hit_at_s[event.subject] = self.clock_s
            elif event.kind == "kill":
                added.append(event._replace(kind="bounty", amount=self._bounty(event)))
                self._kills, self.score = self._kills + 1, self.score + added[-1].amount
        self.lives, self.wave = mission.lives[self.flyer.index], mission.wave
        self.seen_s, self.other_lives = mission.seen_s, sum(mission.lives) - self.lives
        if mission.ending:
            self._end(mission.ending)
        return added

    def describe(self, readouts: Readouts) -> None:
        readouts.tallies = self._tallies()
        if self.mission.is_sneaking:
            readouts.markers = [Marker(self._waypoint(), "", is_goal=True)]
        if 0 < self.ending <= len(ENDINGS):
            ending = ENDINGS[int(self.ending) - 1]
            title = _("Victory") if ending == "won" else _("Defeat")
            readouts.banner = Banner(title, _(ENDING_TEXTS[ending]))

    def _tallies(self) -> list[tuple[str, str]]:
        mission, goal = self.mission, self.mission.plan.goal
        left_s = max(0, math.ceil(mission.plan.time_limit_s - self.clock_s))
        tallies = [(_("Time left"), "{}:{:02}".format(*divmod(left_s, 60)))]
        if to_destroy := mission.to_destroy:
            tallies.insert(0, (_("Targets left"), f"{len(to_destroy)}"))
        if to_keep := mission.to_keep:
            health = sum(each.health_share for each in to_keep) / len(to_keep)
            tallies.append((_("To protect"), f"{len(to_keep)} · {health:.0%}"))
        if goal in ("escort", "intercept"):
            travellers = to_keep if goal == "escort" else to_destroy
            to_go_m = min((mission.to_go_m(t) for t in travellers if t.is_alive), default=math.inf)
            if to_go_m < math.inf:
                distance = _("{km:.1f} km").format(km=to_go_m / 1000)
                tallies.append((_("They arrive in"), distance))
        if mission.is_sneaking:
            tallies.append((_("Alarm"), f"{min(self.seen_s / ALARM_AFTER_S, 1):.0%}"))
        if mission.waves > 1:
            tallies.append((_("Wave"), f"{self.wave:.0f} / {mission.waves}"))
        if mission.is_duel:
            lives = _("{own:.0f} against {other:.0f}").format(
                own=self.lives, other=self.other_lives
            )
            tallies.insert(0, (_("Lives"), lives))
        elif mission.plan.lives > 1:
            tallies.append((_("Lives"), f"{self.lives:.0f}"))
        return [*tallies, (_("Score"), points(self.score))]

    def details(self) -> list[tuple[str, str]]:
        return [
            (_("Destroyed"), f"{self._kills}"),
            (_("Accuracy"), f"{self._hits / max(self._shots, 1):.0%}"),
        ]

    def sources(self) -> list[Source]:
        bonuses = [Source(_(label), bonus) for label, bonus in self._bonuses.items()]
        return [Source(_("Kills"), self.score - sum(self._bonuses.values())), *bonuses]

    def report(self) -> Mapping[str, object]:
        return {"kills": self._kills}

    def _forced_down(self, events: Sequence[Event]) -> list[Event]:
        """Kills for the foes that this flyer drove into the land."""
        kills = []
        for event in events:
            if event.kind == "crash" and event.what not in SHOT_DOWN:
                foe, flyer = self.world.flyers[event.flyer], self.flyer
                was_hit = self.clock_s < self._hit_at_s.get(foe.index, -math.inf) + FORCED_WITHIN_S
                is_near = glm.distance(foe.position, flyer.position) < FORCED_WITHIN_M
                if foe.team != flyer.team and flyer.is_alive and (was_hit or is_near):
                    kills.append(
                        Event("kill", event.place, flyer.index, what="plane", subject=foe.index)
                    )
        return kills

    def _bounty(self, kill: Event) -> int:
        victim = self.world.victim_of(kill)
        post = self.mission.posts.get(victim) if isinstance(victim, Flyer) else None
        return BOUNTIES.get(post.group.kind if post else kill.what, BOUNTIES["ace"])

    def _end(self, ending: Ending) -> None:
        mission = self.mission
        if mission.is_duel and self.lives > min(mission.lives):
            ending = "won"
        self.ending = ENDINGS.index(ending) + 1
        self.outcome = "finished" if ending == "won" else "failed"
        if ending == "won":
            kept = [
                each.health_share for each in mission.objectives if each.team == self.flyer.team
            ]
            health = (
                self.flyer.health_share * self.flyer.is_alive + self.lives - 1
            ) / mission.plan.lives
            spare_s = max(mission.plan.time_limit_s - self.clock_s, 0)
            self._bonuses = {
                N_("Victory"): VICTORY_POINTS,
                N_("Health"): round(HEALTH_POINTS * max(health, 0)),
                N_("Kept safe"): round(KEPT_POINTS * sum(kept) / max(len(kept), 1)),
                N_("Time bonus"): round(spare_s * POINTS_PER_SPARE_S),
            }
            self.score += sum(self._bonuses.values())

    def _waypoint(self) -> glm.dvec3:
        places, here = self.venue.route.places, self.flyer.position
        nearest = min(range(0, len(places), 4), key=lambda n: glm.distance2(places[n], here))
        return places[min(nearest + WAYPOINT_AHEAD, len(places) - 1)]
