"""What one plane's combat instruments show and sound.

It reads only what a replay also has, so the same instruments work there.
"""

import math
from collections.abc import Sequence

from pyglm import glm

from game.geometry.transforms import FORWARD, clamp, heading_of
from game.i18n import _
from game.scenes.flight.modes.mode import Mode
from game.scenes.flight.player.names import name_of
from game.scenes.readouts import UNITS, Blip, Fight, HitMark, Readouts, Store, TargetBox, Threat
from game.scenes.scene import Comfort, Cue
from game.world.flight import aiming, defences
from game.world.flight.airship import AirshipPart
from game.world.flight.events import NOBODY, Event
from game.world.flight.flyer import Target
from game.world.flight.projectiles import Missile
from game.world.flight.weapons import DECOYS_WITHIN_M, OUTSHONE_ABOVE
from game.world.plane.pose import Pose

SEEKING_BEEP_S = 0.36
# The warning's beeps come a second apart for each so many metres, within these limits.
WARNING_M_PER_S, QUICKEST_WARNING_S, SLOWEST_WARNING_S = 2400, 0.11, 0.7
HIT_SHOWN_S, KILL_SHOWN_S, HURT_SHOWN_S = 0.25, 0.7, 1.2
SIGHT_M = 500
# The alarm rises in steps, so a radar counts as watching for this long after each.
SEEN_SHOWN_S = 0.4
# The lead marker comes up within this many times the cannon's range.
LEAD_WITHIN = 1.5
# A balloon or a drone needs no marker within this many of its radii.
PLAIN_WITHIN = 18
AIRBORNE = ("plane", "balloon", "drone", "airship", "engine", "turret", "gondola")


def practice_blips(mode: Mode, lag_s: float) -> list[Blip]:
    here, units = mode.flyer.position, mode.world.live_units
    blips = (_blip(unit, here, lag_s, is_foe=True, is_objective=False) for unit in units)
    return [blip for blip in blips if blip.away_m > PLAIN_WITHIN * blip.radius_m]


