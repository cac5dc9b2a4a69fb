"""What a level may do to the engines: ice them above a height, and ration their fuel."""

import math
from typing import NamedTuple

from game.world.controls import STEP_S, Controls
from game.world.flight.flyer import Flyer


class EngineLimits(NamedTuple):
    # Above the ground.
    ceiling_m: float = math.inf
    # At full throttle.
    fuel_s: float = math.inf

    def is_iced(self, flyer: Flyer) -> bool:
        return flyer.height_m > self.ceiling_m

    def fuel_left_s(self, flyer: Flyer) -> float:
        return max(self.fuel_s - flyer.burnt_s, 0)

    def apply(self, flyer: Flyer, controls: Controls) -> Controls:
        """One step. Fuel burns in step with the thrust, so the boost is dear."""
        plane, figures = flyer.plane, flyer.plane.figures
        plane.power = float(self.fuel_left_s(flyer) > 0 and not self.is_iced(flyer))
        thrust_n = figures.thrust_n * plane.spool + figures.boost_thrust_n * plane.afterburner
        flyer.burnt_s += STEP_S * thrust_n / (figures.thrust_n or figures.boost_thrust_n or 1)
        return controls if plane.power else controls._replace(boost=False)
