"""What a level says about its course."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from game.i18n import _
from game.world.course import planner
from game.world.course.airstrip import GLIDE_SLOPE
from game.world.recipes import Degrees, Height, Place, Seed, Share, Table

CLOSEST_RINGS_M, LONGEST_M = 50, 100_000
HIGHEST_RING_M, RING_RADII_M = 9000, (8, 200)
# Each is x, z and the height above the ground. Its own radius may follow, and then its heading.
Rings = tuple[Annotated[tuple[Place, ...], Meta(min_length=3, max_length=5)], ...]


class CourseRecipe(Table, frozen=True):
    """Without `rings`, a course is found that follows the land."""

    rings: Rings = ()
    # As a ring is written. Without a heading, it faces the first ring.
    start_m: tuple[Place, Place, Height] | None = None
    start_heading_deg: Degrees | None = None
    ring_radius_m: Annotated[float, Meta(ge=8, le=200)] = 26
    style: planner.CourseStyle = "valley"
    length_m: Annotated[float, Meta(ge=1500, le=30_000)] = 8000
    height_m: Annotated[float, Meta(ge=10, le=2000)] = 34
    spacing_m: Annotated[float, Meta(ge=200, le=1200)] = 550
    twist: Annotated[int, Meta(ge=1, le=3)] = 2
    seed: Seed = 1
    # It is found near here, in shares of the land from the west and the north, and keeps to the
    # land. An endless run then stays in its world.
    around: tuple[Share, Share] | None = None
    time_limit_s: Annotated[float, Meta(ge=10, le=900)] = 60
    drones: Annotated[int, Meta(ge=0, le=12)] = 0
    # How far to the side of the airstrip's centre line a landing starts.
    offset_m: Annotated[float, Meta(ge=-1000, le=1000)] = 0
    # Of a landing on an airfield: the metres of height that it loses in each metre.
    slope: Annotated[float, Meta(ge=GLIDE_SLOPE, le=0.22)] = GLIDE_SLOPE
    # A race with this ends in a landing.
    land_on: Literal["airfield", "carrier"] | None = None
    # Of `rings`, which then make a circuit.
    laps: Annotated[int, Meta(ge=1, le=9)] = 1
    # A course that is found swings this far to the left and right, and up, from gate to gate.
    weave_m: Annotated[float, Meta(ge=0, le=200)] = 0
    swell_m: Annotated[float, Meta(ge=0, le=400)] = 0
    # The rings shrink or grow to this, and swing this far to either side.
    last_radius_m: Annotated[float, Meta(ge=8, le=200)] | None = None
    sway_m: Annotated[float, Meta(ge=0, le=200)] = 0
    # A race with this is lost when its clock runs out.
    ring_adds_s: Annotated[float, Meta(ge=0.5, le=120)] | None = None
    # The engine cuts out above this height over the ground, and after this long at full throttle.
    ceiling_m: Annotated[float, Meta(ge=15, le=9000)] | None = None
    fuel_s: Annotated[float, Meta(ge=0, le=3600)] | None = None
    # They make a free flight a tour, and are written as rings are.
    sights: Annotated[Rings, Meta(max_length=24)] = ()
    # An endless run is over at the portal of this world.
    worlds: Annotated[int, Meta(ge=1, le=99)] | None = None

    def __post_init__(self) -> None:
        if self.laps > 1 and len(self.rings) < 3:
            raise ValueError(_("`laps` needs three or more `rings`"))
        for key, rings in (("rings", self.lapped), ("sights", self.sights)):
            spots = [each[:2] for each in (self.start_m, *rings) if each and rings]
            gaps = np.linalg.norm(np.diff(np.reshape(spots, (-1, 2)), axis=0), axis=1)
            if len(spots) == 1:
                raise ValueError(_("`{key}` needs two or more, or a `start_m`").format(key=key))
            if (gaps < CLOSEST_RINGS_M).any() or gaps.sum() > LONGEST_M:
                text = _("the start and the rings must be 50 m or more apart, and within 100 km")
                raise ValueError(text)
            if not all(map(_is_sound, rings)):
                text = _("in `{key}`, a height is from 0 to 9000, and a radius from 8 to 200")
                raise ValueError(text.format(key=key))

    @property
    def lapped(self) -> Rings:
        """A circuit ends at its first ring."""
        return self.rings * self.laps + self.rings[: self.laps > 1]


def _is_sound(ring: Sequence[float]) -> bool:
    least_m, most_m = RING_RADII_M
    return 0 <= ring[2] <= HIGHEST_RING_M and all(least_m <= each <= most_m for each in ring[3:4])
