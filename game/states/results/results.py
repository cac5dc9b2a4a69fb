"""The screen after a finished run."""

from dataclasses import replace
from datetime import datetime
from functools import cache, partial

from game import paths
from game.i18n import N_, _
from game.input.keymap import cap
from game.input.legend import button_cap
from game.input.scheme import Scheme
from game.loading.loaded import Loaded
from game.scenes.rows import Row
from game.scenes.scene import Result
from game.scenes.scoring import MEDAL_NAMES, MEDAL_STARS, points
from game.scenes.soundscape import MENU_MUSIC, Soundscape
from game.states.results.ceremony import Ceremony
from game.states.sharing import share_row
from game.states.state import Game, Overlay, State
from game.storage import replays, versioned
from game.storage.saves.bests import rank
from game.storage.saves.career import Earned
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.figures import awards, breakdown_charts, charts
from game.ui.widgets import panels, tiles
from game.ui.widgets.action_bar import ActionBar
from game.ui.widgets.board import Box
from game.ui.widgets.menu import PAD

WIDTH, HEIGHT, BAR_HEIGHT, GAP = 980, 490, 40, 24
# Of the width, for the score and what it earned.
OWN_SHARE = 0.44
HEAD_HEIGHT, LADDER_HEIGHT, NEWS_ROW = 92, 44, 22
AGAIN, NEXT, MENU, REWIND = N_("Again"), N_("Next"), N_("Menu"), N_("Rewind")
EDIT = N_("Editor")
NEXT_KEY = "N"
BUTTONS = {AGAIN: "x", NEXT: "y", MENU: "b"}


