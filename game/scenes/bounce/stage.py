"""The picture of a layout: the ball and its trail, the launcher, the aiming arc and the sparks."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from pyglm import glm

from game.frame import Frame, Item, Shape, View
from game.geometry.mesh import Array
from game.geometry.transforms import clamp, facing
from game.scenes import backdrop
from game.scenes.bounce import props
from game.scenes.bounce.aim import Aim
from game.scenes.readouts import Marker
from game.scenes.vertex_rows import line_rows
from game.world.ball import BAR_WIDTH_M, RADIUS_M, Ball
from game.world.ball_court import Court, Forecast
from game.world.controls import STEP_S
from game.world.particles import CLEAR, Burst, Emitter, Particles

STEPS_PER_POINT, TRAIL_POINTS, TRACE_POINTS = 3, 40, 240
# A ball that has come to rest shrinks away, and the launcher's next one grows.
LINGERS_S, SHRINKS_S, RELOADS_S = 1.0, 0.3, 0.6
# The camera leaves the bottom of the picture to the plots.
LOOKS_AT_M, EYE_WAY, NEAREST_M, DISTANCE_PER_WIDTH = 3.5, glm.dvec3(-0.05, 0.2, 1), 20, 1.6
TRAIL, TRACE, ARC = (0.9, 0.4, 0.12, 0.2), (0.3, 0.16, 0.07, 0.1), (1, 1, 1, 1)
# Of the hardest bounce.
SPARKS = Emitter(
    count=26,
    shape=Shape.GLOW,
    life_s=0.7,
    radius_m=(0.07, 0.03),
    colours=((1, 0.75, 0.35, 0), CLEAR),
    speed_mps=7,
    rise_mps=3,
    fall_mps2=9,
    streak_s=0.03,
)
SHARDS = (replace(SPARKS, count=14, life_s=1, colours=((0.6, 0.9, 1, 0), CLEAR), speed_mps=3),)


class Stage:
    def __init__(self) -> None:
        self._particles = Particles()
        # Each with what it was made for.
        self._room: tuple[object, list[Item]] | None = None
        self._arc: tuple[object, Array] | None = None

    def release(self, ball: Ball, is_thrown: bool) -> None:
        self._steps, self._is_thrown = 0, is_thrown
        self._rested_s = LINGERS_S + SHRINKS_S if ball.at_rest else 0
        self._trail = deque([ball.position], TRAIL_POINTS)
        # The throw's path stays faintly, to correct the next one by.
        self._trace = [tuple(ball.position)]

    def follow(self, ball: Ball) -> None:
        """After each step."""
        self._steps += 1
        self._rested_s += STEP_S * ball.at_rest
        if self._steps % STEPS_PER_POINT == 0:
            self._trail.appendleft(ball.position)
            if self._is_thrown and not ball.at_rest and len(self._trace) < TRACE_POINTS:
                self._trace.append(tuple(ball.position))

    def spark(self, point: glm.dvec2, force: float, time_s: float) -> None:
        if count := int(SPARKS.count * force):
            place = glm.dvec3(point.x, point.y, 0)
            self._particles.emit(Burst(_sparks(count), place), time_s)

    def shatter(self, bar: int, height_m: float, time_s: float) -> None:
        for y in np.arange(0.1, height_m + 0.5, 0.7).tolist():
            self._particles.emit(Burst(SHARDS, glm.dvec3((bar + 0.5) * BAR_WIDTH_M, y, 0)), time_s)

    @staticmethod
    def markers(court: Court) -> list[Marker]:
        """The numbers of bars that light in order."""
        return [
            Marker(
                glm.dvec3((bar + 0.5) * BAR_WIDTH_M, court.bars[bar], 0),
                f"{number}",
                is_goal=bar in court.due,
            )
            for number, bar in enumerate(court.marked, 1)
            if court.layout.in_order and bar not in court.lit
        ]

    def frame(
        self,
        court: Court,
        ball: Ball,
        aim: Aim,
        physics: tuple[float, float],
        time_s: float,
        alpha: float,
    ) -> Frame:
        flat, width_m = glm.mix(ball.before, ball.position, alpha), len(court.bars) * BAR_WIDTH_M
        target = glm.dvec3(width_m / 2, LOOKS_AT_M, 0)
        eye = target + EYE_WAY * max(NEAREST_M, width_m * DISTANCE_PER_WIDTH)
        size = clamp((LINGERS_S + SHRINKS_S - self._rested_s) / SHRINKS_S, 0, 1)
        loaded = clamp(self._steps * STEP_S / RELOADS_S * 2 - 1, 0, 1) if self._is_thrown else 1
        items = [*self._room_for(court), *props.launcher(court.launcher, aim, loaded)]
        if size:
            items += [props.ball(flat, ball.angle, size), *props.shadows(court.bars, flat, size)]
        trail = [tuple(point) for point in (flat, *self._trail)]
        lines = [_ribbon(trail, 0.13, TRAIL, fades_to=0), _ribbon(self._trace, 0.03, TRACE)]
        if court.due:
            lines.append(self._arc_for(court, aim, physics))
        return Frame(
            View(eye, facing(target - eye), fov_deg=38, target=target),
            time_s,
            items=items,
            lights=props.lights(glm.mix(court.launcher, flat, size)),
            ambient=(0.1, 0.11, 0.16),
            fog=backdrop.FOG,
            sky=backdrop.SKY,
            sprites=self._particles.sprites(time_s),
            lines=np.concatenate(lines),
        )

    def _room_for(self, court: Court) -> list[Item]:
        key = (court, court.lit, court.glass)
        if not self._room or self._room[0] != key:
            self._room = key, props.room(court)
        return self._room[1]

    def _arc_for(self, court: Court, aim: Aim, physics: tuple[float, float]) -> Array:
        key = (court, court.bars, aim.angle_deg, aim.speed_mps, physics)
        if not self._arc or self._arc[0] != key:
            self._arc = key, _arc(court.forecast(aim.velocity, *physics))
        return self._arc[1]


def _arc(forecast: Forecast) -> Array:
    """A line to the ball's outline where it will first strike, and the rebound, which fades."""
    flight, rebound = ([tuple(point) for point in leg] for leg in forecast)
    turns = np.linspace(0, 2 * np.pi, 25)
    outline = flight[-1] + RADIUS_M * np.stack([np.cos(turns), np.sin(turns)], 1)
    return np.concatenate(
        [
            _ribbon(flight, 0.04, ARC),
            _ribbon(outline, 0.03, ARC),
            _ribbon(rebound or flight[-1:], 0.04, np.multiply(ARC, 0.7), fades_to=0),
        ]
    )


def _ribbon(
    points: Sequence[Sequence[float]] | Array,
    half_width_m: float,
    colour: Sequence[float] | Array,
    fades_to: float = 1,
) -> Array:
    """In the court's plane. It narrows as it fades."""
    places, fading = np.zeros((len(points), 3)), np.linspace(1, fades_to, len(points))
    places[:, :2] = points
    return line_rows(places, half_width_m * (0.3 + 0.7 * fading), fading[:, None] * colour)


@cache
def _sparks(count: int) -> tuple[Emitter]:
    """The fewer they are, the slower they fly."""
    return (replace(SPARKS, count=count, speed_mps=SPARKS.speed_mps * count / SPARKS.count),)
