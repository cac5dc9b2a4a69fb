import math
from collections import Counter
from functools import cache
from unittest.mock import Mock

import numpy as np
import pytest
from pyglm import glm

from game import loading
from game.frame import Frame, Light, View
from game.geometry.mesh import face_normals
from game.geometry.transforms import FORWARD, UP, direction, facing
from game.loading.land import make_land
from game.scenes.flight import planning
from game.scenes.flight.look.draw_list import DrawList
from game.scenes.flight.look.landmark_look import LandmarkLook
from game.storage.level_files import levels
from game.world.course.airstrip import AIM_M, APPROACH_M, GLIDE_SLOPE
from game.world.landmarks import placing, settlements
from game.world.landmarks.airway import wrapped
from game.world.landmarks.landmark import Site, Survey
from game.world.landmarks.settlements import airfield_model, styles
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain

WORLDS = ("free-flight", "fjords", "canyon", "volcano", "islands", "farmland")
KINDS = settlements.FIRST | settlements.KINDS


class World:
    """With settlements alone, so that other kinds move nothing here."""

    def __init__(self, terrain, ground, route=None, seed=1):
        self.terrain, self.ground, self.route = terrain, ground, route
        survey = Survey(terrain, np.zeros((8, 8)), ground, route, np.random.default_rng(seed))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(placing, "KINDS", KINDS)
            self.sites, self.landmarks = placing.choose(survey, seed, [])

    def all(self, *kinds):
        return [landmark for landmark in self.landmarks if landmark.kind in kinds]


@cache
def world_of(name):
    entry = levels.find(name)
    level, maps = entry.level, make_land(entry, loading.unwatched).maps
    terrain = Terrain(maps["heights"], 10.0)
    return World(terrain, level.ground, planning.plan(level, terrain, None), level.terrain.seed)


@pytest.fixture(scope="module", autouse=True)
def forget_worlds():
    yield
    world_of.cache_clear()


@pytest.fixture(params=WORLDS)
def world(request):
    return world_of(request.param)


def hits(piece, start, end, margin_m=0):
    """Along a path in the piece's own axes."""
    return any(s.met_by(glm.dvec3(*start), glm.dvec3(*end), margin_m) for s in piece.solids)


def is_seen(terrain, eye, place):
    return terrain.first_hit(eye, place) is None


def test_every_world_is_lived_in(world):
    count = Counter(kind for kind, _ in world.sites)
    assert count["airfield"] == 1
    assert count["village"] >= 10 and count["farm"] >= 5 and count["boat"] >= 10
    assert count["road"] >= 2 and count["train"] >= 1
    assert 40 <= len(world.sites) <= 70


def test_carriers_keep_to_the_sea():
    assert [name for name in WORLDS if world_of(name).all("carrier")] == [
        "fjords",
        "volcano",
        "islands",
    ]


def test_each_world_builds_in_its_own_style():
    assert len({styles.style_of(world_of(name).ground) for name in WORLDS}) == len(WORLDS)


def test_a_seed_gives_the_same_sites_on_every_computer():
    first = {kind: (round(site.x), round(site.z)) for kind, site in world_of("islands").sites[::-1]}
    assert first == {
        "airfield": (1325, 16979),
        "carrier": (827, 18556),
        "train": (18201, 19440),
        "village": (18528, 18891),
        "farm": (16535, 16861),
        "road": (12219, 5090),
        "boat": (19184, 18630),
    }


def test_the_runway_is_above_the_land_with_an_open_approach(world):
    piece = world.all("airfield")[0].pieces[0]
    at, (wide, long, _) = piece.placement, piece.deck
    for x in (-wide, 0, wide):
        ends = [at.to_world(glm.dvec3(x, 0, z)) for z in (long, -long)]
        assert is_seen(world.terrain, *ends)
        aim, far = (x, 0, long - AIM_M), (x, APPROACH_M * GLIDE_SLOPE, long + APPROACH_M)
        assert is_seen(world.terrain, at.to_world(glm.dvec3(*far)), at.to_world(glm.dvec3(*aim)))
        assert not hits(piece, far, aim)


@pytest.mark.parametrize("kind", ["airfield", "carrier"])
def test_a_deck_is_clear_on_top_and_solid_beneath(kind):
    piece = world_of("islands").all(kind)[0].pieces[0]
    wide, long, has_catapult = piece.deck
    assert has_catapult == (kind == "carrier")
    for x in np.linspace(-wide, wide, 11):
        for y in (-0.25, 2, 5, 15, 30):
            assert not hits(piece, (x, y, long + 300), (x, y, -long - 300))
        for z in (1 - long, 0, long - 1):
            assert hits(piece, (x * 0.99, 5, z), (x * 0.99, -0.35, z))


