"""The career's levels keep their promises. Each is flown once by each pilot that is needed."""

from functools import cache
from itertools import combinations
from typing import NamedTuple, get_args

import numpy as np
import pytest

from game import paths
from game.commands import medals
from game.scenes.level import ModeName
from game.scenes.scene import Result
from game.storage import finding
from game.storage.level_files import career_plan, levels
from game.world.controls import HANDS_OFF, STEP_S, Controls
from game.world.sky.climate import WeatherKind

CHAPTERS = career_plan.chapters()
ENTRIES = {name: levels.read(paths.LEVELS / f"{name}.toml") for name in career_plan.level_ids()}
LEVELS = {name: entry.level for name, entry in ENTRIES.items()}
FIGHTS = [name for name, level in LEVELS.items() if level.mode == "combat"]
# The ace looks ahead as it flies, which is too slow for every level.
ACE_FLIES = [
    "first-flight",
    "lagoon-skim",
    "balloon-fair",
    "barnstormer",
    "island-strip",
    "lake-run",
]
RESULTS_COME_UP_S = 4


class Flown(NamedTuple):
    result: Result
    missed: int
    survives_the_finish: bool
    # Every 100 m.
    line: np.ndarray
    span_m: float


@cache
def flown(name, pilot="auto"):
    """A fight is chaotic, and computers round differently, so it has three tries."""
    for higher_m in range(3 if name in FIGHTS else 1):
        scene = medals.fly(name, pilot, higher_m)
        result, flyer = scene.result(), scene.player.flyer
        if result.medal not in (None, "ace"):
            break
    for _ in range(round(RESULTS_COME_UP_S / STEP_S) * (LEVELS[name].mode == "race")):
        scene.step(HANDS_OFF)
    line = scene.venue.route.points[::4, ::2]
    return Flown(result, flyer.rings_missed, flyer.is_alive, line, scene.terrain.span_m)


def test_the_career_uses_every_mode_aircraft_and_weather():
    every = LEVELS.values()
    assert len(every) >= 40
    assert {level.mode for level in every} == set(get_args(ModeName))
    assert {level.weather.kind for level in every} == set(get_args(WeatherKind))
    aircraft = finding.toml_files(paths.RESOURCES / "aircraft")
    assert {level.aircraft for level in every} == set(aircraft)


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_has_its_words_picture_goals_and_medals(name):
    level, entry = LEVELS[name], ENTRIES[name]
    assert all((level.blurb, level.briefing, entry.picture, level.medals.ace))
    assert len(level.side_goals) == 2
    assert not entry.notices


def test_bronze_and_a_goal_in_every_third_level_open_each_chapter_with_a_level_to_spare():
    won = 0
    for chapter in CHAPTERS:
        assert chapter.stars <= won + won // 3
        won += len(chapter.levels) - 1


@pytest.mark.parametrize("name", [name for name in LEVELS if name not in FIGHTS])
def test_the_autopilot_finishes_cleanly_and_falls_short_of_gold(name):
    run = flown(name)
    assert (run.result.outcome, run.result.crashes, run.missed) == ("finished", 0, 0)
    assert run.result.medal in ("bronze", "silver")
    assert run.survives_the_finish


@pytest.mark.parametrize("name", FIGHTS)
def test_the_autopilot_wins_the_fight_but_is_no_ace(name):
    result = flown(name).result
    assert result.medal in ("bronze", "silver", "gold")
    assert result.extras["kills"] > 0
    assert result.extras["computer_crashes"] <= 2


def test_the_autopilot_flies_for_over_an_hour():
    assert sum(flown(name).result.time_s for name in LEVELS) > 3600


def test_no_level_has_half_its_course_in_common_with_another():
    for pair in combinations(LEVELS, 2):
        if LEVELS[pair[0]].terrain == LEVELS[pair[1]].terrain:
            first, second = map(flown, pair)
            half_m = first.span_m / 2
            apart = (first.line[:, None] - second.line + half_m) % first.span_m - half_m
            is_near = np.linalg.norm(apart, axis=2) < 150
            assert max(is_near.any(0).mean(), is_near.any(1).mean()) < 0.5, pair


@pytest.mark.parametrize("name", CHAPTERS[0].levels)
def test_the_novice_earns_a_lesser_medal_all_through_the_first_chapter(name):
    assert flown(name, "novice").result.medal in ("bronze", "silver")


@pytest.mark.parametrize("name", ["first-flight", "lake-run", "canyon-slalom", "summit-dive"])
def test_holding_the_throttle_and_the_boost_earns_no_gold(name):
    assert flown(name, "flat-out").result.medal not in ("gold", "ace")


@pytest.mark.parametrize("name", ACE_FLIES)
def test_the_ace_earns_ace_and_some_pilot_meets_each_goal(name):
    assert flown(name, "ace").result.medal == "ace"
    met = {
        key for pilot in ("novice", "auto", "ace") for key in flown(name, pilot).result.goals_met
    }
    assert met >= {goal.key for goal in LEVELS[name].goal if goal.stunt != "barrel roll"}


@pytest.mark.parametrize(
    ("name", "held", "seconds"),
    [("barnstormer", Controls(barrel=True), 0.1), ("grand-tour", Controls(pitch=1, throttle=1), 7)],
)
def test_there_is_room_for_the_stunt_that_a_goal_asks_for(start, name, held, seconds):
    session = start(name)
    for _ in range(round(seconds / STEP_S)):
        session.scene.step(held)
    session.play_out(200)
    stunt = next(goal.key for goal in LEVELS[name].goal if goal.stunt)
    assert stunt in session.scene.result().goals_met
