"""From a map's coordinates to distances on the ground, on any projection and any planet."""

import json
import math
from typing import Any

from rasterio import warp
from rasterio.crs import CRS

from game.i18n import N_, _
from game.storage.heightmaps.tile import FOOT_M, Ellipsoid, Measures, Place, in_degrees
from game.world.globe import Location, wrapped
from game.world.terrain.elevation import HeightmapRecipe

# A survey grid such as UTM is true to within this, and its cells keep their round size.
TRUE_ENOUGH = 0.002
# With no coordinate system, cells below the first size are degrees, and up to the second likely so.
SURELY_DEGREES, LIKELY_DEGREES = 0.01, 0.1
DEGREES_DOUBT = N_("The map is taken to be in degrees. `map_unit` settles it")
# A coordinate system, or a part of one, in PROJJSON.
System = dict[str, Any]


def _parts(crs: CRS | None) -> list[System]:
    """The horizontal system and any vertical one, without datum shifts, which name other files."""
    if not crs:
        return []
    whole = crs.to_dict(projjson=True)
    whole = whole.get("source_crs", whole)
    return [part.get("source_crs", part) for part in whole.get("components", [whole])]


def _unit(system: System, axis: int = 0) -> float:
    """In metres, or for an angle in degrees."""
    unit = system["coordinate_system"]["axis"][axis].get("unit", "metre")
    if isinstance(unit, str):
        return 1.0
    factor = float(unit["conversion_factor"])
    return math.degrees(factor) if unit["type"] == "AngularUnit" else factor


def height_unit_m(crs: CRS | None) -> float | None:
    parts = _parts(crs)
    axes = sum(len(part["coordinate_system"]["axis"]) for part in parts)
    return _unit(parts[-1], -1) if axes == 3 else None


def map_unit_m(crs: CRS | None, recipe: HeightmapRecipe) -> float:
    if recipe.map_unit or not crs or crs.is_geographic:
        return FOOT_M if recipe.map_unit == "feet" else 1
    return _unit(_parts(crs)[0])


def place_of(dataset: Any, recipe: HeightmapRecipe) -> Place | None:
    transform = dataset.transform
    if transform.is_identity and not dataset.crs:
        return None
    across, down = math.hypot(transform.a, transform.d), math.hypot(transform.b, transform.e)
    if not (0 < across < math.inf and 0 < down < math.inf):
        raise ValueError(_("its cells have no size"))
    x, y = dataset.xy(dataset.height / 2, dataset.width / 2, offset="ul")
    box = (x - across * dataset.width / 2, y + down * dataset.height / 2, across, down)
    system = _parts(dataset.crs)[0] if dataset.crs and not recipe.map_unit else {}
    if system.get("type") in ("GeographicCRS", "ProjectedCRS"):
        place = _on_planet(box, system)
    elif recipe.map_unit == "degrees" or (_is_unmarked(dataset, recipe) and _in_degrees(dataset)):
        place = in_degrees(*box)
    else:
        unit = map_unit_m(dataset.crs, recipe)
        place = Place(*box, unit, lambda x, y, across, down: ((across * unit, down * unit), None))
    return _turned(place, dataset) if transform.b or transform.d else place


def _turned(place: Place, dataset: Any) -> Place:
    """Such a grid is flown as it lies in the file, so it has no neighbours."""
    transform, (rows, columns) = dataset.transform, dataset.shape

    def locate(x: float, y: float) -> Location:
        assert place.locate
        row, column = (place.north - y) / place.down, (x - place.west) / place.across
        row = rows - row if transform.e > 0 else row
        column = columns - column if transform.a < 0 else column
        a, b, c, d, e, f = transform[:6]
        return place.locate(a * column + b * row + c, d * column + e * row + f)

    return place._replace(system=object(), locate=place.locate and locate)


def doubts(dataset: Any, recipe: HeightmapRecipe) -> list[str]:
    guessed = _is_unmarked(dataset, recipe) and _in_degrees(dataset)
    return [DEGREES_DOUBT] if guessed and dataset.res[0] >= SURELY_DEGREES else []


