import json

import numpy as np
import pytest
from pyglm import glm

from game.commands import headless
from game.geometry.mesh import COLOUR, rgb
from game.geometry.transforms import FORWARD
from game.options import Options
from game.scenes.flight.look.ghost import Ghost
from game.scenes.flight.modes.mode import RELAUNCH_AFTER_S
from game.world.controls import HANDS_OFF, STEP_S
from game.world.flight.events import Event
from game.world.flight.rings import Ring
from game.world.flight.world import FlightWorld
from game.world.pilots.rival import CHARACTERS
from game.world.plane.aircraft import Aircraft


@pytest.fixture
def sprint(tmp_path):
    path = tmp_path / "sprint.toml"
    path.write_text('extends = "lake-run"\nmode = "race"\n[course]\nlength_m = 2800\n')
    return str(path)


def fly(scene, seconds):
    for _ in range(round(seconds / STEP_S)):
        scene.step(HANDS_OFF)


def race(level, **options):
    session = headless.start(level, Options(**options))
    session.hand_over()
    return session.scene


@pytest.mark.parametrize(
    ("pilot", "difficulty", "rivals", "places"),
    [("novice", "easy", 5, {1}), ("novice", "normal", 1, {2}), ("auto", "normal", 5, {2, 3, 4, 5})],
)
def test_the_field_makes_room_and_the_place_is_reported(
    command, sprint, pilot, difficulty, rivals, places
):
    words = ("--rivals", rivals, "--pilot", pilot, "--difficulty", difficulty, "--json")
    report = json.loads(command("simulate", sprint, *words)[1])
    assert (report["outcome"], report["flyers"]) == ("finished", rivals + 1)
    assert report["place"] in places
    assert (report["hits"], report["computer_crashes"]) == ([], 0)


def test_each_difficulty_is_faster_and_no_rival_minds_where_the_player_is(sprint):
    def splits(difficulty, player_at=0):
        scene = race(sprint, rivals=1, difficulty=difficulty, pilot="idle")
        world, player = scene.flight.world, scene.player.flyer
        # High above the course, out of any slipstream.
        player.rings_passed = player_at
        world.relaunch(player, world.rings[player_at].centre + (0, 3000, 0), FORWARD * 130)
        fly(scene, 8)
        return scene.flight.modes[1].splits[1]

    easy, normal, hard = (splits(each) for each in ("easy", "normal", "hard"))
    assert easy > normal > hard
    assert splits("hard", player_at=4) == hard


def test_a_crashed_rival_is_put_back_at_its_last_ring_and_finishes(sprint):
    scene = race(sprint, rivals=1)
    world, mode = scene.flight.world, scene.flight.modes[1]
    fly(scene, 9)
    rival, last = mode.flyer, world.rings[mode.flyer.rings_passed - 1]
    world.happen(Event("crash", rival.position, rival.index, what="ground"))
    fly(scene, RELAUNCH_AFTER_S + 0.05)
    assert rival.is_alive
    assert glm.distance(rival.position, last.centre) < 10
    assert [racer.name for racer in scene.readouts().racers] == ["You", "Juno"]
    fly(scene, 16)
    assert (mode.outcome, rival.rings_missed) == ("finished", 0)


def test_the_standings_count_missed_rings_and_a_replay_shows_the_same(sprint):
    scene = race(sprint, rivals=2, difficulty="easy")
    world = scene.flight.world

    def order():
        return [(racer.name, round(racer.gap_s or 0)) for racer in scene.readouts().racers]

    assert [name for name, _gap in order()] == ["Juno", "Moss", "You"]
    fly(scene, 8)
    assert order()[0][0] == "You"
    player = world.flyers[0]
    world.happen(Event("miss", player.position, 0, subject=player.rings_passed))
    fly(scene, 4)
    live = order()
    assert live[-1][0] == "You"
    while scene.outcome == "running":
        scene.step(HANDS_OFF)
    result = scene.result()
    assert dict(result.details)[f"{result.extras['place']}. You"] == scene.scoring.shown(
        result.score
    )
    scene.watch(result)
    fly(scene, 12)
    assert order() == live


def test_a_player_who_crashes_out_comes_last(sprint):
    scene = race(sprint, rivals=2, difficulty="easy")
    fly(scene, 8)
    assert scene.result().extras["place"] == 1
    scene.flight.world.happen(Event("crash", scene.player.flyer.position, 0, what="ground"))
    fly(scene, 0.1)
    assert (scene.outcome, scene.result().extras["place"]) == ("failed", 3)


def test_each_rival_has_its_own_paint(sprint):
    models = race(sprint, rivals=5).stage.models
    for character, model in zip(CHARACTERS, models[1:], strict=True):
        colours = model.airframe.parts[0].mesh.vertices[:, COLOUR]
        assert np.isclose(colours, rgb(character.paint)).all(1).mean() > 0.2


@pytest.mark.parametrize(
    ("leader_at", "gains"), [((0, 0, -50), True), ((40, 0, -50), False), ((0, 0, 60), False)]
)
def test_only_the_cone_behind_a_plane_has_less_drag(plain, leader_at, gains):
    def speed_mps(*offsets):
        world = FlightWorld(plain)
        world.rings = [Ring(glm.dvec3(0, 500, -9000), FORWARD, 20)]
        for x, y, z in offsets:
            world.add_flyer(Aircraft(), glm.dvec3(x, 500 + y, z), FORWARD * 130)
        for _ in range(120):
            world.step([HANDS_OFF] * len(offsets))
        return world.flyers[0].plane.speed_mps

    gain = speed_mps((0, 0, 0), leader_at) - speed_mps((0, 0, 0))
    assert gain > 0.8 if gains else gain == 0


def test_the_ghost_has_a_trail_and_a_tag_with_its_gap(sprint):
    scene = race(sprint)
    while scene.outcome == "running":
        scene.step(HANDS_OFF)
    run = scene.result()
    scene = race(sprint, pilot="novice")
    scene.player.ghost = Ghost(run.recording.flyers[0], run.splits, scene.stage.models[0])
    while len(splits := scene.flight.mode.splits) < 3:
        scene.step(HANDS_OFF)
    with_ghost, tag = scene.frame(1), scene.readouts().ghost
    assert tag.gap_s == pytest.approx(run.splits[2] - splits[2], abs=0.1)
    assert tag.gap_s < -1
    scene.player.ghost = None
    trail = with_ghost.lines[len(scene.frame(1).lines) :]
    assert np.linalg.norm(trail[:, :3] - tag.place.to_tuple(), axis=1).min() < 1
    assert trail[:, 7].max() > 0.9
