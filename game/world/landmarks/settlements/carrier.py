"""An aircraft carrier that steams round an oval. Its origin is the middle of its flight deck."""

from collections.abc import Iterator

import numpy as np

from game.geometry.mesh import Mesh, Point, rgb
from game.memory import cache_until_collected
from game.world.landmarks.landmark import Deck, Landmark, Piece, Site, Survey
from game.world.landmarks.settlements import land, markings, sailing
from game.world.landmarks.settlements.aircraft_models import parked_plane
from game.world.landmarks.settlements.model import (
    GLASS,
    LAMPLIGHT,
    WHITE,
    Model,
    Rect,
    placed,
    slab,
)
from game.world.landmarks.settlements.sailing import Oval
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

SPEED_MPS, DECK_HEIGHT_M, UNDER_DECK_M = 10, 20, 0.3
DECK = Rect(0, 0, 25, 160)
# Beside the deck: where the island stands, and where planes are parked.
STARBOARD, PORT = Rect(33, 15, 8, 85), Rect(-32, 10, 7, 55)
ISLAND, BRIDGE = Rect(35, -10, 5, 22), Rect(35, -18, 6, 11)
OVALS = [Oval(800, 1100), Oval(600, 800), Oval(420, 520)]
TRIES, SEA_ROOM_M, DRAUGHT_M, BESIDE_ROUTE_M = 1500, 110, 5, 300
# A world with less water than this has only lakes.
SEA_SHARE = 0.2
HULL, PLATING, LANE, DARK = map(rgb, ("#7d868f", "#55595f", "#41444a", "#26282c"))
UPPERWORKS = rgb("#c9ced2")
YELLOW, RED, JET = map(rgb, ("#e8bd2a", "#c8352a", "#b4bcc4"))


def find(survey: Survey) -> Iterator[Site]:
    terrain, sites = survey.terrain, land.anywhere(survey, TRIES)
    route = land.route_discs(survey, BESIDE_ROUTE_M)
    taken = np.vstack([route, land.taken_discs(survey, SEA_ROOM_M + 100)])
    is_wet = land.bed(terrain, sites.x, sites.z)[:, 0] < 0
    if is_wet.mean() < SEA_SHARE:
        return
    sites = sites.taken(is_wet)
    away_m = land.gap_to(route[:1], sites.x, sites.z, terrain.span_m)[:, 0]
    sites = sites.taken(np.argsort(away_m, kind="stable"))
    if site := sailing.first_afloat(OVALS, sites, terrain, taken, SEA_ROOM_M, DRAUGHT_M):
        yield site


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    site, oval = sailing.course_of(site, OVALS, terrain, SEA_ROOM_M, DRAUGHT_M)
    # A level may put it on land, where it lies still like a museum ship.
    height_m = DECK_HEIGHT_M + (0 if oval.half_length_m else terrain.surface(site.x, site.z))
    at = placed(site, height_m)
    motion = oval.motion(site, height_m, SPEED_MPS)
    near, far, lights = _meshes()
    pieces = [
        Piece(
            at,
            near,
            _ship(is_near=True).solids,
            motion,
            Deck(DECK.half_width_m, DECK.half_length_m, has_catapult=True),
            far_mesh=far,
            detail_within_m=1200,
            seen_within_m=8000,
            night_mesh=lights,
        )
    ]
    if oval.half_length_m:
        pieces.append(sailing.wake_of(pieces[0], half_beam_m=19, half_length_m=150))
    return Landmark("carrier", pieces, oval.lane(site, SEA_ROOM_M if oval.half_length_m else 180))


@cache_until_collected
def _meshes() -> tuple[Mesh, Mesh, Mesh]:
    return _ship(is_near=True).mesh(), _ship(is_near=False).mesh(), _lights().mesh(glow=1)


def _hull_ring(y: float, beam_m: float, bow_m: float, stem_m: float, stern_m: float) -> list[Point]:
    side = [(beam_m * (0.8 if y < -5 else 1), stern_m), (beam_m, -80), (stem_m, -bow_m)]
    return [(x, y, z) for x, z in side] + [(-x, y, z) for x, z in side[::-1]]


@cache_until_collected
def _ship(*, is_near: bool) -> Model:
    model, edge_y = Model(), -2.5
    keel = _hull_ring(-DECK_HEIGHT_M - 30, 17, 140, 0, 146)
    waterline = _hull_ring(1.5 - DECK_HEIGHT_M, 19, 148, 0.5, 150)
    model.loft(keel, waterline, DARK)
    model.loft(waterline, _hull_ring(edge_y, 22, 158, 12, 157), HULL)
    model.solids += [Rect(0, 36, 19, 117).box(-DECK_HEIGHT_M - 30, edge_y)]
    for side in (1, -1):
        bow = [(20 * side, edge_y, -80), (20 * side, -20, -80), (3 * side, -20, -150)]
        first, second, third = bow[::side]
        model.solids.append(slab(first, second, third, thickness_m=8))
    model.solids += [Rect(0, -115, 9, 39).box(-11, edge_y), Rect(0, -100, 8, 20).box(-20, -11)]
    for area in (DECK, STARBOARD, PORT):
        model.block(area, edge_y, 0, HULL)
        model.face(area.ring(edge_y)[::-1], PLATING)
        model.solids.append(area.box(edge_y, -UNDER_DECK_M))
    for area, x in ((STARBOARD, 19), (PORT, -19)):
        root = Rect(x, area.z, 0, area.half_length_m - 14)
        model.loft(root.ring(-11), area.ring(edge_y), HULL)
        model.solids.append(Rect(x * 1.3, area.z, 5, area.half_length_m - 8).box(-7, edge_y))
    markings.inlay(model, _paint(is_near))
    _add_island(model, is_near)
    if is_near:
        for x, z, heading in ((34, 40, -1), (34, 62, -1), (34, 84, -1), (-34, 20, 0)):
            model.add(parked_plane(WHITE if x > 0 else YELLOW, RED, 4), (x, 0, z), heading)
        # The stern has the hangar's doors.
        stern = Rect(0, 0, 19, 157)
        model.panes(stern, 0, [0.2, 0.5, 0.8], heights=(-8, -3.5), width_m=8, colour=DARK)
    return model


