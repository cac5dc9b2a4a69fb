"""An airfield's tarmac and buildings, around the middle of its runway. Planes land toward -z."""

import math
from itertools import pairwise

from game.geometry.mesh import Rgb, rgb, scaled
from game.memory import cache_until_collected
from game.world.course.airstrip import AIM_M, HALF_WIDTH_M, LENGTH_M
from game.world.landmarks.settlements import markings
from game.world.landmarks.settlements.aircraft_models import fuel_truck, parked_plane
from game.world.landmarks.settlements.markings import Patch
from game.world.landmarks.settlements.model import (
    GLASS,
    LAMPLIGHT,
    LIT_PANE_M,
    WHITE,
    Model,
    Rect,
    slab,
)

END_M = LENGTH_M / 2
RUNWAY = Rect(0, 0, HALF_WIDTH_M, END_M)
# The level ground that it needs: along the runway, and under the buildings.
PLATFORMS = (Rect(0, 0, 54, END_M + 30), Rect(0, 110, 90, 150))
OPEN_HANGAR, OPEN_EAVES_M, OPEN_RISE_M = Rect(-62, 110, 23, 24), 15, 8
TOWER, TOWER_HEIGHT_M = Rect(76, 215, 8, 13), 38
TAXIWAY_X = 43
WINDSOCKS = ((-36, END_M - 110), (-36, 110 - END_M))
WINDSOCK_HEIGHT_M = 9
TARMAC, RUBBER, TAXIWAY, CONCRETE = map(rgb, ("#47484c", "#3c3d41", "#5c5d60", "#96948c"))
YELLOW, RED, BLUE = map(rgb, ("#e8bd2a", "#c8352a", "#2a5fa8"))
STEEL, SHADE, CAB_GLASS = map(rgb, ("#aab2b6", "#4a5056", "#2f7f92"))


def _runway_end(designator: int, is_near: bool) -> list[Patch]:
    aim_z = END_M - AIM_M
    paint = [(Rect(0, aim_z - 40, 6, 110), RUBBER)]
    paint += [(Rect(x, aim_z, 3, 25), WHITE) for x in (-13, 13)]
    paint += [(Rect(x * s, END_M - 24, 1.6, 18), WHITE) for x in (5, 12, 19) for s in (-1, 1)]
    if is_near:
        paint += [(Rect(x, aim_z - 130, 1.5, 12), WHITE) for x in (-13, 13)]
        paint += markings.number(designator, END_M - 68, 2.6, WHITE)
    return paint


def tarmac(designator: int, verge: Rgb | None, is_near: bool) -> Model:
    """The designator is the runway's heading in tens of degrees."""
    paint = [(area, verge) for area in PLATFORMS if verge]
    paint += [(Rect(TAXIWAY_X, 0, 7, END_M), TAXIWAY)]
    paint += [(Rect(32, z, 6, 10), TAXIWAY) for z in (END_M - 10, 110, 10 - END_M)]
    paint += [(Rect(68, 110, 18, 130), CONCRETE), (Rect(-56, 110, 30, 70), CONCRETE)]
    paint += [(RUNWAY._replace(half_length_m=END_M + 20), TAXIWAY), (RUNWAY, TARMAC)]
    paint += _runway_end(designator, is_near)
    paint += markings.turned_round(_runway_end((designator + 17) % 36 + 1, is_near))
    paint += [(Rect(x, 0, 0.5, END_M), WHITE) for x in (-24.5, 24.5)]
    if is_near:
        paint += [(Rect(0, z, 0.7, 15), WHITE) for z in range(-385, 386, 55)]
        paint += [(Rect(TAXIWAY_X, 0, 0.4, END_M - 10), YELLOW)]
        paint += [(Rect(OPEN_HANGAR.x, 110, 0.6, 70), YELLOW)]
    model = Model()
    markings.inlay(model, paint)
    return model


