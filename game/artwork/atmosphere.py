"""Light in the Earth's air: Rayleigh and Mie scattering, and ozone.

After Hillaire 2020, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique". Its
three tables are transmittance, multiple scattering, and the sky's view. Lengths are in kilometres,
places are measured from the Earth's centre with y up, and the sun's irradiance is 1.
"""

import math
from functools import cache

import numpy as np

from game.geometry.mesh import Array

GROUND_KM, TOP_KM, EYE_KM = 6360.0, 6460.0, 0.6
GROUND_ALBEDO = 0.25
# These suit a screen's broad red, green and blue. With the paper's single wavelengths, ozone takes
# too little red, and dusk comes out purple.
RAYLEIGH_PER_KM, RAYLEIGH_HEIGHT_KM = np.array([7e-3, 13.6e-3, 29e-3]), 8.0
# More dust than the paper has, for a warmer sun.
MIE_PER_KM, MIE_ALBEDO, MIE_HEIGHT_KM, MIE_ASYMMETRY = 7e-3, 0.9, 1.2, 0.78
OZONE_PER_KM = np.array([3.25e-3, 3.3e-3, 0.15e-3])
OZONE_PEAK_KM, OZONE_REACH_KM = 25.0, 15.0
# The sine of the angle over which the sun sinks behind the Earth.
SUNSET_WIDTH = 0.012
STEPS = 48
# Of the first two tables: heights, and cosines of the sun's angle from the zenith.
TRANSMITTANCE_SIZE, SCATTERING_SIZE = (64, 257), (16, 65)
SPHERE_DIRECTIONS = 64
# A ray whose last step is lower than this has ended on the ground, and not in space.
GROUNDED_KM = 3


def sunlight(height_km: Array, sun_cosine: Array) -> Array:
    """The share of each colour that reaches this height."""
    horizon = -np.sqrt(np.maximum(1 - (GROUND_KM / (GROUND_KM + height_km)) ** 2, 0))
    risen = np.clip((sun_cosine - horizon) / SUNSET_WIDTH + 1, 0, 1)
    through = _look_up(_transmittance(), height_km, np.maximum(sun_cosine, horizon))
    return np.asarray(through * risen[..., None])


def sky_view(ways: Array, sun: Array) -> Array:
    """The radiance that comes to the eye from each of these directions."""
    places, steps_km = _march(np.array([0, GROUND_KM + EYE_KM, 0]), ways)
    heights, cosines = _heights(places), _sun_cosines(places, sun)
    rayleigh, mie, extinction = _air(heights)
    cosine, g = (ways @ sun)[..., None, None], MIE_ASYMMETRY
    rayleigh_phase = 3 / (16 * math.pi) * (1 + cosine**2)
    mie_phase = (1 - g * g) / (4 * math.pi * (1 + g * g - 2 * g * cosine) ** 1.5)
    once = (rayleigh * rayleigh_phase + mie * mie_phase) * sunlight(heights, cosines)
    again = (rayleigh + mie) * np.exp(_look_up(_log_multiple_scattering(), heights, cosines))
    return _gathered(once + again, extinction, steps_km)


def _air(heights_km: Array) -> tuple[Array, Array, Array]:
    """Rayleigh scattering, Mie scattering and extinction, per kilometre."""
    heights_km = heights_km[..., None]
    rayleigh = RAYLEIGH_PER_KM * np.exp(-heights_km / RAYLEIGH_HEIGHT_KM)
    dust = MIE_PER_KM * np.exp(-heights_km / MIE_HEIGHT_KM)
    ozone = OZONE_PER_KM * np.maximum(1 - abs(heights_km - OZONE_PEAK_KM) / OZONE_REACH_KM, 0)
    return rayleigh, dust * MIE_ALBEDO, rayleigh + dust + ozone


