"""The bouncing ball: first a drop to watch, then a game of lighting the marked bars."""

import math
from collections import deque
from dataclasses import replace
from functools import cache, partial

import numpy as np
from pyglm import glm

from game.frame import Frame, Shape, View
from game.geometry.transforms import clamp, facing
from game.i18n import N_, _, ngettext
from game.scenes import backdrop, rows
from game.scenes.bounce import stage
from game.scenes.bounce.recipe import GRAVITIES, RESTITUTIONS, BounceRecipe, Layout
from game.scenes.readouts import Banner, Plot, Readouts
from game.scenes.rows import Row, Span
from game.scenes.scene import Binding, Cue, Outcome, Result, Scene
from game.scenes.scoring import Scoring
from game.world import ball as physics
from game.world.ball import BAR_WIDTH_M, RADIUS_M, Ball, Impact
from game.world.controls import STEP_S, Controls
from game.world.particles import CLEAR, Burst, Emitter, Particles


def _throws(score: float) -> str:
    count = round(score)
    return ngettext("{count} throw", "{count} throws", count).format(count=count)


SCORING = Scoring(_throws, lower_wins=True, shares=(0.8, 1, 1.6, 2.6))
DROP_M, LAUNCHER = 8.0, glm.dvec2(RADIUS_M + 0.1, 6.8)
ANGLES_DEG, SPEEDS_MPS = (-80, 60), (0.5, 12)
PLOTTED, STEPS_PER_PLOT, STEPS_PER_TRAIL = 70, 9, 3
HEARD_FROM_MPS, LOUDEST_MPS = 0.35, 12
NEXT_LAYOUT_AFTER_S = 1.8
# Of the hardest bounce.
SPARKS = Emitter(
    count=26,
    shape=Shape.GLOW,
    life_s=0.7,
    radius_m=(0.07, 0.03),
    colours=((1, 0.75, 0.35, 0), CLEAR),
    speed_mps=7,
    rise_mps=3,
    fall_mps2=9,
    streak_s=0.03,
)


