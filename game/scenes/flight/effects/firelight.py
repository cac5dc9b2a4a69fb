"""The light that fires and explosions throw on what is near them."""

from functools import cache
from typing import NamedTuple

from pyglm import glm

from game.frame import Lamp, Shape
from game.geometry.transforms import xyz
from game.world.particles import Burst, Emitter

FIRE_COLOUR = glm.dvec3(4.2, 1.6, 0.4)
# A flame lights this many times its own radius, and one of this many sprites is at full strength.
REACH_PER_RADIUS, FULL_COUNT = 11, 12
# Its light swells over this share of its life.
SWELL = 0.06
MOST_FIRES = 24


class Fire(NamedTuple):
    burst: Burst
    flames: Emitter
    lit_at_s: float
    life_s: float


@cache
def _flames_of(emitters: tuple[Emitter, ...]) -> list[Emitter]:
    return [emitter for emitter in emitters if emitter.shape is Shape.FIRE]


class Firelight:
    def __init__(self) -> None:
        self._fires: list[Fire] = []

    def note(self, burst: Burst, time_s: float) -> None:
        for flames in _flames_of(burst.emitters):
            life_s = flames.life_s * burst.lasts + flames.delay_s
            self._fires.append(Fire(burst, flames, time_s, life_s))
            if len(self._fires) > MOST_FIRES:
                self._fires.remove(min(self._fires, key=lambda fire: fire.lit_at_s + fire.life_s))

    def lamps(self, time_s: float) -> list[Lamp]:
        if not self._fires:
            return []
        self._fires = [fire for fire in self._fires if time_s < fire.lit_at_s + fire.life_s]
        return [_lamp(fire, max(time_s - fire.lit_at_s, 0)) for fire in self._fires]


def _lamp(fire: Fire, age_s: float) -> Lamp:
    burst, flames, _lit_at_s, life_s = fire
    spent, radius_m = age_s / life_s, max(flames.radius_m) * burst.size
    strength = min(spent / SWELL, 1 - spent) * min(flames.count / FULL_COUNT, 1)
    place = burst.place + burst.carried * (age_s / (1 + flames.drag_per_s * age_s / 2))
    place.y += radius_m / 2
    return Lamp(place, xyz(FIRE_COLOUR * strength), radius_m * REACH_PER_RADIUS)
