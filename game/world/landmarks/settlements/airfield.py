"""An airfield. The land is never changed for it, so it stands on an embankment or a causeway."""

import math
from collections.abc import Iterator

import numpy as np
from pyglm import glm

from game.geometry.mesh import Mesh, Rgb, joined, rgb, scaled
from game.geometry.solids import Placement
from game.geometry.transforms import FORWARD, heading_of
from game.memory import cache_until_collected
from game.world.course.airstrip import AIM_M, APPROACH_M, APRON_M, GLIDE_SLOPE, Airstrip
from game.world.grids import Grid
from game.world.landmarks.landmark import Deck, Disc, Gap, Lamp, Landmark, Piece, Site, Survey
from game.world.landmarks.settlements import airfield_model as parts
from game.world.landmarks.settlements import land
from game.world.landmarks.settlements.airfield_model import END_M, PLATFORMS, RUNWAY
from game.world.landmarks.settlements.land import Axes
from game.world.landmarks.settlements.model import WHITE, Model, Rect, placed, slab
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

TRIES, KEPT, REFINEMENTS_M, HEADINGS = 2500, 24, (350, 120), 36
ABOVE_GROUND_M, ABOVE_WATER_M, UNDER_TARMAC_M = 0.8, 4, 0.3
# The bank goes this far out for each metre down, and ends this far under the ground.
BANK_SPREAD, BANK_FOOTING_M = 1.2, 6
# The land must stay under this share of the glide slope, and under this climb after take-off.
APPROACH_SHARE, CLIMB = 0.6, 0.14
BESIDE_ROUTE_M, HANDY_M = 220, 3000
APPROACH_LAMPS_M = range(60, 301, 60)
AMBER, GREEN, RED, BLUE = (1, 0.85, 0.5), (0.2, 1, 0.4), (1, 0.15, 0.1), (0.25, 0.4, 1)


def find(survey: Survey) -> Iterator[Site]:
    if any(landmark.kind == "airfield" for landmark in survey.standing):
        return
    sites = land.anywhere(survey, TRIES)
    for reach_m in REFINEMENTS_M:
        best = sites.taken(_best(survey, sites))
        sites = land.around(survey, best, 30, reach_m, turn=reach_m / 900)
    yield from (sites.site(row) for row in _best(survey, sites)[:1])


def best_heading(terrain: Terrain, x: float, z: float) -> float:
    """For a runway with its middle here: the least earth to heap up, and the most open way in."""
    headings = np.arange(HEADINGS)[:, None] * (math.tau / HEADINGS)
    sites = Axes(np.full_like(headings, x), np.full_like(headings, z), headings)
    return float(headings[_cost(terrain, sites).argmin(), 0])


def _best(survey: Survey, sites: Axes) -> Grid:
    """The rows of the best sites, in order."""
    cost = _cost(survey.terrain, sites)
    rows = land.cheapest(cost, 10 * KEPT)
    x, z = sites.taken(rows).to_world(0, np.linspace(-END_M, END_M + 450, 9))
    span_m, route = survey.terrain.span_m, land.route_discs(survey, BESIDE_ROUTE_M)
    taken = np.vstack([route, land.taken_discs(survey, BESIDE_ROUTE_M)])
    cost = cost[rows] + 1e4 * (land.gap_to(taken, x, z, span_m).min(1) < 0)
    if len(route):
        cost += np.maximum(land.gap_to(route[:1], x[:, 0], z[:, 0], span_m) - HANDY_M, 0) / 700
    return np.asarray(rows[land.cheapest(cost, KEPT)])


def _cost(terrain: Terrain, sites: Axes) -> Grid:
    """About the metres of earth to be heaped up, and more for whatever is in the way."""
    right, back = (a.ravel() for a in np.meshgrid((-95, 0, 95), np.linspace(-540, 540, 11)))
    x, z = sites.to_world(right, back)
    ground = land.bed(terrain, x, z)
    top = np.maximum(ground.max(1, keepdims=True), ABOVE_WATER_M)
    # Water hides most of a causeway, so its depth counts for less.
    fill = (top - np.maximum(ground, ground * 0.3)).mean(1, dtype=float)

    def in_the_way(back_m: Grid, allowed_m: Grid) -> Grid:
        sides = [terrain.ceiling(*sites.to_world(side, back_m)) for side in (-45, 45)]
        return np.asarray(np.maximum(np.maximum(*sides) - top - allowed_m, 0).max(1))

    before, after = np.linspace(80, APPROACH_M, 26), np.linspace(150, 1200, 8)
    landing = in_the_way(END_M + before, (before + AIM_M) * GLIDE_SLOPE * APPROACH_SHARE)
    leaving = in_the_way(-END_M - after, after * CLIMB)
    unfit = ~land.is_real(terrain, x, z) | terrain.in_lakes(x, z)
    return np.asarray(fill + 3 * landing + 0.4 * leaving + 2000 * unfit.mean(1))


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    axes = Axes.of(site)
    under = np.concatenate([_ground_under(area, axes, terrain) for area in PLATFORMS])
    top_m = max(float(under.max()) + ABOVE_GROUND_M, ABOVE_WATER_M)
    around = [_ground_under(area.grown(40), axes, terrain, 20).min() for area in PLATFORMS]
    depth_m = top_m - float(min(under.min(), *around)) + BANK_FOOTING_M
    is_causeway = (under <= 0).mean() > 0.5
    bank = Model()
    for area in PLATFORMS:
        _add_bank(bank, area, depth_m, rgb(ground.rock if is_causeway else ground.dry_grass))
    return _airfield(site, terrain, top_m, scaled(rgb(ground.grass), 0.92), bank)


