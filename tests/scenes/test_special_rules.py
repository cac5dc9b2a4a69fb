"""What a course may ask besides its rings, each on a short level."""

import numpy as np
import pytest
from pyglm import glm

from game.errors import PlayerError
from game.geometry.transforms import UP
from game.storage.conditions import rules_digest
from game.storage.level_files import levels
from game.world.controls import HANDS_OFF, Controls
from game.world.course import deck

# On open water, west of the largest of the isles.
TRIANGLE = "[[2000, 9000, 40], [2600, 8000, 40], [3200, 9000, 40]]"
LINE = "rings = [[2500, 12000, 40], [2500, 11400, 40], [2500, 10800, 40], [2500, 10200, 40]]"
CARRIER = '[[landmark]]; kind = "carrier"; at_m = [3300, 11000]'


@pytest.fixture
def written(tmp_path):
    def write(course, mode="race", top=""):
        text = f'extends = "islands"\nmode = "{mode}"\n{top}\n[course]\n{course}'
        (path := tmp_path / "mine.toml").write_text(text.replace("; ", "\n"))
        return path

    return write


def flown(session, seconds=200):
    session.play_out(seconds)
    return session.scene.result()


def tallies(scene):
    return dict(scene.readouts().tallies)


def test_a_course_weaves_and_swells_from_gate_to_gate(start, written):
    plain = start(written("length_m = 3000")).scene.venue.route
    wavy = start(written("length_m = 3000; weave_m = 50; swell_m = 90")).scene.venue.route
    gates = 20 + 22 * np.arange(1, 4)
    aside_m = [
        glm.dot(wavy.places[n] - plain.places[n], glm.cross(plain.ways[n], UP)) for n in gates
    ]
    assert aside_m == pytest.approx([-50, 50, -50], abs=3)
    first, second, third = wavy.points[gates, 1] - plain.points[gates, 1]
    assert min(first, third) > second + 50


def test_laps_repeat_the_rings_and_end_at_the_first(start, written):
    session = start(written(f"rings = {TRIANGLE}; laps = 2; last_radius_m = 38"))
    rings = session.scene.flight.world.rings
    assert [ring.radius_m for ring in rings] == [26, 28, 30, 32, 34, 36, 38]
    assert rings[0].centre == rings[3].centre == rings[6].centre
    assert tallies(session.scene)["Lap"] == "1 / 2"
    assert flown(session).outcome == "finished"
    assert tallies(session.scene)["Lap"] == "2 / 2"


def test_a_swaying_ring_is_drawn_and_counted_where_it_is_now(start, written):
    path = written(f"{LINE}; sway_m = 60; ring_radius_m = 18")
    idle, auto = start(path, pilot="idle"), start(path)
    assert flown(idle).outcome == flown(auto).outcome == "finished"
    assert idle.scene.player.flyer.rings_missed > 1
    assert auto.scene.player.flyer.rings_missed == 0
    auto.scene.restart()
    auto.play_out(1.75)
    centre = auto.scene.readouts().markers[0].place
    assert centre.x == pytest.approx(2560, abs=1)
    places = [glm.dvec3(item.transform[3]) for item in auto.scene.frame(1).items]
    assert min(glm.distance(place, centre) for place in places) < 1


def test_only_rings_that_are_taken_feed_the_clock(start, written):
    session = start(written(f"{LINE}; ring_adds_s = 3"))
    assert flown(session).outcome == "finished"
    scene = start(written(f"{LINE}; ring_adds_s = 3")).scene
    while scene.outcome == "running":
        scene.step(Controls(pitch=0.2))
    assert (scene.outcome, scene.flight.mode.clock_s) == ("failed", pytest.approx(9, abs=0.01))
    assert scene.readouts().banner.title == "Out of time"


def test_the_engine_cuts_out_above_the_ceiling_and_lights_again_below(start, written):
    scene = start(written(f"{LINE}; ceiling_m = 60")).scene
    flyer = scene.player.flyer
    for lift_m, spool, status in ((100, 0, "ENGINE ICED: GET LOWER"), (-100, 1, "")):
        flyer.plane.position += UP * lift_m
        for _ in range(200):
            scene.step(Controls(throttle=1, boost=True))
        assert (round(flyer.plane.spool), flyer.boosting) == (spool, bool(spool))
        assert scene.readouts().status == status


