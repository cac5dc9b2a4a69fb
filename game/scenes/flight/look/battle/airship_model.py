"""The airship and its parts. Each faces -z, around its own place."""

import math
from functools import cache
from itertools import pairwise

import numpy as np

from game.geometry.mesh import COLOUR, GLOSS, GLOW, Array, Mesh, joined, rgb
from game.scenes.flight.look.battle import modelling
from game.scenes.flight.look.battle.modelling import BLACK, PALE, STEEL, UnitModel, assembled
from game.scenes.flight.look.battle.sides import Side
from game.world.flight.airship import PARTS
from game.world.landmarks.settlements.model import LAMPLIGHT, Rect, quads

# The envelope's frames, as z and radius.
FRAMES = (
    *((-174, 0), (-171, 9), (-163, 19), (-151, 28), (-146, 30.5), (-134, 35), (-116, 38.6)),
    *((-95, 40), (-70, 40), (-45, 40), (-22, 40), (-16, 40), (16, 40), (22, 40), (45, 40)),
    *((70, 40), (92, 39.5), (114, 37), (134, 32.5), (152, 26), (168, 18), (182, 9), (192, 0)),
)
GORES = 20
SILVER, CHARRED, EMBERS = rgb("#cfd2d8"), rgb("#1d1a19"), rgb("#ff6a12")
# Stretches between frames, counted from the nose, that are not silver.
FLASHED, SHADED = (0, 1, 2, 11, 20, 21), (3, 10, 12)
# A fin's corners, as the distance from the axis and z: two on the hull, then its tip.
FIN = ((36, 104), (14, 174), (62, 178), (60, 146))
FIN_HALF_THICKNESS_M, FIN_TIP_SHARE, GIRDER_M = 2.6, 0.6, 0.7
# The fire starts over the gondola, and takes this many stages to reach the tail.
FIRE_FROM_Z, STAGES = -70, 10
# A panel glows for one stage, and is charred for the next. Then this share of them is gone.
BURNT_THROUGH = 0.75
PROPELLER_Z, PROPELLER_M = 13, 12.5


def fire_reach_m(stage: float) -> float:
    """How far the fire has spread each way."""
    return (FRAMES[-1][0] - FIRE_FROM_Z) * stage / (STAGES - 3)


def radius_at(z: float) -> float:
    return float(np.interp(z, [row[0] for row in FRAMES], [row[1] for row in FRAMES]))


@cache
def hulls(side: Side) -> list[Mesh]:
    """Whole, and then at each stage of its burning."""
    panels, outriggers = _panels(), _outriggers(side)
    colours = _panel_colours(side)
    whole = quads(panels, colours).filled(GLOW, modelling.GLOW).filled(GLOSS, 0.5)
    meshes = [joined([whole.welded(), _fins(side), outriggers])]
    luck, fate = np.random.default_rng(4).random((2, len(panels)))
    catches = np.abs(panels[..., 2].mean(1) - FIRE_FROM_Z) / fire_reach_m(1) + luck * 1.2 - 0.4
    skeleton = _skeleton()
    for stage in range(1, STAGES + 1):
        alight, is_charred = stage > catches, stage > catches + 1
        is_left = (stage < catches + 2) | (fate > BURNT_THROUGH)
        paint = np.where(is_charred[:, None], CHARRED, np.where(alight[:, None], EMBERS, colours))
        glow = np.where(is_charred, 0, np.where(alight, 0.85, modelling.GLOW))
        outside = quads(panels[is_left], paint[is_left]).filled(GLOW, glow[is_left].repeat(4))
        inside = quads(panels[is_left, ::-1], CHARRED)
        rest = joined([_fins(side), outriggers])
        rest.vertices[:, COLOUR] *= 1 - 0.85 * stage / STAGES
        meshes.append(joined([outside, inside, skeleton, rest]))
    return meshes


def _lattice() -> Array:
    """The points of the envelope, by frame and then by gore."""
    z, radius = np.array(FRAMES, float).T[:, :, None]
    angle = np.linspace(0, math.tau, GORES + 1)
    return np.stack([radius * np.sin(angle), -radius * np.cos(angle), z + 0 * angle], -1)


def _panels() -> Array:
    points = _lattice()
    corners = [points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]]
    return np.stack(corners, 2).reshape(-1, 4, 3)


def _panel_colours(side: Side) -> Array:
    colours = np.tile(SILVER, (len(FRAMES) - 1, GORES, 1))
    # A dark keel, and a stripe along each flank.
    colours[:, :3] = colours[:, -3:] = side.body
    colours[:, [3, -4]] = side.flash
    colours[list(FLASHED)], colours[list(SHADED)] = side.flash, side.shade
    weathering = np.random.default_rng(2).uniform(0.95, 1, (*colours.shape[:2], 1))
    return np.asarray((colours * weathering).reshape(-1, 3))