class Avionics:
    def __init__(self, mode: Mode, comfort: Comfort) -> None:
        self._comfort = comfort
        self._mode, self._world, self._flyer = mode, mode.world, mode.flyer
        self._had_lock = self._is_watched = False
        # The mission's alarm, and when it last rose.
        self._seen_s, self._seen_at_s = 0.0, -math.inf
        self._beeped_at_s = {"seeking": -math.inf, "warning": -math.inf}
        # Whom it last hit, when, and whether that was a kill.
        self._hit: tuple[Target, float, bool] | None = None
        # When each attacker last hit it.
        self._hurt_at_s: dict[Target, float] = {}

    def follow(self, events: Sequence[Event]) -> list[Cue]:
        """After each step."""
        world, flyer = self._world, self._flyer
        for event in events:
            if event.kind in ("hit", "kill"):
                self._note(event)
        if flyer.wreck is not None:
            return []
        if world.steps % defences.STEPS_PER_LOOK == 0:
            sites = (each for each in world.batteries if each.type.weapon == "missile")
            self._is_watched = any(site.sees(flyer, world.terrain) for site in sites)
            self._is_watched |= self._is_on_radar()
        cues, has_lock = [], flyer.lock >= 1
        if has_lock and not self._had_lock:
            cues.append(Cue("lock"))
        self._had_lock = has_lock
        if 0 < flyer.lock < 1:
            cues += self._beep("seeking", SEEKING_BEEP_S)
        if world.missiles and (missile := self._nearest_missile()):
            gap_s = glm.distance(missile.position, flyer.position) / WARNING_M_PER_S
            cues += self._beep("warning", clamp(gap_s, QUICKEST_WARNING_S, SLOWEST_WARNING_S))
        return cues

    def describe(self, readouts: Readouts, pose: Pose, advises: bool) -> None:
        """`pose` is the plane's as it is drawn. A replay `advises` nobody."""
        world, flyer, lag_s = self._world, self._flyer, readouts.lag_s
        here, objectives = pose.position, set(self._mode.objectives())
        shown = [t for t in world.targets if t is not flyer and (t.is_exposed or t in objectives)]
        readouts.blips = [
            _blip(
                each, here, lag_s, each.team != flyer.team, each in objectives, each is flyer.target
            )
            for each in shown
        ]
        box, nose = self._target_box(lag_s, flyer.target in objectives), pose.attitude * FORWARD
        # The camera is behind the gun, so the sight must be as far off as what it is laid on.
        sight_m = glm.distance(box.lead, here) if box and box.lead is not None else SIGHT_M
        foes = (each for each in shown if each.team != flyer.team and each.is_exposed)
        readouts.sight = here + nose * sight_m, aiming.in_sight(flyer, foes) is not None
        hurt = ((each, world.time_s - at_s) for each, at_s in self._hurt_at_s.items())
        readouts.fight = Fight(
            place=here,
            heading=heading_of(nose),
            target=box,
            missiles=[(m.position, m.target is flyer) for m in world.missiles.values() if m.target],
            threat=self._threat(advises),
            stores=readouts.fight.stores if readouts.fight else self._stores(),
            hit=self._hit_mark(lag_s),
            hurt_from=[(t.position, s / HURT_SHOWN_S) for t, s in hurt if s < HURT_SHOWN_S],
        )

    def _is_on_radar(self) -> bool:
        seen_s, now_s = self._mode.shown.get("seen_s", 0), self._world.time_s
        if seen_s > self._seen_s:
            self._seen_s, self._seen_at_s = seen_s, now_s
        # Two players share the alarm, and the one who is low enough is not its cause.
        is_high = self._flyer.height_m > defences.RADAR_FLOOR_M
        return is_high and now_s < self._seen_at_s + SEEN_SHOWN_S

    def _note(self, event: Event) -> None:
        world, flyer = self._world, self._flyer
        victim = world.victim_of(event)
        if victim is flyer and (attacker := self._attacker(event)):
            self._hurt_at_s[attacker] = world.time_s
        elif victim and event.flyer == flyer.index:
            self._hit = victim, world.time_s, event.kind == "kill"

    def _attacker(self, hit: Event) -> Target | None:
        """An event does not say which unit fired, so it is taken to be the nearest that could."""
        if hit.flyer != NOBODY:
            return self._world.flyers[hit.flyer]
        mounts = (each.mount for each in self._world.batteries if each.type.weapon == hit.weapon)
        foes = (each for each in mounts if each.is_alive and each.team != self._flyer.team)
        return min(foes, key=lambda foe: glm.distance(foe.position, hit.place), default=None)

    def _beep(self, sound: str, every_s: float) -> list[Cue]:
        if self._world.time_s < self._beeped_at_s[sound] + every_s:
            return []
        self._beeped_at_s[sound] = self._world.time_s
        return [Cue(sound)]

    def _nearest_missile(self) -> Missile | None:
        here, missiles = self._flyer.position, self._world.missiles_after(self._flyer)
        return min(missiles, key=lambda each: glm.distance(each.position, here), default=None)

    def _target_box(self, lag_s: float, is_objective: bool) -> TargetBox | None:
        flyer, target = self._flyer, self._flyer.target
        if not (target and target.is_alive):
            return None
        away_m, back = glm.distance(target.position, flyer.position), target.velocity * lag_s
        is_near = away_m < flyer.aircraft.cannon.range_m * LEAD_WITHIN
        return TargetBox(
            place=target.position - back,
            radius_m=target.hit_radius_m,
            name=name_of(target, self._mode.venue.level.players),
            is_objective=is_objective,
            away_m=away_m,
            health=target.health_share,
            lock=flyer.lock,
            lead=aiming.cannon_point(flyer, target) - back if is_near else None,
            is_in_range=away_m < flyer.aircraft.cannon.range_m,
        )

    def _threat(self, advises: bool) -> Threat | None:
        flyer = self._flyer
        if not (missile := self._nearest_missile()):
            return self._tracked(advises) if self._is_watched else None
        is_near = glm.distance(missile.position, flyer.position) < DECOYS_WITHIN_M
        if flyer.stores.flares < 1:
            advice = _("No flares: turn hard, or get behind a ridge")
        elif not is_near:
            advice = _("Too far for a flare: wait")
        elif flyer.pose.afterburner >= OUTSHONE_ABOVE:
            advice = _("Stop boosting, then {flare}")
        else:
            advice = _("Flare now: {flare}")
        return Threat(_("MISSILE"), advice * advises, missile.position, is_near)

    def _tracked(self, advises: bool) -> Threat:
        per_m, unit = UNITS[self._comfort.units][1]
        text = _("Get below {height:.0f} {unit}, or behind a ridge")
        advice = text.format(height=defences.RADAR_FLOOR_M * per_m, unit=_(unit))
        return Threat(_("TRACKED"), advice * advises)

    def _stores(self) -> list[Store]:
        stores, arms = self._flyer.stores, self._flyer.aircraft.arms
        heavy = _("ROCKETS") if arms.heavy == "rocket" else _("BOMBS")
        carried = (
            Store(_("MISSILES"), stores.missiles, arms.missiles),
            Store(heavy, stores.rockets, arms.rockets),
            Store(_("FLARES"), stores.flares, arms.flares),
        )
        return [store for store in carried if store.full]

    def _hit_mark(self, lag_s: float) -> HitMark | None:
        if not self._hit:
            return None
        victim, at_s, is_kill = self._hit
        age = (self._world.time_s - at_s) / (KILL_SHOWN_S if is_kill else HIT_SHOWN_S)
        place = victim.position - victim.velocity * (lag_s * victim.is_alive)
        return HitMark(place, victim.hit_radius_m, age, is_kill) if age < 1 else None


def _blip(
    target: Target,
    here: glm.dvec3,
    lag_s: float,
    is_foe: bool,
    is_objective: bool,
    is_target: bool = False,
) -> Blip:
    place = target.position - target.velocity * lag_s
    is_airborne = target.kind in AIRBORNE
    radius_m = target.hit_radius_m
    return Blip(
        glm.distance(place, here),
        place,
        radius_m,
        is_foe,
        is_airborne,
        is_objective,
        is_target,
        is_part=isinstance(target, AirshipPart),
    )
