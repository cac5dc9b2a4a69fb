"""A lighthouse on a headland, with its keeper's house."""

from collections.abc import Iterator

from game.geometry.mesh import Rgb, joined, rgb
from game.geometry.solids import Capsule
from game.geometry.transforms import UP
from game.memory import cache_until_collected
from game.world.landmarks.landmark import Landmark, Site, Survey
from game.world.landmarks.structures import siting
from game.world.landmarks.structures.kit import DARK, FOOTING_M, RED, WHITE, Kit, Model, banded
from game.world.landmarks.structures.plot import Plot, steps
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

TRIES = 24_000
GALLERY_M, LANTERN_M, TIP_M = 66, 72, 82
FOOT_RADIUS_M, TOP_RADIUS_M, TERRACE_M = 9, 5.5, 4
STONE, GLASS, NAVY = rgb("#a39c90"), rgb("#ffe9a8"), rgb("#22324e")
LIGHT: Rgb = (1, 0.92, 0.65)


def find(survey: Survey) -> Iterator[Site]:
    terrain, places = survey.terrain, siting.scattered(survey, TRIES)
    here = places.heights(terrain)[:, 0]
    places = places.only((here > 1) & (here < 45))
    near, far = ((places.around(terrain, radius_m) < 0).sum(1) for radius_m in (110, 380))
    is_level = places.around(terrain, 25).max(1) < places.heights(terrain)[:, 0] + 7
    scores = is_level * (near >= 2) * (far >= 3) * (near + far + survey.rng.random(len(near)))
    return siting.spread(survey, "lighthouse", places, scores, places.site)


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    plot, model = Plot(site, terrain), _model(RED if (site.x + site.z) % 3 < 2 else NAVY)
    foot_m = plot.ground(0) + TERRACE_M
    piece = model.piece(plot.at(0, foot_m, 0), seen_within_m=4000)
    # Above the lantern's roof, which would hide it.
    light = (0, foot_m + TIP_M, 0)
    lamps = [plot.lamp(light, LIGHT, 7), plot.lamp(light, LIGHT, 26, flash_every_s=2.5)]
    return Landmark("lighthouse", [piece], [plot.disc(8, 0, 32)], lamps=lamps)


def _radius_m(y: float) -> float:
    return FOOT_RADIUS_M + (TOP_RADIUS_M - FOOT_RADIUS_M) * y / GALLERY_M


@cache_until_collected
def _model(paint: Rgb) -> Model:
    kit = Kit()
    kit.block((9, -FOOTING_M / 2, 0), (44, FOOTING_M, 26), STONE)
    kit.block((19, 3.5, 0), (18, 7, 11), WHITE, detail=True)
    kit.gable((19, 7, 0), length_m=17.6, width_m=12, colour=paint)
    for x in (14, 19, 24):
        kit.block((x, 3.6, 0), (1.8, 2.4, 11.4), DARK, detail=True)
    shaft = [(_radius_m(y), y) for y in steps(GALLERY_M - 3, 0, 13)]
    stripes = [WHITE if band % 2 else paint for band in range(len(shaft) - 1)]
    head = [(0, TIP_M), (5.2, LANTERN_M + 4), (4, LANTERN_M + 3.5), (4, GALLERY_M + 1.5)]
    head += [(7.6, GALLERY_M + 1.5), (7.6, GALLERY_M)]
    tower = banded(head + shaft, [paint, DARK, DARK, DARK, DARK, WHITE, *stripes], 8)
    lantern = banded([(4.2, LANTERN_M + 3), (4.2, LANTERN_M - 3)], [GLASS], 8)
    far = banded([(0, TIP_M), (5.5, GALLERY_M + 6), *shaft], [paint, GLASS, *stripes], 4)
    solids = [Capsule(UP * y, UP * (y + 14), _radius_m(y + 7) - 0.3) for y in (0, 17, 34, 50)]
    solids.append(Capsule(UP * GALLERY_M, UP * (TIP_M - 5.5), 4.5))
    solids.append(Capsule(UP * GALLERY_M, UP * GALLERY_M, 6.6))
    near = joined([tower, lantern.painted(GLASS, glow=0.9)])
    kit.repeat(Model(near, far, solids), [(0, 0, 0)])
    return kit.model()
