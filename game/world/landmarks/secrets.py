"""Hides ten things to find in a world: in its gaps, on its heights, and in its hollows."""

from collections.abc import Iterator, Sequence

import numpy as np
from pyglm import glm

from game.geometry.transforms import UP
from game.world.landmarks.landmark import Landmark
from game.world.terrain.ground import Terrain

COUNT, IN_GAPS, TRIES = 10, 5, 1500
APART_M = 900
# Above the ceiling, which is itself clear of the ground and of all that stands on it.
HEIGHT_M = 22
# A hollow is judged against the land this far off.
HOLLOW_M = 260
AROUND = ((HOLLOW_M, 0), (-HOLLOW_M, 0), (0, HOLLOW_M), (0, -HOLLOW_M))


def hide(landmarks: Sequence[Landmark], terrain: Terrain, seed: int) -> list[glm.dvec3]:
    rng = np.random.default_rng(seed)
    hidden: list[glm.dvec3] = []
    gaps = [landmark.gaps[0] for landmark in landmarks if landmark.gaps]
    # One of each kind of gap before a second of any.
    ranks = [sum(other.kind == gap.kind for other in gaps[:n]) for n, gap in enumerate(gaps)]
    in_gaps = (gaps[n].placement.position for n in np.argsort(ranks, kind="stable"))
    for places, most in ((in_gaps, IN_GAPS), (_open_places(terrain, rng), COUNT)):
        for place in places:
            if len(hidden) == most:
                break
            if all(glm.distance(place, other) > APART_M for other in hidden):
                hidden.append(place)
    # A small heightmap has no room to keep them so far apart.
    others = _open_places(terrain, rng)
    return hidden + [next(others) for _ in range(COUNT - len(hidden))]


def _open_places(terrain: Terrain, rng: np.random.Generator) -> Iterator[glm.dvec3]:
    """Summits and the floors of gorges, in turn."""
    x, z = terrain.within_region(*rng.random((2, TRIES)))
    here = terrain.ceiling(x, z)
    sides = [terrain.ceiling(x + east, z + south) for east, south in AROUND]
    depth = np.maximum(np.minimum(*sides[:2]), np.minimum(*sides[2:])) - here
    orders = (np.argsort(-value, kind="stable") for value in (here, depth))
    for index in np.column_stack(list(orders)).ravel():
        yield glm.dvec3(x[index], here[index], z[index]) + UP * HEIGHT_M
