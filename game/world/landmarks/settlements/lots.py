"""Stands buildings on the land, and joins them into one piece."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.solids import Placement, moved
from game.world.grids import Grid
from game.world.landmarks.landmark import Disc, Piece
from game.world.landmarks.settlements import land
from game.world.landmarks.settlements.buildings import STILTS_M, Building
from game.world.landmarks.settlements.model import stamped, yawed
from game.world.landmarks.settlements.styles import Style
from game.world.terrain.ground import Terrain

# A floor lies this share of the way from the lowest ground under it to the highest.
FLOOR_SHARE, LOWEST_FLOOR_M, MOST_LIFT_M = 0.8, 1.5, 9
GARDEN_M, DETAIL_WITHIN_M, SEEN_WITHIN_M = 6, 600, 4200
AROUND = np.array([(-1, -1, 1, 1), (-1, 1, -1, 1)])


class Lot(NamedTuple):
    """A building where it stands."""

    building: Building
    position: glm.dvec3
    heading: float
    # How far it is raised when seen from afar, where coarser land would bury it.
    lift_m: float = 0

    @property
    def placement(self) -> Placement:
        return Placement(self.position, yawed(self.heading))

    @property
    def disc(self) -> Disc:
        return Disc(self.position.x, self.position.z, self.building.area.half_length_m + GARDEN_M)


def ground_around(terrain: Terrain, x: Grid, z: Grid, reach_m: Grid | float) -> Grid:
    """A row of four heights for each place."""
    east, south = AROUND[:, None] * np.reshape(reach_m, (-1, 1))
    return land.bed(terrain, x[:, None] + east, z[:, None] + south)


def stand(
    buildings: Sequence[Building], x: Grid, z: Grid, headings: Grid, terrain: Terrain, style: Style
) -> list[Lot]:
    reach_m = np.array([sum(building.area[2:]) / 2 for building in buildings])
    ground = np.maximum(ground_around(terrain, x, z, reach_m), 0)
    floors = ground.min(1) + np.ptp(ground, axis=1) * FLOOR_SHARE
    floors = np.maximum(floors + STILTS_M * style.is_on_stilts, LOWEST_FLOOR_M)
    lifts = np.clip(land.coarse_surface(terrain, x, z) - floors, 0, MOST_LIFT_M)
    rows = np.stack([x, floors, z, headings, lifts], 1).tolist()
    return [Lot(b, glm.dvec3(*row[:3]), *row[3:]) for b, row in zip(buildings, rows, strict=True)]


def piece_of(lots: Sequence[Lot], origin: glm.dvec3) -> Piece:
    places = np.array([tuple(lot.position - origin) for lot in lots])
    lifted = places + [(0, lot.lift_m, 0) for lot in lots]
    headings, solids = np.array([lot.heading for lot in lots]), []
    for lot in lots:
        at = Placement(lot.position - origin, yawed(lot.heading))
        solids += [moved(solid, at) for solid in lot.building.solids]
    return Piece(
        Placement(origin),
        stamped([lot.building.near for lot in lots], places, headings),
        solids,
        far_mesh=stamped([lot.building.far for lot in lots], lifted, headings),
        detail_within_m=DETAIL_WITHIN_M,
        seen_within_m=SEEN_WITHIN_M,
        night_mesh=stamped([lot.building.night for lot in lots], places, headings),
    )


def chimneys(lots: Sequence[Lot], most: int) -> list[glm.dvec3]:
    smoking = [(lot, lot.building.chimney) for lot in lots if lot.building.chimney]
    return [lot.placement.to_world(top) for lot, top in smoking[:most]]
