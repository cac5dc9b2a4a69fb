"""A shared file, dropped on the window and sent on."""

import shutil

import pytest

from game import paths
from game.storage.level_files import levels
from game.storage.shared import bundle as bundles
from tests.states.driving import FIXTURES, fly_by_hand, tap, top, until

pytestmark = pytest.mark.usefixtures("unrendered")


def share(app):
    next(row for row in app.states[-1].menu.rows if row.label == "Share").press()
    app.saver.flush()
    (path,) = paths.to_share().iterdir()
    (where, _colour), (ghost, _colour) = app.states[-1].lines
    bundle = bundles.read(path)
    assert str(path) in where
    assert ("a run to beat" if bundle.ghost else "no run to beat") in ghost
    tap(app, "ESCAPE")
    path.unlink()
    return bundle


def test_a_dropped_one_is_raced_stays_in_the_menu_and_can_be_sent_back(app, tmp_path):
    theirs = bundles.read(FIXTURES / "dart-1.ridge")
    for name in ("dart.ridge", "dart (1).RIDGE"):
        shutil.copy(FIXTURES / "dart-1.ridge", tmp_path / name)
        app.events.on_file_drop(0, 0, [str(tmp_path / name)])
        until(app, lambda: top(app) == "Fly")
        assert app.states[0].scene.player.ghost.splits == theirs.ghost.splits
        (tmp_path / name).unlink()
    app.saver.flush()
    (entry,) = (each for each in levels.catalogue()[0] if each.section == "own")

    app.play(entry)
    until(app, lambda: top(app) == "Fly")
    scene = app.states[0].scene
    assert scene.player.ghost and scene.player.flyer.aircraft.name == "dart"
    app.states[0].interrupt()
    assert share(app).ghost.score == theirs.ghost.score
    app.pop()
    fly_by_hand(scene)
    until(app, lambda: top(app) == "Results")
    assert app.bests.of(entry).current
    sent = share(app)
    assert (sent.id, sent.ghost.score) == (entry.id, scene.result().score)


def test_one_without_a_ghost_says_so_and_its_folder_opens(app, tmp_path, opened_folders):
    (level := tmp_path / "dash.toml").write_text('extends = "first-flight"\nmode = "race"')
    app.play(levels.read(level))
    until(app, lambda: top(app) == "Fly")
    app.states[0].interrupt()
    assert share(app).ghost is None
    next(row for row in app.states[-1].menu.rows if row.label == "Share").press()
    tap(app, "ENTER")
    app.saver.flush()
    assert opened_folders == [paths.to_share()]


def test_a_shared_files_name_keeps_a_title_in_any_script():
    assert bundles.slug("我的山谷: Über/1?") == "我的山谷-über-1"
    assert bundles.slug("../*") == "level"