def _is_unmarked(dataset: Any, recipe: HeightmapRecipe) -> bool:
    # With `cell_m`, the unit matters only for small cells, where it also gives the latitude.
    is_settled = recipe.cell_m and dataset.res[0] >= SURELY_DEGREES
    return not (dataset.crs or recipe.map_unit or is_settled)


def _in_degrees(dataset: Any) -> bool:
    (west, east), (south, north) = sorted(dataset.bounds[::2]), sorted(dataset.bounds[1::2])
    cell = dataset.res[0]
    if max(-west, east) > 360 + cell or max(-south, north) > 90 + cell:
        return False
    # A grid that starts at 0, 0 has coordinates of its own.
    starts_at_zero = abs(west) <= cell and min(abs(south), abs(north)) <= cell
    if starts_at_zero or cell < LIKELY_DEGREES:
        return bool(cell < (SURELY_DEGREES if starts_at_zero else LIKELY_DEGREES))
    text = _(
        "its cells of {cell:g} may be degrees or metres. Put its .prj beside it, or set "
        '`map_unit` under [heightmap] in a level to "degrees", "metres" or "feet"'
    )
    raise ValueError(text.format(cell=cell))


def _ellipsoid(globe: System) -> Ellipsoid:
    shape = (globe.get("datum") or globe["datum_ensemble"])["ellipsoid"]

    def metres(length: Any) -> float:
        if not isinstance(length, dict):
            return float(length)
        return float(length["value"] * length["unit"]["conversion_factor"])

    equator_m = metres(shape.get("radius") or shape["semi_major_axis"])
    if inverse := shape.get("inverse_flattening"):
        return Ellipsoid(equator_m, 1 / inverse)
    return Ellipsoid(equator_m, 1 - metres(shape.get("semi_minor_axis", equator_m)) / equator_m)


def _on_planet(box: tuple[float, float, float, float], system: System) -> Place:
    globe = system.get("base_crs", system)
    planet, unit, angle = _ellipsoid(globe), _unit(system), _unit(globe)
    crs = CRS.from_user_input(json.dumps(system))
    if globe is system and angle == 1 and _is_wgs_84(planet):
        return in_degrees(*box)

    def measure(x: float, y: float, across: float, down: float) -> Measures:
        if globe is system:
            return planet.metres(across * angle, down * angle, y * angle), y * angle
        xs, ys = [x, x + across, x], [y, y, y + down]
        spots = warp.transform(crs, CRS.from_user_input(json.dumps(globe)), xs, ys)
        if not all(map(math.isfinite, spots[0] + spots[1])):
            raise ValueError(_("it lies outside its map projection. `map_unit` overrides that"))
        middle, *ends = (
            _in_space(planet, east * angle, north * angle)
            for east, north in zip(*spots, strict=True)
        )
        true = math.dist(middle, ends[0]), math.dist(middle, ends[1])
        plain = across * unit, down * unit
        is_true = math.dist(true, plain) < TRUE_ENOUGH * math.hypot(*plain)
        return plain if is_true else true, spots[1][0] * angle

    def locate(x: float, y: float) -> Location:
        if globe is not system:
            (x,), (y,) = warp.transform(crs, CRS.from_user_input(json.dumps(globe)), [x], [y])
        return Location(y * angle, wrapped(x * angle))

    return Place(*box, crs, measure, planet.is_earth, locate)


def _is_wgs_84(planet: Ellipsoid) -> bool:
    """Or near enough, as NAD 83 is, to be joined with SRTM tiles."""
    return math.dist(planet, Ellipsoid()) < 1e-9


def _in_space(planet: Ellipsoid, longitude: float, latitude: float) -> tuple[float, float, float]:
    """Distances between such points hold at the poles and across the date line too."""
    east, north, squash = math.radians(longitude), math.radians(latitude), 1 - planet.flattening
    radius = planet.equator_m / math.hypot(math.cos(north), squash * math.sin(north))
    ring = radius * math.cos(north)
    return ring * math.cos(east), ring * math.sin(east), radius * squash**2 * math.sin(north)
