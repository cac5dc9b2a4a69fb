"""Missions from their files to their ends."""

import json

import numpy as np
import pytest
from pyglm import glm

from game import paths
from game.commands import headless
from game.geometry.transforms import UP
from game.options import Options
from game.storage.conditions import rules_digest
from game.storage.level_files import career_plan, levels
from game.world.controls import HANDS_OFF
from game.world.flight import damage

SHIPPED = [levels.read(path) for path in sorted(paths.LEVELS.glob("*.toml"))]
FAR_FLAK = 'kind = "flak"; along = 0; aside_m = 3000'
FIGHTS = [each for each in SHIPPED if each.level.mode == "combat" and each.level.players == 1]


@pytest.fixture
def written(tmp_path):
    def write(mission, *units, top=""):
        text = (
            f'extends = "canyon"\nmode = "combat"\n{top}\n[course]\nlength_m = 5000\nheight_m = 60'
        )
        text += f"\n[mission]\n{mission}" + "".join(f"\n[[unit]]\n{unit}" for unit in units)
        (path := tmp_path / "mine.toml").write_text(text.replace("; ", "\n"))
        return path

    return write


def run(scene, seconds=900, each_step=lambda: None):
    flight, events = scene.flight, []
    while flight.outcome == "running" and flight.world.time_s < seconds:
        each_step()
        events += flight.step(HANDS_OFF)
    return events


def hover(scene, height_m=3000):
    """Keeps the player out of the way."""
    flyer = scene.player.flyer
    place, velocity = flyer.position + UP * height_m, flyer.plane.velocity

    def hold():
        flyer.plane.position, flyer.plane.velocity = place, velocity

    return hold


def destroy(world, *victims):
    for victim in victims:
        world.happen(*damage.harm(victim, 999, "shell", 0))


def test_the_missions_use_every_goal_and_no_two_are_alike():
    assert len(FIGHTS) >= 11
    assert len({each.level.mission.goal for each in FIGHTS}) == 8
    casts = {(e.level.mission.goal, frozenset(g.kind for g in e.level.unit)) for e in FIGHTS}
    assert len(casts) == len(FIGHTS)


@pytest.mark.parametrize("level", [each.id for each in FIGHTS if not career_plan.holds(each)])
def test_the_autopilot_wins_on_normal(start, level):
    """A fight is chaotic, and computers round differently, so it has three tries."""
    scene = start(level).scene
    scene.hand_over("auto")
    for nudge_m in range(3):
        scene.restart()
        scene.player.flyer.plane.position += UP * nudge_m
        events = run(scene)
        if scene.outcome == "finished":
            break
    assert scene.result().medal is not None
    assert any(event.kind == "bounty" for event in events)
    assert sum(e.kind == "crash" and e.what not in ("shell", "missile") for e in events) <= 2


def test_a_dogfight_repeats_exactly(start):
    scene, fights = start("dogfight").scene, []
    scene.hand_over("ace")
    for _ in range(2):
        scene.restart()
        fights.append(run(scene, 12))
    assert len(scene.flight.world.flyers) == 8
    assert any(event.kind == "shot" for event in fights[0])
    assert fights[0] == fights[1]


def test_an_idle_pilot_is_shot_down(command, written):
    words = ("--json", "--difficulty", "hard", "--pilot", "idle")
    report = json.loads(command("simulate", written("foes = 4"), *words)[1])
    assert (report["outcome"], report["flyers"], report["kills"]) == ("failed", 5, 0)
    assert {"shell", "missile"} & set(report["hits"])


def test_a_replay_shows_every_plane_missile_and_kill(start, command, written, tmp_path):
    def watch(scene):
        world, seen = scene.flight.world, []
        while scene.outcome == "running" and world.time_s < 20:
            scene.step(HANDS_OFF)
            if world.steps % 60 == 0:
                things = [*world.targets, *world.missiles.values()]
                alive = [each.is_alive for each in world.targets]
                target = scene.player.flyer.target
                places = [each.position for each in things if getattr(each, "is_alive", True)]
                seen.append((alive, target and (target.kind, target.index), places))
        return seen

    units = ('kind = "truck"; count = 3; along = 0.25', 'kind = "missile site"; along = 0.3')
    level = written(
        'goal = "strike"; wingmen = 1; foes = 1; lives = 9', *units, 'kind = "depot"; along = 1'
    )
    command("simulate", level, "--seconds", 21, "--save-replay", tmp_path / "a.replay")
    live = start(level)
    live.hand_over()
    flown = watch(live.scene)
    replayed = watch(headless.load(str(tmp_path / "a.replay"), Options()).scene)
    assert live.scene.flight.world.missiles_fired > 1
    for (*state, places), (*same_state, same_places) in zip(flown, replayed, strict=True):
        assert state == same_state
        assert max(map(glm.distance, places, same_places, strict=True)) < 2
        assert len(places) == len(same_places)


