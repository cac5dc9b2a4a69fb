"""The units that stand or drive on land, larger than life. Each faces -z, with the ground at y = 0.

What turns does so about the y axis.
"""

from game.geometry.mesh import Mesh, rgb
from game.scenes.flight.look.battle.modelling import (
    BLACK,
    CONCRETE,
    PALE,
    SANDBAGS,
    STEEL,
    UnitModel,
    assembled,
)
from game.scenes.flight.look.battle.sides import Side
from game.world.landmarks.settlements.model import GLASS, Rect

# A pad is level, so on a slope its lower side stands on a wall this deep.
FOOTING_M, PAD_M = 16, 0.8
FOOTING = rgb("#8f8a7e")
HAZARD = rgb("#ffc526")


def _pad(radius_m: float, side: Side, sides: int) -> UnitModel:
    """Pale, with a rim in its side's colour, so that it stands out from any ground."""
    pad = UnitModel()
    outline = [
        (radius_m + FOOTING_M / 4, -FOOTING_M, FOOTING),
        (radius_m, PAD_M, FOOTING),
        (radius_m - 1.6, PAD_M, side.flash),
        (0, PAD_M, CONCRETE),
    ]
    pad.spun(0, 0, outline, sides)
    return pad


def flak(side: Side) -> Mesh:
    pit, gun = _pad(13, side, 10), UnitModel()
    wall = [(10.8, PAD_M, SANDBAGS), (10.2, 3, SANDBAGS), (8.8, 3, PALE), (8.4, PAD_M, SANDBAGS)]
    pit.spun(0, 0, wall, 10)
    gun.spun(0, 0, [(4.4, PAD_M, BLACK), (3.8, 2.6, BLACK)], 8)
    gun.hump(Rect(0, 0.8, 4.2, 4.6), 2.6, 7.2, 1.1, side.body, side.shade)
    gun.badge((0, 7.2, 1.6), 2.7, side)
    for right in (-1, 1):
        gun.drum((right * 3, 5, -0.5), (right * 4.9, 5, -0.5), 1.9, side.shade, side.flash)
        for up in (0, 1.5):
            gun.barrel((right * 1.5, 4.4 + up, -2), (right * 1.5, 12 + up, -12 + up), 0.42)
    return assembled(pit, gun)


def missile_site(side: Side) -> Mesh:
    site, launcher = _pad(15, side, 6), UnitModel()
    site.hump(Rect(0, 10, 3.4, 2), PAD_M, 4, 0.4, side.body, side.shade)
    site.spun(0, 10, [(1.5, 4, PALE), (1.7, 5.2, PALE), (1.1, 6.3, PALE), (0, 6.8, PALE)])
    launcher.spun(0, 0, [(5.4, PAD_M, BLACK), (4.8, 2.4, BLACK), (0, 2.4, side.shade)], 8)
    launcher.hump(Rect(0, 0.5, 2.6, 3.2), 2.4, 6.4, 0.8, side.body, side.shade)
    launcher.bar((-6.4, 6.2, 0), (6.4, 6.2, 0), 0.9, side.shade)
    for x in (-5.4, 0, 5.4):
        launcher.bar((x, 3.4, 5), (x, 9.4, -4), 0.6, side.shade)
        launcher.rocket((x, 3.9, 6.8), (x, 15.2, -10.2), 1.15, PALE, side.flash)
    return assembled(site, launcher)


def radar(side: Side) -> Mesh:
    station, dish = _pad(18, side, 8), UnitModel()
    house = Rect(0, 0, 9.5, 7)
    station.hump(house, PAD_M, 6.5, 0, side.body, side.shade)
    for wall in range(4):
        station.panes(house, wall, (0.2, 0.5, 0.8), heights=(3.4, 5), width_m=2.6, colour=HAZARD)
    tower = [(4.4, 6.5, PALE), (3.4, 9, PALE), (2.6, 11.5, side.flash), (2, 14, PALE)]
    station.spun(0, 0, tower)
    back, focus = (0, 18, 2), (0, 21.5, -9)
    outside = [(0, 0, PALE), (5, 0.05, side.body), (9.5, 0.2, side.body), (12, 0.36, side.flash)]
    inside = [(10.2, 0.27, side.flash), (5.5, 0.12, PALE), (0, 0.06, PALE)]
    dish.turned(back, focus, outside + inside, 12)
    dish.hump(Rect(0, 2, 2, 3), 13.5, 19, 0.5, side.shade, side.shade)
    for foot in ((-9, 18.8, -0.6), (9, 18.8, -0.6), (0, 27.4, 2.1)):
        dish.bar(foot, focus, 0.28, STEEL, 3)
    dish.drum((0, 21.2, -8), (0, 21.8, -10), 1, side.flash, BLACK)
    return assembled(station, dish)


