"""Houses, churches and farm buildings. Each has its floor at y = 0 and its door toward +z."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyglm import glm

from game.geometry.mesh import POSITION, Mesh, Point, Rgb, rgb, scaled
from game.geometry.solids import Box, Solid, enlarged
from game.geometry.transforms import FORWARD, turn
from game.memory import cache_until_collected
from game.world.landmarks.settlements.model import (
    GLASS,
    LAMPLIGHT,
    LIT_PANE_M,
    WHITE,
    Model,
    Rect,
)
from game.world.landmarks.settlements.styles import Style

# Walls go this far under the floor, for slopes, and as far land is drawn coarser.
FOOTING_M = 20
# So that a village is seen in time from a fast plane.
LARGER_THAN_LIFE = 1.35
STOREY_M, SHALLOW_RISE_M, STILTS_M = 4, 3.2, 3
# The half width, half length and storeys of each kind of house.
HOUSES = ((6.5, 9, 2), (5.5, 8, 1), (7, 8, 2), (6, 10, 1))
DOOR, BRICK, COPPER, STEEL = map(rgb, ("#4c3220", "#8c5440", "#4f9c84", "#c4cace"))
BARN_RED, HAY, TILES = map(rgb, ("#a03424", "#b8903c", "#b8502e"))


class Building(NamedTuple):
    near: Mesh
    far: Mesh
    night: Mesh
    solids: Sequence[Solid]
    area: Rect
    chimney: glm.dvec3 | None


class Draft:
    """A building that is being drawn: in detail, plainly, and by its lights."""

    def __init__(self, style: Style, area: Rect) -> None:
        self.style, self.area = style, area
        self.near, self.far, self.night = Model(), Model(), Model()
        self.chimney: Point | None = None

    def finished(self, scale: float = 1) -> Building:
        near, far, night = self.near.mesh(), self.far.mesh(), self.night.mesh(glow=1)
        for mesh in (near, far, night):
            mesh.vertices[:, POSITION] *= scale
        solids = [enlarged(solid, scale) for solid in self.near.solids]
        area = Rect(*(size * scale for size in self.area))
        return Building(
            near, far, night, solids, area, self.chimney and glm.dvec3(*self.chimney) * scale
        )

    def both(self, draw: Callable[[Model], None]) -> None:
        draw(self.near)
        draw(self.far)

    def walls(self, area: Rect, top: float, colour: Rgb, upper: Rgb | None = None) -> None:
        self.far.block(area, -FOOTING_M, top, colour)
        if self.style.is_on_stilts:
            self.near.solid_block(area, 0, top, colour)
            for x, _, z in area.grown(-0.6).ring(0):
                pile = [(0.6, -FOOTING_M, DOOR), (0.6, 0, self.style.footing)]
                self.near.spun(x, z, pile, 3)
            return
        self.near.solids.append(area.box(-FOOTING_M, top + 0.5))
        self.near.block(area, -FOOTING_M, 0, self.style.footing)
        self.near.block(area, 0, STOREY_M if upper else top, colour)
        if upper:
            self.near.block(area, STOREY_M, top, upper)

    def roof(self, area: Rect, eaves: float, colour: Rgb, gable: Rgb) -> float:
        """In the style's own way. Gives the height of its top."""
        match self.style.roof:
            case "flat":
                self.both(lambda model: model.face(area.ring(eaves), colour))
                return eaves
            case "thatch":
                return self._hipped(area, eaves, colour)
            case pitch:
                return self.gabled(area, eaves, colour, gable, is_steep=pitch == "steep")

    def gabled(self, area: Rect, eaves: float, colour: Rgb, gable: Rgb, is_steep: bool) -> float:
        x, z, wide, long = area
        rise_m, overhang_m = (wide, 0.7) if is_steep else (SHALLOW_RISE_M, 1.6)
        ridge, edge = eaves + rise_m, eaves - overhang_m * rise_m / wide
        for side in (1, -1):
            out, end = x + side * (wide + overhang_m), side * (long + overhang_m)
            slope = [
                (out, edge, z + end),
                (out, edge, z - end),
                (x, ridge, z - end),
                (x, ridge, z + end),
            ]
            wall_z = z + side * long
            peak = [
                (x - side * wide, eaves, wall_z),
                (x + side * wide, eaves, wall_z),
                (x, ridge, wall_z),
            ]
            for model in (self.near, self.far):
                model.face(slope, colour)
                model.face(peak, gable)
        if is_steep:
            half_size = glm.dvec3(wide / math.sqrt(2), wide / math.sqrt(2), long)
            self.near.solids.append(
                Box(glm.dvec3(x, eaves, z), half_size, turn(math.pi / 4, FORWARD))
            )
        else:
            self.near.solids.append(area._replace(half_width_m=wide / 2).box(eaves, ridge - 0.7))
        return ridge

    def _hipped(self, area: Rect, eaves: float, colour: Rgb) -> float:
        ridge = area._replace(half_width_m=0, half_length_m=area.half_length_m / 2.5)
        lower, upper = area.grown(1.5).ring(eaves - 0.6), ridge.ring(eaves + 4.5)
        self.both(lambda model: model.loft(lower, upper, colour))
        self.near.solids.append(area.grown(-area.half_width_m / 2).box(eaves, eaves + 3))
        return eaves + 4.5

    def windows(
        self, area: Rect, side: int, shares: Sequence[float], sill: float, height_m: float = 1.8
    ) -> None:
        self.near.panes(area, side, shares, heights=(sill, sill + height_m), width_m=1.8)
        # Only the first is lit, and it is drawn larger so that it shows from afar.
        self.night.panes(
            area,
            side,
            shares[:1],
            heights=(sill - 0.3, sill + height_m + 0.3),
            width_m=2.8,
            colour=LAMPLIGHT,
            proud_m=LIT_PANE_M,
        )

    def door(self, area: Rect, width_m: float, height_m: float, colour: Rgb = DOOR) -> None:
        self.near.panes(area, 0, [0.5], heights=(0, height_m), width_m=width_m, colour=colour)


