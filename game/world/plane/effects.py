"""What a plane gives off: flame, lights, wingtip trails, and streaks in the air at full boost."""

import math
import struct
from collections import deque

import numpy as np
from pyglm import glm

from game.frame import NO_LINES, NO_SPRITES, WHITE, Shape
from game.geometry.mesh import Array, Rgb
from game.geometry.transforms import FORWARD
from game.world.plane.aircraft import Aircraft
from game.world.plane.pose import Pose

FLAME_PARTICLES = 4
FLAME_CYCLES_PER_S = 9
# From the nozzle to the tip: hot blue-white, yellow, then a dull red.
FLAME_COLOURS = np.array(
    [(0.55, 0.6, 0.95, 0.1), (1, 0.66, 0.25, 0.25), (0.85, 0.26, 0.04, 0.15), (0, 0, 0, 0)]
)
FLAME_RAMP = [
    [float(np.interp(step, (0, 14, 38, 63), channel)) for channel in FLAME_COLOURS.T]
    for step in range(64)
]
LAMP_RADIUS_M, STROBE_EVERY_S, STROBE_S = 0.9, 1.2, 0.1
STREAKS, STREAK_RADIUS_M, STREAK_M = 22, 0.07, 7
# From a streak's five numbers to its sprite: three axes, what all share, and the colour.
TO_STREAK = struct.Struct("3d72x" * 3 + "8d32x" + "64x4d")
TRAIL_POINTS = 14
GLOW = float(Shape.GLOW)
AFT = -FORWARD
# A point of the trails is the place and the strength of the left one, and then of the right.
POINT = struct.Struct("8d")
# Of `Frame.lines`. A few numbers are written faster as bytes than through numpy.
ROW_BYTES = NO_LINES.shape[1] * NO_LINES.itemsize
TRAIL_BYTES = (TRAIL_POINTS + 1) * ROW_BYTES

# A row of `Frame.sprites`. For a handful, tuples are quicker than arrays.
Sprite = tuple[float, ...]


class Exhaust:
    """Sprites that ride with the plane."""

    def __init__(self, aircraft: Aircraft, wingtip: glm.dvec3) -> None:
        nozzles = aircraft.nozzles if aircraft.engine == "jet" else ()
        self._nozzles = [glm.dvec3(*nozzle) for nozzle in nozzles]
        self._radius_m, self._wingtip, self.lamps_lit = aircraft.nozzle_radius_m, wingtip, False
        # A glider's small motor gives no rush of speed.
        self._has_streaks = bool(aircraft.flight.thrust_n and aircraft.flight.boost_thrust_n)
        around, out, self._streak_phases = np.random.default_rng(3).random((3, STREAKS))
        # Each is its distance to the right, up and aft, 1, and its brightness.
        self._streaks = np.ones((STREAKS, 5))
        self._streaks[:, 0] = np.cos(around * math.tau) * (11 + 14 * out)
        self._streaks[:, 1] = np.sin(around * math.tau) * (7 + 8 * out) + 4

    def sprites(self, pose: Pose, time_s: float) -> list[Sprite]:
        rows = self._flames(pose, time_s) if self._nozzles else []
        return rows + self._lamps(pose, time_s) if self.lamps_lit else rows

    def streaks(self, pose: Pose, time_s: float) -> Array:
        """Of the air rushing by."""
        if not (self._has_streaks and pose.afterburner > 0.05):
            return NO_SPRITES
        along = (self._streak_phases + time_s * 2.6) % 1
        self._streaks[:, 2], self._streaks[:, 4] = along * 90 - 70, along
        right, up, aft = glm.mat3_cast(pose.attitude)
        to_sprite = TO_STREAK.pack(
            *(*right, *up, *aft),
            *(*pose.position, STREAK_RADIUS_M, *(aft * STREAK_M), GLOW),
            *[pose.afterburner * 0.55] * 4,
        )
        return np.asarray(self._streaks @ np.frombuffer(to_sprite).reshape(5, -1))

    def _flames(self, pose: Pose, time_s: float) -> list[Sprite]:
        spool, boost, aft = pose.spool, pose.afterburner, pose.attitude * AFT
        jet, radius_m = aft * (0.3 + 3 * spool + 6 * boost), self._radius_m * (0.8 + 0.25 * boost)
        streak, strength = (*(jet * 0.27), GLOW), 0.12 + 0.7 * spool + 0.4 * boost
        heat = 0.12 + 0.4 * spool + 0.4 * boost
        glow = (self._radius_m * (1.6 + 3 * heat), 0, 0, 0, GLOW, heat, heat * 0.45, heat * 0.16, 0)
        (east, up, south), rows = tuple(jet), list[Sprite]()
        for number, local in enumerate(self._nozzles):
            x, y, z = (nozzle := pose.place(local))
            phase = time_s * FLAME_CYCLES_PER_S + number / (len(self._nozzles) * FLAME_PARTICLES)
            for particle in range(FLAME_PARTICLES):
                age = (phase + particle / FLAME_PARTICLES) % 1
                red, green, blue, alpha = FLAME_RAMP[int(age * 64) % 64]
                ball = (x + east * age, y + up * age, z + south * age, (1.5 - age) * radius_m)
                colour = (red * strength, green * strength, blue * strength, alpha * strength)
                rows.append(ball + streak + colour)
            rows.append(tuple(nozzle + aft * 0.3) + glow)
        return rows

    def _lamps(self, pose: Pose, time_s: float) -> list[Sprite]:
        x, y, z = self._wingtip
        lamps = [((-x, y, z), (1, 0.1, 0.05)), ((x, y, z), (0.1, 1, 0.35))]
        lamps += [((0, 0.9, 1), WHITE)] * (time_s % STROBE_EVERY_S <= STROBE_S)
        return [
            (*pose.place(glm.dvec3(*at)), LAMP_RADIUS_M, 0, 0, 0, Shape.STAR, *colour, 0)
            for at, colour in lamps
        ]


