"""Tiles side by side as one grid with north up, of which only the cells asked for are read."""

from pathlib import PurePath

import numpy as np

from game.i18n import _
from game.storage.heightmaps.tile import MOST_CELLS, Place, Tile
from game.world.globe import Location
from game.world.grids import Grid

# Stands in for the place of a lone file that has none.
NOWHERE = Place(0, 0, 1, 1, None, lambda x, y, across, down: ((across, down), None))


class Mosaic:
    """Its cells are those of the finest tile. Where tiles overlap, the first with data counts."""

    def __init__(self, tiles: dict[str, Tile]) -> None:
        _check_fit(tiles)
        self._tiles = [(tile, tile.place or NOWHERE) for tile in tiles.values()]
        places = [place for _tile, place in self._tiles]
        west, north = min(p.west for p in places), max(p.north for p in places)
        across, down = min(p.across for p in places), min(p.down for p in places)
        east = max(p.west + p.across * tile.shape[1] for tile, p in self._tiles)
        south = min(p.north - p.down * tile.shape[0] for tile, p in self._tiles)
        self.shape = (round((north - south) / down), round((east - west) / across))
        if self.shape[0] * self.shape[1] > MOST_CELLS:
            text = _("the tiles lie too far apart: together they pass the limit of {most:,} cells")
            raise ValueError(text.format(most=MOST_CELLS))
        self.place = places[0]._replace(west=west, north=north, across=across, down=down)
        self.middle = ((west + east) / 2, (north + south) / 2)

    def locate(self, row: float, column: float) -> Location:
        place = self.place
        assert place.locate
        return place.locate(place.west + column * place.across, place.north - row * place.down)

    def __getitem__(self, cuts: tuple[slice, slice]) -> Grid:
        rows, columns = (
            np.arange(*cut.indices(n)) for cut, n in zip(cuts, self.shape, strict=True)
        )
        whole, heights = self.place, np.full((len(rows), len(columns)), np.nan, np.float32)
        for tile, place in self._tiles:
            down = (place.north - whole.north + (rows + 0.5) * whole.down) / place.down
            across = (whole.west - place.west + (columns + 0.5) * whole.across) / place.across
            to_rows, from_rows = _overlap(down, tile.shape[0], tile.south_first)
            to_columns, from_columns = _overlap(across, tile.shape[1], tile.east_first)
            if from_rows.size and from_columns.size:
                cells = tile.read(_span(from_rows), _span(from_columns))
                cells = cells[_picks(from_rows)][:, _picks(from_columns)]
                if len(self._tiles) == 1:
                    return cells
                target = heights[to_rows, to_columns]
                np.copyto(target, cells, where=np.isnan(target))
        return heights


def _overlap(positions: Grid, count: int, is_reversed: bool) -> tuple[slice, Grid]:
    """Which of these rising positions lie in a tile, and their indices in its file."""
    inside = slice(*np.searchsorted(positions, (0, count)))
    indices = positions[inside].astype(int)
    return inside, count - 1 - indices if is_reversed else indices


def _span(indices: Grid) -> slice:
    return slice(int(indices.min()), int(indices.max()) + 1)


def _picks(indices: Grid) -> Grid | slice:
    """From within their span. A slice spares a copy."""
    return slice(None) if (np.diff(indices) == 1).all() else indices - indices.min()


def _check_fit(tiles: dict[str, Tile]) -> None:
    (first_name, first), *others = tiles.items()
    corners = {first.place and first.place[:2]: first_name}
    for name, tile in others:
        other = corners.setdefault(tile.place and tile.place[:2], name)
        if not (first.place and tile.place) or other != name:
            text = _("either {one} or {other} may be the heights. Open just one of them")
        elif tile.place.system != first.place.system:
            text = _("{one} and {other} are in different map projections, so they cannot be joined")
        elif tile.metres_per_unit != first.metres_per_unit:
            text = _("{one} and {other} have heights in different units, so they cannot be joined")
        else:
            continue
        one = first_name if other == name else other
        raise ValueError(text.format(one=PurePath(one).name, other=PurePath(name).name))