@cache_until_collected
def house(style: Style, variant: int) -> Building:
    wide, long, storeys = HOUSES[variant]
    storeys = 1 if style.is_on_stilts else 2 if style.timber else storeys
    area, eaves, wall = Rect(0, 0, wide, long), storeys * STOREY_M + 0.6, style.walls[variant]
    draft = Draft(style, area)
    upper = style.timber if variant != 1 else None
    draft.walls(area, eaves, wall, upper)
    top = draft.roof(area, eaves, style.roofs[variant], upper or wall)
    draft.door(area, 2, 3)
    sill = eaves - 3.2
    draft.windows(area, 0, (0.2, 0.8), sill)
    draft.windows(area, 2, (0.5,), sill)
    for side in (1, 3):
        draft.windows(area, side, (0.28, 0.72), sill)
    if style.roof == "flat":
        # A room on the roof gives a pueblo its steps.
        loft = Rect(wide * 0.3, -long * 0.4, wide * 0.7, long * 0.6)
        draft.near.solid_block(
            loft, eaves, eaves + 3.6, scaled(wall, 0.95), style.roofs[variant - 1]
        )
        draft.chimney = (loft.x, eaves + 3.6, loft.z)
    elif variant % 2 == 0 and not style.is_on_stilts:
        stack = Rect(1.6, -long / 2, 0.7, 0.7)
        draft.near.block(stack, eaves, top + 1, BRICK)
        draft.chimney = (stack.x, top + 1, stack.z)
    return draft.finished(LARGER_THAN_LIFE)


@cache_until_collected
def church(style: Style) -> Building:
    nave, tower, eaves = Rect(0, -5, 8, 15), Rect(0, 14.5, 4.5, 4.5), 11
    draft = Draft(style._replace(roof="steep"), Rect(0, 0, 8, 20))
    is_low = style.roof in ("flat", "thatch")
    belfry, roof = (20, TILES) if is_low else (27, style.roofs[0])
    draft.walls(nave, eaves, style.church)
    draft.gabled(nave, eaves, roof, style.church, is_steep=not is_low)
    draft.walls(tower, belfry, style.church)
    draft.door(tower, 3.4, 5.5)
    for side in range(4):
        draft.windows(tower, side, (0.5,), belfry - 6, 3.6)
    for side in (1, 3):
        draft.windows(nave, side, (0.5, 0.2, 0.8), 3.5, 5)
    draft.windows(nave, 2, (0.5, 0.3, 0.7), 3.5, 5)
    if style.roof == "flat":
        dome = [(4.4, belfry, COPPER), (3.6, belfry + 3.4, COPPER), (0, belfry + 5.6, COPPER)]
        draft.near.face(tower.ring(belfry), style.church)
        draft.both(lambda model: model.spun(0, tower.z, dome))
        draft.near.post(0, tower.z, belfry, belfry + 5.5, 3.6)
    else:
        colour, tip = COPPER if style.timber else roof, belfry + (9 if is_low else 20)
        spire = [(7.2, belfry, colour), (3.6, belfry + 3, colour), (0, tip, colour)]
        draft.both(lambda model: model.spun(0, tower.z, spire, 4))
        draft.near.post(0, tower.z, belfry, (belfry + tip) / 2, 2.4)
        draft.near.post(0, tower.z, belfry, tip, 0.8)
    return draft.finished(LARGER_THAN_LIFE)


