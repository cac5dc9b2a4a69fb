import hashlib
import itertools
from collections import Counter
from functools import cache

import numpy as np
import pytest
from pyglm import glm

from game.frame import View
from game.geometry.transforms import FORWARD, UP, facing
from game.scenes.flight import planning
from game.scenes.flight.look.warm_up import warm_up_frame
from game.storage.level_files import levels
from game.world.course.route import through
from game.world.landmarks import kinds, placing, structures
from game.world.landmarks.landmark import Site, Survey
from game.world.recipes import GroundRecipe
from game.world.terrain import generators
from game.world.terrain.ground import Terrain

EAST_M = np.abs(np.arange(256) * 10.0 - 1280)


@pytest.fixture(autouse=True)
def only_structures(monkeypatch):
    monkeypatch.setattr(placing, "KINDS", structures.KINDS)


@cache
def land(recipe):
    heights, catchment = generators.generate(recipe, lambda share: None)
    return Terrain(heights, generators.CELL_M), catchment


@cache
def world(name):
    level = levels.find(name).level
    terrain, catchment = land(level.terrain)
    route = planning.plan(level, terrain, None)
    survey = Survey(terrain, catchment, level.ground, route, None)
    return terrain, route, *placing.choose(survey, level.terrain.seed, [])


def valley(slope):
    return Terrain(np.tile(5 + EAST_M * slope, (256, 1)).astype(np.float32), 10)


def built(kind, terrain, ground=None):
    return structures.KINDS[kind].build(Site(1280, 1280, 0), terrain, ground or GroundRecipe())


def is_hit(landmark, start, end, margin_m=0, time_s=0):
    return any(
        solid.met_by(piece.at(time_s).to_local(start), piece.at(time_s).to_local(end), margin_m)
        is not None
        for piece in landmark.pieces
        for solid in piece.solids
    )


def assert_gaps_are_clear(landmark, terrain):
    for gap in landmark.gaps:
        for across, up in itertools.product((-0.9, 0, 0.9), repeat=2):
            local = glm.dvec3(across * gap.half_width_m, up * gap.half_height_m, 0)
            ends = [gap.placement.to_world(local + FORWARD * m) for m in (-30, 30)]
            assert not is_hit(landmark, *ends), landmark.kind
        assert terrain.clearance(gap.placement.position) > gap.half_height_m * 0.7


@pytest.mark.parametrize("slope", [0, 0.25, 0.7])
@pytest.mark.parametrize("kind", structures.KINDS)
def test_a_level_can_place_any_kind_anywhere(kind, slope):
    terrain = valley(slope)
    landmark = built(kind, terrain)
    assert bool(landmark.gaps) == (kind not in ("mast", "lighthouse")) or slope == 0.7
    assert_gaps_are_clear(landmark, terrain)
    piece = landmark.pieces[0]
    corners = [piece.placement.to_world(glm.dvec3(*p)) for p in piece.mesh.points.tolist()]
    assert min(map(terrain.clearance, corners)) < -15


@pytest.mark.parametrize("slope", [0, 0.25, 0.7])
@pytest.mark.parametrize("kind", structures.KINDS)
def test_what_is_drawn_can_be_hit(kind, slope):
    pieces = built(kind, valley(slope)).pieces
    for piece in pieces[-1:] if kind == "turbine" else pieces:
        middles = [glm.dvec3(*p) for p in piece.mesh.points[piece.mesh.triangles].mean(1).tolist()]
        off_m = [min(glm.distance(s.closest(p), p) for s in piece.solids) for p in middles[::3]]
        assert np.quantile(off_m, 0.95) < (2.5 if kind == "arch" else 1.5)


def test_a_mast_is_120_m_tall_and_2_m_thick():
    mast = built("mast", valley(0))

    def hits(aside_m, height_m):
        place = glm.dvec3(1280 + aside_m, 5 + height_m, 1280)
        return is_hit(mast, place - FORWARD * 50, place + FORWARD * 50)

    assert hits(0.9, 74) and hits(0, 119.9)
    assert not hits(1.1, 74) and not hits(0, 120.1)


def test_blades_are_hit_where_they_are_drawn():
    landmark = built("turbine", valley(0))
    farm, rotor = landmark.pieces[:2]
    points = farm.mesh.points[farm.mesh.vertices[:, 12] == 1]
    for time_s in (0.4, 1.3):
        hinge, (*axis, angle) = farm.joints(time_s)[2:4].tolist()
        tip = glm.dvec3(*max((points - hinge[:3]).tolist(), key=np.linalg.norm))
        drawn = farm.placement.to_world(
            glm.dvec3(*hinge[:3]) + glm.rotate(tip, angle, glm.dvec3(*axis))
        )
        assert glm.distance(drawn, rotor.placement.position) > 60
        path = drawn - FORWARD * 9, drawn + FORWARD * 9
        assert is_hit(landmark, *path, 1, time_s)
        assert not is_hit(landmark, *path, 1, time_s + 0.5)