class Trails:
    """Vapour from the wingtips, thicker in a hard turn."""

    def __init__(self, wingtip: glm.dvec3) -> None:
        self._tips = (wingtip * glm.dvec3(-1, 1, 1), wingtip)
        self._points: deque[bytes] = deque(maxlen=TRAIL_POINTS)
        age = np.linspace(0, 1, TRAIL_POINTS + 1)[:, None]
        self._widths = 0.04 + age[:, 0] ** 0.7 * 0.35
        # The vapour thins as it spreads.
        self._colours = (1 - age) ** 1.5 * (self._widths[0] / self._widths[:, None]) ** 0.95
        # Both ends are clear, which hides the stretch that joins one trail to the next.
        self._colours[0] = 0
        self.relight(WHITE)

    def relight(self, light: Rgb) -> None:
        self._lit_colours = self._colours * (*light, 1)
        self._lines: tuple[Array, bytearray] | None = None

    def record(self, pose: Pose, load_g: float) -> None:
        strength = min(0.75, 0.05 + abs(load_g - 1) * 0.13 + pose.afterburner * 0.2)
        left, right = pose.place(self._tips[0]), pose.place(self._tips[1])
        self._points.appendleft(POINT.pack(*left, strength, *right, strength))
        self._lines = None

    def lines(self, pose: Pose) -> Array:
        """Only the first two points of each trail follow the wingtip from frame to frame."""
        if self._lines is None:
            points = list(self._points)
            points = [points[0], *points, *points[-1:] * (TRAIL_POINTS - len(points))]
            sides = np.frombuffer(b"".join(points)).reshape(-1, 2, 4).swapaxes(0, 1)
            memory = bytearray(2 * TRAIL_BYTES)
            lines = np.ndarray((2, TRAIL_POINTS + 1, 8), float, memory)
            lines[..., :3], lines[..., 3] = sides[..., :3], self._widths
            lines[..., 4:] = sides[..., 3:] * self._lit_colours
            self._lines = lines.reshape(-1, 8), memory
        lines, memory = self._lines
        for side, tip in enumerate(self._tips):
            place = pose.place(tip).to_bytes()
            for start in (side * TRAIL_BYTES, side * TRAIL_BYTES + ROW_BYTES):
                memory[start : start + len(place)] = place
        return lines
