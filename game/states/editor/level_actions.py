"""What the editor does with the level as its file loads: test it, share it, and set its medals."""

import dataclasses
import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.errors import PlayerError
from game.geometry.transforms import clamp
from game.i18n import _
from game.loading.loaded import Loaded
from game.scenes.flight.scene import FlightScene
from game.scenes.level import Level, Start
from game.scenes.scoring import MEDAL_NAMES, MedalScores
from game.states import sharing
from game.states.editor.desk import Desk
from game.states.loading import Load, Loading
from game.states.state import Game
from game.storage.level_files import levels
from game.world.course.recipe import HIGHEST_RING_M, CourseRecipe


class LevelActions:
    def __init__(self, game: Game, desk: Desk) -> None:
        self._game, self._desk = game, desk

    def test(self) -> None:
        self._load(partial(self._game.start, None))

    def fly_from_here(self) -> None:
        """Freely, to drop rings from the plane."""
        camera, laid = self._desk.camera, self._desk.preview.rings
        eye, terrain = camera.view.eye, self._desk.preview.venue.terrain
        start = Start(
            at_m=(eye.x, eye.z),
            heading_deg=math.degrees(camera.heading) % 360,
            height_m=clamp(terrain.clearance(eye), 0, HIGHEST_RING_M),
        )

        def as_free_flight(level: Level) -> Level:
            course = CourseRecipe(ring_radius_m=level.course.ring_radius_m)
            bare = replace(level, goal=(), lesson=(), tips=(), medals=None, players=1)
            return replace(bare, mode="free", start=start, course=course, keep_landmarks=True)

        def fly(loaded: Loaded) -> None:
            assert isinstance(loaded.scene, FlightScene) and loaded.scene.workshop
            loaded.scene.workshop.laid = laid
            loaded.scene.say(_("{ring} drops a ring, and {edit} takes them into the editor"))
            self._game.start(None, loaded)

        self._load(fly, as_free_flight)

    def share(self) -> None:
        self._load(lambda loaded: sharing.share(self._game, loaded))

    def medals_from_best(self) -> None:
        """The player's best run earns gold."""

        def take(loaded: Loaded) -> None:
            scoring, conditions = loaded.scene.scoring, loaded.conditions
            assert scoring and conditions
            if best := self._game.bests.of(loaded.entry).under(conditions):
                self._set_medals(loaded, scoring.scaled(scoring.shares, best.score))
            else:
                text = _("Finish a test of the course as it is now, with no autopilot, first")
                self._game.notify(text, "medals")

        self._load(take)

    def medals_from_autopilot(self) -> None:
        def take(loaded: Loaded) -> None:
            if scores := loaded.scene.medal_scores:
                self._set_medals(loaded, scores)
            else:
                text = _("The autopilot crashes or misses a ring. Ease the course, or fly it")
                self._game.notify(text, "medals")

        self._load(take, lambda level: replace(level, medals=None, players=1))

    def _set_medals(self, loaded: Loaded, scores: MedalScores) -> None:
        scoring = loaded.scene.scoring
        assert scoring
        figures = {
            name: score if scoring.decimals else round(score)
            for name, score in zip(MEDAL_NAMES, scores, strict=True)
        }
        if self._desk.edit(lambda edit: edit.set("medals", figures)):
            shown = {name: scoring.shown(score) for name, score in figures.items()}
            text = _("Ace {ace}, gold {gold}, silver {silver}, bronze {bronze}")
            self._game.notify(text.format(**shown), "medals")

    def _load(
        self, then: Callable[[Loaded], None], altered: Callable[[Level], Level] | None = None
    ) -> None:
        """From its file, as the menu would, but always in the level's own aircraft."""
        game = self._game

        def start(loaded: Loaded) -> None:
            game.pop()
            then(loaded)

        def fail(error: PlayerError) -> None:
            game.pop()
            game.notify(str(error), "editor")

        try:
            self._desk.save()
            entry = levels.read(self._desk.draft.path)
        except PlayerError as error:
            game.notify(_("The level was not saved. {error}").format(error=error), "editor")
            return
        if altered:
            entry = dataclasses.replace(entry, level=altered(entry.level))
        game.push(Loading(game, Load(entry), start, fail))
