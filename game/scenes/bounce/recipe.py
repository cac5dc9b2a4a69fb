"""What a level file says about the bouncing ball."""

from typing import Annotated

from msgspec import Meta

from game.world.recipes import Table

GRAVITIES = (1.0, 25.0)
RESTITUTIONS = (0.0, 0.95)


class Layout(Table, frozen=True):
    # Their heights in metres, from the left.
    bars: Annotated[
        tuple[Annotated[float, Meta(ge=0.1, le=6)], ...], Meta(min_length=3, max_length=40)
    ]
    # The bars to light, counted from 1.
    marked: Annotated[tuple[int, ...], Meta(min_length=1)] = (1,)
    # Throws that earn gold.
    par: Annotated[int, Meta(ge=1, le=99)] = 2

    def __post_init__(self) -> None:
        if not all(1 <= number <= len(self.bars) for number in self.marked):
            raise ValueError(f"`marked` must count from 1 to {len(self.bars)}")


class BounceRecipe(Table, frozen=True):
    gravity_mps2: Annotated[float, Meta(ge=GRAVITIES[0], le=GRAVITIES[1])] = 9.81
    restitution: Annotated[float, Meta(ge=RESTITUTIONS[0], le=RESTITUTIONS[1])] = 0.8
    layout: Annotated[tuple[Layout, ...], Meta(min_length=1)] = (Layout(bars=(1, 2, 1.5, 3, 1, 2)),)
