"""The progress file, and the stars that follow from it."""

import json
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.scenes.flight.scores.log import Totals
from game.scenes.goals import GoalStatus
from game.scenes.scene import Result
from game.storage import hangar
from game.storage.level_files import career_plan, levels
from game.storage.level_files.career_plan import Chapter
from game.storage.saves.bests import Bests
from game.storage.saves.career import LEVEL_STARS, Career
from game.storage.saves.progress import RECENT_FLIGHTS, LoggedFlight, Progress, Won
from game.storage.saves.saver import Saver
from game.world.plane.liveries import LIVERIES

FIXTURES = Path(__file__).parent.parent / "fixtures"
LEVELS_OF_1_0 = """
    balloon-fair bounce canyon canyon-slalom daily farmland fire-mountain first-flight fjord-hunt
    fjords free-flight island-strip islands lagoon-skim lake-run mesa-drones mist-skim
    night-approach ridgeline solar-system studio summit-dive volcano
"""


def running_copy():
    told = []
    saver = Saver(told.append)
    progress = Progress(saver, told.append)
    career = Career(progress, Bests(saver, told.append))
    return SimpleNamespace(told=told, flush=saver.flush, progress=progress, career=career)


def finished(medal, *goals, **more):
    return Result("finished", medal=medal, goals=[GoalStatus(g, "", "met") for g in goals], **more)


def flight(seconds):
    return LoggedFlight(date.today(), "Lake Run", "Swift", Totals(flights=1, time_s=seconds))


@pytest.fixture
def short_career(monkeypatch):
    chapters = (
        Chapter(title="One", levels=("first-flight", "lake-run")),
        Chapter(title="Two", levels=("first-blood", "ridgeline"), stars=5),
    )
    monkeypatch.setattr(career_plan, "chapters", lambda: chapters)


def test_version_1_is_read(home):
    shutil.copy(FIXTURES / "progress-1.json", home / "progress.json")
    game = running_copy()
    assert (game.career.stars, game.told) == (4 + 1 + 2, [])
    assert game.progress.now.aircraft["Kestrel"].distance_m == 98200
    assert game.progress.now.recent[0].title == "Lake Run"


def test_two_running_copies_lose_nothing():
    one, other = running_copy(), running_copy()
    one.progress.win("lake-run", Won("gold", ("no_miss",)))
    other.progress.win("lake-run", Won("bronze", ("no_boost",)))
    for _ in range(RECENT_FLIGHTS):
        one.progress.log(flight(10))
        other.progress.log(flight(1))
    one.flush()
    other.flush()
    one.progress.refresh()
    now = one.progress.now
    assert now.won("lake-run") == Won("gold", ("no_boost", "no_miss"))
    assert now.aircraft["Swift"] == Totals(flights=2 * RECENT_FLIGHTS, time_s=11 * RECENT_FLIGHTS)
    assert len(now.recent) == RECENT_FLIGHTS


@pytest.mark.parametrize("text", ['{"levels": {"lake-', '{"levels": {"x": {"medal": "tin"}}}'])
def test_a_damaged_file_is_set_aside_and_what_the_game_knows_is_saved_again(home, text):
    game = running_copy()
    game.progress.win("lake-run", Won("gold"))
    game.flush()
    (home / "progress.json").write_text(text)
    game.progress.refresh()
    game.flush()
    assert [path.read_text() for path in home.glob("progress.json.damaged-*")] == [text]
    assert "progress.json was damaged" in game.told[0]
    assert running_copy().career.stars == 3


def test_a_newer_file_is_left_alone_and_stars_count_meanwhile(home):
    (path := home / "progress.json").write_text(text := json.dumps({"version": 2, "levels": 7}))
    game = running_copy()
    game.career.record(levels.find("lake-run"), finished("silver"))
    game.flush()
    game.progress.refresh()
    assert (path.read_text(), game.career.stars) == (text, 2)
    assert "a newer Ridgeline" in game.told[0]


