"""The cockpit round the pilot: panel, coaming, walls and the canopy's frame."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from game.geometry import shapes
from game.geometry.mesh import COLOUR, NORMAL, Array, Mesh, face_normals, joined, rgb
from game.scenes.flight.look.interior.styles import BULKHEAD_M, PANEL_M, SILL_X, SILL_Y, Bar, Style
from game.world.plane.tubes import tube

FLOOR_Y = -0.95
# The coaming overhangs the panel, and runs forward to the windscreen.
LIP_Z, LIP_RISE_M, WINDSCREEN_Z = -PANEL_M + 0.03, 0.017, -1.15
SILL_WIDTH_M = 0.05
# Along the top of the bulkhead: the place, and the share of its rise above the sill.
BULKHEAD = ((0, 1), (0.25, 0.93), (0.5, 0.62), (SILL_X, 0))
# The cockpit's own lamps, which keep it from going black at night or against the sun.
LAMPLIGHT = 0.22
BAR_SIDES = 6


def build(style: Style) -> Mesh:
    edge = np.array([*style.outline, (SILL_X, SILL_Y)])
    right_half = joined([*_front(edge, style), *_tub(style), *(_bar(b, style) for b in style.bars)])
    return joined([right_half, right_half.mirrored()])


def _front(edge: Array, style: Style) -> list[Mesh]:
    def row(z: float, grown: float = 1, rise_m: float = 0) -> Array:
        # It grows about the foot of the panel, so the sides gain as the top does.
        outline = (edge - (0, SILL_Y)) * grown + (0, SILL_Y + rise_m)
        return np.column_stack([outline, np.full(len(edge), z)])

    top, lip = row(-PANEL_M), row(LIP_Z, 1.01, LIP_RISE_M)
    foot = top * (1, 0, 1) + (0, FLOOR_Y, 0)
    piping = row(LIP_Z - 0.01, 1.012, LIP_RISE_M + 0.002)
    panel = _surface([top, foot], style.panel, gloss=0.25)
    # Less light reaches the foot of the panel.
    panel.vertices[len(edge) :, COLOUR] *= 0.15
    return [
        panel,
        _surface([top - (0, 0.006, -0.002), lip], style.coaming, gloss=0.1),
        _surface([lip, piping], style.trim, gloss=0.5),
        _surface([piping, row(WINDSCREEN_Z, 0.98, -0.028)], style.coaming, gloss=0.2),
    ]


def _tub(style: Style) -> list[Mesh]:
    def along(x: float, y: float) -> list[tuple[float, float, float]]:
        return [(x, y, -PANEL_M), (x, y, BULKHEAD_M)]

    inner = SILL_X - SILL_WIDTH_M
    rise_m = style.bulkhead_y - SILL_Y
    top = np.array([(x, SILL_Y + rise_m * share, BULKHEAD_M) for x, share in BULKHEAD])
    return [
        _surface([along(SILL_X, SILL_Y), along(inner, SILL_Y)], style.trim, gloss=0.5),
        _surface([along(inner, SILL_Y), along(inner, FLOOR_Y), along(0, FLOOR_Y)], style.coaming),
        _surface([top, top * (1, 0, 1) + (0, FLOOR_Y, 0)], style.coaming),
        _painted(tube(top, 0.012, BAR_SIDES), style.trim, gloss=0.5),
    ]


def _bar(bar: Bar, style: Style) -> Mesh:
    path = np.array(bar.through)
    paths = [_rounded(_rounded(path))] if bar.is_curved else list(itertools.pairwise(path))
    mesh = joined(tube(each, bar.radius_m, BAR_SIDES) for each in paths)
    seen = Mesh(mesh.vertices, mesh.triangles[_faces_eye(mesh)])
    return _painted(seen, style.frame, gloss=0.6)


def _rounded(path: Array) -> Array:
    """With its corners cut off (Chaikin, 1974)."""
    cuts = np.stack([0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]], 1)
    return np.concatenate([path[:1], cuts.reshape(-1, 3)[1:-1], path[-1:]])


def _surface(rows: ArrayLike, colour: str, gloss: float = 0) -> Mesh:
    """A sheet with its front toward the eye."""
    mesh = shapes.sheet(np.array(rows, float))
    triangles = np.where(_faces_eye(mesh)[:, None], mesh.triangles, mesh.triangles[:, ::-1])
    normals = Mesh.of(mesh.points, triangles).vertices[:, NORMAL]
    return _painted(Mesh(mesh.vertices, triangles).filled(NORMAL, normals), colour, gloss)


def _faces_eye(mesh: Mesh) -> Array:
    corner = mesh.points[mesh.triangles[:, 0]]
    return np.asarray((face_normals(mesh.points, mesh.triangles) * corner).sum(1) < 0)


def _painted(mesh: Mesh, colour: str, gloss: float) -> Mesh:
    return mesh.painted(rgb(colour), gloss, LAMPLIGHT)