def test_fuel_lasts_only_for_a_pilot_who_spares_it_and_a_replay_shows_it(start, written):
    path = written(f"{LINE}; fuel_s = 9")
    hasty, sparing = start(path, pilot="flat-out"), start(path)
    for session in (hasty, sparing):
        session.play_out(6)
    assert hasty.scene.readouts().status == "OUT OF FUEL: GLIDE"
    assert hasty.scene.player.flyer.plane.spool < 0.3
    left = tallies(sparing.scene)["Fuel"]
    assert 40 < int(left[:-1]) < 80
    sparing.scene.watch(flown(sparing))
    sparing.play_out(6)
    assert tallies(sparing.scene)["Fuel"] == left


def test_a_race_that_lands_is_over_only_at_rest_on_the_runway(start, written):
    session = start(written('length_m = 1500; land_on = "airfield"', top="rivals = 3"))
    scene, flyer = session.scene, session.scene.player.flyer
    assert len(scene.flight.world.flyers) == 1
    while flyer.rings_passed < len(scene.flight.world.rings):
        assert not flyer.plane.gear_down
        session.play_out(0.1)
    assert scene.outcome == "running"
    assert flown(session).outcome == "finished"
    assert flyer.plane.speed_mps < 0.1
    assert scene.venue.airstrip.is_under(flyer.position)


@pytest.mark.parametrize("base", ["airfield", "carrier"])
def test_a_race_begins_at_rest_on_its_base(start, written, base):
    session = start(written(f'length_m = 1500; [start]; on = "{base}"; {CARRIER}'))
    scene, flyer = session.scene, session.scene.player.flyer
    for _ in range(240):
        scene.step(HANDS_OFF)
    assert (flyer.plane.on_wheels, flyer.plane.speed_mps) == (True, 0)
    assert (flown(session).outcome, flyer.rings_missed) == ("finished", 0)


def test_the_guides_lead_to_where_the_deck_will_be(start):
    session = start("deck-landing")
    world, carrier = session.scene.flight.world, deck.first_carrier(session.scene.venue.landmarks)
    expected = world.airstrip.threshold
    assert glm.distance(expected, deck.strip_of(carrier, 0).threshold) > 200
    assert flown(session).outcome == "finished"
    assert glm.distance(expected, deck.strip_of(carrier, world.time_s).threshold) < 60


def test_sights_count_once_in_any_order_and_from_any_side(start, written):
    scene = start(written(f"sights = {TRIANGLE}; time_limit_s = 30", mode="free")).scene
    flyer, rings = scene.player.flyer, scene.flight.world.rings
    for number, taken in ((2, 1), (2, 1), (0, 2), (1, 3)):
        assert scene.outcome == "running"
        flyer.plane.position = rings[number].centre + UP * 20
        scene.step(HANDS_OFF)
        assert tallies(scene)["Sights"] == f"{taken} / 3"
    assert (scene.outcome, scene.result().score) == ("finished", 3000 + 2997)


def test_a_route_goes_through_a_landmark_that_has_a_ring_in_it(start, written):
    bridge = '[[landmark]]; kind = "bridge"; at_m = [2500, 11400]'
    session = start(written(f"{LINE.replace('40]', '22]')}; {bridge}"))
    assert session.scene.venue.route.points[:, 1].max() < 25
    assert flown(session).crashes == 0


@pytest.mark.parametrize(
    ("course", "mode", "fault"),
    [
        ("laps = 2", "race", "`laps` needs three or more"),
        ("sights = [[0, 0, 50]]", "free", "`sights` needs two or more"),
        ('land_on = "carrier"', "landing", 'kind = "carrier"'),
        (f'land_on = "carrier"; {CARRIER}', "race", 'only the mode "landing"'),
        ('land_on = "airfield"; [start]; on = "airfield"', "race", "needs `rings`"),
    ],
)
def test_rules_that_cannot_be_flown_are_refused(written, course, mode, fault):
    with pytest.raises(PlayerError, match=fault):
        levels.read(written(course, mode))


def test_each_rule_bears_on_a_best_only_where_it_is_read(written):
    rules = ("", "sway_m = 9", "fuel_s = 0", "ceiling_m = 50", '[start]; on = "airfield"')
    for mode, count in (("race", len(rules)), ("skim", 1)):
        assert len({rules_digest(levels.read(written(r, mode)).level) for r in rules}) == count
