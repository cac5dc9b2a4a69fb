"""Sailing boats, fishing boats and ferries, each on an oval of its own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.mesh import Point, Rgb, rgb
from game.geometry.solids import Capsule, Placement
from game.memory import cache_until_collected
from game.world.landmarks.landmark import Landmark, Piece, Site, Survey
from game.world.landmarks.settlements import land, sailing, siting
from game.world.landmarks.settlements.land import Axes
from game.world.landmarks.settlements.model import (
    GLASS,
    LAMPLIGHT,
    LIT_PANE_M,
    WHITE,
    Model,
    Rect,
    placed,
)
from game.world.landmarks.settlements.sailing import Oval
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

COUNT, TRIES, APART_M, DRAUGHT_M, BESIDE_ROUTE_M = 17, 120, 700, 1, 85
RED, BLUE, ORANGE, TEAK, SOOT = map(rgb, ("#d0382a", "#1f4f94", "#f08a1c", "#c8a470", "#2a2c30"))


def _hull(model: Model, beam_m: float, long_m: float, height_m: float, colour: Rgb) -> None:
    def ring(y: float, scale: float, sheer_m: float) -> list[Point]:
        side = [(0.85, 1), (1, -0.35)]
        outline = [*side, (0, -1), *((-x, z) for x, z in side[::-1])]
        return [
            (x * beam_m * scale, y + sheer_m * (z == -1), z * long_m * (0.5 + scale / 2))
            for x, z in outline
        ]

    model.loft(ring(-0.5, 0.8, 0), ring(height_m, 1, height_m * 0.3), colour, TEAK)
    model.solids.append(Rect(0, long_m * 0.25, beam_m * 0.9, long_m * 0.75).box(-1, height_m))
    model.solids.append(Rect(0, long_m * -0.7, beam_m * 0.35, long_m * 0.22).box(-1, height_m))


def _cabin(model: Model, lights: Model, area: Rect, floor: float, roof: Rgb = WHITE) -> None:
    model.solid_block(area, floor, floor + 4, WHITE, roof)
    for side in range(4):
        width_m, heights = 1.6 * area[2 + side % 2], (floor + 1.8, floor + 3.2)
        for target, colour, proud_m in ((model, GLASS, 0.2), (lights, LAMPLIGHT, LIT_PANE_M)):
            target.panes(
                area, side, [0.5], heights=heights, width_m=width_m, colour=colour, proud_m=proud_m
            )


def _mast(model: Model, lights: Model, z: float, top: float) -> None:
    model.spun(0, z, [(0.4, 2, WHITE), (0.2, top, WHITE)], 3)
    model.post(0, z, 2, top, 0.5)
    lights.spun(0, z, [(0, top - 1, WHITE), (1.1, top, WHITE), (0, top + 1, WHITE)], 3)


def _yacht(model: Model, lights: Model, variant: int) -> None:
    _hull(model, 3.2, 12, 2, (WHITE, BLUE)[variant])
    model.block(Rect(0, 2, 1.7, 3.5), 2, 3.2, WHITE, WHITE)
    _mast(model, lights, -2, 29)
    model.sheet([(0, 4.2, -2), (3.2, 4.2, 10.5), (1.8, 18, 4.4), (0, 28.5, -2)], WHITE)
    model.sheet([(0, 3, -12), (3, 4, -1.5), (0, 26, -2.3)], (RED, ORANGE)[variant])
    for foot in (glm.dvec3(2.6, 5, 9), glm.dvec3(1.3, 5, 3.5), glm.dvec3(0.5, 4, -10)):
        model.solids.append(Capsule(foot, glm.dvec3(0, 26, -1.5), 1.5))


def _trawler(model: Model, lights: Model, variant: int) -> None:
    _hull(model, 4.6, 15, 3.4, (RED, BLUE)[variant])
    _cabin(model, lights, Rect(0, -2.5, 3, 3.6), 3.4, ORANGE)
    _mast(model, lights, -2, 16)
    model.block(Rect(0, 6, 2, 2.4), 3.4, 4.6, SOOT, rgb("#3c7a5c"))
    for x in (-3.6, 3.6):
        model.sheet([(x, 3.4, 11), (x, 3.4, 13), (0, 11.5, 14), (0, 11.5, 13)], ORANGE)
        model.sheet([(0, 7.4, 0), (0, 8.4, 0), (x * 3, 13, 2)], WHITE)


def _ferry(model: Model, lights: Model, variant: int) -> None:
    _hull(model, 9, 38, 6, (BLUE, RED)[variant])
    _cabin(model, lights, Rect(0, 6, 7.4, 22), 6, rgb("#5c9078"))
    _cabin(model, lights, Rect(0, 2, 6, 15), 10)
    _cabin(model, lights, Rect(0, -9, 7.4, 3), 14)
    funnel = Rect(0, 9, 2.2, 3.4)
    model.solid_block(funnel, 14, 20, ORANGE)
    model.block(funnel, 20, 21.5, SOOT, SOOT)
    _mast(model, lights, -8, 26)


class Craft(NamedTuple):
    draw: Callable[[Model, Model, int], None]
    half_beam_m: float
    half_length_m: float
    speed_mps: float
    # The largest that fits is taken.
    ovals: list[Oval]
    in_company: int = 1

    @property
    def room_m(self) -> float:
        return self.half_length_m + 8


SMALL_OVALS = [Oval(130, 260), Oval(60, 150), Oval(35, 70)]
CRAFTS = (
    Craft(_yacht, 3.2, 12, speed_mps=5, ovals=SMALL_OVALS, in_company=2),
    Craft(_ferry, 9, 38, speed_mps=9, ovals=[Oval(220, 650), Oval(130, 330)]),
    Craft(_trawler, 4.6, 15, speed_mps=6, ovals=SMALL_OVALS),
)
YACHT, FERRY, TRAWLER = range(3)


def find(survey: Survey) -> Iterator[Site]:
    terrain = survey.terrain
    taken = np.vstack([land.taken_discs(survey, 60), land.route_discs(survey, BESIDE_ROUTE_M)])
    views = list(siting.views(survey, 2 * TRIES))
    # The start gets two, then each stretch of the route one, then the villages, then anywhere.
    grounds = views[:1] + views
    for mark in survey.standing:
        if mark.kind == "village":
            x, _, z = np.array(tuple(mark.pieces[0].placement.position))
            grounds.append(land.around(survey, Axes(x, z, 0 * x), TRIES, 900))
    grounds += [land.anywhere(survey, TRIES) for _ in range(COUNT)]
    found, wanted = 0, round(COUNT * siting.share_of_world(survey))
    for n, sites in enumerate(grounds):
        sites = sites.taken(land.bed(terrain, sites.x, sites.z)[:, 0] < -DRAUGHT_M)
        for kind in ((YACHT,), (FERRY, TRAWLER), (TRAWLER,))[found % len(CRAFTS)]:
            craft = CRAFTS[kind]
            site = sailing.first_afloat(craft.ovals, sites, terrain, taken, craft.room_m, DRAUGHT_M)
            if site:
                # Boats in view may keep company, and the rest spread out.
                reach_m = site.numbers[1] + (90 if n <= len(views) else APART_M)
                taken, found = np.vstack([taken, (site.x, site.z, reach_m)]), found + 1
                yield site._replace(numbers=(*site.numbers, kind))
                break
        if found == wanted:
            return


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    kind = int(site.numbers[2]) if site.numbers else TRAWLER
    craft = CRAFTS[kind]
    site, oval = sailing.course_of(site, craft.ovals, terrain, craft.room_m, DRAUGHT_M)
    is_under_way = oval.half_length_m > 0
    height_m = 0 if is_under_way else terrain.surface(site.x, site.z)
    at, pieces = placed(site, height_m), []
    for n in range(craft.in_company):
        model = _piece(kind, (int(site.x) + n) % 2)
        motion = oval.motion(site, height_m, craft.speed_mps, lead=n * 0.22)
        pieces.append(replace(model, placement=at, motion=motion))
    if is_under_way:
        pieces += [sailing.wake_of(each, craft.half_beam_m, craft.half_length_m) for each in pieces]
    return Landmark("boat", pieces, oval.lane(site, craft.room_m + 10))


@cache_until_collected
def _piece(kind: int, variant: int) -> Piece:
    craft, model, lights = CRAFTS[kind], Model(), Model()
    craft.draw(model, lights, variant)
    return Piece(
        Placement(glm.dvec3()),
        model.mesh(),
        model.solids,
        seen_within_m=1500 + 60 * craft.half_length_m,
        night_mesh=lights.mesh(glow=1),
        is_decal=True,
    )
