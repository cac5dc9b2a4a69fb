"""The instruments, as one flat mesh whose needles are joints. A dial's radius is the unit."""

import math
from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from pyglm import glm

from game.geometry import shapes
from game.geometry.mesh import JOINT, Array, Mesh, Rgb, joined, rgb, scaled
from game.geometry.transforms import FORWARD, RIGHT, UP, clamp, heading_of, turn
from game.scenes.flight.look.interior.drawing import GLOW_GAIN, Drawing, Spot, on_clock
from game.scenes.flight.look.interior.styles import Style
from game.scenes.readouts import UNITS
from game.world.flight.flyer import Flyer
from game.world.plane.airframe import AT_REST
from game.world.plane.dynamics import Plane
from game.world.plane.pose import Pose

SPACING, BEZEL = 2.26, 1.1
FIGURE_SIZE, CAPTION_SIZE, FIGURES_AT = 0.25, 0.17, 0.62
# The angles at which each scale starts and ends, clockwise from the top.
AIRSPEED_ARC = (math.radians(-150), math.radians(150))
CLIMB_ARC = (math.radians(-240), math.radians(60))
POWER_ARC = (math.radians(-80), math.radians(80))
BOOST_ARC = (math.radians(235), math.radians(125))
AIRSPEED_STEPS, ROUND_STEPS = 5, (5, 10, 20, 25, 40, 50, 100, 200, 300, 400)
# The airspeed's scale covers this many times the stalling speed at least, and never more than this.
LEAST_OVER_STALL, FASTEST_MPS = 5, 500
CLIMB_RANGE_MPS, GLIDER_CLIMB_RANGE_MPS = 45, 6
ALTIMETER_TURN = 1000
RED, GREEN, AMBER = (0.9, 0.2, 0.15), (0.25, 0.8, 0.35), (1, 0.55, 0.12)
SKY, EARTH, WHITE = (0.2, 0.55, 0.9), (0.5, 0.3, 0.14), (1, 1, 1)
# The yaw string is taped to the canopy here. It shows a slip larger than it is, as real ones do.
STRING_AT, STRING_LENGTH, STRING_GAIN = (0, 1.9), 1.5, 3
FLUTTER, FLUTTER_PER_S = 0.025, 31


class Joint(IntEnum):
    AIRSPEED = 1
    HUNDREDS = 2
    THOUSANDS = 3
    CLIMB = 4
    CARD = 5
    POWER = 6
    BOOST = 7
    STRING = 8
    BALL = 9


def _along(arc: Spot, share: float) -> float:
    return arc[0] + (arc[1] - arc[0]) * clamp(share, 0, 1)


def _round_step(least: float) -> int:
    return next((step for step in ROUND_STEPS if step >= least), ROUND_STEPS[-1])


def _top_speed_mps(plane: Plane) -> float:
    figures = plane.figures
    push = (figures.thrust_n + figures.boost_thrust_n) / figures.mass_kg
    level_mps = math.sqrt(push / (plane.air * figures.drag)) if figures.drag else FASTEST_MPS
    return clamp(level_mps, LEAST_OVER_STALL * plane.stall_speed_mps, FASTEST_MPS)