def test_the_open_hangar_can_be_flown_through():
    airfield = world_of("canyon").all("airfield")[0]
    piece, (gap,) = airfield.pieces[0], airfield.gaps
    x, y, _ = piece.placement.to_local(gap.placement.position)

    def is_blocked(right, up):
        return hits(piece, (x + right, y + up, 700), (x + right, y + up, -700))

    for right in (-gap.half_width_m, 0, gap.half_width_m):
        assert not any(is_blocked(right, up) for up in (-gap.half_height_m, gap.half_height_m))
    assert hits(piece, (x, y, airfield_model.OPEN_HANGAR.z), (x, 50, airfield_model.OPEN_HANGAR.z))
    assert is_blocked(gap.half_width_m + 1.6, 0)


def test_the_paint_tiles_the_ground_once_so_it_cannot_flicker():
    mesh = airfield_model.tarmac(9, (0, 1, 0), is_near=True).mesh()
    along, middle = airfield_model.PLATFORMS
    beside_m = middle.half_width_m - along.half_width_m
    area = 4 * (along.half_width_m * along.half_length_m + beside_m * middle.half_length_m)
    assert face_normals(mesh.points, mesh.triangles)[:, 1].sum() / 2 == pytest.approx(area)
    assert not mesh.points[:, 1].any()


def test_a_landing_level_has_one_airfield_on_its_strip_and_no_trees_there(start):
    venue = start("island-strip").scene.venue
    (airfield,) = [landmark for landmark in venue.landmarks if landmark.kind == "airfield"]
    piece, strip = airfield.pieces[0], venue.airstrip
    threshold = piece.placement.to_world(glm.dvec3(0, 0, piece.deck.half_length_m))
    assert glm.distance(threshold, strip.threshold) < 0.01
    for right in (-85, 0, 85):
        for along in range(-20, 1021, 20):
            x, _, z = strip.place(right, 0, along)
            assert any(math.hypot(x - d.x, z - d.z) < d.radius_m for d in airfield.footprint)


def test_ships_sail_bow_first_and_never_run_aground(world):
    for ship in world.all("boat", "carrier"):
        piece = ship.pieces[0]
        hull = piece.solids[0].half_size.z * 1.35
        for time_s in range(0, 640, 7):
            now, next_ = piece.at(time_s), piece.at(time_s + 0.1)
            velocity = (next_.position - now.position) * 10
            assert (
                2
                < glm.dot(velocity, now.attitude * FORWARD)
                == pytest.approx(glm.length(velocity), rel=1e-3)
            )
            assert (
                glm.distance(now.position, piece.placement.position) <= piece.motion.range_m + 0.01
            )
            for z in (-hull, 0, hull):
                assert world.terrain.is_water(*now.to_world(glm.dvec3(0, 0, z)).xz)


def test_the_carrier_steams_level_at_about_ten_metres_a_second():
    piece = world_of("islands").all("carrier")[0].pieces[0]
    for time_s in range(0, 700, 10):
        assert 9 < glm.distance(piece.at(time_s).position, piece.at(time_s + 1).position) < 11
        assert (piece.at(time_s).attitude * UP).y == pytest.approx(1)


def test_the_train_stays_coupled_on_its_track_above_the_land(world):
    for train in world.all("train"):
        cars = [piece for piece in train.pieces if piece.motion]
        line = [piece for piece in train.pieces if not piece.motion]
        assert glm.distance(cars[0].at(0).position, cars[0].at(40).position) > 500
        for time_s in range(0, 220, 4):
            first, second = (car.at(time_s).position for car in cars[:2])
            assert 25 < glm.distance(first, second) < 28
            assert world.terrain.clearance(first) > 0
            assert any(
                hits(piece, local + UP * 0.5, local - UP * 0.5)
                for piece in line
                for local in [piece.placement.to_local(first)]
            )


def test_roads_join_settlements_and_keep_dry(world):
    ends = [end.xz for place in world.all("village", "farm") for end in place.road_ends]
    for road in world.all("road"):
        edges = [p.mesh.points + p.placement.position.to_tuple() for p in road.pieces]
        for x, _, z in (edges[0][:2].mean(0), edges[-1][-2:].mean(0)):
            assert min(glm.distance(glm.dvec2(x, z), end) for end in ends) < 1
        for x, y, z in np.vstack(edges)[::8].tolist():
            assert abs(y - world.terrain.surface(x, z)) < 2.5
        assert not any(world.terrain.is_water(x, z) for x, z, _ in road.footprint)