def depot(side: Side) -> Mesh:
    yard = _pad(28, side, 8)
    for x, z, radius_m, top in ((-11, -10, 9.5, 15), (11, -10, 9.5, 15), (-12, 11, 7.5, 11)):
        outline = [
            (radius_m, PAD_M, side.body),
            (radius_m, top * 0.55, side.body),
            (radius_m, top * 0.65, PALE),
            (radius_m, top * 0.9, side.flash),
            (radius_m, top, side.body),
            (radius_m * 0.75, top + 1.4, side.body),
            (0, top + 1.4, side.shade),
        ]
        yard.spun(x, z, outline, 12)
        yard.badge((x, top + 1.4, z), radius_m * 0.7, side)
    for z in (6, 14):
        ends = [(0, 0, PALE), (2.4, 0.04, PALE), (3.4, 0.14, PALE), (3.4, 0.42, PALE)]
        rest = [(3.4, 0.58, side.flash), (3.4, 0.86, PALE), (2.4, 0.96, PALE), (0, 1, PALE)]
        yard.turned((1, 4.4, z), (20, 4.4, z), ends + rest, 8)
    yard.bar((-11, 12, -10), (11, 12, -10), 0.8, HAZARD)
    yard.bar((-12, 7, -10), (-12, 7, 11), 0.8, HAZARD)
    yard.bar((10, 3, -10), (10, 3, 14), 0.8, HAZARD)
    return assembled(yard)


def truck(side: Side) -> Mesh:
    lorry, cab = UnitModel(), Rect(0, -5.2, 3.4, 2.2)
    lorry.block(Rect(0, 0, 3, 10.2), 1.6, 3, BLACK, BLACK)
    lorry.hump(Rect(0, -8.8, 2.7, 1.9), 2.4, 5, 0.3, side.body, side.flash)
    lorry.hump(cab, 2.6, 7.6, 0, side.body, side.flash)
    lorry.panes(cab, 2, (0.27, 0.73), heights=(5.3, 7), width_m=2.7, colour=GLASS)
    for wall in (1, 3):
        lorry.panes(cab, wall, (0.5,), heights=(5.3, 7), width_m=2.8, colour=GLASS)
    load = Rect(0, 4, 3.8, 6.6)
    lorry.block(load, 3, 5, side.shade)
    lorry.block(load, 5, 6.2, side.flash)
    lorry.block(load, 6.2, 8, PALE)
    lorry.hump(load, 8, 9.2, 0.9, PALE, side.body)
    lorry.badge((0, 9.2, 4), 3, side)
    for z in (-7.6, 3.2, 7.4):
        for right in (-1, 1):
            lorry.drum((right * 2.5, 1.8, z), (right * 4, 1.8, z), 1.9, BLACK, side.shade)
    return assembled(lorry)


def tank(side: Side) -> Mesh:
    hull, turret = UnitModel(), UnitModel()
    for x in (-4.5, 4.5):
        hull.loft(Rect(x, 0, 1.4, 7).ring(-0.3), Rect(x, 0, 1.4, 9.3).ring(2.2), BLACK)
        hull.hump(Rect(x, 0, 1.6, 9.4), 2.2, 3.5, 0.3, side.flash, side.body)
        for z in (-5.4, -1.8, 1.8, 5.4):
            hull.drum((x - 1.6, 1.1, z), (x + 1.6, 1.1, z), 1.2, BLACK, STEEL)
    hull.loft(Rect(0, 0, 3.6, 9).ring(1.4), Rect(0, 1.2, 3.6, 6.6).ring(4.4), side.body, side.body)
    hull.hump(Rect(0, 6.4, 2.8, 1.2), 4.4, 4.8, 0.1, BLACK, side.shade)
    outline = [
        (4.2, 4.4, PALE),
        (4.9, 5.4, side.shade),
        (3.6, 7.8, side.body),
        (0, 7.8, side.shade),
    ]
    turret.spun(0, 0, outline)
    turret.badge((0, 7.8, 0.3), 3.1, side)
    for x in (-1.1, 1.1):
        turret.barrel((x, 6.2, -3), (x, 9, -13), 0.42)
    return assembled(hull, turret)
