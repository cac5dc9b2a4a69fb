"""The countdown, the lessons, the rewind and the help for lost players, with no window."""

import math

import numpy as np
import pytest
from pyglm import glm

from game import loading
from game.errors import PlayerError
from game.geometry.transforms import UP, direction, heading_of
from game.scenes.flight.guide import lost
from game.scenes.flight.guide.snapshot import Snapshot
from game.scenes.flight.player.commentary import Commentary
from game.storage.level_files import levels
from game.world.controls import HANDS_OFF, STEP_S, Controls
from game.world.flight.events import Event
from game.world.pilots import Autopilot


@pytest.fixture
def attended():
    def scene(name, teaches=False, counts_down=False, **keys):
        made = loading.load(levels.find(str(name)).with_keys(keys)).scene
        made.attend(teaches, counts_down)
        return made

    return scene


def fly(scene, seconds, controls=HANDS_OFF, until=lambda: False):
    """Gives whether `until` came to hold."""
    for _ in range(round(seconds / STEP_S)):
        scene.step(controls() if callable(controls) else controls)
        if until():
            return True
    return False


def by_hand(scene):
    """The autopilot's controls, given as a player's."""
    return Autopilot(scene.flight.mode.briefing()).controls


def advice(scene, player=0):
    shown = scene.readouts_of(player).advice
    return f"{shown.title}: {shown.text}" if shown else ""


def now(scene):
    return scene.flight.world.time_s


def rewind(scene, held_s=0):
    scene.actions["rewind"]()
    fly(scene, held_s, Controls(rewind=True))
    stopped_s = now(scene)
    # Up to the last step of the count.
    fly(scene, 0.9 + STEP_S)
    assert now(scene) == stopped_s


def test_the_count_holds_everyone_and_changes_no_time(attended):
    plain, counted = (attended("first-flight", counts_down=on, rivals=1) for on in (False, True))
    seen = []
    fly(counted, STEP_S, Controls(throttle=1))
    fly(counted, 3 - STEP_S, until=lambda: seen.append(counted.readouts().count.text))
    assert list(dict.fromkeys(seen)) == ["3", "2", "1", "GO!"] and now(counted) == 0
    # The throttle that was set during the count holds from the first step.
    fly(counted, 1)
    fly(plain, 1, Controls(throttle=1))
    assert [cue.sound for cue in counted.cues[:4]] == ["count", "count", "count", "go"]
    for first, second in zip(plain.flight.world.flyers, counted.flight.world.flyers, strict=True):
        assert first.position == second.position
    counted.restart()
    assert not fly(counted, 0.8, until=lambda: now(counted))
    assert fly(counted, 0.2, until=lambda: now(counted))


def test_a_computer_pilot_waits_for_nothing(start):
    session = start("first-flight")
    session.play_out(1)
    assert session.scene.flight.mode.score == 1


def test_the_tutorial_waits_for_each_deed_and_then_races(attended):
    scene = attended("first-flight", teaches=True, counts_down=True)
    fly(scene, 3, Controls(roll=1, boost=True))
    assert "1 / 9: Hold {left}" in advice(scene) and not scene.readouts().tallies
    fly(scene, 30, Controls(pitch=-0.3), until=lambda: not scene.player.flyer.is_alive)
    assert "No harm" in advice(scene) and scene.outcome == "running"
    fly(scene, 2.1)

    def sink():
        flyer = scene.player.flyer
        return Controls(pitch=(max(-30, 45 - flyer.height_m) - flyer.velocity.y) / 60)

    steps = (
        *(Controls(roll=-1), Controls(roll=1), Controls(pitch=0.5), Controls(pitch=-0.5)),
        *(Controls(throttle=0.3), Controls(throttle=1), Controls(boost=True), sink),
    )
    for number, controls in enumerate(steps, 1):
        assert f" {number} / 9" in advice(scene)
        assert fly(scene, 30, controls, until=lambda: scene.readouts().advice.tone == "good")
        assert fly(scene, 4, until=lambda: scene.readouts().advice.tone != "good")
    assert "orange ring" in advice(scene) and scene.readouts().count.text == "3"
    fly(scene, 3)
    assert fly(scene, 9, by_hand(scene), until=lambda: "That's one" in advice(scene))
    scene.restart()
    assert scene.flight.world.rings


def test_the_lessons_can_be_skipped_and_taken_again(attended):
    scene = attended("first-flight", teaches=True)
    scene.actions["proceed"]()
    assert not scene.flight.world.rings
    fly(scene, 1.1)
    scene.actions["proceed"]()
    assert scene.flight.world.rings and not advice(scene)
    next(row for row in scene.guide_rows() if row.label == "Take the lessons").press()
    assert not scene.flight.world.rings and "1 / 9" in advice(scene)


