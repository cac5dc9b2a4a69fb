"""What a player has earned is on the disk at once, however the game ends."""

import os
import signal
import threading
from unittest.mock import Mock

import pyglet
import pytest

from game import alerts, paths
from game.commands import play as play_command
from game.storage import replays
from game.storage.replays.recordings import StoredTrack
from game.storage.saves.progress import Progress
from game.storage.saves.top_ten import TopTen
from tests.states.driving import play, tap, top

pytestmark = pytest.mark.usefixtures("unrendered")


@pytest.fixture(autouse=True)
def silent(app, monkeypatch):
    monkeypatch.setattr(app.speaker, "start", Mock())


def finish(app, scene, score):
    """Leaves the game as a kill would find it just after the last step."""
    app.tick(0.05)
    scene.flight.mode.outcome, scene.flight.mode.score = "finished", score
    app.tick(0)
    app.saver.flush()
    assert top(app) == "Fly"


def stored_progress():
    return Progress(saver=None, notify=print).now


@pytest.mark.parametrize(("level", "scores"), [("first-blood", (5, 9)), ("first-flight", (90, 80))])
def test_a_best_and_its_medal_are_stored_as_the_run_ends(app, level, scores):
    scene = play(app, level)
    for score in scores:
        finish(app, scene, score)
        (best,) = map(replays.read, paths.saves().glob(f"bests/{level}/*"))
        assert (best.score, bool(best.recording)) == (score, True)
        assert stored_progress().won(level).medal == best.medal is not None
        tap(app, "R")


def test_an_endless_run_takes_its_place_once_however_it_ends(app):
    def stored():
        app.saver.flush()
        return [run.score for run in TopTen(None, print).of_level("endless-daily")]

    scene = play(app, "endless-daily")
    finish(app, scene, 700)
    assert stored() == [700]
    for score, leave in ((800, lambda: tap(app, "R")), (900, app.close)):
        tap(app, "R")
        scene.mode.score = score
        leave()
    assert stored() == [900, 800, 700]


def test_no_frame_waits_for_a_fights_recording_to_be_packed_or_read(app, monkeypatch):
    scene, threads = play(app, "first-blood"), set()
    unpacked = StoredTrack.unpacked
    # Both packing and reading end in a check that unpacks each track.
    monkeypatch.setattr(
        StoredTrack,
        "unpacked",
        lambda track: threads.add(threading.current_thread()) or unpacked(track),
    )
    for score in (5, 9):
        finish(app, scene, score)
        tap(app, "R")
    assert threads and threading.main_thread() not in threads


def test_a_shutdown_of_the_computer_enters_the_flight_in_the_logbook(app, monkeypatch):
    play(app, "free-flight")
    for _ in range(25):
        app.tick(0.1)
    monkeypatch.setattr(play_command, "open_app", lambda options, vsync: app)
    monkeypatch.setattr(app, "show_menu", lambda: None)
    before = signal.signal(signal.SIGTERM, lambda *_: pytest.fail("it would have been killed"))
    pyglet.clock.schedule_once(lambda seconds: os.kill(os.getpid(), signal.SIGTERM), 0)
    try:
        play_command.play(None, app.options)
    finally:
        signal.signal(signal.SIGTERM, before)
    assert [flight.title for flight in stored_progress().recent] == ["High Alps"]


def test_what_is_still_unsaved_when_the_game_closes_is_told(app, monkeypatch):
    monkeypatch.setattr(alerts, "notify", (told := []).append)
    paths.settings().mkdir()
    app.change_settings(volume=0.1)
    app.run(tick=lambda seconds: app.quit())
    assert len(told) == 1 and told[0].startswith(f"Not all could be saved. {paths.settings()}")