def _paint(is_near: bool) -> list[markings.Patch]:
    paint = [(area, PLATING) for area in (DECK, STARBOARD, PORT)]
    paint += [(Rect(0, 0, 18.5, 160), WHITE), (Rect(0, 0, 17, 160), LANE)]
    paint += [(Rect(0, 157.5, 17, 2.5), WHITE)]
    if is_near:
        paint += [(Rect(x, 157.5, 2.4, 2.5), RED) for x in (-10, 0, 10)]
        paint += [(Rect(0, z, 0.7, 7), YELLOW) for z in range(-28, 141, 28)]
        # The wires, and the catapults' tracks.
        paint += [(Rect(0, z, 17, 0.4), JET) for z in (42, 70, 98, 126)]
        paint += [(Rect(x, -85, 0.5, 35), JET) for x in (-8, 8)]
        paint += markings.number(27, -140, 2.6, WHITE)
    return paint


def _add_island(model: Model, is_near: bool) -> None:
    model.solid_block(ISLAND, 0, 13, UPPERWORKS, PLATING)
    model.solid_block(BRIDGE, 13, 21, UPPERWORKS, PLATING)
    funnel = Rect(ISLAND.x, 4, 3, 5)
    model.solid_block(funnel, 13, 23, UPPERWORKS, DARK)
    model.spun(BRIDGE.x, -14, [(1.6, 21, HULL), (0.3, 42, HULL)], 4)
    model.post(BRIDGE.x, -14, 21, 42, 1)
    if is_near:
        model.face(BRIDGE.ring(13)[::-1], PLATING)
        _bridge_windows(model, is_lit=False)
        model.block(Rect(BRIDGE.x, -14, 7, 0.4), 32, 32.8, HULL, HULL)
        model.block(Rect(BRIDGE.x, -15, 3, 0.3), 35, 37.5, DARK, DARK)
        dome = [(1.2, 21, WHITE), (2.6, 23.5, WHITE), (1.8, 25.5, WHITE), (0, 26.3, WHITE)]
        model.spun(BRIDGE.x, -24, dome)
        model.panes(ISLAND, 3, [0.2, 0.5, 0.8], heights=(0, 3.5), width_m=3, colour=DARK)
        _dress_island(model, funnel)


def _dress_island(model: Model, funnel: Rect) -> None:
    for area, y in ((ISLAND, 6), (ISLAND, 12.4), (BRIDGE, 16), (BRIDGE, 20.6)):
        gallery = area.grown(0.9)
        model.block(gallery, y, y + 0.7, WHITE, PLATING)
        model.face(gallery.ring(y)[::-1], DARK)
    model.block(ISLAND.grown(0.2), 0, 1, YELLOW)
    model.block(funnel.grown(0.2), 19, 21, RED)
    model.block(funnel.grown(0.4), 22, 23.2, DARK, DARK)
    for side, count in enumerate((3, 11, 3, 11)):
        shares = [(n + 0.5) / count for n in range(count)]
        model.panes(ISLAND, side, shares, heights=(8.6, 10.2), width_m=1.8)
    model.panes(ISLAND, 0, [0.5], heights=(1, 4.6), width_m=4, colour=DARK)
    model.spun(ISLAND.x, 10.5, [(1, 13, WHITE), (1.5, 15, WHITE), (0, 16.6, WHITE)])
    # Signal flags hang from the yard.
    for x, colour in ((-6, RED), (-3.5, YELLOW), (3.5, WHITE), (6, RED)):
        left, right = BRIDGE.x + x - 0.9, BRIDGE.x + x + 0.9
        model.sheet([(left, 29, -14), (right, 29, -14), (right, 32, -14), (left, 32, -14)], colour)


def _bridge_windows(model: Model, is_lit: bool) -> None:
    for side, width_m in enumerate((10, 20, 10, 20)):
        model.panes(
            BRIDGE,
            side,
            [0.5],
            heights=(17.5, 19.5),
            width_m=width_m,
            colour=LAMPLIGHT if is_lit else GLASS,
            proud_m=0.5 if is_lit else 0.2,
        )


def _lights() -> Model:
    """Little pyramids, which are seen from low on the approach as well as from above."""
    model = Model()
    _bridge_windows(model, is_lit=True)
    lamps = [(x, z, LAMPLIGHT) for x in (-25, 25) for z in range(-156, 157, 39)]
    lamps += [(x, 159, rgb("#40ff70")) for x in (-21, -17, 17, 21)]
    for x, z, colour in lamps:
        model.spun(x, z, [(2, 0, colour), (0, 1.4, colour)], 3)
    model.spun(BRIDGE.x, -14, [(1.2, 42, RED), (0, 44, RED)], 3)
    # The drop line down the stern shows a pilot whether the plane is lined up.
    model.face([(-0.7, -14, 161), (0.7, -14, 161), (0.7, 0, 161), (-0.7, 0, 161)], RED)
    for z in range(-130, 131, 52):
        model.face(Rect(0, z, 0.6, 8).ring(0.1), WHITE)
    return model