def _hangar(area: Rect, eaves_m: float, rise_m: float, *, is_open: bool, is_near: bool) -> Model:
    """An arched shed, with its ends toward z."""
    model, wide, long = Model(), area.half_width_m, area.half_length_m
    shares = (1, 0.7, 0.27, -0.27, -0.7, -1) if is_near else (1, 0.4, -0.4, -1)
    arch = [(wide * share, eaves_m + rise_m * (1 - share * share)) for share in shares]
    section = [(wide, 0), *arch, (-wide, 0)]
    for (x0, y0), (x1, y1) in pairwise(section):
        corners = [(x0, y0, long), (x0, y0, -long), (x1, y1, -long), (x1, y1, long)]
        model.face(corners, WHITE if x0 == x1 else RED if is_open else STEEL)
        if is_open:
            model.face(corners[::-1], scaled(BLUE, 0.7) if x0 == x1 else SHADE)
        if is_open or x0 != x1:
            model.solids.append(slab(corners[0], corners[1], corners[2], 0.8))
    if not is_open:
        walls = Rect(0, 0, wide, long)
        model.solids.append(walls.box(0, eaves_m + 1))
        model.face([(x, y, long) for x, y in section], WHITE)
        model.face([(-x, y, -long) for x, y in section], WHITE)
        if is_near:
            model.panes(walls, 2, [0.2, 0.8], heights=(0, eaves_m), width_m=8, colour=BLUE)
            model.panes(walls, 2, [0.5], heights=(0, eaves_m), width_m=11, colour=SHADE)
    elif is_near:
        # A striped frame round each mouth shows the way in, and gives the shell a thickness.
        for n, ((x0, y0), (x1, y1)) in enumerate(pairwise(section)):
            rim = [(x0, y0), (x0 * 1.06, y0 * 1.07), (x1 * 1.06, y1 * 1.07), (x1, y1)]
            for z in (-long, long):
                model.sheet([(x, y, z) for x, y in rim], YELLOW if n % 2 else SHADE)
    return model


def _tower(is_near: bool) -> Model:
    model, office = Model(), TOWER._replace(x=0, z=0)
    model.solid_block(office, 0, 8, WHITE, SHADE)
    outline: list[tuple[float, float, Rgb]] = [
        (4, 8, WHITE),
        (3.2, 24, WHITE),
        (6, 27, RED),
        (7.2, 32, CAB_GLASS),
        (0, 34, RED),
    ]
    if is_near:
        outline[1:2] = [(3.6, 16, WHITE), (3.45, 19, RED), (3.2, 24, WHITE)]
        outline[-1:] = [(8, 32.2, SHADE), (0.4, 34, RED), (0.15, TOWER_HEIGHT_M, WHITE)]
        _office_windows(model, GLASS)
    model.spun(0, 0, outline, 8 if is_near else 4)
    model.post(0, 0, 0, 30, 3.6)
    model.solids.append(Rect(0, 0, 6, 6).box(26, 33))
    return model


def _office_windows(model: Model, colour: Rgb) -> None:
    for side, width_m in enumerate((12, 22, 12, 22)):
        for heights in ((1.5, 3.2), (5, 6.7)):
            model.panes(
                TOWER._replace(x=0, z=0),
                side,
                [0.5],
                heights=heights,
                width_m=width_m,
                colour=colour,
                proud_m=0.2 if colour == GLASS else LIT_PANE_M,
            )


@cache_until_collected
def buildings(*, is_near: bool) -> Model:
    model = Model()
    model.add(_tower(is_near), (TOWER.x, 0, TOWER.z))
    through = _hangar(OPEN_HANGAR, OPEN_EAVES_M, OPEN_RISE_M, is_open=True, is_near=is_near)
    model.add(through, (OPEN_HANGAR.x, 0, OPEN_HANGAR.z))
    shed = _hangar(Rect(0, 0, 16, 11), 8, 5, is_open=False, is_near=is_near)
    for back_m in (5, 45):
        model.add(shed, (75, 0, back_m), -math.pi / 2)
    if is_near:
        model.add(parked_plane(WHITE, RED, 0.6), (70, 0, 100), -math.pi / 2)
        model.add(parked_plane(YELLOW, BLUE, 0.6), (70, 0, 150), -1.2)
        model.add(fuel_truck(), (76, 0, 122), 0.3)
        for x, z in WINDSOCKS:
            model.spun(x, z, [(0.3, 0, WHITE), (0.2, WINDSOCK_HEIGHT_M, WHITE)], 3)
    return model


@cache_until_collected
def lit_windows() -> Model:
    tower, model = Model(), Model()
    _office_windows(tower, LAMPLIGHT)
    tower.spun(0, 0, [(6.6, 27.6, WHITE), (7.5, 31.4, rgb("#7fe0c0"))], 8)
    model.add(tower, (TOWER.x, 0, TOWER.z))
    return model
