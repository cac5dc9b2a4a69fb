"""Down onto the airstrip: softly, on the centre line, and stopped short."""

import math

import numpy as np
from pyglm import glm

from game.frame import Frame, Item, Shape
from game.geometry.transforms import UP, approach, clamp, direction, facing, heading_of, pose
from game.scenes.flight import props
from game.scenes.flight.flyer import Flyer
from game.scenes.flight.modes.free import Free, Venue
from game.scenes.readouts import Marker, Readouts
from game.scenes.scene import Event, Scoring, points
from game.world.controls import STEP_S, Controls
from game.world.course.airstrip import AIM_M, GLIDE_SLOPE, HALF_WIDTH_M, LENGTH_M
from game.world.particles import CLEAR, Puffs
from game.world.plane.airframe import GEAR_HEIGHT_M
from game.world.plane.autopilot import stick_for_climb
from game.world.plane.dynamics import GRAVITY, Plane
from game.world.plane.steering import hardest_turn

# Times the stalling speed.
APPROACH_SPEED = 1.8
HARDEST_SINK_MPS, STEEPEST_BANK = 10, math.radians(35)
ROLLING_MPS2, BRAKING_MPS2, STEERING_PER_S = 3.5, 7.5, 0.12
SETTLE = approach(4, STEP_S)
GUIDE_RINGS_M = (1700, 1250, 850, 500)
TYRE_SMOKE = (Puffs(8, Shape.SMOKE, 1.2, (0.5, 3), ((0.6, 0.6, 0.6, 0.6), CLEAR), 4, 2),)


def _mark(value: float, best: float, worst: float, most: int) -> int:
    return round(most * clamp((worst - value) / (worst - best), 0, 1))


