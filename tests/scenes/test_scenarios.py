"""Flights through a solid world, each set up as a level would set it up."""

import math

import pytest
from pyglm import glm

from game.geometry.transforms import FORWARD, RIGHT, UP, direction, heading_of
from game.scenes.flight.effects.wreckage import SCORCH
from game.scenes.flight.look.draw_list import DrawList
from game.session import Session
from game.world.controls import Controls
from game.world.course.airstrip import Airstrip
from game.world.flight.world import FlightWorld
from game.world.pilots import lander
from game.world.plane.steering import stick_for_climb

LAKE = glm.dvec3(9540, 0, 19980)


@pytest.fixture
def level(tmp_path, start):
    def scene(text="", world="farmland", **options):
        (path := tmp_path / "mine.toml").write_text(f'extends = "{world}"\n{text}')
        return start(path, **options).scene

    return scene


def fly(scene, seconds, pilot=lambda flyer: Controls(), until=None):
    """Gives the kind and the subject of all that happened."""
    happened, flight = [], scene.flight
    for _ in range(round(seconds * 120)):
        events = flight.step(pilot(flight.mode.flyer))
        scene.stage.follow(events)
        scene.cues += scene.player.follow(events, Controls())
        happened += [(event.kind, event.what) for event in events]
        if until and any(event.kind == until for event in events):
            break
    return happened


def put(scene, place, velocity):
    scene.flight.world.relaunch(scene.player.flyer, place, velocity)
    scene.stage.follow(scene.flight.world.take_events())
    return scene.player.flyer


def landmark(scene, kind):
    return next(each for each in scene.venue.landmarks if each.kind == kind)


@pytest.mark.parametrize(
    ("beside_m", "speed_mps", "what"),
    [
        (5, 135, ("crash", "structure")),
        (5, 400, ("crash", "structure")),
        (0, 400, ("crash", "structure")),
        (9, 135, ("trick", "near miss")),
        (40, 135, None),
    ],
)
def test_a_wingtip_hits_a_mast_at_any_speed_and_a_near_miss_pays(level, beside_m, speed_mps, what):
    scene = level('[[landmark]]\nkind = "mast"\nat_m = [6000, 9000]')
    top = landmark(scene, "mast").pieces[0].placement.position + UP * 110
    for phase_m in (0, 1.1, 2.2):
        put(scene, top + RIGHT * beside_m - FORWARD * (100 + phase_m), FORWARD * speed_mps)
        happened = [each for each in fly(scene, 2) if each[0] in ("crash", "graze", "trick")]
        assert happened == ([what] if what else [])


def test_flying_under_a_bridge_pops_up_by_name_and_its_deck_is_solid(start):
    scene = start("canyon").scene
    gap = max(landmark(scene, "bridge").gaps, key=lambda gap: gap.half_width_m)
    way = gap.placement.attitude * FORWARD
    put(scene, gap.placement.position - way * 60, way * 135)
    assert ("trick", "bridge") in fly(scene, 0.8)
    assert scene.readouts().popups[0].text.startswith("Under the bridge  +")
    assert "COMBO" in scene.readouts().status
    put(scene, gap.placement.position, UP * 135 + way)
    assert ("crash", "structure") in fly(scene, 2)


def test_a_shallow_touch_is_a_graze_and_a_steep_one_a_crash_with_wreckage(level):
    scene = level()
    flyer = put(scene, LAKE + UP * 1.5, glm.dvec3(0, -6, -140))
    assert ("graze", "water") in fly(scene, 0.3)
    assert (flyer.wreck, flyer.health < 10, flyer.plane.speed_mps < 130) == (None, True, True)
    assert scene.readouts().instruments.health < 1
    hill = glm.dvec3(6000, scene.terrain.surface(6000, 9000) + 30, 9000)
    put(scene, hill, glm.dvec3(0, -90, -100))
    assert ("crash", "ground") in fly(scene, 1, until="crash")
    (wreck,) = scene.stage.wrecks.lying
    before = [(each.position, each.attitude) for each in wreck.fragments]
    fly(scene, 15)
    assert len(before) == 4
    for fragment, (place, attitude) in zip(wreck.fragments, before, strict=True):
        assert glm.distance(fragment.position, place) > 5
        assert fragment.attitude != attitude
        assert scene.terrain.clearance(fragment.position) == pytest.approx(0.5, abs=0.1)
    assert [item.material for item in wreck.items() if item.see_through] == [SCORCH]


