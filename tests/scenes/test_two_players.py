"""Two players in one flight, and the options that choose opponents."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from pyglm import glm

from game import loading
from game.geometry.mesh import rgb
from game.scenes.flight import flight
from game.scenes.scene import PLAYER_PAINTS
from game.session import Session
from game.storage.conditions import rules_digest
from game.storage.level_files import levels
from game.ui import theme
from game.world.controls import HANDS_OFF, STEP_S, Controls

DIVE = Controls(pitch=-1)


def for_two(name):
    return loading.load(levels.find(name).with_keys({"players": 2})).scene


def step_until(scene, holds, hands=(HANDS_OFF, HANDS_OFF), most_s=60):
    for _ in range(round(most_s / STEP_S)):
        if holds():
            return
        scene.step_together(hands)
    pytest.fail("it did not come about")


@pytest.mark.parametrize("level", ["free-flight", "first-flight"])
def test_a_player_who_crashes_is_put_back_while_the_other_flies_on(level):
    scene = for_two(level)
    first, second = scene.players
    first.seat.hand_over("auto")
    step_until(scene, lambda: not second.flyer.is_alive, (HANDS_OFF, DIVE))
    assert [bool(scene.readouts_of(n).instruments) for n in (0, 1)] == [True, False]
    # Both hear the crash, but it is played once.
    assert sum(cue.sound in ("crash", "splash") for cue in scene.cues) == 1
    step_until(scene, lambda: second.flyer.is_alive, most_s=3)
    assert scene.outcome == "running"
    assert [each["crashes"] for each in scene.result().extras["players"]] == [0, 1]
    assert scene.result().extras["computer_crashes"] == 0


def test_a_race_ends_soon_after_its_winner_and_its_replay_shows_both(monkeypatch):
    monkeypatch.setattr(flight, "LAST_CALL_S", 2)
    scene = for_two("first-flight")
    scene.players[1].seat.hand_over("auto")
    step_until(scene, lambda: scene.ending(1), (Controls(roll=1), HANDS_OFF))
    assert (scene.outcome, scene.ending(0)) == ("running", None)
    assert scene.readouts_of(0).status == "2 s TO FINISH"
    step_until(scene, lambda: scene.has_result, most_s=2.1)
    assert [scene.ending(n).title for n in (0, 1)] == ["Out of time", "Winner"]
    result, clocks = scene.result(), [scene.readouts_of(n).tallies[0] for n in (0, 1)]
    assert (result.outcome, result.medal, result.extras["winner"]) == ("finished", None, 2)
    assert clocks[0] != clocks[1]

    scene.watch(result)
    Session(scene).play_out(60)
    assert [scene.readouts_of(n).tallies[0] for n in (0, 1)] == clocks


@pytest.mark.parametrize(("level", "winner"), [("duel", 1), ("dogfight", None)])
def test_a_duel_has_a_winner_and_a_fight_side_by_side_has_none(level, winner):
    scene = for_two(level)
    mission = scene.flight.mode.mission
    mission.lives[1] = 1
    scene.players[0].seat.hand_over("auto")
    step_until(scene, lambda: not scene.players[1].flyer.is_alive, (HANDS_OFF, DIVE))
    mission.ending = mission.ending if winner else "won"
    step_until(scene, lambda: scene.has_result, most_s=5)
    assert scene.result().extras["winner"] == winner
    assert [scene.ending(n).title for n in (0, 1)] == ["Victory", "Defeat" if winner else "Victory"]


def test_each_half_of_the_picture_is_that_players_own_view(develop, quick_ground):
    scene = for_two("free-flight")
    step_until(scene, lambda: scene.time_s > 1.5, (HANDS_OFF, Controls(roll=1, pitch=0.5)))
    frame = scene.frame(1)
    halves = np.hsplit(develop(frame, size=(192, 108)), 2)
    for half, view in zip(halves, (replace(frame, beside=None), frame.beside), strict=True):
        assert (np.abs(half - develop(view, size=(96, 108))) > 2).mean() < 0.001
        flameless = replace(view, sprites=view.sprites[:0])
        assert np.abs(half - develop(flameless, size=(96, 108))).max() > 40
    assert np.abs(halves[0] - halves[1]).mean() > 10


def test_a_shot_has_each_players_hud_when_asked(command, quick_ground, window, tmp_path):
    words = ("--players", 2, "--hud", "--at", 0, "--size", "320x180", "--quality", "low")
    assert command("shot", "free-flight", "-o", tmp_path / "a.png", *words)[0] == 0
    halves = np.hsplit(np.asarray(Image.open(tmp_path / "a.png").convert("RGB")), 2)
    # The bar of boost is orange for both, and the edge below it is in the player's own colour.
    for half, paint in zip(halves, PLAYER_PAINTS, strict=True):
        assert half[-1, 30] / 255 == pytest.approx(rgb(paint), abs=0.02)
        assert half[173, 15] / 255 == pytest.approx(theme.ACCENT[:3], abs=0.02)


def test_a_replay_carries_the_options_that_it_was_flown_with(command, tmp_path):
    path, chosen = tmp_path / "a.replay", ("--players", 2, "--rivals", 1, "--difficulty", "hard")
    flown = command(
        "simulate", "first-flight", "--seconds", 1, "--json", "--save-replay", path, *chosen
    )
    assert json.loads(flown[1])["flyers"] == 3
    assert command("simulate", path, "--json", *chosen)[1] == flown[1]
    status, _out, err = command("simulate", path, "--difficulty", "easy")
    assert status == 2 and "a replay keeps its own" in err


@pytest.mark.parametrize(
    ("level", "option", "value"),
    [
        ("bounce", "--players", 2),
        ("endless", "--players", 2),
        ("island-strip", "--players", 2),
        ("dogfight", "--rivals", 2),
        ("free-flight", "--difficulty", "hard"),
    ],
)
def test_an_option_that_a_level_cannot_use_is_an_error(command, level, option, value):
    status, _out, err = command("simulate", level, option, value)
    assert status == 2 and f"{level} cannot use {option} {value}: " in err


def test_opponents_part_bests_only_where_they_count():
    def digest(name, **keys):
        return rules_digest(levels.find(name).with_keys(keys).level)

    alone = digest("first-flight")
    assert digest("first-flight", difficulty="hard", rivals=0, players=1) == alone
    others = [{"rivals": 1}, {"rivals": 2}, {"rivals": 2, "difficulty": "hard"}, {"players": 2}]
    assert len({alone, *(digest("first-flight", **keys) for keys in others)}) == 5
    assert digest("dogfight", difficulty="easy") != digest("dogfight")


def test_two_aces_make_way_for_each_other_where_there_are_no_rings():
    scene = for_two("balloon-fair")
    Session(scene, "ace").play_out(3)
    assert all(player.flyer.is_alive for player in scene.players)


def test_the_other_players_tag_counts_metres_until_it_is_far():
    scene = for_two("free-flight")
    first, second = (player.flyer for player in scene.players)

    def tag():
        return scene.readouts_of(0).markers[-1].label

    assert tag() == f"Player 2 · {round(glm.distance(first.position, second.position), -1):.0f} m"
    second.plane.position += glm.dvec3(0, 2500, 0)
    scene.step_together((HANDS_OFF, HANDS_OFF))
    assert tag() == "Player 2 · 2.5 km"