@cache
def _fins(side: Side) -> Mesh:
    model = UnitModel()
    (_, lead_z), (_, trail_z), tip_trail, tip_lead = FIN
    root = np.array([FIN[0], (28, (lead_z + trail_z) / 2), FIN[1]], float)
    tip = np.array([tip_lead, np.add(tip_lead, tip_trail) / 2, tip_trail])
    bands = ((0, 1), (FIN_TIP_SHARE - 0.12, 0.7), (FIN_TIP_SHARE, 0.6), (1, 0))
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        rings = []
        for share, thickness in bands:
            lead, middle, trail = (root + (tip - root) * share).tolist()
            half_m = FIN_HALF_THICKNESS_M * thickness
            around = ((*lead, 0), (*middle, -half_m), (*trail, 0), (*middle, half_m))
            rings.append(
                [(out * x - aside * y, out * y + aside * x, z) for out, z, aside in around]
            )
        for ends, colour in zip(pairwise(rings), (side.shade, PALE, side.flash), strict=True):
            model.loft(ends[1], ends[0], colour)
    return assembled(model)


def _outriggers(side: Side) -> Mesh:
    model = UnitModel()
    for x, y, z in (place for kind, place in PARTS if kind == "engine"):
        for reach, up, back in ((0.68, 4, 0), (0.52, -25, -8), (0.52, -25, 8)):
            model.bar((x * reach, up, z + back), (x, y, z + back / 3), 1.1, side.shade)
    return assembled(model)


@cache
def _skeleton() -> Mesh:
    """Every other girder, and the frames, as flat strips just under the skin."""
    points = _lattice() * (0.98, 0.98, 1)
    around = np.roll(points[:, :-1], -1, 1) - points[:, :-1]
    aside = points[:, :-1] + around * (2 * GIRDER_M / 12)
    girders = np.stack([points[:-1, :-1], aside[:-1], aside[1:], points[1:, :-1]], 2)
    aft = points + (0, 0, 2 * GIRDER_M)
    frames = np.stack([points[:, :-1], points[:, 1:], aft[:, 1:], aft[:, :-1]], 2)
    strips = np.concatenate([girders[:, ::2].reshape(-1, 4, 3), frames[1:-1].reshape(-1, 4, 3)])
    return quads(np.concatenate([strips, strips[:, ::-1]]), CHARRED)


def engine(side: Side) -> Mesh:
    """Its propeller turns about z."""
    pod, propeller = UnitModel(), UnitModel()
    nose = [(0, 0, BLACK), (3.8, 0.02, BLACK), (5.8, 0.1, side.flash), (6.8, 0.32, side.flash)]
    rest = [(6.8, 0.4, PALE), (6.2, 0.66, side.body), (2.4, 1, side.shade)]
    pod.turned((0, 0, -14), (0, 0, PROPELLER_Z - 1), nose + rest, 10)
    spinner = [(2.4, 0, PALE), (2.2, 0.45, PALE), (0, 1, side.flash)]
    propeller.turned((0, 0, PROPELLER_Z - 1), (0, 0, PROPELLER_Z + 4), spinner)
    # Along a blade: the share of its length, and half its width.
    stations = ((0.1, 0.6), (0.5, 1.7), (0.82, 1.4), (1, 0.6))
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        edges = [
            [
                (x * out * PROPELLER_M - y * w, y * out * PROPELLER_M + x * w, PROPELLER_Z + w / 2)
                for w in (-half_m, half_m)
            ]
            for out, half_m in stations
        ]
        for (inner, outer), colour in zip(pairwise(edges), (BLACK, BLACK, LAMPLIGHT), strict=True):
            propeller.sheet([*inner, *outer[::-1]], colour)
    return assembled(pod, propeller)


def turret(side: Side) -> Mesh:
    base, dome = UnitModel(), UnitModel()
    base.spun(0, 0, [(10, -9, STEEL), (8, -3.5, side.shade), (8, -2.2, PALE), (0, -2.2, PALE)], 10)
    outline = [(7, -2.2, STEEL), (7, 1, side.flash), (5.4, 4, side.flash), (2.6, 5.8, side.shade)]
    dome.spun(0, 0, [*outline, (0, 6.2, side.shade)], 10)
    for x in (-1.8, 1.8):
        dome.barrel((x, 1.4, -5), (x, 5, -16), 0.6)
    return assembled(base, dome)


def gondola(side: Side) -> Mesh:
    cabin, lights = UnitModel(), UnitModel()
    plan = ((5, 24), (9, 12), (9, -12), (6.5, -20), (2.5, -24))

    def deck(y: float, size: float) -> list[tuple[float, float, float]]:
        starboard = [(x * size, y, z * size) for x, z in plan]
        return starboard + [(-x, y, z) for x, _y, z in starboard[::-1]]

    cabin.face(deck(-11, 0.6)[::-1], side.shade)
    cabin.loft(deck(-11, 0.6), deck(-7, 0.92), side.shade)
    cabin.loft(deck(-7, 0.92), deck(-3, 1), side.flash)
    lights.loft(deck(-3, 1), deck(1, 1.03), LAMPLIGHT)
    cabin.loft(deck(1, 1.03), deck(7, 1), side.body, side.shade)
    cabin.block(Rect(0, 2, 4, 17), 7, 14, side.shade)
    for low, high in zip(deck(-3, 1), deck(1, 1.03), strict=True):
        cabin.bar(low, high, 0.6, BLACK)
    for x, z in ((x, z) for x in (-9.1, 9.1) for z in (-6, 0, 6)):
        cabin.bar((x, -3, z), (x * 1.02, 1, z), 0.6, BLACK)
    return joined([assembled(cabin), lights.mesh(glow=0.8)])