def test_a_wingtip_meets_the_ground_when_the_belly_is_clear(level):
    scene = level()
    for bank_deg, touches in ((0, False), (80, True)):
        flyer = put(scene, LAKE + UP * 4, FORWARD * 140)
        flyer.plane.attitude = glm.angleAxis(math.radians(bank_deg), FORWARD)
        assert (("graze", "water") in fly(scene, 0.1)) == touches


def test_a_tree_crown_slows_the_plane_and_ends_the_combo(level):
    scene = level()
    forest, cells = scene.venue.scenery.forest, range(600, 700)
    crown = next(filter(None, (forest.crown(column, 900) for column in cells)))
    flyer = put(scene, crown.end - FORWARD * 25 + UP, FORWARD * 135)
    scene.flight.mode.combo.points = 500
    happened = fly(scene, 0.25)
    assert happened[happened.index(("graze", "tree")) + 1] == ("break", None)
    assert (flyer.wreck, flyer.plane.speed_mps < 126) == (None, True)


def test_two_planes_and_a_balloon_are_solid(start):
    scene = start("balloon-fair", others=["swift"]).scene
    world, high = scene.flight.world, LAKE + UP * 900
    put(scene, high, FORWARD * 135)
    world.relaunch(world.flyers[1], high + FORWARD * 41 + RIGHT * 7, FORWARD * -135)
    assert fly(scene, 0.5).count(("crash", "plane")) == 2
    scene.restart()
    put(scene, scene.flight.world.units[3].position - FORWARD * 40, FORWARD * 135)
    assert {("graze", "balloon"), ("kill", "balloon")} <= set(fly(scene, 0.5))
    assert scene.flight.mode.score == 0


def test_nearness_to_a_wall_scores_as_height_does(plain):
    plain.heights[:, 32:] = 600
    beside, in_the_open = (glm.dvec3(x, 300, 100) for x in (295, 100))
    assert plain.clearance(beside) == plain.clearance(in_the_open)
    assert plain.distance_m(beside, 80) < 25
    assert plain.distance_m(in_the_open, 80) == 80


@pytest.mark.parametrize(
    ("keys", "seconds", "stunt"),
    [
        (Controls(pitch=1, throttle=1), 11, "loop"),
        (Controls(barrel=True), 1.6, "barrel roll"),
        (Controls(roll=1, brake=True), 5, "brake turn"),
    ],
)
def test_manoeuvres_are_named_and_a_plain_turn_is_none(level, keys, seconds, stunt):
    scene = level()
    put(scene, LAKE + UP * 1500, FORWARD * 140)
    assert fly(scene, 12, lambda flyer: Controls(roll=1)) == []
    put(scene, LAKE + UP * 1500, FORWARD * 140)
    assert [what for kind, what in fly(scene, seconds, lambda _: keys) if kind == "trick"] == [
        stunt
    ]


def test_stunts_chain_and_repeats_pay_less(level):
    scene = level()
    put(scene, LAKE + UP * 1500, FORWARD * 140)
    popups = []
    scene.player.explorer.done.add("roll")
    for _ in range(3):
        fly(scene, 3, lambda flyer: Controls(barrel=True), until="trick")
        popups.append(scene.readouts().popups[-1].text)
    # The third is doubled, as two stunts have raised the multiplier.
    assert popups == ["Barrel roll  +80", "Barrel roll  +48", "Barrel roll  +58"]
    assert scene.flight.mode.score == 0
    fly(scene, 7)
    assert scene.flight.mode.score >= 80 + 48 + 58


