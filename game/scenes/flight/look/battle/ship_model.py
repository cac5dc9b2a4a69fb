"""A warship, with its waterline at y = 0 and its bow toward -z, and the wake that it leaves."""

from functools import cache

import numpy as np

from game.frame import Part, Picture
from game.geometry import shapes
from game.geometry.mesh import Mesh, Point, rgb
from game.scenes.flight.look.battle.modelling import BLACK, PALE, STEEL, UnitModel, assembled
from game.scenes.flight.look.battle.sides import Side
from game.world.landmarks.settlements.model import GLASS, Rect

DECK = rgb("#c9bc9c")
# From the stern to the bow: z, half the beam, and the height of the deck.
STATIONS = ((36, 5.5, 5), (26, 8, 5), (-8, 8.5, 5.2), (-24, 6, 6.2), (-40, 0, 8))
# The gun that turns stands here.
GUN_Z = -20
WAKE_FROM_Z, WAKE_TO_Z, WAKE_HALF_WIDTH_M, WAKE_LIFT_M = -42, 170, 46, 0.5
WAKE_PIXELS = 128


def _deck_ring(share: float, narrowing: float) -> list[Point]:
    """At this share of the height of the deck."""
    starboard = [(x * narrowing, y * share, z * (0.5 + narrowing / 2)) for z, x, y in STATIONS]
    return starboard + [(-x, y, z) for x, y, z in starboard[-2::-1]]


def _gun(side: Side, floor: float) -> UnitModel:
    gun = UnitModel()
    gun.hump(Rect(0, 0, 3.4, 3.8), floor, floor + 4.4, 0.9, side.body, side.flash)
    for x in (-1.1, 1.1):
        gun.barrel((x, floor + 2.6, -2), (x, floor + 7, -12), 0.42)
    return gun


def ship(side: Side) -> Mesh:
    hull, gun = UnitModel(), UnitModel()
    keel, waterline, stripe = _deck_ring(-0.8, 0.5), _deck_ring(0.25, 0.8), _deck_ring(0.75, 0.94)
    hull.loft(keel, waterline, side.flash)
    hull.loft(waterline, stripe, side.shade)
    hull.loft(stripe, deck := _deck_ring(1, 1), side.body)
    for n in range(len(STATIONS) - 1):
        hull.face([deck[n], deck[n + 1], deck[max(-n - 2, -len(deck) + 4)], deck[-n - 1]], DECK)
    hull.hump(Rect(0, 3, 5.6, 15), 5, 9.5, 0.4, side.body, side.shade)
    bridge = Rect(0, -7, 4.4, 3.8)
    hull.block(bridge, 9.5, 15.5, side.body, PALE)
    for wall in (1, 2, 3):
        hull.panes(bridge, wall, (0.5,), heights=(13, 14.6), width_m=6.8, colour=GLASS)
    hull.bar((0, 15, -5.5), (0, 27, -4.5), 0.6, STEEL)
    hull.bar((-4.5, 22.5, -4.9), (4.5, 22.5, -4.9), 0.35, STEEL)
    hull.spun(0, -8, [(1.4, 15.5, PALE), (2, 17.2, PALE), (1.4, 18.6, PALE), (0, 19.2, PALE)])
    for z in (3.5, 12):
        funnel = [(3.3, 9.5, PALE), (3, 13.5, side.body), (2.8, 16.4, side.flash)]
        hull.spun(0, z, [*funnel, (2.7, 17.6, BLACK), (0, 17, BLACK)], 8)
    hull.add(_gun(side, 5), (0, 0, 23), np.pi)
    hull.badge((0, 5, 31.5), 4, side)
    gun.add(_gun(side, 5.7), (0, 0, GUN_Z))
    return assembled(hull, gun)


@cache
def wake() -> Part:
    """Foam: two arms that spread from the bow, and the churned water astern."""
    along, across = np.meshgrid(*[np.linspace(0, 1, WAKE_PIXELS)] * 2, indexing="ij")
    out = np.abs(across * 2 - 1)
    arms = np.exp(-(((out - 0.85 * along**0.62) / (0.035 + 0.06 * along)) ** 2))
    churn = np.exp(-((out / (0.1 + 0.16 * along)) ** 2)) * (along > 0.2)
    froth = np.random.default_rng(5).uniform(0.55, 1, along.shape)
    pixels = np.full((*along.shape, 4), 255, np.uint8)
    pixels[..., 3] = 255 * np.minimum((arms + 1.2 * churn) * froth * (1 - along) ** 1.4, 1)
    half_length_m = (WAKE_TO_Z - WAKE_FROM_Z) / 2
    centre = (0, WAKE_LIFT_M, WAKE_FROM_Z + half_length_m)
    sheet = shapes.square().placed(centre, (WAKE_HALF_WIDTH_M, 1, half_length_m))
    return Part(sheet.painted(1, gloss=0), (Picture(pixels, (False, False)),), see_through=True)