def test_no_house_floats(world):
    for place in world.all("village", "farm"):
        piece = place.pieces[0]
        points = piece.mesh.points + piece.placement.position.to_tuple()
        for x, z, radius_m in place.footprint[:5]:
            lowest = points[np.hypot(points[:, 0] - x, points[:, 2] - z) < radius_m, 1].min()
            assert lowest < world.terrain.surface(x, z) - 5


@pytest.mark.parametrize("name", WORLDS)
def test_roofs_and_walls_are_solid_where_they_are_drawn(name):
    piece = world_of(name).all("village")[0].pieces[0]
    middles = piece.mesh.points[piece.mesh.triangles].mean(1)
    middles = [glm.dvec3(*point) for point in middles[middles[:, 1] > 8][::5].tolist()]
    apart_m = [min(glm.distance(s.closest(p), p) for s in piece.solids) for p in middles]
    assert np.quantile(apart_m, 0.9) < 1.5


@pytest.mark.parametrize("name", [*WORLDS, "first-flight", "canyon-slalom", "fjord-hunt"])
def test_a_village_or_a_boat_is_in_view_from_the_start(name):
    world = world_of(name)
    eye, way, span_m = world.route.places[0], world.route.ways[0], world.terrain.span_m
    offsets = [
        glm.dvec3(*wrapped(np.array(mark.pieces[0].placement.position - eye), span_m))
        for mark in world.all("village", "boat")
    ]
    assert any(
        glm.length(to) < 3200
        and glm.dot(glm.normalize(to), way) > math.cos(math.radians(40))
        and is_seen(world.terrain, eye, eye + to + UP * 25)
        for to in offsets
    )


def test_a_typical_view_is_cheap_to_draw(world):
    scenery = Mock(sunshine=lambda place: 1, sky=Mock(sunlight=(1, 1, 1), sun=(0, 1, 0)))
    scenery.land.coarse_heights = world.terrain.heights[::2, ::2].copy()
    look = LandmarkLook(world.landmarks, world.terrain, scenery)
    rng, counts, white = np.random.default_rng(1), [], (1, 1, 1)
    lights = (Light((0, 1, 0, 0), white, white),)
    for x, z, heading in rng.random((100, 3)) * world.terrain.span_m:
        eye = glm.dvec3(x, world.terrain.surface(x, z) + 150, z)
        frame = Frame(View(eye, facing(direction(heading))), lights=lights)
        look.add_to(DrawList(frame, 1, 0))
        counts.append((len(frame.items), sum(len(item.mesh.triangles) for item in frame.items)))
    items, triangles = np.mean(counts, 0)
    assert items <= 5 and triangles <= 550
    for place in world.all("village", "airfield"):
        assert sum(len(piece.mesh.triangles) for piece in place.pieces) <= 1800


def test_a_dry_heightmap_is_settled_only_where_it_is_real():
    heights = world_of("farmland").terrain.heights[::4, ::4] + 500
    region_m = np.array([4000, 3000, 11000, 9000])
    world = World(Terrain(np.ascontiguousarray(heights), 30.0, region_m), GroundRecipe())
    assert {kind for kind, _ in world.sites} >= {"airfield", "village", "farm", "train"}
    assert not world.all("boat", "carrier")
    assert all(4000 <= site.x <= 11000 and 3000 <= site.z <= 9000 for _, site in world.sites)


@pytest.mark.parametrize("height_m", [-40, 0, 300])
def test_a_world_that_is_all_sea_or_all_plain_still_has_an_airfield(height_m):
    world = World(Terrain(np.full((256, 256), height_m, np.float32), 40.0), GroundRecipe())
    assert len(world.all("airfield")) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_a_level_can_put_one_anywhere(kind):
    world = world_of("fjords")
    terrain = world.terrain
    for cell in (terrain.heights.argmax(), terrain.heights.argmin(), 0, 777_777):
        z, x = (10.0 * n for n in divmod(int(cell), len(terrain.heights)))
        landmark = KINDS[kind].build(
            Site(-x, z, 1) if cell == 777_777 else Site(x, z, 1), terrain, world.ground
        )
        assert landmark.footprint
        assert all(np.isfinite(piece.mesh.vertices).all() for piece in landmark.pieces)
        piece = landmark.pieces[0]
        assert terrain.clearance(piece.at(30).position) > -2