class Dials:
    def __init__(self, style: Style, flyer: Flyer, units: str) -> None:
        (self._per_mps, self._speed_unit), (self._per_m, self._height_unit) = UNITS[units]
        self._style, self._ink, self._drawing = style, rgb(style.ink), Drawing()
        self._stall_speed = flyer.plane.stall_speed_mps * self._per_mps
        self._speed_step = _round_step(_top_speed_mps(flyer.plane) * self._per_mps / AIRSPEED_STEPS)
        climb_mps = GLIDER_CLIMB_RANGE_MPS if flyer.aircraft.engine == "none" else CLIMB_RANGE_MPS
        self._climb_step = _round_step(climb_mps * self._per_m / 2)
        self._hinges = AT_REST.copy()
        # About this axis, a positive angle is clockwise.
        self._hinges[1:, 4:7] = tuple(FORWARD)
        self._solids: list[Mesh] = []
        self._draw_all()
        self.mesh = joined([self._drawing.mesh(), *self._solids])

    def joints(self, flyer: Flyer, pose: Pose, time_s: float) -> Array:
        plane, attitude = flyer.plane, pose.attitude
        nose = attitude * FORWARD
        speed_share = plane.speed_mps * self._per_mps / (AIRSPEED_STEPS * self._speed_step)
        climb_share = plane.ground_velocity.y * self._per_m / (4 * self._climb_step)
        turns = pose.position.y * self._per_m / ALTIMETER_TURN
        slip = glm.dot(plane.velocity, attitude * RIGHT) / max(plane.speed_mps, 1)
        angles = {
            Joint.AIRSPEED: _along(AIRSPEED_ARC, speed_share),
            Joint.HUNDREDS: math.tau * turns,
            Joint.THOUSANDS: math.tau * turns / 10,
            Joint.CLIMB: _along(CLIMB_ARC, 0.5 + climb_share),
            Joint.CARD: -heading_of(nose),
            Joint.POWER: _along(POWER_ARC, pose.spool),
            Joint.BOOST: _along(BOOST_ARC, flyer.boost_left),
            Joint.STRING: FLUTTER * math.sin(time_s * FLUTTER_PER_S) - slip * STRING_GAIN,
        }
        joints = self._hinges.copy()
        joints[list(angles), 7] = list(angles.values())
        bank = math.atan2(-(attitude * RIGHT).y, (attitude * UP).y)
        ball = turn(-bank, FORWARD) * turn(math.asin(clamp(nose.y, -1, 1)), RIGHT)
        joints[Joint.BALL, 4:] = *glm.axis(ball), glm.angle(ball)
        return joints

    def _draw_all(self) -> None:
        style, drawing = self._style, self._drawing
        painters = {
            "airspeed": self._airspeed,
            "altimeter": self._altimeter,
            "variometer": self._variometer,
            "horizon": self._horizon,
            "compass": self._compass,
            "engine": self._engine,
        }
        middle = (len(style.dials) - 1) / 2
        for index, name in enumerate(style.dials):
            off = index - middle
            drawing.origin, drawing.height = (off * SPACING, -style.droop * (off / middle) ** 2), 0
            drawing.joint, sides = 0, style.bezel_sides
            drawing.disc(BEZEL / math.cos(math.pi / sides), rgb(style.bezel), sides)
            drawing.disc(1, rgb(style.face))
            painters[name]()
        if style.has_yaw_string:
            self._yaw_string()

    def _airspeed(self) -> None:
        step = self._speed_step
        stall = _along(AIRSPEED_ARC, self._stall_speed / (AIRSPEED_STEPS * step))
        self._drawing.arc((AIRSPEED_ARC[0], stall), (0.88, 0.98), RED)
        in_hundreds = step % 100 == 0
        figures = [str(n * step // (100 if in_hundreds else 1)) for n in range(AIRSPEED_STEPS + 1)]
        self._scale(AIRSPEED_ARC, figures, FIGURE_SIZE if in_hundreds else 0.19)
        self._caption(self._speed_unit, (0, -0.22 if in_hundreds else -0.26))
        if in_hundreds:
            self._caption("×100", (0, 0.24))
        self._needle(Joint.AIRSPEED)

    def _altimeter(self) -> None:
        self._scale((0, math.tau * 0.9), [str(n) for n in range(10)], FIGURE_SIZE, ticks=1)
        self._caption(self._height_unit, (0, -0.26))
        self._needle(Joint.THOUSANDS, length=0.5, width=0.11, colour=self._ink)
        self._needle(Joint.HUNDREDS)

    def _variometer(self) -> None:
        level = _along(CLIMB_ARC, 0.5)
        self._drawing.arc((level, CLIMB_ARC[1]), (0.91, 0.98), GREEN)
        self._scale(CLIMB_ARC, [str(abs(n) * self._climb_step) for n in range(-2, 3)], 0.21)
        self._caption(f"{self._height_unit}/s", (0.52, 0))
        self._needle(Joint.CLIMB)

    def _engine(self) -> None:
        """Power above, and the boost that is left below."""
        self._scale(POWER_ARC, ["0", "50", "100"], 0.19)
        self._caption("%", (0, 0.28))
        self._drawing.arc((BOOST_ARC[1], BOOST_ARC[0]), (0.82, 0.96), AMBER)
        for letter, angle in zip("EF", BOOST_ARC, strict=True):
            self._caption(letter, on_clock(angle, FIGURES_AT))
        self._needle(Joint.BOOST, length=0.8, colour=self._ink)
        self._needle(Joint.POWER)

    def _compass(self) -> None:
        drawing, needle = self._drawing, rgb(self._style.needle)
        for stroke in (((0, -0.28), (0, 0.34)), ((-0.28, 0.05), (0.28, 0.05))):
            drawing.line(stroke, 0.07, needle)
        drawing.line(((-0.12, -0.25), (0.12, -0.25)), 0.06, needle)
        drawing.polygon(((-0.11, 1.08), (0.11, 1.08), (0, 0.82)), needle)
        self._hinge(Joint.CARD)
        for index in range(12):
            self._tick(index * math.tau / 12, is_long=index % 3 > 0)
        for index, letter in enumerate("NESW"):
            angle = index * math.tau / 4
            colour = RED if letter == "N" else self._ink
            drawing.text(letter, on_clock(angle, 0.64), 0.29, colour, turn=angle)

    def _horizon(self) -> None:
        drawing = self._drawing
        self._hinges[Joint.BALL, :2] = drawing.origin
        self._solids.append(_ball().placed((*drawing.origin, 0)).filled(JOINT, Joint.BALL))
        # All the rest lies in front of the ball, and the ring hides its corners.
        drawing.height = 1.2
        drawing.arc((0, math.tau), (0.92, 1.02), rgb(self._style.face))
        for side in (-1, 1):
            drawing.line(((side * 0.62, 0), (side * 0.2, 0), (0, -0.13)), 0.075, (1, 0.85, 0.1))
        drawing.polygon(((-0.09, 0.98), (0.09, 0.98), (0, 0.78)), WHITE)

    def _yaw_string(self) -> None:
        drawing = self._drawing
        drawing.origin, drawing.joint = STRING_AT, 0
        drawing.line(((-0.1, 0), (0.1, 0)), 0.14, (0.8, 0.8, 0.8))
        self._hinge(Joint.STRING)
        kinks = ((0, 0), (0.02, 0.35), (-0.015, 0.7), (0.01, 1))
        drawing.line([(x, y * STRING_LENGTH) for x, y in kinks], 0.045, RED)

    def _scale(self, arc: Spot, figures: Sequence[str], size: float, ticks: int = 2) -> None:
        """There are this many ticks to each figure."""
        last = (len(figures) - 1) * ticks
        for index in range(last + 1):
            angle = _along(arc, index / last)
            self._tick(angle, is_long=index % ticks == 0)
            if index % ticks == 0:
                figure = figures[index // ticks]
                # A long figure stands further in, clear of the ticks.
                radius = FIGURES_AT - 0.04 * (len(figure) - 1) * abs(math.sin(angle))
                self._drawing.text(figure, on_clock(angle, radius), size, self._ink)

    def _tick(self, angle: float, is_long: bool) -> None:
        ends = on_clock(angle, 0.83 if is_long else 0.88), on_clock(angle, 0.96)
        self._drawing.line(ends, 0.05 if is_long else 0.032, self._ink)

    def _caption(self, text: str, at: Spot) -> None:
        self._drawing.text(text.upper(), at, CAPTION_SIZE, self._ink)

    def _needle(
        self, joint: Joint, length: float = 0.9, width: float = 0.065, colour: Rgb | None = None
    ) -> None:
        self._hinge(joint)
        outline = ((-width, -0.16), (-width * 0.7, length * 0.7), (0, length))
        corners = [*outline, *((-x, y) for x, y in outline[1::-1])]
        self._drawing.polygon(corners, colour or rgb(self._style.needle))

    def _hinge(self, joint: Joint) -> None:
        """What is drawn next turns about the dial's centre."""
        self._drawing.joint = joint
        self._hinges[joint, :2] = self._drawing.origin


def _ball() -> Mesh:
    """The artificial horizon's: sky above earth, with a rung for every 15° of pitch."""

    def band(top_deg: float, bottom_deg: float, rows: int, colour: Rgb) -> Mesh:
        pitch = np.radians(np.linspace(top_deg, bottom_deg, rows))
        outline = np.stack([np.cos(pitch), np.sin(pitch)], 1)
        return lit(shapes.lathe(outline, 12), colour)

    def rung(pitch_deg: float) -> Mesh:
        half_width = 0.3 if pitch_deg % 30 == 0 else 0.15
        rows = [[(-half_width, y, 1.02), (half_width, y, 1.02)] for y in (0.018, -0.018)]
        tipped = glm.rotate(math.radians(-pitch_deg), RIGHT)
        return lit(shapes.sheet(np.array(rows)).transformed(tipped), WHITE)

    def lit(mesh: Mesh, colour: Rgb) -> Mesh:
        return mesh.painted(scaled(colour, 1 / GLOW_GAIN), gloss=0, glow=1)

    bands = [band(90, 1.2, 4, SKY), band(1.2, -1.2, 2, WHITE), band(-1.2, -90, 4, EARTH)]
    return joined([*bands, *map(rung, (-60, -45, -30, -15, 15, 30, 45, 60))])
