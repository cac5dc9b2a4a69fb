"""The screen after a finished run."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from game import paths
from game.i18n import N_, _
from game.loading.loaded import Loaded
from game.scenes.rows import Row
from game.scenes.scoring import MEDAL_NAMES
from game.scenes.soundscape import MENU_MUSIC, Soundscape
from game.states.state import Game, Overlay, State
from game.storage import levels, replays, versioned
from game.storage.bests import rank
from game.ui import charts, panels, theme
from game.ui.canvas import RIGHT, Canvas
from game.ui.menu import PAD, Menu, draw_medal

WIDTH, HEIGHT, COLUMN, TABLE_TOP = 690, 408, 390, 116


class Results(Overlay):
    def __init__(
        self, game: Game, beneath: State, loaded: Loaded, action_of: Callable[[str], str | None]
    ) -> None:
        """`action_of` gives what a key does in the scene."""
        super().__init__(game, beneath)
        scene, entry, result = loaded.scene, loaded.entry, loaded.scene.result()
        assert scene.scoring
        if result.is_assisted:
            result = replace(result, medal=None)
        self._scene, self._scoring, self._result = scene, scene.scoring, result
        self._title, self._action_of = entry.level.title, action_of
        self._run = loaded.replay_of(result)
        self._enter(loaded)
        rows = [Row(N_("Again"), self._again)]
        if result.outcome == "finished" and (following := levels.following(entry)):
            rows.append(
                Row(N_("Next"), lambda: game.play(following), lambda: _(following.level.title))
            )
        if result.recording:
            rows += [
                Row(N_("Watch the replay"), self._watch),
                Row(N_("Save the replay"), self._save),
            ]
        self.menu = Menu([*rows, Row(N_("Menu"), game.show_menu)], row_height=33)

    def _enter(self, loaded: Loaded) -> None:
        """Keeps the run, if it is good enough."""
        run, bests = self._run, self.game.bests
        self._best_before = best = bests.of(loaded.entry).under(run.conditions)
        counts = run.outcome == "finished" and not self._result.is_assisted
        self._is_best = counts and (not best or rank(run) < rank(best))
        if self._is_best:
            bests.keep(run)

    def _verdict(self) -> str:
        best = self._best_before
        if self._result.outcome == "failed":
            return self._result.ending.detail if self._result.ending else ""
        if self._result.is_assisted:
            return _("Assisted, so it earns no best or medal")
        if not best:
            return _("New best!")
        text = _("New best!  Before: {score}") if self._is_best else _("Best  {score}")
        return text.format(score=self._scoring.shown(best.score))

    def soundscape(self) -> Soundscape:
        # The sting of the win or the loss is played out first.
        return Soundscape(MENU_MUSIC)

    def back(self) -> None:
        self.game.show_menu()

    def key(self, name: str) -> None:
        if self._action_of(name) == "restart":
            self._again()
        elif name != "SPACE":
            # The trigger may still be going as this screen comes up.
            super().key(name)

    def draw(self, canvas: Canvas) -> None:
        panels.dim(canvas)
        details, menu_height = self._result.details, self.menu.full_height
        fixed = TABLE_TOP + menu_height
        wanted = max(HEIGHT, fixed + len(details) * panels.TABLE_ROW)
        x, y, height = panels.dialog(canvas, self._heading(), WIDTH, wanted)
        left, right, run = x + PAD, x + COLUMN - PAD, self._run
        canvas.text(self._scoring.shown(run.score), left, y + 48, 56, typeface=theme.DISPLAY)
        self._draw_award(canvas, right, y)
        tone = theme.GOOD if self._is_best else theme.MUTED
        canvas.text(self._verdict(), left, y + 82, 18, tone, room=right - left)
        panels.table(canvas, details, left, right, y + TABLE_TOP, room=height - fixed)
        self.menu.draw(canvas, x, y + height - menu_height - 12, COLUMN, menu_height)
        self._draw_side(canvas, x + COLUMN + PAD, x + WIDTH - PAD, y)

    def _heading(self) -> str:
        ending = self._result.ending
        return " · ".join([_(self._title), *([ending.title] if ending else [])])

    def _draw_award(self, canvas: Canvas, right: float, y: float) -> None:
        medal = self._run.medal
        tone = theme.MEDALS.get(medal or "", theme.MUTED)
        name = _(MEDAL_NAMES[medal]) if medal else _("No medal")
        canvas.text(name.upper(), right, y + 52, 18, tone, align=RIGHT)
        if medal:
            draw_medal(canvas, medal, right + 4, y + 14, 38)

    def _draw_side(self, canvas: Canvas, left: float, right: float, y: float) -> None:
        if self._result.map:
            charts.draw_map(canvas, self._result.map, left, y, right - left)
        if needed := self._scene.medal_scores:
            pairs = zip(MEDAL_NAMES.values(), needed, strict=True)
            rows = [(_(name), self._needed(score)) for name, score in pairs]
            panels.table(canvas, rows, left, right, y + HEIGHT - 82)

    def _needed(self, score: float) -> str:
        return _("Any win") if self._scene.is_fight and not score else self._scoring.shown(score)

    def _again(self) -> None:
        self.game.pop()
        self._scene.actions["restart"]()

    def _watch(self) -> None:
        self.game.pop()
        self._scene.watch(self._result)

    def _save(self) -> None:
        name = f"{self._run.conditions.level_id[:200]}-{datetime.now():%Y-%m-%d_%H-%M-%S}"
        path = paths.saves() / "replays" / f"{name}{replays.SUFFIX}"

        def write() -> None:
            versioned.write(path, self._run)
            self.game.notify(_("Replay: {path}").format(path=path), "replay")

        complaint = _("The replay is not saved yet, and will be tried again. {error}")
        self.game.saver.save(write, complaint)
