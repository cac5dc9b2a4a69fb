"""The hour of a flight's day."""

from game.frame import Sky
from game.world.recipes import SkyRecipe
from game.world.sky import daylight

HOUR_S = 3600
# The sky changes in steps of this many hours. In one, the sun moves a third of a pixel.
TICK_H = 1 / 600
# A sum of steps may fall short by this, which would make a tick come a step late.
ROUNDING_S = 1e-6


class Clock:
    def __init__(self, recipe: SkyRecipe) -> None:
        self._recipe = recipe
        self._sky: tuple[float, Sky] | None = None
        self.reset()

    def reset(self) -> None:
        self.set(daylight.start_hour(self._recipe))

    def set(self, hour: float) -> None:
        self._set_h, self._run_s = hour, 0.0

    def run(self, seconds: float) -> None:
        self._run_s += seconds

    @property
    def hour(self) -> float:
        ticks = (self._run_s + ROUNDING_S) * self._recipe.pace / HOUR_S // TICK_H
        return (self._set_h + ticks * TICK_H) % 24

    @property
    def sky(self) -> Sky:
        """In clear weather."""
        hour = self.hour
        if not self._sky or self._sky[0] != hour:
            self._sky = hour, daylight.sky(self._recipe, hour)
        return self._sky[1]
