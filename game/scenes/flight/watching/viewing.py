"""A replay that can be played at any speed, and from any time."""

import math
from bisect import bisect_right
from dataclasses import replace

from game.frame import Frame
from game.geometry.transforms import clamp
from game.i18n import N_
from game.scenes.flight.flight import ReplayedFlight
from game.scenes.flight.player.cameras import CAMERA_NAMES
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.watching.director import Director
from game.scenes.flight.watching.marks import marks_of
from game.scenes.flight.watching.tail import with_tail
from game.scenes.flight.watching.wreck_history import WreckHistory
from game.scenes.scene import Cue
from game.world.controls import HANDS_OFF, STEP_S
from game.world.flight.world import STEPS_PER_SURVEY
from game.world.plane.airframe import PlaneModel

DIRECTOR = "director"
CAMERAS = {"chase": CAMERA_NAMES["chase"], DIRECTOR: N_("Director"), **CAMERA_NAMES}
# A seek plays this much before its goal, unseen, for the smoke, the trails and the HUD's news.
RUN_IN_STEPS, SCRUB_RUN_IN_STEPS = round(4.5 / STEP_S), round(0.6 / STEP_S)
# The end of the run-in is played in full, so that each plane has looked at what is around it.
EXACT_STEPS = STEPS_PER_SURVEY + 1


class Viewing:
    def __init__(self, scene: FlightScene, model: PlaneModel | None = None) -> None:
        """The scene is replaying already. A `model` is shown in place of the player's own."""
        self.scene, self._own_model = scene, scene.stage.models[0]
        scene.stage.models[0] = model or self._own_model
        recording = with_tail(self._flight.playback.recording, scene.terrain)
        self._run, self._recording = replace(scene.result(), recording=recording), recording
        self.length_s, self.marks = recording.length_s, marks_of(recording, scene.player_count)
        self._portals = recording.steps_of("portal")
        self._wrecks = WreckHistory(recording, scene.stage.models)
        self._directors = [
            Director(player, recording, self.marks, self._wrecks, scene.stage.models[index])
            for index, player in enumerate(scene.players)
        ]
        self.time_s = 0.0
        # It is restoring while a seek waits for its world, and rough after a scrub.
        self._is_restoring = self._is_rough = False
        self._start_over(0)
        self._catch_up()

    @property
    def is_over(self) -> bool:
        return self.time_s >= self.length_s

    @property
    def is_seeking(self) -> bool:
        """Only an endless run has to wait, for the world that it was in at that time."""
        return self._is_restoring

    @property
    def is_settled(self) -> bool:
        return not (self._is_restoring or self._is_rough)

    @property
    def camera(self) -> str:
        player = self.scene.player
        return DIRECTOR if player.director else player.cameras.kind

    def cycle_camera(self) -> None:
        names = list(CAMERAS)
        self.use_camera(names[(names.index(self.camera) + 1) % len(names)])

    def use_camera(self, name: str) -> None:
        for player, director in zip(self.scene.players, self._directors, strict=True):
            player.director = director.view if name == DIRECTOR else None
            player.cameras.choose("chase" if name == DIRECTOR else name)

    def close(self) -> None:
        self.scene.stage.models[0] = self._own_model
        for player in self.scene.players:
            player.director = None

    def frame(self) -> Frame:
        behind = self._flight.world.steps - self.time_s / STEP_S
        return self.scene.frame(1 if self.is_seeking else clamp(1 - behind, 0, 1))

    def advance(self, seconds: float) -> list[Cue]:
        """With every step and its sounds. It first ends a seek that is not complete."""
        if self._is_rough:
            self.seek(self.time_s)
        elif self.is_seeking:
            self._catch_up()
        else:
            self.time_s = min(self.time_s + seconds, self.length_s)
            self._step_to(self._wanted_steps)
        cues, self.scene.cues = self.scene.cues, []
        return cues

    def seek(self, time_s: float) -> None:
        self._go_to(time_s, RUN_IN_STEPS, starts_over=self._is_rough)
        self._is_rough = False

    def scrub(self, time_s: float) -> None:
        """One of many seeks in a row. Smoke and trails are left short until it next plays."""
        self._go_to(time_s, SCRUB_RUN_IN_STEPS, starts_over=False)
        self._is_rough = True

    def work_ahead(self) -> None:
        # An endless run has one wreck, in a world that may not be made yet.
        if not self._portals:
            self._wrecks.work_ahead(self.scene.terrain)

    def _go_to(self, time_s: float, run_in_steps: int, starts_over: bool) -> None:
        self.time_s = clamp(time_s, 0, self.length_s)
        steps = self._wanted_steps
        first = max(steps - run_in_steps, self._entered_at(steps))
        if starts_over or self.is_seeking or not first <= self._flight.world.steps <= steps:
            self._start_over(first)
        self._catch_up()

    def _catch_up(self) -> None:
        """Ends a seek, if its world is there."""
        scene = self.scene
        if scene.is_waiting:
            scene.step(HANDS_OFF)
            if scene.is_waiting:
                return
        if self._is_restoring:
            self._is_restoring = False
            self._restore()
        playback = self._flight.playback
        playback.rough_until = self._wanted_steps - EXACT_STEPS
        self._step_to(self._wanted_steps)
        scene.cues.clear()

    @property
    def _flight(self) -> ReplayedFlight:
        assert isinstance(self.scene.flight, ReplayedFlight)
        return self.scene.flight

    @property
    def _wanted_steps(self) -> int:
        return min(math.ceil(self.time_s / STEP_S - 1e-6), self._recording.steps)

    def _entered_at(self, steps: int) -> int:
        """The step in which the world of that time was entered."""
        return [0, *self._portals][bisect_right(self._portals, steps)]

    def _step_to(self, steps: int) -> None:
        for _step in range(steps - self._flight.world.steps):
            self.scene.step(HANDS_OFF)

    def _start_over(self, from_step: int) -> None:
        self._is_restoring = True
        self.scene.watch(self._run, from_step)

    def _restore(self) -> None:
        """All that the skipped steps would have left to be seen."""
        scene, steps = self.scene, self._flight.world.steps
        scene.stage.wind_to((steps - self._entered_at(steps)) * STEP_S)
        scene.stage.recall(self._recording)
        falling = self._wrecks.restore(scene.stage.wrecks, steps, scene.terrain)
        for player in scene.players:
            if (flyer := player.flyer).wreck is not None:
                crashed_in = round(flyer.wrecked_at_s / STEP_S)
                events = [event for step, event in self._recording.events if step == crashed_in]
                player.recall(events, falling.get(flyer.index))