def test_the_medals_of_1_0_count_though_their_levels_have_changed(home):
    shutil.copytree(FIXTURES / "saves-1.0", home, dirs_exist_ok=True)
    game = running_copy()
    # Five golds. The sixth is on a level of the player's own.
    assert (game.career.stars, game.told) == (15, [])
    game.flush()
    shutil.rmtree(home / "bests")
    assert running_copy().career.won("island-strip").medal == "gold"


def test_all_that_1_0_had_is_open_to_a_new_player():
    career = running_copy().career
    assert all(career.is_open(levels.find(level).id) for level in LEVELS_OF_1_0.split())
    assert not any(map(career_plan.stars_for_aircraft, ("kestrel", "swift", "heron")))
    assert not all(map(career.is_open, career_plan.level_ids()))


def test_every_reward_exists_and_can_be_won():
    rewards = career_plan.rewards()
    assert {each.livery for each in rewards if each.livery} == set(LIVERIES)
    assert {each.aircraft for each in rewards if each.aircraft} < set(hangar.names())
    assert max(each.stars for each in rewards) < LEVEL_STARS * len(career_plan.level_ids())


def test_a_typical_player_opens_something_every_three_levels_for_half_the_career():
    figures = {each.stars for each in (*career_plan.rewards(), *career_plan.chapters())}
    held = [2.5 * flown for flown in range(len(career_plan.level_ids()) // 2 + 2)]
    for before, after in zip(held, held[3:], strict=False):
        assert any(before < stars <= after for stars in figures), before


def test_stars_add_up_over_runs_and_open_the_next_chapter(short_career):
    career, race = running_copy().career, levels.find("lake-run")
    assert career.following(race).id == "ridgeline"
    first = career.record(race, finished("bronze", "no_miss"))
    assert first.lines == ("+2 stars, 2 in all", "1 more star opens the livery Chequered Flag")
    assert career.record(race, finished(None, "no_miss")).stars == 0
    second = career.record(race, finished("gold", "no_boost"))
    assert (second.stars, second.has_opened) == (3, True)
    assert "Now open: the chapter Two" in second.lines
    assert career.following(race).id == "first-blood"


def test_the_last_medal_of_a_chapter_and_of_the_career_is_news_once(short_career):
    career = running_copy().career

    def news(level, medal="bronze"):
        lines = career.record(levels.find(level), finished(medal)).lines
        return [line for line in lines if "complete" in line]

    assert news("lake-run") == news("first-flight", None) == []
    assert news("first-flight") == ["Chapter complete: One!"]
    assert news("first-flight", "gold") == news("ridgeline") == []
    assert news("first-blood") == ["Career complete: a medal in every level!"]


def test_the_next_level_keeps_the_players_and_the_opponents(short_career):
    career, keys = running_copy().career, {"players": 2, "rivals": 3}
    level = career.following(levels.find("first-flight").with_keys(keys)).level
    assert (level.title, level.players, level.rivals) == ("Lake Run", 2, 3)
    assert career.following(levels.find("ridgeline")) is None


def test_the_suggestion_is_a_level_without_a_medal_and_then_the_weakest(short_career):
    game, suggested = running_copy(), []
    for medal in ("gold", "bronze", "silver", "ace", "ace"):
        suggested.append(game.career.suggested())
        game.progress.win(suggested[-1], Won(medal))
    assert suggested == ["first-flight", "lake-run", "lake-run", "first-blood", "ridgeline"]


def test_only_a_lone_players_own_finished_run_of_the_shipped_course_earns(tmp_path):
    career, race, gold = running_copy().career, levels.find("lake-run"), finished("gold")
    for entry, result in (
        (race, finished("gold", is_assisted=True)),
        (race, replace(gold, outcome="failed")),
        (race.with_keys({"players": 2}), gold),
        (race.with_seed(99), gold),
        (replace(race, path=tmp_path / "lake-run.toml"), gold),
        (levels.find("daily"), gold),
    ):
        assert career.record(entry, result) == (0, (), False)
    assert career.record(race.with_keys({"rivals": 1, "difficulty": "hard"}), gold).stars == 3