class BounceScene(Scene):
    BINDINGS = (
        Binding("up", ("UP",), N_("Aim higher"), N_("Aim")),
        Binding("down", ("DOWN",), N_("Aim lower"), N_("Aim")),
        Binding("left", ("LEFT",), N_("Softer"), N_("Power")),
        Binding("right", ("RIGHT",), N_("Harder"), N_("Power")),
        Binding("boost", ("SPACE",), N_("Throw"), N_("Throw")),
        Binding("restart", ("R",), N_("Restart")),
        Binding("lighter", ("_1",), N_("Less gravity")),
        Binding("heavier", ("_2",), N_("More gravity")),
        Binding("duller", ("_3",), N_("Less bounce")),
        Binding("livelier", ("_4",), N_("More bounce")),
    )
    OTHER_CONTROLS = ((N_("Drag"), N_("Aim, and let go to throw")),)

    def __init__(self, recipe: BounceRecipe) -> None:
        super().__init__()
        self.recipe, self.scoring = recipe, SCORING
        par = sum(layout.par for layout in recipe.layout)
        self.medal_scores = SCORING.scaled(SCORING.shares, par)
        self.gravity, self.restitution = recipe.gravity_mps2, recipe.restitution
        self.angle_deg, self.speed_mps = 10.0, 4.0
        self._aiming = False
        self._particles = Particles()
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
        self._panel = [gravity, bounce, Row(N_("The level's own values"), self._reset_physics)]
        assert gravity.adjust
        assert bounce.adjust
        self.actions = {
            "boost": self.throw,
            "restart": self.restart,
            "lighter": partial(gravity.adjust, -1),
            "heavier": partial(gravity.adjust, 1),
            "duller": partial(bounce.adjust, -1),
            "livelier": partial(bounce.adjust, 1),
        }
        self.restart()

    @property
    def layout(self) -> Layout:
        return self.recipe.layout[len(self.throws) - 1]

    @property
    def outcome(self) -> Outcome:
        last = len(self.throws) == len(self.recipe.layout)
        return "finished" if last and self._cleared_at_s is not None else "running"

    def restart(self) -> None:
        self.throws: list[int] = []
        self._physics_changed = False
        self._next_layout()

    def throw(self) -> None:
        if self._cleared_at_s is None:
            self.throws[-1] += 1
            self._release(LAUNCHER, self._aim())
            self.cues.append(Cue("move"))

    def drag(self, right: float, down: float) -> None:
        self._aiming = True
        self._adjust_aim(degrees=-down * 0.35, speed_mps=right * 0.025)

    def let_go(self) -> None:
        if self._aiming:
            self._aiming = False
            self.throw()

    def step(self, controls: Controls) -> None:
        self.time_s += STEP_S
        self._adjust_aim(
            degrees=controls.pitch * 40 * STEP_S, speed_mps=controls.roll * 3.5 * STEP_S
        )
        ball = self.ball
        for impact in ball.step(self.layout.bars, self.gravity, self.restitution):
            self._on_impact(impact)
        if self._rising_from_m is not None:
            self.apexes_m[-1] = max(self.apexes_m[-1], ball.position.y - self._rising_from_m)
        changed = (self.gravity, self.restitution) != (
            self.recipe.gravity_mps2,
            self.recipe.restitution,
        )
        self._physics_changed |= changed and any(self.throws)
        self._steps += 1
        if self._steps % STEPS_PER_TRAIL == 0:
            self._trail.appendleft(ball.position)
        if self._steps % STEPS_PER_PLOT == 0 and not ball.at_rest:
            self._plotted.append((ball.position.y, ball.energy(self.gravity) / self.gravity))
        waited = (
            self._cleared_at_s is not None
            and self.time_s > self._cleared_at_s + NEXT_LAYOUT_AFTER_S
        )
        if waited and self.outcome == "running":
            self._next_layout()

    def frame(self, alpha: float) -> Frame:
        layout, flat = self.layout, glm.mix(self.ball.before, self.ball.position, alpha)
        ball, width = glm.dvec3(flat.x, flat.y, 0), len(layout.bars) * BAR_WIDTH_M
        target = glm.dvec3(width / 2, 4.1, 0)
        eye = target + glm.dvec3(-0.12, 0.24, 1) * max(17.5, width * 1.5)
        times = np.linspace(0, 0.5, 12).tolist()
        aim = [LAUNCHER + self._aim() * t - glm.dvec2(0, self.gravity * t * t / 2) for t in times]
        return Frame(
            View(eye, facing(target - eye), fov_deg=38, target=target),
            self.time_s,
            items=stage.items(layout.bars, layout.marked, self.lit, ball, self.ball.angle),
            lights=stage.lights(ball),
            ambient=(0.1, 0.11, 0.16),
            fog=backdrop.FOG,
            sky=backdrop.SKY,
            sprites=self._particles.sprites(self.time_s),
            lines=np.concatenate(
                [
                    stage.ribbon(
                        [flat, *self._trail], half_width_m=0.13, colour=(0.9, 0.4, 0.12, 0.2)
                    ),
                    stage.ribbon(aim, half_width_m=0.06, colour=(1, 1, 1, 1)),
                ]
            ),
        )

    def readouts(self) -> Readouts:
        top = max((energy for _height, energy in self._plotted), default=1)
        top = max(top, DROP_M)
        curves = {
            _("Height {metres:.1f} m").format(metres=self.ball.position.y): [
                height / top for height, _energy in self._plotted
            ],
            _("Energy {joules:.0f} J/kg").format(joules=self.ball.energy(self.gravity)): [
                energy / top for _height, energy in self._plotted
            ],
        }
        waiting = self.ball.at_rest and not any(self.throws)
        return Readouts(
            tallies=[
                (_("Throws"), f"{sum(self.throws)}"),
                (_("Layout"), f"{len(self.throws)} / {len(self.recipe.layout)}"),
                (_("Lit"), f"{len(self.lit)} / {len(set(self.layout.marked))}"),
            ],
            banner=None if self._cleared_at_s is None else Banner(_("All lit")),
            status=_("{boost} THROWS: LIGHT THE RINGED BARS") if waiting else "",
            badge=_("CHANGED VALUES · no best or medal") if self._physics_changed else "",
            plot=Plot(curves, PLOTTED),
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
            details=[(_("Throws by layout"), " + ".join(map(str, self.throws)))],
            is_assisted=self._physics_changed,
        )

    def _aim(self) -> glm.dvec2:
        angle = math.radians(self.angle_deg)
        return glm.dvec2(math.cos(angle), math.sin(angle)) * self.speed_mps

    def _adjust_aim(self, degrees: float, speed_mps: float) -> None:
        self.angle_deg = clamp(self.angle_deg + degrees, *ANGLES_DEG)
        self.speed_mps = clamp(self.speed_mps + speed_mps, *SPEEDS_MPS)

    def _reset_physics(self) -> None:
        self.gravity, self.restitution = self.recipe.gravity_mps2, self.recipe.restitution

    def _next_layout(self) -> None:
        self.throws.append(0)
        self.lit: set[int] = set()
        self._cleared_at_s: float | None = None
        # The drop is aimed at the middle of a bar that nothing taller shields.
        bars, start = self.layout.bars, glm.dvec2(LAUNCHER.x, DROP_M)
        first = max(range(min(len(bars), 5)), key=lambda bar: (bars[bar], bar))
        fall_s = math.sqrt(2 * (DROP_M - RADIUS_M - bars[first]) / self.gravity)
        self._release(start, glm.dvec2(((first + 0.5) * BAR_WIDTH_M - start.x) / fall_s, 0))

    def _release(self, position: glm.dvec2, velocity: glm.dvec2) -> None:
        self.ball, self._steps = Ball(position, velocity), 0
        self._trail = deque([position], 40)
        self._plotted: deque[tuple[float, float]] = deque(maxlen=PLOTTED)
        # The drop, then each rebound, above the surface that was hit.
        self.apexes_m: list[float] = []
        self._rising_from_m: float | None = None

    def _on_impact(self, impact: Impact) -> None:
        on_top = impact.bar is not None and impact.normal.y > 0.5
        if on_top and impact.speed_mps * self.restitution > physics.SLOWEST_REBOUND_MPS:
            self._rising_from_m = impact.point.y + impact.normal.y * RADIUS_M
            self.apexes_m += [0.0] if self.apexes_m else [DROP_M - self._rising_from_m, 0.0]
        if impact.speed_mps > HEARD_FROM_MPS:
            force = min(1, impact.speed_mps / LOUDEST_MPS)
            self.cues.append(Cue("bounce", strength=force))
            if count := int(SPARKS.count * force):
                place = glm.dvec3(impact.point.x, impact.point.y, 0)
                self._particles.emit(Burst(_sparks(count), place), self.time_s)
        marked = {number - 1 for number in self.layout.marked}
        if on_top and self.throws[-1] and impact.bar in marked - self.lit:
            self.lit |= marked & {impact.bar}
            self.cues.append(Cue("ring"))
            if self.lit == marked:
                self._cleared_at_s = self.time_s


@cache
def _sparks(count: int) -> tuple[Emitter]:
    """The fewer they are, the slower they fly."""
    return (replace(SPARKS, count=count, speed_mps=SPARKS.speed_mps * count / SPARKS.count),)
