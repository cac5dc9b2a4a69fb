"""Runs a scene in fixed steps, however the clock ticks."""

from collections.abc import Callable

from game.frame import Frame
from game.scenes.scene import Event, Scene
from game.world.controls import STEP_S, Controls

# After a stall of the machine the game slows down, and does not leap ahead.
LONGEST_TICK_S = 0.1
HANDS_OFF = Controls()


class Session:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._owed_s = 0.0

    def advance(self, seconds: float, read: Callable[[], Controls] = Controls) -> list[Event]:
        """The controls are read once for each step. On a fast display, a frame may have none."""
        self._owed_s += min(seconds, LONGEST_TICK_S)
        while self._owed_s >= STEP_S:
            self.scene.step(read())
            self._owed_s -= STEP_S
        events = self.scene.events.copy()
        self.scene.events.clear()
        return events

    def unattended(self) -> None:
        self.scene.autopilot = True

    def play_out(self, seconds: float) -> None:
        """Let the autopilot play for this long, or to the end of the level."""
        self.unattended()
        for _ in range(round(seconds / STEP_S)):
            self.scene.step(HANDS_OFF)
            if self.scene.outcome != "running":
                break
        self.scene.events.clear()

    def frame(self) -> Frame:
        return self.scene.frame(self._owed_s / STEP_S)