def test_a_crosswind_landing(start, level):
    calm = start("island-strip").scene
    across_deg = math.degrees(calm.venue.airstrip.heading) % 180 + 90
    text = f'mode = "landing"\n[weather]\nwind_mps = 12\nwind_from_deg = {across_deg}'
    idle, flown = (level(text, "islands", aircraft="heron") for _ in range(2))
    fly(idle, 10)
    assert abs(idle.venue.airstrip.local(idle.player.flyer.pose.position).x) > 70
    Session(flown).play_out(25)
    nose = heading_of(flown.player.flyer.plane.attitude * FORWARD)
    assert abs(math.remainder(nose - flown.venue.airstrip.heading, math.tau)) > 0.1
    Session(flown).play_out(90)
    assert (flown.outcome, flown.result().score > 75) == ("finished", True)


@pytest.mark.parametrize(("thermals_mps", "climbs"), [(5, True), (0, False)])
def test_a_glider_climbs_in_a_thermal(level, thermals_mps, climbs):
    foot = level("[weather]\nthermals_mps = 5").venue.air.thermals[3, 5]
    scene = level(f"[weather]\nthermals_mps = {thermals_mps}", aircraft="albatross")
    flyer = put(scene, foot + UP * 400 - RIGHT * 80, FORWARD * 36)
    fly(scene, 90, lambda flyer: Controls(roll=0.8))
    gained_m = flyer.pose.position.y - foot.y - 400
    assert gained_m > 150 if climbs else gained_m < -50


def test_wind_rises_over_a_ridge_sinks_in_its_lee_and_gusts(plain):
    from game.world.flight.air import Air, WeatherRecipe

    plain.heights[:] = [[10 + max(0, 100 - abs(x - 32) * 5) for x in range(64)]] * 64
    air = Air(WeatherRecipe(wind_mps=10, wind_from_deg=270), plain, seed=0)
    windward, lee, high = (glm.dvec3(x, y, 0) for x, y in ((220, 110), (420, 110), (220, 2000)))
    assert (
        air.wind_at(windward, 0).y > 3 > 0.1 > air.wind_at(high, 0).y > -1 > air.wind_at(lee, 0).y
    )
    speeds = [air.wind_at(high, seconds).x for seconds in range(60)]
    assert (min(speeds), max(speeds)) == pytest.approx((8, 12), abs=0.6)


def test_windsocks_smoke_and_birds_show_the_air(start):
    from game.frame import Frame, Shape, View

    scene = start("farmland").scene
    air, look = scene.venue.air, scene.stage._air

    def seen_from(place):
        look.add_to(drawn := DrawList(frame := Frame(View(place, glm.dquat())), 1, 3))
        drawn.finish()
        return frame

    sock = landmark(scene, "airfield").windsocks[0]
    (item,) = [each for each in seen_from(sock).items if glm.dvec3(each.transform[3]) == sock]
    assert glm.dot(-glm.dvec3(item.transform[2]), direction(math.radians(60))) > 0.4
    foot = air.thermals[3, 5]
    assert foot in [glm.dvec3(each.transform[3]) for each in seen_from(foot).items]
    chimney = landmark(scene, "village").chimneys[0]
    puffs = seen_from(chimney).sprites
    assert (puffs[:, 7] == Shape.SMOKE).all()
    assert puffs[:7, 0].mean() > chimney.x + 8


def approach(flyer, piece, time_s):
    """Down to the near end of a deck, wherever that will be."""
    deck = piece.at(time_s)
    threshold = deck.to_world(
        glm.dvec3(0, 0, piece.deck.half_length_m + 60 * piece.deck.has_catapult)
    )
    return lander.controls(
        flyer, Airstrip(threshold, heading_of(deck.attitude * FORWARD)), lander.Touch()
    )


