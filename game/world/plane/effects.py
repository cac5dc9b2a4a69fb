"""What a plane gives off: flame, lights, wingtip trails, and streaks in the air at full boost."""

from collections import deque

import numpy as np
from pyglm import glm

from game.frame import WHITE, Shape
from game.geometry.mesh import Array
from game.world.plane.aircraft import Aircraft
from game.world.plane.pose import Pose

FLAME_PARTICLES = 4
FLAME_CYCLES_PER_S = 9
# From the nozzle to the tip: hot blue-white, yellow, then a dull red.
FLAME_COLOURS = np.array(
    [(0.55, 0.6, 0.95, 0.1), (1, 0.66, 0.25, 0.25), (0.85, 0.26, 0.04, 0.15), (0, 0, 0, 0)]
)
FLAME_RAMP = np.stack(
    [np.interp(np.arange(64), (0, 14, 38, 63), channel) for channel in FLAME_COLOURS.T], 1
)
STREAKS = 22
TRAIL_POINTS = 18


def _in_world(sprites: Array, pose: Pose) -> Array:
    turn = np.array(glm.mat3_cast(pose.attitude).to_list())
    sprites[:, :3] = sprites[:, :3] @ turn + pose.position.to_tuple()
    sprites[:, 4:7] = sprites[:, 4:7] @ turn
    return sprites


class Exhaust:
    """Sprites that ride with the plane."""

    def __init__(self, aircraft: Aircraft, wingtip: glm.dvec3) -> None:
        nozzles, self._radius = np.reshape(aircraft.nozzles, (-1, 3)), aircraft.nozzle_radius_m
        if aircraft.engine != "jet":
            nozzles = np.zeros((0, 3))
        self._flames = len(nozzles) * FLAME_PARTICLES
        self._phases = np.arange(self._flames) / self._flames
        self._glows = slice(self._flames, self._flames + len(nozzles))
        x, y, z = wingtip.to_tuple()
        lamps = [(-x, y, z, 1, 0.1, 0.05), (x, y, z, 0.1, 1, 0.35), (0, 0.9, 1, 1, 1, 1)]
        rows = np.zeros((self._glows.stop + len(lamps), 12))
        rows[: self._glows.stop, :3] = np.tile(nozzles, (FLAME_PARTICLES + 1, 1))
        rows[self._glows, 2] += 0.3
        rows[-3:, [0, 1, 2, 8, 9, 10]] = lamps
        rows[-3:, 3], rows[-3:, 7] = 0.9, Shape.STAR
        self._rows, self.lamps_lit = rows, False
        # A glider's small motor gives no rush of speed.
        self._has_streaks = bool(aircraft.flight.thrust_n and aircraft.flight.boost_thrust_n)

        around, out, self._streak_phases = np.random.default_rng(3).random((3, STREAKS))
        self._streaks = np.zeros((STREAKS, 12))
        self._streaks[:, 0] = np.cos(around * np.pi * 2) * (11 + 14 * out)
        self._streaks[:, 1] = np.sin(around * np.pi * 2) * (7 + 8 * out) + 4
        self._streaks[:, 3], self._streaks[:, 6] = 0.07, 7

    def sprites(self, pose: Pose, time_s: float, streaks: bool = True) -> Array:
        spool, boost = pose.spool, pose.afterburner
        rows = self._rows[: None if self.lamps_lit else self._glows.stop].copy()
        flame = rows[: self._flames]
        age = (self._phases + time_s * FLAME_CYCLES_PER_S) % 1
        length = 0.3 + 3 * spool + 6 * boost
        flame[:, 2] += age * length
        flame[:, 3] = (1.5 - age) * (self._radius * (0.8 + 0.25 * boost))
        flame[:, 6] = length * 0.27
        flame[:, 8:] = FLAME_RAMP[(age * 64).astype(int)] * (0.12 + 0.7 * spool + 0.4 * boost)
        heat = 0.12 + 0.4 * spool + 0.4 * boost
        rows[self._glows, 3] = self._radius * (1.6 + 3 * heat)
        rows[self._glows, 8:11] = heat, heat * 0.45, heat * 0.16
        if self.lamps_lit and time_s % 1.2 > 0.1:
            rows[-1, 3] = 0
        if streaks and self._has_streaks and boost > 0.05:
            along = (self._streak_phases + time_s * 2.6) % 1
            self._streaks[:, 2] = along * 90 - 70
            self._streaks[:, 8:] = (along * (boost * 0.55))[:, None]
            rows = np.concatenate([rows, self._streaks])
        return _in_world(rows, pose)


class Trails:
    """Vapour from the wingtips, thicker in a hard turn."""

    def __init__(self, wingtip: glm.dvec3) -> None:
        self.light = WHITE
        self._tips = (wingtip * glm.dvec3(-1, 1, 1), wingtip)
        self._points: deque[tuple[float, ...]] = deque(maxlen=TRAIL_POINTS)
        age = np.linspace(0, 1, TRAIL_POINTS + 1)[:, None]
        self._widths = 0.05 + age[:, 0] * 0.3
        self._colours = (1 - age) ** 1.5
        # Both ends are clear, which hides the stretch that joins one trail to the next.
        self._colours[0] = 0
        self._lines: Array | None = None

    def record(self, pose: Pose, load_g: float) -> None:
        strength = min(0.75, 0.05 + abs(load_g - 1) * 0.13 + pose.afterburner * 0.2)
        left, right = pose.place(self._tips[0]), pose.place(self._tips[1])
        self._points.appendleft((*left.to_tuple(), strength, *right.to_tuple(), strength))
        self._lines = None

    def lines(self, pose: Pose) -> Array:
        if self._lines is None:
            points = list(self._points)
            points = [points[0], *points, *points[-1:] * (TRAIL_POINTS - len(points))]
            sides = np.array(points).reshape(-1, 2, 4).swapaxes(0, 1)
            colours = self._colours * (*self.light, 1)
            self._lines = np.concatenate([sides, sides[..., 3:] * colours], 2)
            self._lines[..., 3] = self._widths
        for side, tip in zip(self._lines, self._tips, strict=True):
            side[:2, :3] = pose.place(tip).to_tuple()
        return self._lines.reshape(-1, 8)
