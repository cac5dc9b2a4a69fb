"""The order in which a run's rewards arrive on the results screen, each with its sound."""

from game.geometry.transforms import clamp

BEGINS_S, BETWEEN_S, FALLS_S = 0.25, 0.3, 0.22


class Ceremony:
    def __init__(self, medal_stars: int, goals_met: int, has_opened: bool) -> None:
        self._medal_stars, self._goals_met = medal_stars, goals_met
        news_sound = "unlock" if has_opened else ""
        self._sounds = ["ring"] * medal_stars + ["goal"] * goals_met + [news_sound]
        self._is_calm = False
        self.age_s = 0.0

    def advance(self, seconds: float, reduced_motion: bool) -> list[str]:
        """Gives the sounds of what has just landed."""
        before_s, self._is_calm = self.age_s, reduced_motion
        self.age_s = min(before_s + seconds, self._lands_at_s(len(self._sounds) - 1))
        return [
            sound
            for turn, sound in enumerate(self._sounds)
            if sound and before_s < self._lands_at_s(turn) <= self.age_s
        ]

    @property
    def medal(self) -> list[float]:
        """For each star, from 0 before it comes to 1 when it has landed."""
        return [self._arrival(turn) for turn in range(self._medal_stars)]

    @property
    def goals(self) -> list[float]:
        return [self._arrival(self._medal_stars + turn) for turn in range(self._goals_met)]

    @property
    def is_over(self) -> bool:
        return self._arrival(len(self._sounds) - 1) == 1

    def _lands_at_s(self, turn: int) -> float:
        return BEGINS_S + FALLS_S + turn * BETWEEN_S

    def _arrival(self, turn: int) -> float:
        arrival = clamp(1 + (self.age_s - self._lands_at_s(turn)) / FALLS_S, 0, 1)
        return float(arrival == 1) if self._is_calm else arrival