def test_cabins_ride_their_cable_above_the_ground():
    terrain, _, _, landmarks = world("lake-run")
    for landmark in (each for each in landmarks if each.kind == "cable-car"):
        line, cabin, _ = landmark.pieces
        places = [cabin.at(time_s).position for time_s in range(0, 340, 10)]
        assert max(glm.distance(places[0], place) for place in places) > 400
        for place in places:
            local = line.placement.to_local(place)
            assert min(glm.distance(s.closest(local), local) for s in line.solids) < 0.1
            assert glm.distance(place, cabin.placement.position) <= cabin.motion.range_m
            assert terrain.clearance(place) > 0


@pytest.mark.parametrize("name", ["lake-run", "canyon-slalom"])
def test_a_course_threads_some_and_touches_none(name):
    terrain, route, sites, landmarks = world(name)
    crossings = [mark for (_, site), mark in zip(sites, landmarks, strict=True) if site.spans_route]
    assert 1 <= len(crossings) <= 3
    assert 55 <= len(sites) <= 90
    legs = list(itertools.pairwise(route.places))
    for landmark in crossings:
        passes = [
            abs(a.x) < gap.half_width_m and abs(a.y) < gap.half_height_m and a.z * b.z <= 0
            for gap in landmark.gaps
            for a, b in (map(gap.placement.to_local, leg) for leg in legs)
        ]
        assert any(passes)
        assert not any(is_hit(landmark, *leg, margin_m=20) for leg in legs)
        for rings in itertools.pairwise(route.gates):
            assert not is_hit(landmark, *(route.places[ring] for ring in rings))
    for landmark in landmarks[::3]:
        assert_gaps_are_clear(landmark, terrain)


def test_something_stands_ahead_of_a_free_flight():
    terrain, route, _, landmarks = world("volcano")
    view = View(route.places[0], facing(route.ways[0]))
    tops = [landmark.pieces[0].placement.position + UP * 60 for landmark in landmarks]
    ahead = [(view.project(top, 1), top) for top in tops]
    assert any(
        abs(x) < 1 and 0 < away_m < 2700 and terrain.first_hit(view.eye, top) is None
        for (x, _, away_m), top in ahead
    )


def test_a_seed_gives_the_same_sites_everywhere():
    sites = [(kind, site.x, site.z, site.numbers) for kind, site in world("lake-run")[2]]
    assert hashlib.sha256(repr(sites).encode()).hexdigest()[:12] == "4f02c1fa1f57"


@pytest.mark.parametrize("cell_m", [3, 30])
def test_a_dry_heightmap_gets_them_only_where_it_is_real(cell_m):
    alps, catchment = land(levels.find("lake-run").level.terrain)
    region = np.array([0.1, 0.2, 0.6, 0.8]) * 2048 * cell_m
    terrain = Terrain((alps.heights + 500) * (cell_m / 10), cell_m, region)
    sites, _ = placing.choose(Survey(terrain, catchment, GroundRecipe(), None, None), 1, [])
    kinds = Counter(kind for kind, _ in sites)
    assert kinds["mast"] and kinds["bridge"] and not kinds["lighthouse"]
    for _, site in sites:
        assert region[0] < site.x < region[2] and region[1] < site.z < region[3]


def test_little_is_drawn_and_nothing_in_plain_sight_is_left_out(start, monkeypatch):
    # A world that is loaded goes into the cache that all tests share.
    monkeypatch.setattr(placing, "KINDS", kinds.KINDS)
    scene = start("lake-run").scene
    venue, triangles, in_sight = scene.venue, [], 0
    for place, way in zip(venue.route.places[::8], venue.route.ways[::8], strict=True):
        view = View(place, facing(way))
        frame = scene.stage.frame(view, 1, scene.player.flyer, streaks=False)
        drawn = {item.mesh for item in frame.items}
        triangles.append(2 * len(frame.lines))
        for piece in (mark.pieces[0] for mark in venue.landmarks if mark.kind == "bridge"):
            meshes = drawn & {piece.mesh, piece.far_mesh}
            triangles[-1] += sum(len(mesh.triangles) for mesh in meshes)
            x, y, ahead_m = view.project(top := piece.placement.position + UP * 5, 16 / 9)
            if max(abs(x), abs(y)) < 1 and 0 < ahead_m < 3000:
                is_seen = venue.terrain.first_hit(place, top) is None
                in_sight += is_seen
                assert meshes or not is_seen
    assert in_sight > 10
    assert np.median(triangles) < 800


def test_a_site_on_the_route_is_left_out(monkeypatch):
    beside, on_it = Site(1400, 600, 0), Site(1300, 900, 0)
    mast = structures.KINDS["mast"]._replace(find=lambda survey: [beside, on_it])
    monkeypatch.setattr(placing, "KINDS", {"mast": mast})
    start = glm.dvec3(1280, 60, 1500)
    survey = Survey(valley(0), None, GroundRecipe(), through([start, start + FORWARD * 25]), None)
    assert placing.choose(survey, 1, [])[0] == [("mast", beside)]


@pytest.mark.parametrize("kind", structures.KINDS)
def test_its_shader_is_warmed_up(kind):
    items = warm_up_frame(levels.find("free-flight").level).items
    warm = {(item.joints is not None, bool(item.pictures)) for item in items}
    for piece in built(kind, valley(0)).pieces:
        assert (bool(piece.joints), bool(piece.picture)) in warm
