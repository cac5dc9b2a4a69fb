"""Shoot down the balloons and the drones before the time runs out."""

import math
from dataclasses import dataclass, field

from pyglm import glm

from game.frame import Frame, Item, Shape
from game.geometry.transforms import FORWARD, UP, approach, facing, pose
from game.scenes.flight import props
from game.scenes.flight.flyer import Flyer
from game.scenes.flight.modes.free import Venue, countdown
from game.scenes.flight.modes.routed import Routed
from game.scenes.readouts import Marker, Readouts
from game.scenes.scene import Event, Scoring, points
from game.world.controls import STEP_S, Controls
from game.world.course.route import GAP_M
from game.world.particles import CLEAR, Puffs
from game.world.plane.dynamics import Plane

SHOT_EVERY_S, SHELL_MPS, RANGE_M = 0.1, 1100, 750
# The cannon swivels by this angle, in radians, to meet a target.
SWIVEL = 0.035
BALLOON_M, DRONE_M = 13, 8
BALLOON_POINTS, DRONE_POINTS, POINTS_PER_SPARE_S = 100, 300, 25
DRONE_HITS, DRONE_MPS, ALARMED_WITHIN_M, JINK_M = 3, 75, 800, 26
ALARM = approach(1.2, STEP_S)
TRACER = (
    Puffs(1, Shape.GLOW, 1, (0.5, 2), ((1, 0.8, 0.3, 0.3),) * 2, drag_per_s=0.01, streak_s=0.012),
)
SPARKS = (Puffs(6, Shape.STAR, 0.3, (4, 1), ((1, 0.9, 0.6, 0), CLEAR), 40),)
BLAST = (
    Puffs(5, Shape.SMOKE, 1.8, (7, 14), ((0.15, 0.14, 0.14, 0.7), CLEAR), 10, 5),
    Puffs(8, Shape.FIRE, 0.7, (7, 13), ((1, 0.6, 0.2, 0.7), CLEAR), 32, drag_per_s=3),
    Puffs(16, Shape.DISC, 1.8, (1, 0.6), ((0.95, 0.3, 0.1, 1), CLEAR), 45, 8, 1.5, 14),
)


@dataclass(eq=False)
class Target:
    # Its place along the route.
    index: float
    is_drone: bool
    hits_left: int
    position: glm.dvec3 = field(default_factory=glm.dvec3)
    alarm: float = 0

    @property
    def radius_m(self) -> float:
        return DRONE_M if self.is_drone else BALLOON_M


