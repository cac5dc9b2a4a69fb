"""The screen after a finished run."""

from collections.abc import Callable
from datetime import datetime

from game import paths
from game.errors import PlayerError
from game.scenes.readouts import Hum
from game.scenes.rows import Row
from game.scenes.scene import MEDALS, Result, Scene
from game.states.state import Game, Overlay, State
from game.storage import levels, replays, versioned
from game.storage.levels import Entry
from game.storage.replays import Replay
from game.ui import charts, panels, theme
from game.ui.canvas import RIGHT, Canvas
from game.ui.menu import PAD, Menu, draw_medal

WIDTH, HEIGHT, COLUMN = 690, 408, 390


class Results(Overlay):
    def __init__(
        self,
        game: Game,
        beneath: State,
        entry: Entry,
        scene: Scene,
        result: Result,
        again_keys: Callable[[str], bool],
    ) -> None:
        super().__init__(game, beneath)
        assert scene.scoring
        self._scene, self._scoring, self._result = scene, scene.scoring, result
        self._title, self._again_keys = entry.level.title, again_keys
        self._run = run = Replay.of(entry, game.aircraft(), result, scene.medal(result))
        best = game.bests.best(entry, self._scoring)
        beaten = not best or self._scoring.rank(run.score) < self._scoring.rank(best.score)
        self._verdict = f"Best  {self._scoring.shown(best.score)}" if best else ""
        if not result.unaided:
            self._verdict = "Assisted, so it sets no best"
        elif beaten:
            self._verdict = "New best!" + (
                f"  Before: {self._scoring.shown(best.score)}" if best else ""
            )
            game.saver.submit(game.bests.keep, run, self._scoring)
        self.new_best = run if beaten and result.unaided else None
        rows = [Row("Again", self._again)]
        if following := levels.following(entry):
            rows.append(Row("Next", lambda: game.play(following), lambda: following.level.title))
        if result.track:
            rows += [Row("Watch the replay", self._watch), Row("Save the replay", self._save)]
        self.menu = Menu([*rows, Row("Menu", game.show_menu)], row_height=33)

    def hum(self) -> Hum:
        return Hum()

    def back(self) -> None:
        self.game.show_menu()

    def key(self, name: str) -> None:
        if self._again_keys(name):
            self._again()
        elif name != "SPACE":
            # The trigger may still be going as this screen comes up.
            super().key(name)

    def draw(self, canvas: Canvas) -> None:
        panels.dim(canvas)
        x, y, _ = panels.dialog(canvas, self._title, WIDTH, HEIGHT)
        left, right, run = x + PAD, x + COLUMN - PAD, self._run
        canvas.text(self._scoring.shown(run.score), left, y + 48, 56, style=theme.DISPLAY)
        tone = theme.MEDALS.get(run.medal or "", theme.MUTED)
        canvas.text((run.medal or "no medal").upper(), right, y + 52, 18, tone, align=RIGHT)
        if run.medal:
            draw_medal(canvas, run.medal, right + 4, y + 14, 38)
        tone = theme.GOOD if self.new_best else theme.MUTED
        canvas.text(self._verdict, left, y + 82, 18, tone, room=right - left)
        panels.table(canvas, self._result.details, left, right, y + 124)
        height = self.menu.full_height
        self.menu.draw(canvas, x, y + HEIGHT - height - 12, COLUMN, height)

        left, right = x + COLUMN + PAD, x + WIDTH - PAD
        if self._result.map:
            charts.draw_map(canvas, self._result.map, left, y, right - left)
        if self._scene.par is not None:
            marks = map(self._scoring.shown, self._scoring.marks(self._scene.par))
            rows = list(zip(map(str.title, MEDALS), marks, strict=True))
            panels.table(canvas, rows, left, right, y + HEIGHT - 82)

    def _again(self) -> None:
        self.game.pop()
        self._scene.actions["restart"]()

    def _watch(self) -> None:
        assert self._result.track
        self.game.pop()
        self._scene.watch(self._result.track)

    def _save(self) -> None:
        name = f"{self._run.level_id}-{datetime.now():%Y-%m-%d_%H-%M-%S}{replays.SUFFIX}"
        try:
            versioned.write(paths.saves() / "replays" / name, self._run)
            self.game.notify(f"Replay: {paths.saves() / 'replays' / name}")
        except PlayerError as error:
            self.game.notify(f"The replay was not saved. {error}")
