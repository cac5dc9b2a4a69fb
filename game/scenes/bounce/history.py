"""The ball's height and energy since it was let go, as plots."""

import math
from typing import NamedTuple

from game.i18n import N_
from game.scenes.readouts import Curve, Plot
from game.world.ball import Ball
from game.world.controls import STEP_S

# At first. Both double each time that the plots are full.
SPAN_S, STEPS_PER_SAMPLE = 6, 6
SAMPLES = round(SPAN_S / STEP_S / STEPS_PER_SAMPLE) + 1
HEIGHT_GRID_M, ENERGY_GRID_J = 2, 10


class Sample(NamedTuple):
    height_m: float
    kinetic: float
    potential: float
    total: float


NAMES = (N_("Height"), N_("Kinetic"), N_("Potential"), N_("Total"))


class History:
    def __init__(self, ball: Ball, gravity: float) -> None:
        self._samples: list[Sample] = []
        self._steps, self._stretch = 0, 1
        self._plots: tuple[Plot, ...] = ()
        # The scales only grow, so that the curves are seen to die down.
        self._top_m = self._top_j = 0
        self._note(ball, gravity)

    def follow(self, ball: Ball, gravity: float) -> None:
        """After each step in which the ball has moved."""
        self._steps += 1
        if self._steps % (STEPS_PER_SAMPLE * self._stretch) == 0 or ball.at_rest:
            self._note(ball, gravity)

    def plots(self) -> tuple[Plot, ...]:
        if not self._plots:
            height, kinetic, potential, total = (
                Curve(name, values, f"{values[-1]:.1f}")
                for name, values in zip(NAMES, zip(*self._samples, strict=True), strict=True)
            )
            energies = (total._replace(is_bold=True), potential, kinetic)
            span_s = SPAN_S * self._stretch
            self._plots = (
                Plot(N_("Height in m, by time in s"), (height,), SAMPLES, self._top_m, span_s),
                Plot(N_("Energy in J/kg, by time in s"), energies, SAMPLES, self._top_j, span_s),
            )
        return self._plots

    def _note(self, ball: Ball, gravity: float) -> None:
        height_m, total = ball.position.y, ball.energy(gravity)
        self._samples.append(Sample(height_m, ball.kinetic_energy, gravity * height_m, total))
        if len(self._samples) == SAMPLES:
            self._samples, self._stretch = self._samples[::2], self._stretch * 2
        self._top_m = max(self._top_m, math.ceil(height_m / HEIGHT_GRID_M) * HEIGHT_GRID_M)
        self._top_j = max(self._top_j, math.ceil(total / ENERGY_GRID_J) * ENERGY_GRID_J)
        self._plots = ()