def test_waves_come_in_turn_and_the_last_kill_wins(start, written):
    later = ('kind = "fighter"; wave = 2; after_s = 5', 'kind = "ace"; wave = 3')
    scene = start(written('goal = "dogfight"', 'kind = "fighter"', *later)).scene
    world, hold = scene.flight.world, hover(scene)
    first, second, ace = world.flyers[1:]
    run(scene, 4.5, hold)
    assert [each.is_alive for each in (first, second, ace)] == [True, False, False]
    assert [event.subject for event in run(scene, 12, hold) if event.kind == "wave"] == [2]
    destroy(world, first, second)
    run(scene, 16, hold)
    assert (ace.is_alive, ace.aircraft.name, scene.outcome) == (True, "Shrike", "running")
    destroy(world, ace)
    run(scene, 17, hold)
    assert scene.outcome == "finished"
    assert scene.flight.mode.score > 300 + 300 + 1200 + 1000


@pytest.mark.parametrize(
    ("mission", "units", "ending"),
    [
        ('goal = "intercept"', ['kind = "bomber"; along = 0.3'], "got through"),
        ('goal = "escort"', ['kind = "transport"; side = "friend"; along = 0.8', FAR_FLAK], "won"),
        (
            'goal = "defend"',
            ['kind = "radar"; side = "friend"; along = 0', 'kind = "bomber"; along = 0.6'],
            "lost them",
        ),
        ('goal = "strike"; time_limit_s = 10', ['kind = "depot"'], "out of time"),
        ('goal = "survive"; time_limit_s = 10', [FAR_FLAK], "won"),
        ('goal = "sneak"', ['kind = "radar"; along = 0.1'], "seen"),
    ],
)
def test_how_a_mission_ends_with_no_help_from_the_player(start, written, mission, units, ending):
    scene = start(written(mission, *units)).scene
    run(scene, 120, hover(scene))
    assert scene.flight.mode.mission.ending == ending
    assert scene.outcome == ("finished" if ending == "won" else "failed")


def test_wingmen_fight_but_leave_the_last_foe_to_the_player(start, written):
    scene = start(written("wingmen = 4; foes = 2; lives = 9", top='difficulty = "easy"')).scene
    events = run(scene, 75, hover(scene, height_m=500))
    assert [e.flyer > 0 for e in events if e.kind == "kill" and e.subject > 4] == [True]
    assert scene.outcome == "running"


def test_a_player_comes_back_while_there_are_lives(start, written):
    scene = start(written('goal = "survive"; lives = 2', FAR_FLAK)).scene
    world, flyer = scene.flight.world, scene.player.flyer
    destroy(world, flyer)
    run(scene, 5)
    assert (flyer.is_alive, scene.outcome) == (True, "running")
    destroy(world, flyer)
    run(scene, 6)
    assert scene.outcome == "failed"
    assert scene.result().extras["flyers"] == 1


@pytest.mark.parametrize("level", ["dogfight", "duel"])
def test_nobody_starts_aimed_at_a_cliff(start, level):
    scene = start(level).scene
    for player in scene.flight.mode.mission.players:
        end = player.position + player.nose * 2900
        assert scene.terrain.first_hit(player.position, end, margin_m=30) is None


def test_a_duel_goes_to_the_player_who_is_left(start, written):
    scene = start(written('goal = "duel"', top="players = 2")).scene
    destroy(scene.flight.world, scene.flight.world.flyers[0])
    for _ in range(24):
        scene.flight.step(HANDS_OFF)
    assert [mode.outcome for mode in scene.flight.modes] == ["failed", "finished"]


@pytest.mark.parametrize(("level", "is_wet"), [("convoy-raid", False), ("sea-wolves", True)])
def test_convoys_keep_to_the_land_and_ships_to_the_water(start, level, is_wet):
    world = start(level).scene.flight.world
    places = [place for unit in world.units for place in unit.route.places]
    assert np.mean([world.terrain.is_water(p.x, p.z) == is_wet for p in places]) > 0.97
    assert max(abs(world.terrain.clearance(place) - 4) for place in places) < 0.2


@pytest.mark.parametrize(
    ("mission", "units", "words"),
    [
        ('goal = "escort"', ['kind = "fighter"'], 'needs a [[unit]] with side = "friend"'),
        ('goal = "strike"', ['kind = "flak"'], "needs a [[unit]] to destroy"),
        ("", ['kind = "flak"; wave = 2'], "no use for `wave`"),
        ('goal = "strike"', ['kind = "truck"; along = 0'], "nowhere to go"),
        ('goal = "survive"', [], "needs a foe"),
        ('[unit]; kind = "tank"', [], "heading is [[unit]]"),
        ("", ['kind = "figher"'], "fighter"),
        ("", ['kind = "fighter"; count = 16'] * 5, "at most 64 planes"),
    ],
)
def test_a_mission_that_cannot_be_played_is_refused(command, written, mission, units, words):
    status, _, err = command("check", written(mission, *units))
    assert status and words in err


def test_a_best_belongs_to_its_units_but_not_to_their_names(written):
    def digest(unit):
        return rules_digest(levels.read(written("", unit)).level)

    assert digest('kind = "ace"') == digest('kind = "ace"; name = "Crow"; count = 1')
    assert digest('kind = "ace"') != digest('kind = "ace"; count = 2')