def _march(starts: Array, ways: Array, to_ground: bool = True) -> tuple[Array, Array]:
    """The middles and lengths of steps along each ray, to where it leaves the air."""
    along, squared = (starts * ways).sum(-1), (starts * starts).sum(-1)
    length = np.sqrt(np.maximum(along**2 - squared + TOP_KM**2, 0)) - along
    if to_ground:
        inside = along**2 - squared + GROUND_KM**2
        length = np.where((inside > 0) & (along < 0), -along - np.sqrt(abs(inside)), length)
    # They are short at first, where the air is thick.
    edges = length[..., None] * np.linspace(0, 1, STEPS + 1) ** 2
    middles = (edges[..., 1:] + edges[..., :-1]) / 2
    return starts[..., None, :] + ways[..., None, :] * middles[..., None], np.diff(edges)[..., None]


def _heights(places: Array) -> Array:
    return np.asarray(np.maximum(np.linalg.norm(places, axis=-1) - GROUND_KM, 0))


def _sun_cosines(places: Array, sun: Array) -> Array:
    return np.asarray(places @ sun / np.linalg.norm(places, axis=-1))


def _gathered(sources: Array, extinction: Array, steps_km: Array) -> Array:
    """The sum of what each step gives off, less what the air before it takes."""
    depths = extinction * steps_km
    before = np.exp(depths - np.cumsum(depths, -2))
    return np.asarray((sources * before * -np.expm1(-depths) / extinction).sum(-2))


def _grid(size: tuple[int, int]) -> tuple[Array, Array]:
    """A table's places and directions. They crowd near the ground and near the horizon."""
    heights = np.linspace(0, 1, size[0]) ** 2 * (TOP_KM - GROUND_KM)
    roots = np.linspace(-1, 1, size[1])
    cosines = roots * abs(roots)
    places = (GROUND_KM + 1e-3 + heights)[:, None] * (0, 1, 0)
    return places, np.stack([np.sqrt(1 - cosines**2), cosines, 0 * cosines], -1)


def _look_up(table: Array, heights_km: Array, cosines: Array) -> Array:
    rows = np.sqrt(heights_km / (TOP_KM - GROUND_KM)) * (table.shape[0] - 1)
    columns = (np.sign(cosines) * np.sqrt(abs(cosines)) + 1) / 2 * (table.shape[1] - 1)
    row = np.minimum(rows.astype(int), table.shape[0] - 2)
    column = np.minimum(columns.astype(int), table.shape[1] - 2)
    up, across = (rows - row)[..., None], (columns - column)[..., None]
    low, high = (
        table[r, column] * (1 - across) + table[r, column + 1] * across for r in (row, row + 1)
    )
    return np.asarray(low * (1 - up) + high * up)


@cache
def _transmittance() -> Array:
    starts, ways = _grid(TRANSMITTANCE_SIZE)
    places, steps_km = _march(starts[:, None], ways, to_ground=False)
    _rayleigh, _mie, extinction = _air(_heights(places))
    return np.asarray(np.exp(-(extinction * steps_km).sum(-2)))


@cache
def _log_multiple_scattering() -> Array:
    """Light that is scattered twice or more goes all ways alike, so it is a geometric series.

    It falls tenfold every few degrees after sunset, so its logarithm is what is interpolated.
    """
    starts, suns = _grid(SCATTERING_SIZE)
    # A Fibonacci spiral spreads the directions evenly.
    index = np.arange(SPHERE_DIRECTIONS) + 0.5
    up, around = 1 - 2 * index / SPHERE_DIRECTIONS, index * math.pi * (3 - math.sqrt(5))
    level = np.sqrt(1 - up * up)
    ways = np.stack([level * np.cos(around), up, level * np.sin(around)], -1)
    places, steps_km = _march(starts[:, None], ways)
    heights = _heights(places)
    rayleigh, mie, extinction = _air(heights)
    returned = _gathered(rayleigh + mie, extinction, steps_km).mean(1)
    is_grounded = heights[..., -1:] < GROUNDED_KM
    ground = np.exp(-(extinction * steps_km).sum(-2)) * is_grounded * GROUND_ALBEDO
    columns = []
    for sun in suns:
        cosines = _sun_cosines(places, sun)
        lit = sunlight(heights, cosines)
        second = _gathered((rayleigh + mie) * lit / (4 * math.pi), extinction, steps_km)
        second += ground * lit[..., -1, :] * np.maximum(cosines[..., -1:], 0) / math.pi
        columns.append(second.mean(1) / (1 - returned))
    return np.asarray(np.log(np.stack(columns, 1) + 1e-12))
