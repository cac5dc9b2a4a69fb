"""The land, and the sky, fog and weather over it."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pyglm import glm

from game.frame.lights import BLACK
from game.geometry.mesh import Array, Rgb

FogMode = Literal["linear", "exp", "exp2"]
Way = tuple[float, float, float]
SHADOW_UNIT_M = 0.3
FAINTEST_SUNLIGHT = 0.015
DECK_DEPTH_M = 450


@dataclass(frozen=True, slots=True)
class Fog:
    mode: FogMode = "linear"
    density_per_m: float = 0
    mist: float = 0
    mist_height_m: float = 100
    # How deep the eye is in a cloud, 0..1.
    whiteout: float = 0
    # How brightly lightning lights the land, 0..1.
    flash: float = 0
    # Linear fog begins this share of the way to where it ends.
    start_share: float = 0


@dataclass(frozen=True, eq=False)
class Dome:
    """What is seen overhead in clear weather."""

    # As the screen shows them, laid out as world/sky/dome.py says.
    colours: Array
    # The sun itself, even under the horizon, and the north pole of the stars.
    sun: tuple[float, float, float]
    pole: tuple[float, float, float]


@dataclass(frozen=True, slots=True, eq=False)
class Sky:
    """The three lights are linear. The other colours are as the screen shows them."""

    # Where the sunlight comes from, which by night is the Moon. It is always above the horizon.
    sun: tuple[float, float, float]
    sunlight: Rgb
    skylight: Rgb
    groundlight: Rgb
    zenith: Rgb
    horizon: Rgb
    glow: Rgb
    haze: Rgb
    cloud_lit: Rgb
    cloud_shade: Rgb
    night: float = 0
    dome: Dome | None = None
    # How far the dome gives way to a plain blend of the zenith, the horizon and the glow, 0..1.
    overcast: float = 0
    # The linear light on the clouds, and where it comes from. At dusk that is the afterglow.
    cloudlight: Rgb = BLACK
    cloud_sun: tuple[float, float, float] = (0, 1, 0)
    # The optical depth, straight up, of a fog that has the haze's colour.
    veil: float = 0

    @property
    def casts_shadows(self) -> bool:
        """Not in the twilight, when `sun` goes over to the Moon."""
        return max(self.sunlight) > FAINTEST_SUNLIGHT


@dataclass(frozen=True, eq=False)
class ShadowHeights:
    """A square map of the heights below which the land hides this sun, in SHADOW_UNIT_M."""

    sun: tuple[float, float, float]
    levels: Array


class Shelf:
    """Where what is slow to work out is kept for the next run. This one keeps nothing."""

    def get(self, key: object) -> Any:
        """None, if it is not there."""

    def put(self, key: object, thing: object) -> bool:
        """Gives whether it is kept."""
        return False

    def cached[T](self, key: object, jobs: Generator[None, None, T]) -> Generator[None, None, T]:
        """Gives what the jobs make, and does them one at a time if it is not there yet."""
        found: T | None = self.get(key)
        if found is None:
            found = yield from jobs
            # The shelf's copy takes memory only where it is read.
            if self.put(key, found) and (kept := self.get(key)) is not None:
                found = kept
        return found


@dataclass(eq=False)
class Land:
    """Square maps that wrap."""

    heights: Array
    cell_m: float
    # Two maps of bytes. The survey: the normal's x and z, cloud shade, and the sky in view. The
    # cover: forest, river, dryness, and gully. They are large and are read once, so are not kept.
    surface: Callable[[], tuple[Array, Array]]
    # Rows of: the middle of a cloud's base, its half width, its shape's number, and its turn.
    clouds: Array
    # The block of look.glsl.
    look: Sequence[float]
    is_farmed: bool
    # For a sun, in batches: the cells that landmarks shade, and the share of it that each is left.
    landmark_shadows: Callable[[Way], Iterator[tuple[Array, Array]]] | None = None
    # Then the highest values in the cover's map of rivers are still water.
    has_lakes: bool = False
    # For what follows from all the above. A changed copy of the land does not inherit it.
    shelf: Shelf = field(default=Shelf(), init=False)

    @property
    def span_m(self) -> float:
        return len(self.heights) * self.cell_m

    @cached_property
    def coarse_heights(self) -> Array:
        """Every second row and column. With it, only the nearest `heights` need be in memory."""
        return self.heights[::2, ::2].copy()


class Wake(NamedTuple):
    """Water that a low plane has ruffled, on the GPU tiers."""

    place: glm.dvec3
    velocity: glm.dvec3
    # 0..1.
    strength: float


@dataclass(slots=True)
class Weather:
    # How far the wind has carried the clouds.
    drift_m: glm.dvec3 = field(default_factory=glm.dvec3)
    # The height of the overcast's underside, or 0 if there is none.
    deck_m: float = 0
    # How hard each falls, 0..1; how far it has come; and how fast it passes the eye.
    rain: float = 0
    snow: float = 0
    fallen_m: glm.dvec3 = field(default_factory=glm.dvec3)
    fall_mps: glm.dvec3 = field(default_factory=glm.dvec3)
    # How much snow lies on the land, the trees and the roofs, 0..1.
    snow_cover: float = 0
    # How bright it is, 0..1, and where it leaves the deck.
    lightning: float = 0
    lightning_at: glm.dvec3 = field(default_factory=glm.dvec3)
