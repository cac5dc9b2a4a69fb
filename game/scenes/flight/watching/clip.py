"""Which part of a replay is to be saved as a clip."""

from game.geometry.transforms import clamp
from game.scenes.flight.watching.viewing import Viewing

# Unless the player marks it, it is this much before and after the best moment that is this near.
BEFORE_S, AFTER_S, MOMENT_WITHIN_S = 5, 3, 6
USUAL_S, SHORTEST_S = BEFORE_S + AFTER_S, 0.5


class Clip:
    def __init__(self, viewing: Viewing) -> None:
        self.viewing = viewing
        self.marked_s: tuple[float, float] | None = None
        self.has_hud = True
        self._shortest_s = min(SHORTEST_S, viewing.length_s)

    @property
    def span_s(self) -> tuple[float, float]:
        if self.marked_s:
            return self.marked_s
        now_s, length_s = self.viewing.time_s, self.viewing.length_s
        near = (each for each in self.viewing.marks if abs(each.time_s - now_s) < MOMENT_WITHIN_S)
        best = min(near, key=lambda mark: (mark.rank, abs(mark.time_s - now_s)), default=None)
        start_s = clamp((best.time_s if best else now_s) - BEFORE_S, 0, max(length_s - USUAL_S, 0))
        return start_s, min(start_s + USUAL_S, length_s)

    def toggle_hud(self) -> None:
        self.has_hud = not self.has_hud

    def start_at(self, time_s: float) -> None:
        """The end stays, unless there is none yet or this is past it."""
        length_s = self.viewing.length_s
        start_s = clamp(time_s, 0, length_s - self._shortest_s)
        end_s = self.marked_s[1] if self.marked_s else 0
        is_kept = end_s >= start_s + self._shortest_s
        self.marked_s = start_s, end_s if is_kept else min(start_s + USUAL_S, length_s)

    def end_at(self, time_s: float) -> None:
        end_s = clamp(time_s, self._shortest_s, self.viewing.length_s)
        start_s = self.marked_s[0] if self.marked_s else end_s
        is_kept = start_s <= end_s - self._shortest_s
        self.marked_s = start_s if is_kept else max(end_s - USUAL_S, 0), end_s

    def drag_start(self, time_s: float) -> None:
        """It stops short of the end, and the replay shows where it is."""
        end_s = self.span_s[1]
        self.marked_s = max(min(time_s, end_s - self._shortest_s), 0), end_s
        self.viewing.scrub(self.marked_s[0])

    def drag_end(self, time_s: float) -> None:
        start_s = self.span_s[0]
        self.marked_s = start_s, clamp(time_s, start_s + self._shortest_s, self.viewing.length_s)
        self.viewing.scrub(self.marked_s[1])
