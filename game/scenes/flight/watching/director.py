"""A replay's camera that cuts from shot to shot. It tries each one before it shows it."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

import numpy as np
from pyglm import glm

from game.frame import View
from game.geometry.transforms import UP, facing
from game.scenes.flight.player.player import Player
from game.scenes.flight.watching import shots
from game.scenes.flight.watching.cuts import Cut, Filler, cuts_of
from game.scenes.flight.watching.marks import Mark
from game.scenes.flight.watching.shots import Drift, Framing, Path, Shot, Take
from game.scenes.flight.watching.wreck_history import WreckHistory
from game.scenes.free_camera import GROUND_GAP_M, clear_of_ground
from game.world.controls import STEP_S
from game.world.flight import obstacles
from game.world.flight.recording import Recording
from game.world.flight.track import SAMPLE_S, STEPS_PER_SAMPLE
from game.world.flight.world import FlightWorld
from game.world.plane.airframe import PlaneModel
from game.world.terrain.ground import Terrain
from game.world.terrain.trees import TALLEST_M

DRIFTS: dict[Filler, Drift] = {
    "low chase": shots.LOW_CHASE,
    "wing": shots.ON_THE_WING,
    "leading": shots.LEADING,
    "crane": shots.CRANE,
}
# A shot is tried this often, and for no longer than this.
TRIED_EVERY_S, LONGEST_TRIED_S = 0.25, 8
# Trees and buildings are looked for at these shares of the way from the eye to the subject.
SIGHT_SHARES = (0, 0.06, 0.15, 0.3, 0.5, 0.7)
STRUCTURE_GAP_M, THINNEST_WOOD = 5, 0.03
# A kill from farther off than this is seen from the victim's side, from this long before it.
FAR_KILL_M, VICTIM_SHOWN_S = 330, 0.9
USUAL_UNIT_RADIUS_M, GAP_WITHIN_M = 9, 20
# An eye that the land would come in front of moves to this share of the way to that land.
PULLED_IN = 0.85
NEAR_M = 1


class Director:
    def __init__(
        self,
        player: Player,
        recording: Recording,
        marks: Sequence[Mark],
        wrecks: WreckHistory,
        model: PlaneModel,
    ) -> None:
        self._player, self._recording, self._wrecks = player, recording, wrecks
        self._index, self._size = player.flyer.index, model.airframe.chase_scale
        self._launches = [(s, e.flyer) for s, e in recording.events if e.kind == "launch"]
        own = [mark for mark in marks if mark.event.flyer == self._index]
        launches_s = [step * STEP_S for step, flyer in self._launches if flyer == self._index]
        self.cuts = [
            part
            for start_s, end_s in pairwise([0, *launches_s, recording.length_s + STEP_S])
            for cut in cuts_of([m for m in own if start_s <= m.time_s < end_s], start_s, end_s)
            for part in self._parts_of(cut)
        ]
        self._shots: dict[int, Shot] = {}

    def view(self, time_s: float) -> View:
        # The cut follows the world's step, as a launch moves the plane between two steps.
        now_s = self._world.time_s + STEP_S / 2
        number = bisect_right(self.cuts, now_s, key=lambda cut: cut.start_s) - 1
        if number not in self._shots:
            self._shots[number] = self._best_shot(number)
        framing = self._shots[number](time_s)
        eye = _in_sight_of(self._world.terrain, framing)
        rotation = facing(framing.aim - framing.eye + UP * 1e-6)
        if eye != framing.eye:
            rotation = _turned_to_keep(framing, eye) * rotation
        return View(eye, rotation, framing.fov_deg, NEAR_M)

    @property
    def _world(self) -> FlightWorld:
        return self._player.mode.world

    def _parts_of(self, cut: Cut) -> list[Cut]:
        """A far kill is shown in two parts: from behind the shooter, then at the victim."""
        if isinstance(mark := cut.of, Mark) and self._is_far_kill(mark):
            lands_s = mark.time_s - VICTIM_SHOWN_S
            if lands_s > cut.start_s + 1:
                return [cut._replace(end_s=lands_s), cut._replace(start_s=lands_s)]
        return [cut]

    def _is_far_kill(self, mark: Mark) -> bool:
        place = self._recording.flyers[self._index].position_at(mark.time_s)
        return mark.kind == "kill" and glm.distance(place, mark.event.place) > FAR_KILL_M

    def _best_shot(self, number: int) -> Shot:
        """The first that is clear all through. Failing that, one from behind the plane."""
        cut = self.cuts[number]
        path = self._path_of(self._index, cut.start_s + STEP_S / 2)._replace(size=self._size)
        take = Take(path, cut.start_s, cut.end_s, self._world.terrain, 1 if number % 3 else -1)
        last_s = min(cut.end_s, cut.start_s + LONGEST_TRIED_S)
        count = math.ceil((last_s - cut.start_s) / TRIED_EVERY_S) + 1
        times_s = np.linspace(cut.start_s, last_s, count).tolist()
        # A camera at a bridge looks past its piers on purpose.
        shares = SIGHT_SHARES[:2] if isinstance(cut.of, Mark) and cut.of.kind == "gap" else None
        for shot in chain(self._shots_for(cut, take), take.alongside(shots.CRANE)):
            if all(self._is_clear(shot(at_s), at_s, shares or SIGHT_SHARES) for at_s in times_s):
                return shot
        return next(take.alongside(shots.BEHIND))

    def _shots_for(self, cut: Cut, take: Take) -> Iterator[Shot]:
        mark, world = cut.of, self._world
        if not isinstance(mark, Mark):
            return take.fly_by() if mark == "fly-by" else take.alongside(DRIFTS[mark])
        at_s = mark.time_s
        if mark.kind == "kill" and (victim := self._victim_of(mark)):
            from_behind = take.over_the_shoulder(victim, at_s)
            if cut.end_s > at_s and self._is_far_kill(mark):
                return chain(take.at_the_victim(victim, at_s), from_behind)
            return from_behind
        if mark.kind == "gap":
            gaps = world.obstacles.gaps_near(mark.event.place, GAP_WITHIN_M)
            tops = (gap.placement.position + UP * gap.half_height_m for gap in gaps)
            top = next(tops, mark.event.place)
            return chain(take.under(at_s, top), take.alongside(shots.LOW_CHASE))
        if mark.kind == "ring" and mark.event.subject < len(world.rings):
            radius_m = world.rings[mark.event.subject].radius_m
            return chain(take.through(at_s, radius_m), take.alongside(shots.LOW_CHASE))
        return take.of_the_impact(at_s)

    def _victim_of(self, kill: Mark) -> Path | None:
        victim, recording = self._world.victim_of(kill.event), self._recording
        if victim and kill.event.what == "plane":
            path = self._path_of(victim.index, kill.time_s - STEP_S / 2)
        elif victim and victim.index < len(recording.units):
            path = Path(recording.units[victim.index])
        else:
            return None
        return path._replace(size=max(victim.hit_radius_m / USUAL_UNIT_RADIUS_M, 1))

    def _path_of(self, flyer: int, time_s: float) -> Path:
        """Between the launches that this time lies between, with the fall of its wreck."""
        launches = [step for step, who in self._launches if who == flyer]
        passed = bisect_right(launches, time_s / STEP_S)
        first, following = [0, *launches, math.inf][passed : passed + 2]
        track, first_s = (
            self._recording.flyers[flyer],
            math.ceil(first / STEPS_PER_SAMPLE) * SAMPLE_S,
        )
        for crash in self._wrecks.crashes:
            if crash.event.flyer == flyer and first <= crash.step < following:
                fall = self._wrecks.outcome_of(crash, self._world.terrain).fall
                return Path(track, first_s, max(crash.step * STEP_S, first_s), fall)
        # The sample after a portal is in another world.
        return Path(track, first_s, max((following - 1) * STEP_S, first_s))

    def _is_clear(self, framing: Framing, time_s: float, shares: Sequence[float]) -> bool:
        world, eye = self._world, framing.eye
        terrain, subject = world.terrain, _above_ground(world.terrain, framing.subject)
        if clear_of_ground(terrain, eye) != eye:
            return False
        for share in shares:
            point = glm.mix(eye, subject, share)
            is_low = world.forest and terrain.clearance(point) < TALLEST_M
            if is_low and world.forest and world.forest.density_at(*point.xz) > THINNEST_WOOD:
                return False
            nearby = world.obstacles.near(point, STRUCTURE_GAP_M, time_s)
            if obstacles.distance_m(nearby, point, time_s) < STRUCTURE_GAP_M:
                return False
        return terrain.first_hit(subject, eye - UP * (GROUND_GAP_M / 3)) is None


def _above_ground(terrain: Terrain, place: glm.dvec3) -> glm.dvec3:
    return clear_of_ground(terrain, place, gap_m=2)


def _in_sight_of(terrain: Terrain, framing: Framing) -> glm.dvec3:
    """The eye, moved if the land is in the way between two tries, or when no shot was clear."""
    subject, eye = _above_ground(terrain, framing.subject), clear_of_ground(terrain, framing.eye)
    if (hit := terrain.first_hit(subject, eye)) is None:
        return eye
    return clear_of_ground(terrain, glm.mix(subject, eye, hit * PULLED_IN))


def _turned_to_keep(framing: Framing, eye: glm.dvec3) -> glm.dquat:
    """The turn that keeps the subject where it was in the picture, when the eye is moved."""
    before, after = (facing(framing.subject - at + UP * 1e-6) for at in (framing.eye, eye))
    return after * glm.conjugate(before)