def test_a_lesson_at_a_moment_stops_the_flight_until_it_is_done(attended):
    scene = attended("first-blood", teaches=True)
    assert fly(scene, 60, by_hand(scene), until=lambda: "WAITS" in advice(scene))
    stopped_s, world = now(scene), scene.flight.world
    fly(scene, 1, Controls(fire=True, pitch=1))
    assert now(scene) == stopped_s and "{missile}" in advice(scene)
    fly(scene, STEP_S, Controls(missile=True))
    assert now(scene) > stopped_s and len(world.missiles) == 1


@pytest.mark.parametrize(
    ("lesson", "complaint"),
    [
        ('until = "ring"', "needs the mode race"),
        ('until = "low"\nwhen = "on wheels"', "must be one of left"),
        ('until = "kill"\npractice = true', "no course"),
        ('until = "jump"', "jump"),
    ],
)
def test_a_lesson_that_could_never_end_is_refused(tmp_path, lesson, complaint):
    (path := tmp_path / "school.toml").write_text(f'[[lesson]]\nsay = "Go"\n{lesson}')
    with pytest.raises(PlayerError, match=complaint):
        levels.find(str(path))


def rows_of(result):
    recording = result.recording
    tracks = (*recording.flyers, *recording.units, *recording.missiles, recording.scores)
    return [track.rows for track in tracks]


@pytest.mark.parametrize(
    ("name", "keys", "from_s"),
    [("first-flight", {"rivals": 2}, 2), ("lagoon-skim", {}, 3), ("home-ground", {}, 12)],
)
def test_after_a_rewind_the_same_controls_give_the_same_run(attended, name, keys, from_s):
    scene = attended(name, **keys)
    pilot, given = by_hand(scene), []
    fly(scene, from_s + 3, lambda: given.append(pilot()) or given[-1])
    first = scene.result()
    rewind(scene)
    assert now(scene) == pytest.approx(from_s)
    fly(scene, 3, iter(given[-360:]).__next__)
    second = scene.result()
    assert (second.rewinds, first.rewinds) == (1, 0) and "REWOUND" in scene.readouts().badge
    assert (second.score, second.extras, second.goals) == (first.score, first.extras, first.goals)
    assert second.recording.events == first.recording.events
    for again, before in zip(rows_of(second), rows_of(first), strict=True):
        assert np.array_equal(again, before)


def test_a_snapshot_undoes_changes_that_are_made_in_place():
    place = glm.dvec3(1, 2, 3)
    state = {"place": place, "seen": [{1}]}
    snapshot = Snapshot([state], left_out=())
    place += UP
    state["seen"][0].add(2)
    state["new"] = True
    snapshot.restore()
    assert state == {"place": glm.dvec3(1, 2, 3), "seen": [{1}]} and state["place"] is place


def test_a_crash_can_be_rewound_and_the_run_then_earns_gold_at_most(attended):
    scene = attended("first-flight")
    fly(scene, 8, by_hand(scene))
    fly(scene, 9, Controls(pitch=-1), until=lambda: scene.outcome == "failed")
    crashed_s = now(scene)
    fly(scene, 5)
    assert "{rewind}" in advice(scene)
    rewind(scene, held_s=0.7)
    assert crashed_s - 6 < now(scene) <= crashed_s - 5 and scene.outcome == "running"
    scene.medal_scores = (100, 101, 102, 103)
    fly(scene, 60, by_hand(scene), until=lambda: scene.outcome != "running")
    result = scene.result()
    assert (result.medal, result.crashes, result.rewinds) == ("gold", 0, 1)
    scene.actions["rewind"]()
    assert scene.outcome == "finished"
    scene.restart()
    assert scene.medal("finished", 99) == "ace"


def test_there_is_no_rewind_for_two_or_in_endless(attended):
    for scene in (attended("first-flight", players=2), attended("endless-daily")):
        assert "rewind" not in {*scene.actions, *(each.action for each in scene.bindings)}


def turn_tail(scene, player=0, up_m=400):
    flyer = scene.players[player].flyer
    way = direction(heading_of(flyer.velocity) + math.pi)
    scene.flight.world.place(flyer, flyer.position + UP * up_m, way * flyer.plane.speed_mps)