@pytest.mark.parametrize(("kind", "ground"), [("airfield", "runway"), ("carrier", "carrier")])
def test_landing_and_taking_off_again_in_free_flight(level, kind, ground):
    scene = level(world="islands")
    world, piece = scene.flight.world, next(p for p in landmark(scene, kind).pieces if p.deck)
    deck = piece.at(0)
    start = deck.to_world(glm.dvec3(0, 70, piece.deck.half_length_m + 700))
    flyer = put(scene, start, deck.attitude * FORWARD * 70)
    happened = fly(scene, 60, lambda flyer: approach(flyer, piece, world.time_s), until="stop")
    assert [each for each in happened if each[0] in ("touchdown", "stop", "crash")] == [
        ("touchdown", ground),
        ("stop", ground),
    ]
    assert ground in scene.player.explorer.done
    parked = piece.at(world.time_s).to_local(flyer.pose.position)
    fly(scene, 20)
    assert glm.distance(piece.at(world.time_s).to_local(flyer.pose.position), parked) < 1
    assert ("takeoff", ground) in fly(scene, 20, lambda _: Controls(throttle=1), until="takeoff")
    fly(scene, 4, lambda _: Controls(pitch=0.15))
    assert (flyer.wreck, flyer.pose.position.y > deck.position.y + 20) == (None, True)


def test_landing_on_flat_ground_and_taking_off(plain):
    from game.world.plane.aircraft import Aircraft

    world = FlightWorld(plain)
    flyer = world.add_flyer(Aircraft(), UP * 30, FORWARD * 70)
    kinds = []
    for _ in range(120 * 45):
        if "stop" in kinds:
            controls = Controls(pitch=0.3 * (flyer.height_m < 30), throttle=1)
        else:
            controls = Controls(
                stick_for_climb(flyer.plane, -0.05), throttle=0.2, brake="touchdown" in kinds
            )
        kinds += [event.kind for event in world.step([controls])]
    assert kinds == ["touchdown", "stop", "takeoff"]
    assert flyer.height_m > 30


@pytest.mark.parametrize("on", ["airfield", "carrier"])
def test_a_flight_can_start_on_its_wheels(level, on):
    scene = level(f'[start]\non = "{on}"', "islands")
    assert (fly(scene, 3), scene.player.flyer.plane.on_wheels) == ([], True)
    Session(scene).play_out(30)
    assert (scene.result().crashes, scene.player.flyer.plane.on_wheels) == (0, False)


@pytest.mark.parametrize(
    "world", ["free-flight", "canyon", "islands", "fjords", "volcano", "farmland"]
)
def test_each_world_hides_ten_secrets_that_can_be_reached(start, world):
    scene = start(world).scene
    assert len({secret.site for secret in scene.venue.secrets}) == 10
    assert ("Secrets", "0 / 10") in scene.readouts().tallies
    for secret in scene.venue.secrets:
        flyer = put(scene, secret.place, FORWARD * 135)
        scene.flight.world.sense(flyer)
        assert min(flyer.structure_m, flyer.height_m) > 7
        assert ("find", None) in fly(scene, 0.04)
    assert ("Secrets", "10 / 10") in scene.readouts().tallies


def test_the_autopilot_threads_gaps_and_hits_nothing(start):
    scene = start("canyon").scene
    scene.hand_over("auto")
    happened = fly(scene, 240)
    assert {"graze", "crash"}.isdisjoint(kind for kind, _ in happened)
    assert {("stunt", "bridge"), ("stunt", "arch")} & set(happened)


def test_a_course_goes_round_or_over_a_landmark_that_its_level_places(start, level):
    text = 'mode = "race"\n[course]\nlength_m = 3000\n'
    x, _, z = level(text).venue.route.places[60]
    scene = level(f'{text}[[landmark]]\nkind = "mast"\nat_m = [{x}, {z}]')
    Session(scene).play_out(60)
    assert (scene.outcome, scene.result().extras["hits"]) == ("finished", [])


def test_looking_back_turns_the_view_round(start):
    session = start("free-flight")
    ways = []
    for looks_back in (False, True):
        session.advance(0.05, lambda on=looks_back: Controls(look_back=on))
        ways.append(session.frame().view.rotation * FORWARD)
    assert glm.dot(*ways) < -0.95
