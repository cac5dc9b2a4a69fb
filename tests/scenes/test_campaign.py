from datetime import date
from itertools import pairwise

import numpy as np
import pytest
from pyglm import glm

from game.storage.level_files import levels
from game.world.controls import Controls, stick_after_key
from game.world.flight.standings import MISS_COSTS_S
from game.world.pilots import Autopilot, Novice, autopilot
from game.world.pilots.follower import Technique


def flown(session):
    session.play_out(200)
    return session.scene.result()


def test_a_crippled_autopilot_wins_no_gold(start, monkeypatch):
    monkeypatch.setattr(
        autopilot, "Technique", lambda boosts: Technique(throttle=0.6, boosts=False)
    )
    result = flown(start("lake-run"))
    assert (result.outcome, result.medal) == ("finished", "bronze")


def test_the_novice_is_late_uses_keys_and_never_boosts(start):
    flight = start("canyon-slalom").scene.flight
    pilot, asked = Novice(flight.mode.briefing()), [Controls()]
    for _ in range(3600):
        asked.append(pilot.controls())
        flight.world.step(asked[-1:])
    assert set(asked[:37]) == {Controls()}
    assert asked[37] != Controls()
    assert not any(controls.boost for controls in asked)
    for before, after in pairwise(asked):
        assert after.roll in [stick_after_key(before.roll, key) for key in (-1, 0, 1)]
    assert max(abs(controls.roll) for controls in asked) > 0.5


@pytest.mark.parametrize("aircraft", ["swift", "heron"])
def test_medals_judge_the_pilot_and_not_the_plane(start, aircraft):
    own, other = start("lake-run"), start("lake-run", aircraft=aircraft)
    slower_by = flown(other).score / flown(own).score
    assert abs(slower_by - 1) > 0.02
    allowance = other.scene.medal_scores[0] / own.scene.medal_scores[0]
    assert allowance == pytest.approx(slower_by, abs=0.002)


def test_players_set_medals_and_other_land_has_its_own(start, command, tmp_path):
    level = 'extends = "farmland"\nmode = "race"\n[course]\nlength_m = 1500\n[medals]\n'
    (path := tmp_path / "mine.toml").write_text(level + "gold = 2\nsilver = 3\nbronze = 99")
    assert flown(start(path)).medal == "bronze"
    assert flown(start(path, seed=5)).medal == "gold"
    path.write_text(level + "gold = 99\nsilver = 3\nbronze = 2")
    assert "gold ≤ silver ≤ bronze" in command("check", path)[2]


def test_a_missed_ring_costs_time(start):
    scene = start("first-flight").scene
    while not scene.flight.mode.splits:
        scene.step(Controls(pitch=0.4))
    assert scene.flight.mode.score == pytest.approx(
        scene.flight.mode.clock_s + MISS_COSTS_S, abs=0.01
    )


def test_a_crash_loses_the_combo_and_the_run_goes_on(start):
    session = start("lagoon-skim")
    scene = session.scene
    session.play_out(8)
    banked = scene.flight.mode.score
    assert scene.flight.mode.combo.points > 100
    while scene.player.flyer.wreck is None:
        scene.step(Controls(pitch=-1))
    assert (scene.flight.mode.combo.points, scene.flight.mode.score, scene.outcome) == (
        0,
        banked,
        "running",
    )
    session.play_out(3)
    assert scene.player.flyer.wreck is None


def test_flying_low_refills_the_boost(start):
    gains = []
    for lift in (0, 900):
        session = start("lagoon-skim")
        session.play_out(8)
        flyer, session.scene.player.seat.is_engaged = session.scene.player.flyer, False
        flyer.plane.position = flyer.plane.position + glm.dvec3(0, lift, 0)
        flyer.boost_left = 0
        session.advance(0.1)
        gains.append(flyer.boost_left)
    assert gains[0] > 5 * gains[1] > 0


@pytest.mark.parametrize(
    ("fault", "mark"), [({"brake": False}, 2), ({"roll": 0.02}, 1), ({"pitch": 0}, 0)]
)
def test_each_fault_in_a_landing_lowers_its_own_mark(start, fault, mark):
    scene = start("night-approach").scene
    flyer, strip = scene.player.flyer, scene.venue.airstrip
    pilot = Autopilot(scene.flight.mode.briefing())
    while scene.outcome == "running":
        near = flyer.height_m < 12 and strip.local(flyer.pose.position).z > -99
        scene.step(pilot.controls()._replace(**fault if near else {}))
    assert scene.outcome == "finished"
    full = [value.split(" / ")[0] == value.split(" / ")[1] for _, value in scene.result().details]
    assert not full[mark]


def test_the_daily_course_follows_the_date():
    first, again, following = (levels.find("daily", date(2027, 5, day)).level for day in (1, 1, 2))
    assert first == again
    assert first.terrain.seed == 20270501
    assert first.ground != following.ground


def test_a_course_is_the_same_everywhere(start):
    route = start("lake-run").scene.venue.route
    assert np.round(route.points[route.gates[[0, -1]]]).tolist() == [
        [7803, 145, 10494],
        [10222, 40, 4182],
    ]
