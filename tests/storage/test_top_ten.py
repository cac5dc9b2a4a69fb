from datetime import date

import pytest
from msgspec.structs import replace

from game import paths
from game.errors import PlayerError
from game.storage import versioned
from game.storage.level_files import levels
from game.storage.saves.saver import Saver
from game.storage.saves.top_ten import Board, Run, TopTen, board_of

BOARD = Board("endless", "rules")


def run(score, board=BOARD):
    return Run(board, score, time_s=60, worlds=2, seed=1, aircraft="kestrel", day=date(2027, 1, 4))


def scores(board=BOARD):
    return [each.score for each in TopTen(Saver(print), print).of(board)]


def test_two_running_copies_keep_the_ten_best_of_both_and_other_boards():
    savers = [Saver(pytest.fail) for _ in range(2)]
    copies = [TopTen(saver, pytest.fail) for saver in savers]
    other = Board("endless", "older rules")
    copies[0].enter(run(1, other))
    for score in range(1, 15):
        copies[score % 2].enter(run(score))
    for saver in savers:
        saver.flush()
    assert (scores(), scores(other)) == (list(range(14, 4, -1)), [1])


def test_a_run_counts_on_a_full_disk_and_is_saved_later(monkeypatch):
    def full(path, value):
        raise PlayerError("No space left")

    told = []
    top_ten = TopTen(saver := Saver(told.append), told.append)
    with monkeypatch.context() as patch:
        patch.setattr(versioned, "write", full)
        top_ten.enter(run(5))
        saver.flush()
    assert (top_ten.of(BOARD), scores(), len(told)) == ([run(5)], [], 1)
    saver.flush()
    assert scores() == [5]


@pytest.mark.parametrize("text", ['{"version": 99}', "{"])
def test_a_newer_or_damaged_file_is_not_written_over(text):
    paths.saves().mkdir(parents=True, exist_ok=True)
    (paths.saves() / "top-ten.json").write_text(text)
    told = []
    TopTen(saver := Saver(told.append), told.append).enter(run(5))
    saver.flush()
    assert told and text in [path.read_text() for path in paths.saves().glob("top-ten.json*")]


def test_seeds_share_a_board_but_days_and_courses_do_not():
    entry = levels.find("endless")
    easier = replace(entry.level, course=replace(entry.level.course, ring_radius_m=99))
    days = [levels.find("endless-daily", date(2027, 1, day)).level for day in (1, 7)]
    assert board_of(entry.level, "a", "") == board_of(entry.with_seed(9).level, "a", "")
    assert len({board_of(level, "a", "") for level in (entry.level, easier, *days)}) == 4
