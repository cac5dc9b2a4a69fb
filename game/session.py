"""Runs a scene in fixed steps, however the clock ticks."""

from collections.abc import Callable

from game.frame import Frame
from game.scenes.scene import Cue, PilotChoice, Scene
from game.world.controls import HANDS_OFF, STEP_S, Controls

# After a stall of the machine the game slows down, and does not leap ahead.
LONGEST_TICK_S = 0.1


class Session:
    def __init__(self, scene: Scene, pilot: PilotChoice = "auto") -> None:
        """The pilot plays whenever the scene is left to itself."""
        self.scene, self._pilot = scene, pilot
        self._owed_s = 0.0

    def advance(self, seconds: float, *hands: Callable[[], Controls]) -> list[Cue]:
        """Each player's controls are read once a step. On a fast display, a frame may have none."""
        self._owed_s += min(seconds, LONGEST_TICK_S)
        while self._owed_s >= STEP_S:
            self.scene.step_together([read() for read in hands] or [HANDS_OFF])
            self._owed_s -= STEP_S
        cues = self.scene.cues.copy()
        self.scene.cues.clear()
        return cues

    def hand_over(self) -> None:
        self.scene.hand_over(self._pilot)

    def play_out(self, seconds: float) -> None:
        """Let the pilot play for this long, or to the end of the level."""
        self.hand_over()
        for _ in range(round(seconds / STEP_S)):
            self.scene.step(HANDS_OFF)
            if self.scene.outcome != "running":
                break
        self.scene.cues.clear()

    def frame(self) -> Frame:
        return self.scene.frame(self._owed_s / STEP_S)
