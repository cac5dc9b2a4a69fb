"""The software tiers' mesh, which is split by its error on the screen."""

from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, View
from game.geometry.transforms import UP, direction, facing
from game.options import Options
from game.render.land.lod.bintree import Bintree
from game.render.land.lod.frustum import Cone
from game.render.land.lod.split_distances import fill_split_distances
from game.render.tiers import LOW, NARROW_SHARE

VIEW_CELLS = 500


def mesh_around(land, eye, detail=1):
    """The corners' numbers, and the vertices' places, with nothing left out for being behind."""
    table = np.empty(land.heights.shape, np.uint16)
    list(fill_split_distances(table, land.heights, land.cell_m, floor_m=0))
    tree = Bintree(land, table, floor_m=0, detail=detail, view_cells=VIEW_CELLS)
    vertices, corners = tree.cover(Cone(eye, -UP, np.pi / 2, slack_m=20), (0, 0))
    return corners, vertices[:3].astype(float)


@pytest.mark.parametrize("level", ["free-flight", "canyon"])
@pytest.mark.parametrize("detail", [1, NARROW_SHARE])
def test_it_has_no_cracks_and_strays_little_from_the_land(start, level, detail):
    session, eye = start(level), glm.dvec3(20_400, 500, 130)
    corners, places = mesh_around(session.frame().land, eye, detail)
    away_m = np.hypot(places[0] - eye.x, places[2] - eye.z)
    sides = {(a, b) for turn in range(3) for a, b in np.roll(corners, turn, 0)[:2].T.tolist()}
    assert min(max(away_m[a], away_m[b]) for a, b in sides if (b, a) not in sides) > 4000
    x, y, z = places[:, corners].mean(1)
    errors_m = np.abs(y - list(map(session.scene.terrain.surface, x, z, strict=True)))
    away_m = np.hypot(x - eye.x, z - eye.z)
    assert errors_m[away_m < 50 * detail].max() < 1e-3
    assert np.percentile(errors_m / away_m * detail, 99) < 0.05
    assert np.median(errors_m / away_m * detail) < 0.006


def test_a_plain_takes_far_fewer_triangles_than_mountains(start):
    land, eye = start("free-flight").frame().land, glm.dvec3(900, 500, 700)
    plain = replace(land, heights=np.full_like(land.heights, 30))
    assert 2 * mesh_around(plain, eye)[0].size < mesh_around(land, eye)[0].size


def test_a_narrow_view_takes_fewer_triangles_for_much_the_same_picture(start, window, monkeypatch):
    from game.commands.offscreen import OffscreenRenderer
    from game.render.opengl.programs import context

    def draw():
        frame = start("canyon").frame()
        frame.items = []
        offscreen = OffscreenRenderer(Options((320, 360), "low"))
        return np.asarray(offscreen.render(frame)).astype(int), context.triangles_drawn

    narrow, fewer = draw()
    monkeypatch.setattr("game.render.tiers.NARROW_ASPECT", 0)
    full, more = draw()
    assert fewer < 0.9 * more
    assert np.abs(narrow - full).mean() < 3


@pytest.mark.parametrize(
    ("quality", "size"), [("low", (320, 180)), ("medium", (320, 180)), ("low", (160, 180))]
)
def test_making_it_anew_changes_no_pixel(start, window, quality, size):
    """So nothing pops. Each view is drawn with a mesh made 17 m back, and then with its own."""
    from game.commands.offscreen import OffscreenRenderer

    session, offscreen = start("canyon"), OffscreenRenderer(Options(size, quality))
    sky, land = session.frame().sky, session.frame().land

    def draw(eye, way):
        frame = Frame(View(eye, facing(way), near_m=2), sky=sky, land=land)
        return np.asarray(offscreen.render(frame)).astype(int)

    for heading in range(3):
        eye, way = session.frame().view.eye + UP * (heading * 90), direction(heading * 2, -0.2)
        draw(eye - way * 17, way)
        kept = draw(eye, way)
        draw(eye - way * 45, way)
        assert (np.abs(draw(eye, way) - kept).max(-1) > 16).mean() < 0.002


def test_a_new_mesh_takes_three_frames_unless_the_eye_has_jumped(start, window):
    from game.render.land.land_maps import maps_of
    from game.render.land.visible_patches import VisiblePatches

    land = start("canyon").frame().land
    maps = maps_of(land, mipmaps=False)
    maps.complete()
    patches = VisiblePatches(maps, LOW)

    def frames_with_news(cells, heading=0):
        view = View(glm.dvec3(900, 500, 700 - cells * land.cell_m), facing(direction(heading, 0)))
        return [n for n in range(6) if patches.update(Frame(view, land=land), 1.8) is not None]

    # The old mesh is culled again at once, and the new one when it is made.
    assert [frames_with_news(cells) for cells in (0, 1, 2.1, 40)] == [[0], [], [0, 2], [0]]
    assert frames_with_news(40, heading=3) == [0]