class Landing(Free):
    SCORING = Scoring(points, lower_wins=False, shares=(0.9, 0.7, 0.25))

    def __init__(self, venue: Venue, events: list[Event]) -> None:
        super().__init__(venue, events)
        assert venue.airstrip
        self.strip = strip = venue.airstrip
        self.stage.wheels_down = True
        self.sink_mps: float | None = None
        self._off_centre_m = self._stopped_at_m = 0.0
        level = facing(direction(strip.heading))
        self._runway = pose(strip.threshold, level)
        self._guides = [
            glm.scale(pose(self._on_slope(-back), level), glm.dvec3(12 + back / 90))
            for back in GUIDE_RINGS_M
        ]
        edges = [(x, at, 1, 0.85, 0.5) for x in (-27, 27) for at in range(0, LENGTH_M + 1, 62)]
        lead_in = [(0, -at, 1, 1, 1) for at in range(20, 170, 35)]
        sill = [(x, -3, 0.2, 1, 0.4) for x in range(-24, 25, 12)]
        self._lamps = np.array(
            [
                (*strip.place(x, 1, at), -5, 0, 0, 0, Shape.STAR, *colour, 0)
                for x, at, *colour in edges + lead_in + sill
            ]
        )

    def new_flyer(self) -> Flyer:
        flyer = super().new_flyer()
        plane = flyer.plane
        speed = plane.stall_speed_mps * APPROACH_SPEED
        plane.velocity = direction(self.strip.heading, -GLIDE_SLOPE) * speed
        plane.throttle = plane.spool = self._steady_throttle(plane)
        return flyer

    def autopilot(self, plane: Plane) -> Controls:
        (right, up, along), speed = self.strip.local(plane.position), plane.speed_mps
        off = math.remainder(heading_of(plane.velocity) - self.strip.heading, math.tau)
        if self.sink_mps is not None:
            return Controls(0, clamp(-off * 20 - right * 0.1, -1, 1), 0, brake=True)
        wanted = clamp(-right / (speed * 3.5), -0.5, 0.5)
        roll = (wanted - off) * speed * 1.1 / hardest_turn(plane)
        above = up - (AIM_M - along) * GLIDE_SLOPE
        climb = clamp(-GLIDE_SLOPE - above / (speed * 2.5), -0.25, 0.15)
        flare = -(0.7 + max(up - GEAR_HEIGHT_M, 0) * 0.6) / speed
        climb = max(climb, flare) if along < -60 else flare
        throttle = (
            self._steady_throttle(plane) + (plane.stall_speed_mps * APPROACH_SPEED - speed) * 0.03
        )
        return Controls(
            stick_for_climb(plane, climb, 2.5), clamp(roll, -1, 1), clamp(throttle, 0, 1)
        )

    def move(self, flyer: Flyer, controls: Controls) -> glm.dvec3 | None:
        plane = flyer.plane
        if self.sink_mps is not None:
            self._roll_out(flyer, controls)
            self.cause = "" if self._is_over_strip(plane.position) else "Ran off the runway"
            return plane.position if self.cause else None
        impact = super().move(flyer, controls)
        height = plane.position.y - self.strip.threshold.y
        if height > GEAR_HEIGHT_M or not self._is_over_strip(plane.position):
            return impact
        if -plane.velocity.y > HARDEST_SINK_MPS or abs(plane.bank) > STEEPEST_BANK:
            self.cause = "Too hard" if abs(plane.bank) <= STEEPEST_BANK else "A wing hit first"
            return plane.position
        self.sink_mps = -plane.velocity.y
        self.events.append(Event("touchdown", f"Touchdown at {self.sink_mps:.1f} m/s"))
        self.stage.burst(TYRE_SMOKE, plane.position - UP, plane.velocity * 0.7)
        return None

    def judge(self, flyer: Flyer | None, firing: bool) -> None:
        if flyer and self.sink_mps is not None:
            right, _, self._stopped_at_m = self.strip.local(flyer.plane.position)
            self._off_centre_m = max(self._off_centre_m, abs(right))
            if flyer.plane.speed_mps < 0.01:
                self.outcome, self.score = "finished", sum(self._marks())

    def decorate(self, frame: Frame) -> None:
        # Shrunk toward the eye it looks the same, but the far, coarse ground cannot bury it.
        eye = frame.view.eye
        nearer = glm.translate(eye) * glm.scale(glm.dvec3(0.985)) * glm.translate(-eye)
        frame.items.append(Item(props.runway(), nearer * self._runway))
        frame.items += [Item(props.ring(False), guide) for guide in self._guides]
        frame.sprites = np.concatenate([self._lamps, frame.sprites])

    def describe(self, readouts: Readouts, flyer: Flyer) -> None:
        right, up, along = self.strip.local(flyer.pose.position)
        readouts.tallies = [
            ("Sink", f"{-flyer.plane.velocity.y + 0.0:z.1f} m/s"),
            ("Centre line", f"{abs(right):.0f} m {'right' if right > 0 else 'left'}"),
        ]
        above = (up - (AIM_M - along) * GLIDE_SLOPE) / (6 + max(-along, 0) * 0.015)
        if self.sink_mps is not None:
            readouts.status = "{brake} BRAKES"
        elif along > -120 and up < 25:
            readouts.status = "EASE THE NOSE UP"
        else:
            readouts.status = "HIGH" if above > 1 else "LOW" if above < -1 else "ON THE SLOPE"
            readouts.markers = [Marker(self.strip.place(0, 0, AIM_M), "Runway", 8, True)]

    def details(self) -> list[tuple[str, str]]:
        sink, centre, roll_out = self._marks()
        return [
            (f"Sink {self.sink_mps or 0:.1f} m/s", f"{sink} / 40"),
            (f"Centre line {self._off_centre_m:.1f} m", f"{centre} / 30"),
            (f"Stopped at {self._stopped_at_m:.0f} m", f"{roll_out} / 30"),
        ]

    def _marks(self) -> tuple[int, int, int]:
        return (
            _mark(self.sink_mps or 0, 1.2, 8, 40),
            _mark(self._off_centre_m, 2, HALF_WIDTH_M, 30),
            _mark(self._stopped_at_m, 480, LENGTH_M, 30),
        )

    def _on_slope(self, along_m: float) -> glm.dvec3:
        return self.strip.place(0, (AIM_M - along_m) * GLIDE_SLOPE, along_m)

    def _is_over_strip(self, position: glm.dvec3) -> bool:
        right, _, along = self.strip.local(position)
        return abs(right) <= HALF_WIDTH_M + 4 and -20 <= along <= LENGTH_M + 20

    def _steady_throttle(self, plane: Plane) -> float:
        figures, speed = plane.figures, plane.stall_speed_mps * APPROACH_SPEED
        drag = plane.air * speed * speed * (figures.drag + figures.induced_drag * 0.3)
        return clamp(
            (drag - GRAVITY * GLIDE_SLOPE) * figures.mass_kg / max(figures.thrust_n, 1), 0, 1
        )

    def _roll_out(self, flyer: Flyer, controls: Controls) -> None:
        plane = flyer.plane
        if level_speed := math.hypot(plane.velocity.x, plane.velocity.z):
            way = direction(heading_of(plane.velocity) + controls.roll * STEERING_PER_S * STEP_S)
            slowing = (ROLLING_MPS2 + BRAKING_MPS2 * controls.brake) * STEP_S
            plane.velocity = way * max(0.0, level_speed - slowing)
            plane.attitude = glm.slerp(plane.attitude, facing(way), SETTLE)
        x, _, z = plane.position + plane.velocity * STEP_S
        plane.position = glm.dvec3(x, self.strip.threshold.y + GEAR_HEIGHT_M, z)
        plane.throttle = plane.roll_rate = 0
        plane.on_wheels = True
        plane.run_engine(False)
        flyer.note_pose(controls)
