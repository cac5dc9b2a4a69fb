"""What a level file says about the bouncing ball."""

from typing import Annotated

from msgspec import Meta

from game.world.ball_court import Gravity, Layout, Restitution
from game.world.recipes import Table


class BounceRecipe(Table, frozen=True):
    gravity_mps2: Gravity = 9.81
    restitution: Restitution = 0.8
    layout: Annotated[tuple[Layout, ...], Meta(min_length=1)] = (Layout(bars=(1, 2, 1.5, 3, 1, 2)),)

    def physics_of(self, layout: Layout) -> tuple[float, float]:
        """Its gravity and restitution."""
        restitution = self.restitution if layout.restitution is None else layout.restitution
        return layout.gravity_mps2 or self.gravity_mps2, restitution
