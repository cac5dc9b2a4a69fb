"""Thrust, lift, drag and gravity, acting on a plane whose attitude is a quaternion.

The forces are those of any textbook, such as Anderson's Introduction to Flight, chapters 5 and 6.
"""

import math

from pyglm import glm

from game.geometry.transforms import FORWARD, RIGHT, UP, approach, clamp, facing, turn
from game.world.controls import STEP_S
from game.world.plane.aircraft import Figures

GRAVITY = 9.80665
# The same at every height, so that a plane handles alike on the shore and among the peaks.
AIR_DENSITY = 1.225
BRAKE_DRAG = 0.3
# The brake also lowers the flaps, which add this share of lift. That makes a brake turn tight.
FLAP_LIFT, FLAP_RESPONSE = 0.9, approach(7, STEP_S)
STALLED_DRAG = 0.9
SIDE_FORCE_PER_RAD = 1.5
# How quickly the nose takes up a new angle to the wind, per second.
PITCH_RESPONSE, YAW_RESPONSE = 11.0, 4.0
ROLL_RESPONSE = approach(13, STEP_S)
SPOOL_RESPONSE, BOOST_RESPONSE = approach(1.7, STEP_S), approach(5, STEP_S)
FALL = glm.dvec3(0, -GRAVITY * STEP_S, 0)


class Plane:
    def __init__(self, figures: Figures, position: glm.dvec3, velocity: glm.dvec3) -> None:
        self.figures = figures
        self.position = position
        # Through the air, which itself moves with the wind.
        self.velocity, self.wind_mps = velocity, glm.dvec3()
        self.attitude = facing(velocity)
        self.stall_angle = math.radians(figures.stall_deg)
        # In radians a second.
        self.fastest_pitch = math.radians(figures.pitch_rate_dps)
        self.fastest_roll = math.radians(figures.roll_rate_dps)
        self.steepest_bank_tangent = math.tan(math.radians(figures.max_bank_deg))
        self.lift_slope = math.degrees(figures.lift_per_deg)
        # Acceleration = this * speed^2 * a force's coefficient.
        self.air = AIR_DENSITY * figures.wing_area_m2 / (2 * figures.mass_kg)
        self.stall_speed_mps = math.sqrt(GRAVITY / (self.air * self.lift_slope * self.stall_angle))
        self.throttle = self.spool = 0.8
        self.afterburner = self.roll_rate = self.attack = 0.0
        self.load_g = 1.0
        # Below 1 in a slipstream.
        self.drag_share = 1.0
        # At 0 the engine has cut out, wherever the throttle stands.
        self.power = 1.0
        self.flaps, self.flap_lift = 0.0, 1.0
        self.on_wheels = self.gear_down = self.is_looping = False
        # The radians that a barrel roll has still to go.
        self.barrel_left = 0.0

    @property
    def speed_mps(self) -> float:
        return glm.length(self.velocity)

    @property
    def cruise_speed_mps(self) -> float:
        """Level at full throttle, or for a glider a brisk glide."""
        figures = self.figures
        powered = math.sqrt(
            figures.thrust_n / figures.mass_kg / (self.air * max(figures.drag, 1e-3))
        )
        return max(powered, 2.6 * self.stall_speed_mps)

    @property
    def ground_velocity(self) -> glm.dvec3:
        return self.velocity + self.wind_mps

    def enter_wind(self, wind_mps: glm.dvec3) -> None:
        """Inertia keeps its motion over the ground, so a gust changes its airspeed."""
        if wind_mps != self.wind_mps:
            self.velocity, self.wind_mps = self.ground_velocity - wind_mps, wind_mps

    @property
    def bank(self) -> float:
        return math.atan2(-(self.attitude * RIGHT).y, (self.attitude * UP).y)

    @property
    def stalled(self) -> bool:
        slow = self.speed_mps < self.stall_speed_mps / math.sqrt(self.flap_lift)
        return not self.on_wheels and (slow or abs(self.attack) > self.stall_angle)

    def lift_coefficient(self, attack: float) -> float:
        """It grows with the angle of attack up to the stall, and past that the wing lets go."""
        past = abs(attack) - self.stall_angle
        if past <= 0:
            return self.lift_slope * attack
        share = max(0.55, 1 - past * 5) * math.cos(past)
        return math.copysign(self.lift_slope * self.stall_angle, attack) * share

    def run_engine(self, boost: bool) -> float:
        """One step of spooling. Gives the thrust's acceleration."""
        self.spool += (self.throttle * self.power - self.spool) * SPOOL_RESPONSE
        self.afterburner += (boost - self.afterburner) * BOOST_RESPONSE
        figures = self.figures
        thrust = figures.thrust_n * self.spool + figures.boost_thrust_n * self.afterburner
        return thrust / figures.mass_kg

    def fly(
        self,
        attack: float,
        roll_rate: float = 0,
        sideways_mps2: float = 0,
        wanted_slip: float = 0,
        boost: bool = False,
        brake: bool = False,
    ) -> None:
        """One step, as the control surfaces are asked. Slip is from the path to the nose."""
        self.flaps += (brake - self.flaps) * FLAP_RESPONSE
        self.flap_lift = 1 + FLAP_LIFT * self.flaps
        attitude, velocity = self.attitude, self.velocity
        nose, right, up = attitude * FORWARD, attitude * RIGHT, attitude * UP
        speed = glm.length(velocity)
        path = velocity / speed if speed > 1e-6 else nose
        self.attack = math.atan2(-glm.dot(path, up), glm.dot(path, nose))
        slip = glm.dot(path, right)

        pressure = self.air * speed * speed
        lift = self.lift_coefficient(self.attack) * self.flap_lift
        drag = self.figures.drag + self.figures.induced_drag * lift * lift + BRAKE_DRAG * brake
        drag += STALLED_DRAG * max(0.0, abs(self.attack) - self.stall_angle)
        drag *= self.drag_share
        self.load_g = pressure * lift / GRAVITY
        sideways = (path * slip - right) * (slip * SIDE_FORCE_PER_RAD)
        swerve = (glm.cross(right, path) * lift + sideways) * (self.air * speed * STEP_S)
        swerve += right * (sideways_mps2 * STEP_S / max(speed, self.stall_speed_mps))
        # Lift does no work, so it turns the path and leaves the speed as it is.
        turned = glm.normalize(path + swerve) * (speed / (1 + self.air * speed * drag * STEP_S))
        self.velocity = turned + nose * (self.run_engine(boost) * STEP_S) + FALL
        self.position = self.position + ((turned + self.velocity) / 2 + self.wind_mps) * STEP_S

        # The tail keeps the nose near the path. In slow air it has less grip.
        grip = clamp(speed / self.stall_speed_mps, 0.15, 1) ** 2
        self.roll_rate += (roll_rate * grip - self.roll_rate) * ROLL_RESPONSE
        spin = glm.cross(path, self.velocity) / (max(speed, self.stall_speed_mps) * STEP_S)
        spin += right * (clamp(attack - self.attack, -0.3, 0.3) * PITCH_RESPONSE * max(grip, 0.3))
        spin += path * self.roll_rate - up * ((slip + wanted_slip) * YAW_RESPONSE)
        rate = glm.length(spin)
        if rate > 1e-9:
            self.attitude = glm.normalize(turn(rate * STEP_S, spin / rate) * attitude)