def test_a_ring_that_is_passed_far_off_is_not_the_end_of_the_race(attended):
    scene = attended("first-flight")
    flyer, ring = scene.player.flyer, scene.flight.world.rings[1]
    fly(scene, 9, by_hand(scene), until=lambda: flyer.rings_passed)
    scene.flight.world.place(flyer, ring.centre - ring.way * 200 + UP * 600, ring.way * 140)
    assert fly(scene, 8, until=lambda: "behind you" in advice(scene))
    assert not fly(scene, lost.TAKEN_BACK_AFTER_S - 1, until=lambda: not advice(scene))
    assert fly(scene, 2, until=lambda: not advice(scene))
    assert fly(scene, 9, by_hand(scene), until=lambda: flyer.rings_passed == 2)
    assert flyer.rings_missed == 0
    fly(scene, 9, Controls(pitch=0.15), until=lambda: flyer.rings_missed)
    assert ("Rings", "2 / 8") in scene.readouts().tallies


@pytest.mark.parametrize("name", ["lagoon-skim", "balloon-fair", "island-strip", "first-blood"])
def test_a_player_who_flies_off_is_told_and_can_be_put_back(attended, name):
    scene = attended(name)
    fly(scene, 1)
    turn_tail(scene)
    assert fly(scene, 40, until=lambda: "OFF COURSE" in advice(scene))
    (goal,) = (marker.place for marker in scene.readouts().markers if marker.is_goal)
    flyer = scene.player.flyer
    flyer.boost_left, before_m = 0.2, glm.distance(flyer.position, goal)
    scene.actions["proceed"]()
    fly(scene, 0.1)
    flyer = scene.player.flyer
    if name == "lagoon-skim":
        assert flyer.height_m < 80
    else:
        assert glm.dot(flyer.velocity, goal - flyer.position) > 0
        assert glm.distance(flyer.position, goal) < before_m
    assert not advice(scene) and (flyer.boost_left < 0.3 or name == "island-strip")


def test_a_player_who_is_put_back_gets_a_count_and_faces_the_ring(attended):
    scene = attended("first-flight", counts_down=True)
    flyer = scene.player.flyer
    fly(scene, 4)
    # The route bends before the fifth ring.
    fly(scene, 40, by_hand(scene), until=lambda: flyer.rings_passed == 4)
    turn_tail(scene)
    assert fly(scene, 8, until=lambda: "OFF COURSE" in advice(scene))
    scene.actions["proceed"]()
    assert fly(scene, 0.2, until=lambda: scene.readouts().count)
    stopped_s, ring = now(scene), scene.flight.world.rings[4]
    fly(scene, 1)
    assert now(scene) == stopped_s
    assert (
        glm.dot(glm.normalize(flyer.velocity), glm.normalize(ring.centre - flyer.position)) > 0.9999
    )
    assert fly(scene, 40, by_hand(scene), until=lambda: scene.outcome == "finished")
    mean_kmh = float(dict(scene.result().details)["Mean speed"].split()[0])
    assert 400 < mean_kmh < 650


def test_a_skim_shows_the_way_along_its_valley(attended):
    scene = attended("lagoon-skim")
    route, flyer = scene.venue.route, scene.player.flyer
    for _ in range(3):
        fly(scene, 3, by_hand(scene))
        (marker,) = scene.readouts().markers
        assert 300 < glm.distance(marker.place, flyer.position) < 500
        assert route.nearest(marker.place) > route.nearest(flyer.position)


def test_the_plane_does_not_hide_the_runway_from_one_who_is_too_high(attended):
    scene = attended("island-strip")
    fly(scene, 14)
    assert "TOO HIGH" in scene.readouts().status
    eye, (runway,) = scene.player.view(1).eye, scene.readouts().markers
    plane, aim = (glm.normalize(at - eye) for at in (scene.player.flyer.position, runway.place))
    assert math.degrees(glm.acos(glm.dot(plane, aim))) > 8


def test_a_racer_who_grazes_a_field_is_not_told_about_landing_gear(attended):
    scene = attended("first-flight")
    crash = Event("crash", glm.dvec3(), flyer=0, what="ground", fault="gear up")
    commentary = Commentary(scene.flight.mode)
    commentary.follow([crash], 0, ())
    assert commentary.crash_banner.detail == "Flew into the ground"


def test_each_of_two_players_is_put_back_alone(attended):
    scene = attended("first-flight", players=2)
    turn_tail(scene, player=1)
    assert fly(scene, 4, until=lambda: advice(scene, 1)) and not advice(scene, 0)
    scene.actions["player 2 proceed"]()
    fly(scene, 0.1)
    assert scene.players[1].flyer.height_m < 200 and now(scene) > 1