class Results(Overlay):
    def __init__(
        self, game: Game, beneath: State, loaded: Loaded, scheme: Scheme, result: Result
    ) -> None:
        super().__init__(game, beneath)
        scene, entry = loaded.scene, loaded.entry
        assert scene.scoring
        if result.is_assisted:
            goals = [goal._replace(state="lost") for goal in result.goals]
            result = replace(result, medal=None, goals=goals)
        self._scene, self._scoring, self._result = scene, scene.scoring, result
        self._title, self._scheme = entry.level.title, scheme
        self._run, self._earned = loaded.replay_of(replace(result, recording=None)), Earned()
        # With its recording, which takes long to pack, and is seldom needed.
        self._whole_run = cache(partial(loaded.replay_of, result))
        self._enter(loaded)
        self._ceremony = self._new_ceremony()
        rows = [Row(AGAIN, self._again)]
        if scene.can_rewind:
            rows.append(Row(REWIND, self._rewind))
        if result.outcome == "finished" and (following := game.career.following(entry)):
            rows.append(Row(NEXT, partial(game.brief, following), lambda: _(following.level.title)))
        if edit := scene.actions.get("edit"):
            rows.append(Row(EDIT, edit))
        if result.recording:
            rows += [
                Row(N_("Watch the replay"), self._watch),
                Row(N_("Save the replay"), self._save),
                share_row(game, loaded, self._whole_run),
            ]
        self.menu = ActionBar([*rows, Row(MENU, game.show_menu)], self._caps)

    def _enter(self, loaded: Loaded) -> None:
        """Keeps the run, if it is good enough."""
        run, bests = self._run, self.game.bests
        self._earned = self.game.career.record(loaded.entry, self._result)
        self._best_before = best = bests.of(loaded.entry).under(run.conditions)
        counts = run.outcome == "finished" and not self._result.is_assisted
        self._is_best = counts and (not best or rank(run) < rank(best))
        if self._is_best and self._scene.is_fight:
            # No ghost waits for its recording, and packing that would stall the last explosion.
            bests.keep(run, self._whole_run)
        elif self._is_best:
            bests.keep(self._whole_run())

    def _new_ceremony(self) -> Ceremony:
        result = self._result
        return Ceremony(MEDAL_STARS[result.medal], len(result.goals_met), self._earned.has_opened)

    def update(self, seconds: float) -> None:
        for sound in self._ceremony.advance(seconds, self.game.settings.now.reduced_motion):
            self.game.sound(sound)

    def changes(self) -> object:
        return self._ceremony.age_s

    def soundscape(self) -> Soundscape:
        # The sting of the win or the loss is played out first.
        return Soundscape(MENU_MUSIC)

    def back(self) -> None:
        self.game.show_menu()

    def key(self, name: str) -> None:
        action = self._scheme.action_of(name)
        if action == "restart":
            self._again()
        elif action == "rewind":
            self._press(REWIND)
        elif action == "edit":
            self._press(EDIT)
        elif name == NEXT_KEY:
            self._press(NEXT)
        elif name != "SPACE":
            # The trigger may still be going as this screen comes up.
            super().key(name)

    def button(self, name: str, player: int) -> None:
        if label := next((label for label, button in BUTTONS.items() if button == name), None):
            self._press(label)
        else:
            super().button(name, player)

    def draw(self, canvas: Canvas) -> None:
        panels.dim(canvas)
        width = min(WIDTH, canvas.width - 20)
        x, y, height = panels.dialog(canvas, self._heading(), width, self._height())
        bar, body = Box(x + PAD, y, width - 2 * PAD, height - PAD).cut_bottom(BAR_HEIGHT, 10)
        self._draw_body(canvas, body)
        self.menu.draw(canvas, *bar)

    def _height(self) -> float:
        return HEIGHT

    def _heading(self) -> str:
        ending = self._result.ending
        return " · ".join([_(self._title), *([ending.title] if ending else [])])

    def _draw_body(self, canvas: Canvas, box: Box) -> None:
        own, side = box.cut_left(round(box.width * OWN_SHARE), GAP)
        head, rest = own.cut_top(HEAD_HEIGHT)
        award, figure = head.cut_right(round(head.width * 0.36))
        score = self._scoring.shown(self._run.score)
        tiles.draw_fitted(
            canvas, score, head.x, head.y + 48, 56, typeface=theme.DISPLAY, room=figure.width - 8
        )
        self._draw_award(canvas, award)
        tone = theme.GOOD if self._is_best else theme.MUTED
        canvas.text(self._verdict(), head.x, head.y + 80, 18, tone, room=head.width)
        self._draw_rewards(canvas, rest)
        self._draw_side(canvas, side)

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

    def _draw_award(self, canvas: Canvas, box: Box) -> None:
        awards.draw_medal(canvas, self._run.medal, self._ceremony.medal, box)

    def _draw_rewards(self, canvas: Canvas, box: Box) -> None:
        if needed := self._scene.medal_scores:
            ladder, box = box.cut_top(LADDER_HEIGHT, 4)
            awards.draw_ladder(canvas, [self._needed(n) for n in needed], self._run.medal, ladder)
        for words in self._notes():
            line, box = box.cut_top(NEWS_ROW)
            tiles.draw_words(canvas, words, line, 16)
        if goals := self._result.goals:
            listed, box = box.cut_top(6)[1].cut_top(awards.goals_height(goals))
            awards.draw_goals(canvas, goals, listed, self._ceremony.goals)
        if self._ceremony.is_over:
            self._draw_career_news(canvas, box.cut_top(6)[1])

    def _needed(self, score: float) -> str:
        return _("Any win") if self._scene.is_fight and not score else self._scoring.shown(score)

    def _notes(self) -> list[str]:
        """How far off the next medal was, and what a rewind cost."""
        result, needed, notes = self._result, self._scene.medal_scores, []
        step_up = needed and self._scoring.next_up(result.score, needed)
        if step_up and result.outcome == "finished":
            gap, name = abs(step_up[1] - result.score), _(MEDAL_NAMES[step_up[0]])
            if self._scoring.decimals:
                notes.append(_("{seconds:.2f} s short of {medal}").format(seconds=gap, medal=name))
            else:
                notes.append(_("{gap} short of {medal}").format(gap=points(gap), medal=name))
        if result.rewinds:
            text = _("Rewinds used: {count}. Ace needs a run without any")
            best = self._best_before
            if best and not best.rewinds and result.outcome == "finished":
                text = _("Rewinds used: {count}. Your best without a rewind stands")
            notes.append(text.format(count=result.rewinds))
        return notes

    def _draw_career_news(self, canvas: Canvas, box: Box) -> None:
        earned = self._earned
        step = min(NEWS_ROW + 2, box.height / max(len(earned.lines), 1))
        size = max(min(18, round(step * 0.8)), 11)
        for index, words in enumerate(earned.lines):
            is_new = earned.has_opened or (earned.stars > 0 and not index)
            tone, y = tiles.STAR if is_new else theme.MUTED, box.y + (index + 0.8) * step
            tiles.draw_fitted(canvas, words, box.x, y, size, tone, room=box.width)

    def _draw_side(self, canvas: Canvas, box: Box) -> None:
        result = self._result
        table, chart = box.cut_top(round(min(box.width * 0.44, box.height * 0.56)), 12)
        if result.map:
            square, table = table.cut_left(table.height, PAD)
            charts.draw_map(canvas, result.map, square.x, square.y, square.width)
        panels.table(canvas, result.details, table.x, table.right, table.y + 16, table.height)
        if result.comparison:
            breakdown_charts.draw_sections(canvas, result.comparison, chart)
        elif result.sources:
            breakdown_charts.draw_sources(canvas, result.sources, chart)

    def _caps(self) -> dict[str, str]:
        if self.game.devices.on_gamepad():
            return {label: button_cap(button) for label, button in BUTTONS.items()}
        actions, caps = {AGAIN: "restart", REWIND: "rewind", EDIT: "edit"}, self._scheme.keymap.caps
        return {label: caps.get(action, "") for label, action in actions.items()} | {
            NEXT: cap(NEXT_KEY),
            MENU: cap("ESCAPE"),
        }

    def _press(self, label: str) -> None:
        for row in self.menu.rows:
            if row.label == label and row.press:
                self.game.sound("accept")
                row.press()

    def _again(self) -> None:
        self.game.pop()
        self._scene.actions["restart"]()

    def _rewind(self) -> None:
        self.game.pop()
        self._scene.actions["rewind"]()

    def _watch(self) -> None:
        # The replay takes the place of the flight, so there is then nothing to go back into.
        self.menu = ActionBar([row for row in self.menu.rows if row.label != REWIND], self._caps)
        self.game.pop()
        self._scene.watch(self._result)

    def _save(self) -> None:
        name = f"{self._run.conditions.level_id[:200]}-{datetime.now():%Y-%m-%d_%H-%M-%S}"
        path = paths.saves() / "replays" / f"{name}{replays.SUFFIX}"

        def write() -> None:
            versioned.write(path, self._whole_run())
            self.game.notify(_("Replay: {path}").format(path=path), "replay")

        complaint = _("The replay is not saved yet, and will be tried again. {error}")
        self.game.saver.save(write, complaint)
