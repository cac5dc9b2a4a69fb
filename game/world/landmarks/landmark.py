"""What a landmark is made of: what is seen, what can be hit, and what can be flown through."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Picture
from game.geometry.mesh import Mesh, Rgb
from game.geometry.solids import Placement, Solid
from game.world.course.route import Route
from game.world.grids import Grid
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain


class Deck(NamedTuple):
    """A runway: the rectangle around a piece's origin at y = 0. Planes land toward its -z."""

    half_width_m: float
    half_length_m: float
    # A carrier's wires stop a plane, and its catapult throws it off again.
    has_catapult: bool = False


class Motion(NamedTuple):
    # From the time. It must be smooth, and depend on nothing else, so that replays agree.
    # Landmarks are pickled into the cache, so it is no lambda and no inner function.
    at: Callable[[float], Placement]
    # The piece's origin never gets farther than this from its `placement`.
    range_m: float = 0


@dataclass(frozen=True, eq=False)
class Piece:
    """One rigid part, in metres from its own origin. Pieces may share a mesh."""

    placement: Placement
    mesh: Mesh
    solids: Sequence[Solid] = ()
    motion: Motion | None = None
    deck: Deck | None = None
    # Beyond `detail_within_m` the plainer `far_mesh` is drawn, and beyond `seen_within_m` nothing.
    far_mesh: Mesh | None = None
    detail_within_m: float = 700
    seen_within_m: float = 3500
    # Added when the sun is low, such as lit windows.
    night_mesh: Mesh | None = None
    # It lies on the ground, like a road, and must not sink into the coarser land far away.
    is_decal: bool = False
    # Thin things, as rows of `Frame.lines` from its origin along the world's axes. They are drawn
    # at least a pixel wide. Beyond `detail_within_m` only `far_wires` are.
    wires: Grid | None = None
    far_wires: Grid | None = None
    # A texture over both meshes.
    picture: Picture | None = None
    # The picture's alpha says how clear it is.
    see_through: bool = False
    # `Item.joints` from the time, so that one mesh can show many turning parts.
    joints: Callable[[float], Grid] | None = None
    # Without this it is only there to be hit, as another piece's joints show it.
    is_drawn: bool = True

    def at(self, time_s: float) -> Placement:
        return self.motion.at(time_s) if self.motion else self.placement

    @cached_property
    def radius_m(self) -> float:
        """Of a sphere around its origin that holds all of it."""
        drawn = float(np.linalg.norm(self.mesh.points, axis=1).max())
        return max([drawn, *(glm.length(s.centre) + s.bounding_radius_m for s in self.solids)])


GapKind = Literal["bridge", "arch", "cable", "towers", "hangar"]


class Gap(NamedTuple):
    """An upright, clear rectangle to fly through along its z, either way."""

    kind: GapKind
    placement: Placement
    half_width_m: float
    half_height_m: float


class Lamp(NamedTuple):
    """A point of light that is seen from afar at night."""

    position: glm.dvec3
    colour: Rgb
    pixels: float = 4
    # With none it burns steadily.
    flash_every_s: float = 0


class Disc(NamedTuple):
    x: float
    z: float
    radius_m: float


@dataclass(frozen=True, eq=False)
class Landmark:
    kind: str
    pieces: Sequence[Piece]
    # The ground that it takes. No tree grows there, and no other landmark is put there.
    footprint: Sequence[Disc]
    gaps: Sequence[Gap] = ()
    lamps: Sequence[Lamp] = ()
    # Where smoke rises, and where a windsock hangs. Both are drawn as the wind has them.
    chimneys: Sequence[glm.dvec3] = ()
    windsocks: Sequence[glm.dvec3] = ()
    # Trees grow here, but no other landmark is put here: under a runway's approach, say.
    airspace: Sequence[Disc] = ()
    # Where its streets end, and a road may begin.
    road_ends: Sequence[glm.dvec3] = ()


def taken_by(landmarks: Iterable[Landmark]) -> Grid:
    """Rows of x, z and a radius, where no other landmark may be put."""
    discs = [disc for each in landmarks for disc in (*each.footprint, *each.airspace)]
    return np.reshape(discs, (-1, 3))


class Site(NamedTuple):
    """All that a landmark is built from besides the land."""

    x: float
    z: float
    # In radians, clockwise from north: the way that its -z points.
    heading: float
    # Any more numbers that its kind needs. A level gives none, and then the land decides.
    numbers: tuple[float, ...] = ()
    # It was put here for the level's route to go through one of its gaps.
    spans_route: bool = False


class Survey(NamedTuple):
    """What sites are found from."""

    terrain: Terrain
    # The area that drains through each cell of a coarser grid, in square metres.
    catchment: Grid
    ground: GroundRecipe
    route: Route | None
    rng: np.random.Generator
    # The level's own landmarks, and those that earlier kinds have placed.
    standing: Sequence[Landmark] = ()
    # The sites so far, by kind. It grows as `find` yields, which shows whether a site fitted.
    chosen: Sequence[tuple[str, Site]] = ()
    # On real land, a map of where its rivers and lakes are.
    is_wet: Grid | None = None

    @property
    def is_real(self) -> bool:
        return self.terrain.lakes is not None

    def wet_share(self, x: Grid, z: Grid) -> Grid | float:
        """Of the points along the last axis, how many lie in real water."""
        if self.is_wet is None:
            return 0
        size = len(self.is_wet)
        rows, columns = np.rint(np.array([z, x]) * (size / self.terrain.span_m)).astype(int) % size
        return np.asarray(self.is_wet[rows, columns].mean(-1))


class Kind(NamedTuple):
    # Gives at most as many as the world should have. Those that do not fit are left out.
    find: Callable[[Survey], Iterable[Site]]
    build: Callable[[Site, Terrain, GroundRecipe], Landmark]
