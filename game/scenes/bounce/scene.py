"""The bouncing ball: first a drop to watch, then a game of lighting the marked bars."""

import math
from functools import partial
from itertools import count

from pyglm import glm

from game.frame import Frame
from game.i18n import N_, _, ngettext
from game.scenes import rows
from game.scenes.bounce import keys
from game.scenes.bounce.aim import STEP_MPS, Aim
from game.scenes.bounce.history import History
from game.scenes.bounce.recipe import BounceRecipe
from game.scenes.bounce.stage import Stage
from game.scenes.readouts import Banner, Readouts
from game.scenes.rows import Row, Span
from game.scenes.scene import Cue, Outcome, Result, Scene, SidePanel
from game.scenes.scoring import Scoring
from game.world.ball import BAR_WIDTH_M, RADIUS_M, SLOWEST_REBOUND_MPS, Ball, Impact
from game.world.ball_court import GRAVITIES, LAUNCHER_X_M, RESTITUTIONS, Court, Layout
from game.world.controls import STEP_S, Controls


def _throws(score: float) -> str:
    throws = round(score)
    return ngettext("{count} throw", "{count} throws", throws).format(count=throws)


def _against_par(throws: int, par: int) -> str:
    return _("{throws}, par {par}").format(throws=throws, par=par)


SCORING = Scoring(_throws, lower_wins=True, shares=(0.8, 1, 1.6, 2.6))
DROP_M = 8.0
SCORECARD_ROWS = 12
HEARD_FROM_MPS, LOUDEST_MPS = 0.35, 12
NEXT_LAYOUT_AFTER_S = 1.8
# At full stick, and for each unit that the pointer is dragged.
DEGREES_PER_S, MPS_PER_S = 40, 3.5
DEGREES_PER_UNIT, MPS_PER_UNIT = 0.35, 0.025