def on_strip(strip: Airstrip, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    """On the ground that was levelled for a landing level."""
    middle = strip.place(0, 0, END_M)
    site = Site(middle.x, middle.z, strip.heading)
    return _airfield(site, terrain, middle.y, verge=None, earthworks=Model())


def strip_of(airfield: Landmark) -> Airstrip:
    at = airfield.pieces[0].placement
    return Airstrip(at.to_world(glm.dvec3(0, 0, END_M)), heading_of(at.attitude * FORWARD))


def _ground_under(area: Rect, axes: Axes, terrain: Terrain, step_m: float = 6) -> Grid:
    right, back = (
        middle + np.linspace(-half_m, half_m, int(2 * half_m / step_m) + 2)
        for middle, half_m in zip(area[:2], area[2:], strict=True)
    )
    return land.surface(terrain, *axes.to_world(right, back[:, None])).ravel()


def _add_bank(model: Model, area: Rect, depth_m: float, colour: Rgb) -> None:
    rim, spread_m = area.ring(0), depth_m * BANK_SPREAD
    outward = [(0, spread_m), (spread_m, 0), (0, -spread_m), (-spread_m, 0)]
    model.solids.append(area.box(-depth_m, -UNDER_TARMAC_M))
    for side in range(4):
        start, end = rim[side - 1], rim[side]
        start_foot, end_foot, next_foot = (
            (x + outward[n][0], -depth_m, z + outward[n][1])
            for (x, _, z), n in ((start, side - 1), (end, side - 1), (end, side))
        )
        model.face([start_foot, end_foot, end, start], colour)
        model.face([end_foot, next_foot, end], colour)
        slope = slab(start_foot, end_foot, end, min(depth_m / 2, area.half_width_m))
        model.solids.append(slope._replace(centre=slope.centre - glm.dvec3(0, UNDER_TARMAC_M, 0)))


def _add_lamp_post(model: Model, z: float, depth_m: float) -> None:
    """Like real ones it would snap, so it is not solid."""
    model.spun(0, z, [(0.6, -depth_m, WHITE), (0.4, -0.6, WHITE)], 3)
    model.sheet([(-6, -0.9, z), (6, -0.9, z), (6, 0, z), (-6, 0, z)], parts.YELLOW)


@cache_until_collected
def _mesh(designator: int, verge: Rgb | None, is_near: bool) -> Mesh:
    return joined(
        [parts.tarmac(designator, verge, is_near).mesh(), parts.buildings(is_near=is_near).mesh()]
    )


def _airfield(
    site: Site, terrain: Terrain, top_m: float, verge: Rgb | None, earthworks: Model
) -> Landmark:
    at = placed(site, top_m)
    designator = (round(math.degrees(site.heading) / 10) - 1) % 36 + 1
    for back_m in APPROACH_LAMPS_M:
        above_m = terrain.clearance(at.to_world(glm.dvec3(0, 0, END_M + back_m)))
        _add_lamp_post(earthworks, END_M + back_m, max(above_m, 0) + BANK_FOOTING_M)
    near, far = (joined([_mesh(designator, verge, n), earthworks.mesh()]) for n in (True, False))
    piece = Piece(
        at,
        near,
        [*parts.buildings(is_near=True).solids, *earthworks.solids],
        deck=Deck(RUNWAY.half_width_m, RUNWAY.half_length_m),
        far_mesh=far,
        detail_within_m=900,
        seen_within_m=7000,
        night_mesh=parts.lit_windows().mesh(glow=1),
        is_decal=True,
    )
    hangar, half_height_m = parts.OPEN_HANGAR, parts.OPEN_EAVES_M / 2
    mouth = Placement(at.to_world(glm.dvec3(hangar.x, half_height_m, hangar.z)), at.attitude)
    socks = [glm.dvec3(x, parts.WINDSOCK_HEIGHT_M, z) for x, z in parts.WINDSOCKS]
    way_in = Axes.of(site).to_world(0, np.arange(END_M + 500, END_M + APPROACH_M, 150))
    return Landmark(
        "airfield",
        [piece],
        _footprint(site),
        gaps=[Gap("hangar", mouth, hangar.half_width_m - 2, half_height_m)],
        lamps=[lamp._replace(position=at.to_world(lamp.position)) for lamp in _lamps()],
        windsocks=[at.to_world(sock) for sock in socks],
        airspace=land.discs_along(*way_in, 130),
    )


def _footprint(site: Site) -> list[Disc]:
    axes = Axes.of(site)
    field = axes.to_world(0, np.linspace(-END_M, END_M, 13))
    ends = axes.to_world(0, np.array([-END_M - 140, END_M + 140, END_M + 240, END_M + 340]))
    return land.discs_along(*field, APRON_M + 25) + land.discs_along(*ends, 70)


def _lamps() -> list[Lamp]:
    edge_m, along = RUNWAY.half_width_m + 1, np.linspace(-END_M, END_M, 15).tolist()
    rows: list[tuple[float, float, Rgb]] = [
        (x, z, AMBER) for x in (-edge_m, edge_m) for z in along[1:-1]
    ]
    rows += [(x, z, c) for x in range(-26, 27, 13) for z, c in ((END_M, GREEN), (-END_M, RED))]
    rows += [(x, END_M + back_m, WHITE) for back_m in APPROACH_LAMPS_M for x in (-5, 5)]
    rows += [(parts.TAXIWAY_X + 8, z, BLUE) for z in along[::2]]
    beacon = glm.dvec3(parts.TOWER.x, parts.TOWER_HEIGHT_M, parts.TOWER.z)
    steady = [Lamp(glm.dvec3(x, 1, z), colour, pixels=5) for x, z, colour in rows]
    return [*steady, Lamp(beacon, GREEN, pixels=8, flash_every_s=2)]
