"""A radio mast on a summit."""

from collections.abc import Iterator
from functools import cache

from pyglm import glm

from game.geometry import shapes
from game.geometry.mesh import Mesh, joined, rgb
from game.geometry.solids import Capsule, Placement
from game.geometry.transforms import UP
from game.world.landmarks.landmark import Disc, Lamp, Landmark, Piece, Site, Survey
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

HEIGHT_M, RADIUS_M, BANDS = 120, 1, 7
COUNT, TRIES = 6, 300
RED, WHITE = rgb("#d8321e"), rgb("#f2f2ee")


def find(survey: Survey) -> Iterator[Site]:
    x, z = survey.terrain.within_region(*survey.rng.random((2, COUNT, TRIES)))
    for row, highest in enumerate(survey.terrain.ceiling(x, z).argmax(1)):
        yield Site(float(x[row, highest]), float(z[row, highest]), 0)


def build(site: Site, terrain: Terrain, ground: GroundRecipe) -> Landmark:
    foot = glm.dvec3(site.x, terrain.surface(site.x, site.z), site.z)
    pole = Capsule(glm.dvec3(), UP * (HEIGHT_M - RADIUS_M), RADIUS_M)
    return Landmark(
        "mast",
        [Piece(Placement(foot), _mesh(), [pole])],
        [Disc(site.x, site.z, 15)],
        lamps=[Lamp(foot + UP * HEIGHT_M, (1, 0.1, 0.05), flash_every_s=1.5)],
    )


@cache
def _mesh() -> Mesh:
    half_m = HEIGHT_M / BANDS / 2
    band = shapes.lathe([(RADIUS_M, half_m), (RADIUS_M, -half_m)], 4)
    return joined(
        band.placed((0, (2 * n + 1) * half_m, 0)).painted(WHITE if n % 2 else RED)
        for n in range(BANDS)
    )