class BounceScene(Scene):
    BINDINGS, OTHER_CONTROLS = keys.BINDINGS, keys.OTHER_CONTROLS
    BUTTONS, STICKS = keys.BUTTONS, keys.STICKS

    def __init__(self, recipe: BounceRecipe) -> None:
        super().__init__()
        self.recipe, self.scoring = recipe, SCORING
        self._par = sum(layout.par for layout in recipe.layout)
        self.medal_scores = SCORING.scaled(SCORING.shares, self._par)
        self._own_physics = recipe.physics_of(recipe.layout[0])
        self._reset_physics()
        self.aim, self._is_dragging, self._stage = Aim(), False, Stage()
        gravity = rows.slider(
            N_("Gravity"),
            Span(*GRAVITIES, step=0.5),
            lambda: self.gravity,
            partial(setattr, self, "gravity"),
            "{:.1f}",
        )
        bounce = rows.slider(
            N_("Restitution"),
            Span(*RESTITUTIONS, step=0.05),
            lambda: self.restitution,
            partial(setattr, self, "restitution"),
            "{:.2f}",
        )
        self._panel = [
            Row(N_("Layout"), partial(self.skip, 1), self._place, self.skip),
            gravity,
            bounce,
            Row(N_("The level's own values"), self._reset_physics),
        ]
        assert gravity.adjust
        assert bounce.adjust
        self.actions = {
            "up": partial(self.aim.nudge, higher=1),
            "down": partial(self.aim.nudge, higher=-1),
            "right": partial(self.aim.nudge, harder=1),
            "left": partial(self.aim.nudge, harder=-1),
            "boost": self.throw,
            "drop": self.drop,
            "next layout": partial(self.skip, 1),
            "previous layout": partial(self.skip, -1),
            "restart": self.restart,
            "lighter": partial(gravity.adjust, -1),
            "heavier": partial(gravity.adjust, 1),
            "duller": partial(bounce.adjust, -1),
            "livelier": partial(bounce.adjust, 1),
        }
        self.restart()

    @property
    def layout(self) -> Layout:
        return self.court.layout

    @property
    def outcome(self) -> Outcome:
        last = len(self.throws) == len(self.recipe.layout)
        return "finished" if last and self._cleared_at_s is not None else "running"

    def restart(self) -> None:
        # Of each layout so far.
        self.throws: list[int] = []
        self._physics_changed = self._has_skipped = False
        self._begin(0)
        self.drop()

    def skip(self, way: int) -> None:
        """To another layout, for practice. The first one begins a new run."""
        if self.outcome == "running":
            index = (len(self.throws) - 1 + way) % len(self.recipe.layout)
            self._has_skipped = index > 0
            self._physics_changed &= index > 0
            self._begin(index)

    def throw(self) -> None:
        if self._cleared_at_s is None:
            self.throws[-1] += 1
            self._release(Ball(self.court.launcher, self.aim.velocity), is_thrown=True)
            self.cues.append(Cue("move"))

    def drop(self) -> None:
        """Onto the middle of a bar that nothing taller shields. It lights and breaks nothing."""
        bars, start = self.court.bars, glm.dvec2(LAUNCHER_X_M, DROP_M)
        first = max(range(min(len(bars), 5)), key=lambda bar: (bars[bar], bar))
        fall_s = math.sqrt(2 * (DROP_M - RADIUS_M - bars[first]) / self.gravity)
        self._release(Ball(start, glm.dvec2(((first + 0.5) * BAR_WIDTH_M - start.x) / fall_s, 0)))

    def drag(self, right: float, down: float) -> None:
        self._is_dragging = True
        self.aim.move(degrees=-down * DEGREES_PER_UNIT, speed_mps=right * MPS_PER_UNIT)

    def let_go(self) -> None:
        if self._is_dragging:
            self._is_dragging = False
            self.throw()

    def scroll(self, notches: float) -> None:
        self.aim.move(speed_mps=notches * STEP_MPS)

    def side_panels(self) -> list[SidePanel]:
        return [SidePanel(N_("Layout and physics"), lambda: self._panel)]

    def step(self, controls: Controls) -> None:
        self.time_s += STEP_S
        self.aim.move(controls.pitch * DEGREES_PER_S * STEP_S, controls.roll * MPS_PER_S * STEP_S)
        ball, was_moving = self.ball, not self.ball.at_rest
        for impact in self.court.step(ball, self.gravity, self.restitution):
            self._on_impact(impact)
        if self._rising_from_m is not None:
            self.apexes_m[-1] = max(self.apexes_m[-1], ball.position.y - self._rising_from_m)
        is_changed = (self.gravity, self.restitution) != self._own_physics
        self._physics_changed |= is_changed and any(self.throws)
        self._stage.follow(ball)
        if was_moving:
            self._history.follow(ball, self.gravity)
        waited_s = 0 if self._cleared_at_s is None else self.time_s - self._cleared_at_s
        if waited_s > NEXT_LAYOUT_AFTER_S and self.outcome == "running":
            self._begin(len(self.throws))

    def frame(self, alpha: float) -> Frame:
        physics = self.gravity, self.restitution
        return self._stage.frame(self.court, self.ball, self.aim, physics, self.time_s, alpha)

    def readouts(self) -> Readouts:
        layout, court = self.layout, self.court
        return Readouts(
            tallies=[
                (_("Throws"), _against_par(self.throws[-1], layout.par)),
                (_(layout.title or N_("Layout")), self._place()),
                (_("Lit"), f"{len(court.lit)} / {len(court.marked)}"),
                (_("In all"), _against_par(sum(self.throws), self._par)),
                (_("Angle"), f"{self.aim.angle_deg}°"),
                (_("Power"), _("{speed:.1f} m/s").format(speed=self.aim.speed_mps)),
            ],
            banner=None if self._cleared_at_s is None else Banner(_("All lit"), self._verdict()),
            task=_(layout.hint or N_("{boost} throws. Light the ringed bars.")),
            badge=self._badge(),
            markers=self._stage.markers(court),
            plots=self._history.plots(),
            panel=self._panel,
        )

    def result(self) -> Result:
        return Result(
            self.outcome,
            self.time_s,
            sum(self.throws),
            medal=self.medal(self.outcome, sum(self.throws)),
            extras={
                "restitution": self.restitution,
                "apexes_m": self.apexes_m,
                "at_rest": self.ball.at_rest,
            },
            details=self._scorecard(),
            is_assisted=self._physics_changed or self._has_skipped,
        )

    def _scorecard(self) -> list[tuple[str, str]]:
        if len(self.throws) > SCORECARD_ROWS:
            return [(_("Throws by layout"), " + ".join(map(str, self.throws)))]
        return [
            (_(layout.title) or f"{number}", _against_par(throws, layout.par))
            for number, layout, throws in zip(count(1), self.recipe.layout, self.throws)
        ]

    def _place(self) -> str:
        return f"{len(self.throws)} / {len(self.recipe.layout)}"

    def _badge(self) -> str:
        if self._physics_changed:
            return _("CHANGED VALUES · no best or medal")
        return _("PRACTICE · no best or medal") if self._has_skipped else ""

    def _verdict(self) -> str:
        over = self.throws[-1] - self.layout.par
        if not over:
            return _("On par")
        text = _("{count} over par") if over > 0 else _("{count} under par")
        return text.format(count=abs(over))

    def _reset_physics(self) -> None:
        self.gravity, self.restitution = self._own_physics

    def _begin(self, index: int) -> None:
        self.throws = [*(self.throws + [0] * index)[:index], 0]
        self.court = Court(self.recipe.layout[index])
        self._cleared_at_s: float | None = None
        # The player's own values last until a layout brings others.
        if (own := self.recipe.physics_of(self.layout)) != self._own_physics:
            self._own_physics = own
            self._reset_physics()
        self.aim.reset(self.layout.top_speed_mps)
        waiting = Ball(self.court.launcher, glm.dvec2())
        waiting.stop()
        self._release(waiting)

    def _release(self, ball: Ball, is_thrown: bool = False) -> None:
        self.ball, self._is_thrown = ball, is_thrown
        self._history = History(ball, self.gravity)
        self._stage.release(ball, is_thrown)
        # The drop, then each rebound, above the surface that was hit.
        self.apexes_m: list[float] = []
        self._rising_from_m: float | None = None

    def _on_impact(self, impact: Impact) -> None:
        if impact.is_on_top and impact.speed_mps * self.restitution > SLOWEST_REBOUND_MPS:
            self._rising_from_m = impact.point.y + impact.normal.y * RADIUS_M
            self.apexes_m += [0.0] if self.apexes_m else [DROP_M - self._rising_from_m, 0.0]
        if impact.speed_mps > HEARD_FROM_MPS:
            force = min(1, impact.speed_mps / LOUDEST_MPS)
            self.cues.append(Cue("bounce", strength=force))
            self._stage.spark(impact.point, force, self.time_s)
        if not self._is_thrown:
            return
        court = self.court
        lit, glass, bars = court.lit, court.glass, court.bars
        court.strike(impact)
        for bar in glass - court.glass:
            self._stage.shatter(bar, bars[bar], self.time_s)
            self.cues.append(Cue("shatter"))
        if court.lit != lit:
            self.cues.append(Cue("ring", streak=len(court.lit)))
            if not court.due:
                self._cleared_at_s = self.time_s
