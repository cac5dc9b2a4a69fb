"""No save is lost to a kill, to a full disk, or to a second running copy."""

import multiprocessing
import re
import signal
from itertools import count

import pytest

from game.storage.saves.saver import Saver
from tests.storage import kinds_of_save
from tests.storage.kinds_of_save import KINDS, save, stored

# The cache says nothing, as a world can be made again. The player asks for the others afresh.
NOT_TRIED_AGAIN = {"world", "turns", "lesson", "shared file", "place", "clip", "video"}
each_kind = pytest.mark.parametrize("kind", KINDS)
processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([kinds_of_save.__name__])


@pytest.fixture
def start(home, kind):
    """With the number 1 saved already."""
    (home / "cache").unlink()
    save(kind, 1)

    def started(job, *arguments):
        process = processes.Process(target=job, args=(str(home), kind, *arguments))
        process.start()
        return process

    return started


@each_kind
def test_a_kill_at_any_step_of_a_save_leaves_the_old_or_the_new(start, kind):
    for step in count():
        (process := start(kinds_of_save.save_and_be_killed, 2, step)).join()
        assert stored(kind) in ({1}, {1, 2})
        # At step 0 it is a video's encoder that is killed.
        if step and not process.exitcode:
            break
        assert not step or process.exitcode == -signal.SIGKILL
    assert (step > 2, stored(kind)) == (True, {1, 2})


@each_kind
def test_a_full_disk_is_told_and_costs_nothing_that_was_saved(start, kind, home):
    ours, theirs = processes.Pipe()
    (process := start(kinds_of_save.save_on_a_full_disk, 2, theirs)).join()
    assert not process.exitcode
    told, unsaved, meanwhile, unsaved_later = ours.recv()
    assert meanwhile == {1}
    assert kind == "world" or re.search("File too large|encoder stopped", told[0])
    assert (bool(unsaved), unsaved_later) == (kind not in NOT_TRIED_AGAIN, [])
    assert stored(kind) == ({1} if kind in NOT_TRIED_AGAIN else {1, 2})
    assert not list(home.rglob("*.part"))


@each_kind
def test_two_copies_that_save_at_once_lose_nothing(start, kind):
    barrier = processes.Barrier(2)
    copies = [start(kinds_of_save.save_slowly, [number], barrier) for number in (2, 3)]
    for copy in copies:
        copy.join()
    assert ([copy.exitcode for copy in copies], stored(kind)) == ([0, 0], {1, 2, 3})


def test_a_save_that_fails_in_an_unforeseen_way_is_told_too():
    saver = Saver((told := []).append)
    saver.save(lambda: 1 / 0, "Not saved. {error}")
    assert saver.flush() == ["ZeroDivisionError('division by zero')"]
    assert told == ["Not saved. ZeroDivisionError('division by zero')"]
