"""Hides ten things to find in a world: at its landmarks, on its heights, and in its hollows."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.geometry.transforms import UP
from game.world.landmarks.landmark import Landmark
from game.world.terrain.ground import Terrain

COUNT, AT_LANDMARKS, TRIES = 10, 7, 1500
APART_M, FROM_START_M = 900, 2500
# Above the ceiling, which is itself clear of the ground and of all that stands on it.
HEIGHT_M = 14
# A hollow is judged against the land this far off.
HOLLOW_M = 260
AROUND = ((HOLLOW_M, 0), (-HOLLOW_M, 0), (0, HOLLOW_M), (0, -HOLLOW_M))
# The kinds of landmark that hide one: in a gap if they have one, and otherwise overhead.
HOSTS = ("bridge", "arch", "airfield", "village", "dam", "lighthouse", "cable-car", "turbine")


class Secret(NamedTuple):
    # A kind of landmark or of open place. No two in a world have the same.
    site: str
    place: glm.dvec3


def hide(
    landmarks: Sequence[Landmark], terrain: Terrain, seed: int, start: glm.dvec3
) -> list[Secret]:
    rng = np.random.default_rng(seed)
    hidden: list[Secret] = []

    def is_remote(place: glm.dvec3) -> bool:
        away_m = glm.distance(terrain.nearest_copy(place, start), start)
        return away_m > FROM_START_M and all(glm.distance(place, s.place) > APART_M for s in hidden)

    for kind in HOSTS:
        order = rng.permutation(len(landmarks)).tolist()
        hosts = [landmarks[n] for n in order if landmarks[n].kind == kind]
        place = next(filter(is_remote, (_nook(host, terrain) for host in hosts)), None)
        if place is not None and len(hidden) < AT_LANDMARKS:
            hidden.append(Secret(kind, place))
    for site, places in islice(_open_places(terrain, rng), COUNT - len(hidden)):
        best = next(places)
        # A small heightmap has no room to keep them so far apart.
        hidden.append(Secret(site, next(filter(is_remote, chain([best], places)), best)))
    return hidden


def _nook(host: Landmark, terrain: Terrain) -> glm.dvec3:
    if host.gaps:
        return host.gaps[0].placement.position
    x, _y, z = host.pieces[0].placement.position
    return glm.dvec3(x, terrain.ceiling(np.array(x), np.array(z)).item(), z) + UP * HEIGHT_M


def _open_places(
    terrain: Terrain, rng: np.random.Generator
) -> Iterator[tuple[str, Iterator[glm.dvec3]]]:
    """Summits and the floors of hollows, each with its places from the best down."""
    east, south = rng.random((2, TRIES))
    x, z = terrain.within_region(east, south)
    here = terrain.ceiling(x, z)
    sides = [terrain.ceiling(x + right, z + down) for right, down in AROUND]
    depth = np.maximum(np.minimum(*sides[:2]), np.minimum(*sides[2:])) - here
    places = [glm.dvec3(*row) for row in np.column_stack([x, here + HEIGHT_M, z]).tolist()]
    # Each of the lesser ones keeps to a quarter of the land, which tells it from the others.
    quarters = (east > 0.5) + 2 * (south > 0.5)
    for quarter in (None, 0, 1, 2, 3):
        for site, worth in (("hill", here), ("hollow", depth)):
            order = np.argsort(-worth, kind="stable")
            order = order if quarter is None else order[quarters[order] == quarter]
            name = site if quarter is None else f"{site} {quarter}"
            yield name, (places[index] for index in order.tolist())