@cache_until_collected
def barn(style: Style) -> Building:
    area, eaves = Rect(0, 0, 9, 17), 7.5
    draft = Draft(style, area)
    wall = style.timber or (style.walls[0] if style.is_on_stilts else BARN_RED)
    roof = HAY if style.is_on_stilts else scaled(STEEL, 0.65)
    draft.walls(area, eaves, wall)
    draft.gabled(area, eaves, roof, wall, is_steep=style.roof == "steep")
    draft.near.panes(area, 0, (0.27, 0.73), heights=(0, 6), width_m=3, colour=WHITE)
    draft.door(area, 5.2, 6, GLASS)
    for side in (1, 3):
        draft.windows(area, side, (0.5, 0.2, 0.8), 3.5, 1.4)
    return draft.finished(LARGER_THAN_LIFE)


@cache_until_collected
def silo(style: Style) -> Building:
    draft = Draft(style, Rect(0, 0, 4.5, 4.5))
    foot, tip = (4.5, -FOOTING_M, STEEL), (0, 27, BARN_RED)
    bands = [(4.5, 16, STEEL), (4.5, 18, BARN_RED), (4.5, 23, STEEL), (3, 25.8, BARN_RED)]
    draft.near.spun(0, 0, [foot, *bands, tip], 8)
    draft.far.spun(0, 0, [foot, bands[2], tip], 4)
    draft.near.post(0, 0, -FOOTING_M, 27, 4.4)
    draft.night.spun(0, 0, [(0.8, 27, LAMPLIGHT), (0, 28.4, LAMPLIGHT)], 3)
    return draft.finished(LARGER_THAN_LIFE)


MILL_HUB: Point = (0, 24, 6.5)
SAIL_M = 17


@cache_until_collected
def windmill(style: Style) -> Building:
    """Without its sails, which turn."""
    draft, wall, cap = Draft(style, Rect(0, 0, 6, 6)), style.church, style.roofs[0]
    outline = [(7.5, -FOOTING_M, wall), (6.2, 0, style.footing), (4, 22, wall)]
    draft.near.spun(0, 0, [*outline, (5, 22.1, cap), (3.8, 26, cap), (0, 28.5, cap)], 8)
    draft.far.spun(0, 0, [outline[0], outline[2], (0, 28.5, cap)], 5)
    draft.near.block(Rect(0, 5, 0.6, 1.5), 23.4, 24.6, DOOR, DOOR)
    draft.door(Rect(0, 0, 5.7, 5.7), 2.2, 3.4)
    draft.windows(Rect(0, 0, 4.6, 4.6), 0, (0.5,), 11)
    draft.near.post(0, 0, -FOOTING_M, 14, 5.5)
    draft.near.post(0, 0, 10, 28, 4.2)
    return draft.finished()


@cache_until_collected
def mill_sails() -> tuple[Mesh, Sequence[Solid]]:
    model = Model()
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        for inner, near, far, colour in ((0, -0.4, 0.4, DOOR), (4, 0.4, 4, WHITE)):
            corners = ((inner, near), (SAIL_M, near), (SAIL_M, far), (inner, far))
            model.sheet([(x * out - y * by, y * out + x * by, 0) for out, by in corners], colour)
        centre = glm.dvec3(x * SAIL_M / 2 - y * 1.8, y * SAIL_M / 2 + x * 1.8, 0)
        half_size = glm.dvec3(SAIL_M / 2, 2, 0.4) if x else glm.dvec3(2, SAIL_M / 2, 0.4)
        model.solids.append(Box(centre, half_size))
    return model.mesh(), model.solids
