"""A layout of bars for the ball: what each kind does to it, and which are lit."""

from copy import copy
from typing import Annotated, NamedTuple

from msgspec import Meta
from pyglm import glm

from game.i18n import _
from game.world.ball import RADIUS_M, Ball, Impact
from game.world.controls import STEP_S
from game.world.recipes import Table

GRAVITIES = (1.0, 25.0)
RESTITUTIONS = (0.0, 0.95)
SPEEDS_MPS = (0.5, 12.0)
LOWEST_BAR_M = 0.1
LAUNCHER_X_M = RADIUS_M + 0.1
# A spring sends the ball up at least this fast.
SPRING_MPS = 11.0
LONGEST_FORECAST_S = 8
Gravity = Annotated[float, Meta(ge=GRAVITIES[0], le=GRAVITIES[1])]
Restitution = Annotated[float, Meta(ge=RESTITUTIONS[0], le=RESTITUTIONS[1])]


class Layout(Table, frozen=True):
    # Their heights in metres, from the left.
    bars: Annotated[
        tuple[Annotated[float, Meta(ge=LOWEST_BAR_M, le=6)], ...], Meta(min_length=3, max_length=40)
    ]
    # The bars to light, counted from 1.
    marked: Annotated[tuple[int, ...], Meta(min_length=1)] = (1,)
    # Throws that earn gold.
    par: Annotated[int, Meta(ge=1, le=99)] = 2
    title: Annotated[str, Meta(max_length=40)] = ""
    hint: Annotated[str, Meta(max_length=200)] = ""
    # They light only in the order of `marked`.
    in_order: bool = False
    sand: tuple[int, ...] = ()
    springs: tuple[int, ...] = ()
    glass: tuple[int, ...] = ()
    launcher_m: Annotated[float, Meta(ge=0.6, le=8)] = 6.8
    top_speed_mps: Annotated[float, Meta(ge=1, le=SPEEDS_MPS[1])] = SPEEDS_MPS[1]
    # In place of the level's.
    gravity_mps2: Gravity | None = None
    restitution: Restitution | None = None

    def __post_init__(self) -> None:
        for key in ("marked", "sand", "springs", "glass"):
            if not all(1 <= number <= len(self.bars) for number in getattr(self, key)):
                text = _("`{key}` must count from 1 to {count}")
                raise ValueError(text.format(key=key, count=len(self.bars)))
        special = [*set(self.sand), *set(self.springs), *set(self.glass)]
        if len(special) > len(set(special)):
            raise ValueError(_("a bar can be in only one of `sand`, `springs` and `glass`"))
        if self.launcher_m <= self.bars[0] + RADIUS_M:
            text = _("`launcher_m` must be over {least:g}, to clear the first bar")
            raise ValueError(text.format(least=self.bars[0] + RADIUS_M))


class Forecast(NamedTuple):
    """The ball's places, step by step, up to its first bounce and from there to the second."""

    flight: list[glm.dvec2]
    rebound: list[glm.dvec2]


class Court:
    """It counts bars from 0."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.bars = layout, layout.bars
        self.launcher = glm.dvec2(LAUNCHER_X_M, layout.launcher_m)
        self.marked = tuple(dict.fromkeys(number - 1 for number in layout.marked))
        self.sand, self.springs, self.glass = (
            frozenset(number - 1 for number in numbers)
            for numbers in (layout.sand, layout.springs, layout.glass)
        )
        self.lit: frozenset[int] = frozenset()

    @property
    def due(self) -> list[int]:
        """The bars that would light now."""
        dark = [bar for bar in self.marked if bar not in self.lit]
        return dark[:1] if self.layout.in_order else dark

    def step(self, ball: Ball, gravity: float, restitution: float) -> list[Impact]:
        impacts = ball.step(self.bars, gravity, restitution)
        for impact in impacts:
            if impact.is_on_top and impact.bar in self.sand:
                ball.stop()
            elif impact.is_on_top and impact.bar in self.springs:
                ball.velocity = glm.dvec2(ball.velocity.x, max(ball.velocity.y, SPRING_MPS))
        return impacts

    def strike(self, impact: Impact) -> None:
        """What a thrown ball does to the bar."""
        if (bar := impact.bar) is None:
            return
        if impact.is_on_top and bar in self.due:
            self.lit |= {bar}
        if bar in self.glass:
            self.glass -= {bar}
            self.bars = (*self.bars[:bar], LOWEST_BAR_M, *self.bars[bar + 1 :])

    def forecast(self, velocity: glm.dvec2, gravity: float, restitution: float) -> Forecast:
        court, ball = copy(self), Ball(self.launcher, velocity)
        legs = [[ball.position]]
        for _step in range(round(LONGEST_FORECAST_S / STEP_S)):
            impacts = court.step(ball, gravity, restitution)
            legs[-1].append(ball.position)
            for impact in impacts:
                court.strike(impact)
            if impacts:
                legs.append([ball.position])
            if len(legs) > 2 or ball.at_rest:
                break
        return Forecast(legs[0], legs[1] if len(legs) > 1 else [])
