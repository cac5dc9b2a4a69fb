"""Seeking in replays, and the director's camera."""

import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from pyglm import glm

from game import loading
from game.scenes.flight.watching.cuts import SHORTEST_SHOT_S
from game.scenes.flight.watching.viewing import Viewing
from game.storage import opening
from game.world.controls import Controls
from game.world.flight.events import Event

FIXTURES = Path(__file__).parent.parent / "fixtures"
FIGHT = """
extends = "canyon"
mode = "combat"
difficulty = "hard"
mission = {goal = "survive", wingmen = 1, foes = 2, lives = 3}
course = {length_m = 5000, height_m = 60}
unit = [{kind = "truck", count = 2, along = 0.2}]
"""


def viewing_of(scene):
    scene.watch(scene.result())
    while scene.is_waiting:
        scene.step(Controls())
        time.sleep(0.005)
    return Viewing(scene)


def seek(viewing, time_s):
    viewing.seek(time_s)
    while viewing.is_seeking:
        viewing.advance(0)
        time.sleep(0.005)


def seen(viewing):
    """All that lasts, in the world, on the stage and in the HUD."""
    frame, scene = viewing.frame(), viewing.scene
    world, wrecks, hud = scene.flight.world, scene.stage.wrecks, scene.readouts()
    places = [
        *(each.position for each in (*world.targets, *world.missiles.values(), *wrecks.falling)),
        *(each.velocity for each in world.targets if each.is_alive),
        *(piece.position for wreck in wrecks.lying for piece in wreck.fragments),
    ]
    return {
        "places": np.array(places),
        "health": [(each.is_alive, round(each.health, 3)) for each in world.targets],
        "rings": [(each.rings_passed, each.rings_missed) for each in world.flyers],
        "gates": [ring.radius_m for ring in world.rings],
        "ruins": [each.destroyed_at_s for each in getattr(scene.stage._battle, "_in_turn", ())],
        "hud": (hud.tallies, hud.banner, hud.status, [each.text for each in hud.popups]),
        "hour": (frame.time_s, scene.stage.clock.hour),
    }


def assert_seeks_show_what_playing_does(viewing, times_s):
    played = {}
    for time_s in sorted(times_s):
        viewing.advance(time_s - viewing.time_s)
        played[time_s] = seen(viewing)
    for time_s in times_s:
        seek(viewing, time_s)
        for name, value in seen(viewing).items():
            is_near = name in ("places", "gates", "hour")
            wanted = played[time_s][name]
            assert value == (pytest.approx(wanted, abs=0.02) if is_near else wanted), (time_s, name)


@pytest.fixture
def fight(start, tmp_path):
    """The player kills a truck, dives into the ground, and later loses a wing."""
    (tmp_path / "fight.toml").write_text(FIGHT)
    scene = start(tmp_path / "fight.toml").scene
    world = scene.flight.world
    step = world.step

    def eventful(controls):
        truck, player = world.units[0], world.flyers[0]
        if world.steps == 60:
            world.happen(Event("kill", truck.position, 0, what="truck", subject=0))
        events = step(controls)
        if world.steps == 1801 and player.is_alive:
            world.happen(Event("kill", player.position, 2, what="plane", subject=0))
            world.happen(Event("crash", player.position, 0, player.velocity, what="shell"))
        return events + world.take_events()

    world.step = eventful
    while world.time_s < 21:
        scene.step(Controls(pitch=-1 if 2 < world.time_s < 6 else 0.1))
    return viewing_of(scene)


def test_a_fight_can_be_sought_scrubbed_and_directed(fight):
    assert [mark.kind for mark in fight.marks if mark.event.flyer == 0][:2] == ["kill", "crash"]
    assert_seeks_show_what_playing_does(fight, (20.9, 1, 16.2, 0, 12.34, 13, 5.5))
    fight.seek(20.9)
    assert fight.scene.stage.wrecks.lying and not fight.scene.flight.world.units[0].is_alive
    assert_smoke_is_whole_again_after_scrubbing(fight)
    assert_the_director_cuts_to_crashes_before_they_happen(fight)


def assert_smoke_is_whole_again_after_scrubbing(fight):
    fight.seek(12)
    whole = len(fight.frame().sprites)
    fight.seek(0)
    fight.scrub(12)
    assert len(fight.frame().sprites) < whole
    fight.advance(0)
    assert len(fight.frame().sprites) == whole


def test_a_replay_of_version_1_can_be_wound_back():
    entry, replay, _aircraft = opening.open_file(FIXTURES / "first-flight-1.replay")
    scene = loading.load(entry).scene
    scene.watch(replay.result())
    assert_seeks_show_what_playing_does(viewing := Viewing(scene), (20, 3, 12))
    assert scene.player.flyer.rings_passed > 1 and viewing.marks


def test_an_endless_run_is_wound_back_through_its_portal(start):
    session = start("endless", seed=6)
    session.hand_over()
    while session.scene.mode.worlds < 2:
        session.play_out(1)
    session.play_out(6)
    viewing = viewing_of(session.scene)
    assert_seeks_show_what_playing_does(viewing, (8, viewing.length_s - 0.2))
    assert session.scene.mode.worlds == 2


def test_the_director_keeps_out_of_the_land_and_has_the_plane_in_view(start):
    session = start("canyon-slalom")
    session.play_out(19)
    viewing, scene = viewing_of(session.scene), session.scene
    viewing.use_camera("director")
    terrain, eyes = scene.terrain, []
    while not viewing.is_over:
        viewing.advance(0.1)
        view, plane = scene.player.view(1), scene.player.flyer.position
        assert terrain.clearance(view.eye) > 1 and terrain.first_hit(view.eye, plane) is None
        way = glm.conjugate(view.rotation) * (plane - view.eye)
        wide, tall = view.tangents(16 / 9)
        assert abs(way.x) < -way.z * wide and abs(way.y) < -way.z * tall
        eyes.append(view.eye)
    moves_m = [glm.distance(*pair) for pair in pairwise(eyes)]
    assert moves_m.count(0) > 20 and sum(move > 60 for move in moves_m) >= 3


def assert_the_director_cuts_to_crashes_before_they_happen(fight):
    cuts = fight._directors[0].cuts
    assert all(a.end_s == pytest.approx(b.start_s) for a, b in pairwise(cuts))
    assert min(cut.end_s - cut.start_s for cut in cuts) >= SHORTEST_SHOT_S - 1e-6
    fight.use_camera("director")
    for mark in (each for each in fight.marks if each.kind == "crash"):
        assert any(cut.of is mark and cut.start_s < mark.time_s - 1 for cut in cuts)
        for after_s in (-1, 0.1, 1.5):
            fight.seek(mark.time_s + after_s)
            assert fight.scene.terrain.clearance(fight.frame().view.eye) > 1


def test_a_last_crash_is_drawn_out_so_that_it_is_seen(start):
    scene = start("first-flight").scene
    while scene.outcome == "running":
        scene.step(Controls(pitch=-1))
    viewing = viewing_of(scene)
    assert viewing.length_s == pytest.approx(viewing.marks[-1].time_s + 2.5)