class Targets(Routed):
    SCORING = Scoring(points, lower_wins=False, shares=(0.95, 0.65, 0.25))
    AUTOPILOT_BOOSTS = False

    def __init__(self, venue: Venue, events: list[Event]) -> None:
        super().__init__(venue, events)
        gates, drones = self.route.gates.tolist(), self.course.drones
        self.alive = [Target(index, False, 1, self.route.places[index]) for index in gates]
        for number in range(drones):
            index = gates[0] + 14 + (gates[-1] - gates[0]) * 0.75 * number / drones
            self.alive.append(Target(index, True, DRONE_HITS, self.route.place_at(index)))
        self._total = len(self.alive)
        self._shells: list[tuple[float, Target]] = []
        self._shots = self._hits = self._bonus = 0
        self._loaded_at_s = 0.0

    def autopilot(self, plane: Plane) -> Controls:
        controls = super().autopilot(plane)
        nose = plane.attitude * FORWARD
        ahead = [t for t in self._in_range(plane.position) if self._off_aim(plane, t) < 0.2]
        if ahead and not self.follower.is_done:
            sight = glm.normalize(min(ahead, key=lambda t: t.index).position - plane.position)
            # It leans toward the target, but never so far that it leaves the route.
            pitch = controls.pitch + max(-0.25, min(0.25, (sight.y - nose.y) * 4))
            controls = controls._replace(pitch=max(-1, min(1, pitch)), fire=True)
        return controls

    def judge(self, flyer: Flyer | None, firing: bool) -> None:
        if flyer:
            for target in self.alive:
                if target.is_drone:
                    self._evade(target, flyer.plane.position)
            if firing and self.clock_s >= self._loaded_at_s:
                self._fire(flyer.plane)
        for shell in [shell for shell in self._shells if shell[0] <= self.clock_s]:
            self._shells.remove(shell)
            self._strike(shell[1])
        spare_s = self.course.time_limit_s - self.clock_s
        if not self.alive or spare_s <= 0:
            self._bonus = round(max(spare_s, 0) * POINTS_PER_SPARE_S)
            self.outcome, self.score = "finished", self.score + self._bonus

    def decorate(self, frame: Frame) -> None:
        for target in self.alive:
            if glm.distance(target.position, frame.view.eye) < 2500:
                way = self.route.ways[min(int(target.index), len(self.route.ways) - 1)]
                place = pose(target.position, facing(way if target.is_drone else FORWARD))
                mesh = props.drone() if target.is_drone else props.balloon()
                frame.items.append(Item(mesh, glm.scale(place, glm.dvec3(target.radius_m))))

    def describe(self, readouts: Readouts, flyer: Flyer) -> None:
        plane = flyer.plane
        readouts.tallies = [
            ("Time left", countdown(self.course.time_limit_s - self.clock_s)),
            ("Score", points(self.score)),
            ("Targets left", f"{len(self.alive)}"),
        ]
        nose = plane.attitude * FORWARD

        def effort(target: Target) -> float:
            offset = target.position - plane.position
            return glm.length(offset) + (glm.dot(offset, nose) < 0) * 1500

        readouts.markers = [
            Marker(
                target.position, "Drone" if target.is_drone else "", target.radius_m * 1.3, not rank
            )
            for rank, target in enumerate(sorted(self.alive, key=effort)[:3])
        ]
        readouts.sight = (plane.position + nose * 500, self._locked(plane) is not None)

    def details(self) -> list[tuple[str, str]]:
        return [
            ("Shot down", f"{self._total - len(self.alive)} / {self._total}"),
            ("Accuracy", f"{self._hits / max(self._shots, 1):.0%}"),
            ("Time bonus", points(self._bonus)),
        ]

    def _in_range(self, position: glm.dvec3) -> list[Target]:
        return [t for t in self.alive if 1 < glm.distance(t.position, position) < RANGE_M]

    def _off_aim(self, plane: Plane, target: Target) -> float:
        """The angle from the nose to the target's rim."""
        offset = target.position - plane.position
        distance = glm.length(offset)
        along = glm.dot(offset, plane.attitude * FORWARD) / distance
        return math.acos(max(-1, min(1, along))) - target.radius_m / distance

    def _locked(self, plane: Plane) -> Target | None:
        aimed = (t for t in self._in_range(plane.position) if self._off_aim(plane, t) < SWIVEL)
        return min(aimed, key=lambda t: glm.distance(t.position, plane.position), default=None)

    def _fire(self, plane: Plane) -> None:
        self._loaded_at_s, self._shots = self.clock_s + SHOT_EVERY_S, self._shots + 1
        way, target = plane.attitude * FORWARD, self._locked(plane)
        if target and self.stage.terrain.first_hit(plane.position, target.position) is None:
            offset = target.position - plane.position
            way = glm.normalize(offset)
            self._shells.append((self.clock_s + glm.length(offset) / SHELL_MPS, target))
            self._hits += 1
        self.stage.burst(TRACER, plane.position + way * 16, way * SHELL_MPS)
        self.events.append(Event("cannon"))

    def _strike(self, target: Target) -> None:
        target.hits_left -= 1
        if target.hits_left > 0:
            self.stage.burst(SPARKS, target.position)
        elif target.hits_left == 0:
            self.alive.remove(target)
            self.score += DRONE_POINTS if target.is_drone else BALLOON_POINTS
            self.stage.burst(BLAST, target.position)
            self.events.append(Event("pop"))

    def _evade(self, drone: Target, hunter: glm.dvec3) -> None:
        """It hovers until the plane comes near, then flees along the route, weaving."""
        hunted = glm.distance(drone.position, hunter) < ALARMED_WITHIN_M
        drone.alarm += (hunted - drone.alarm) * ALARM
        if drone.alarm > 0.01:
            last = len(self.route.ways) - 1
            drone.index = min(last, drone.index + drone.alarm * DRONE_MPS * STEP_S / GAP_M)
            side = glm.cross(self.route.ways[int(drone.index)], UP) * math.sin(self.clock_s * 1.7)
            weave = side + UP * (0.3 + 0.3 * math.sin(self.clock_s * 2.6))
            drone.position = self.route.place_at(drone.index) + weave * (JINK_M * drone.alarm)
            drone.position.y += max(0, DRONE_M - self.stage.terrain.clearance(drone.position))
