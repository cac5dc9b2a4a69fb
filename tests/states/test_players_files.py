"""Files that are dropped on the window, and levels that are saved while they are flown."""

import pytest

from game.storage.level_files import levels
from tests.states.driving import FIXTURES, drawn_text, play, tap, top, until


def test_a_friends_replay_is_raced_and_a_wrong_file_is_a_notice(app, tmp_path):
    app.events.on_file_drop(0, 0, [str(FIXTURES / "first-flight-1.replay")])
    until(app, lambda: top(app) == "Fly")
    assert len(app.states[0].scene.player.ghost.splits) == 8
    (tmp_path / "hills.hgt").write_bytes(b"0123456789")
    app.events.on_file_drop(0, 0, [str(tmp_path / "hills.hgt")])
    until(app, lambda: "hills.hgt" in "".join(app.notices.current()))


def test_a_dropped_model_is_flown_and_a_broken_one_is_forgotten(app, tmp_path):
    (tmp_path / "junk.glb").write_text("junk")
    (tmp_path / "wedge.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3\n")
    app.events.on_file_drop(0, 0, [str(tmp_path / "wedge.obj")])
    until(app, lambda: top(app) == "Fly")
    app.events.on_file_drop(0, 0, [str(tmp_path / "junk.glb")])
    assert play(app, "free-flight").player.flyer.aircraft.name == "wedge"
    studio = play(app, "studio")
    app.events.on_file_drop(0, 0, [str(tmp_path / "wedge.obj")])
    assert studio.editor.thing.shape == "model"


def test_a_saved_level_reloads_and_a_broken_one_flies_on(app, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('extends = "free-flight"\n')
    first = play(app, path)
    path.write_text('extends = "free-flight"\n[fog]\nmood = 1\n')
    until(app, lambda: "mood" in app.states[0].changes())
    assert app.states[0].scene is first
    app.events.on_deactivate()
    path.write_text('extends = "free-flight"\n[fog]\nmode = "linear"\n')
    until(app, lambda: app.states[0].scene is not first)
    assert (app.states[0].frame().fog.mode, top(app)) == ("linear", "Pause")


def test_a_level_reloads_when_the_one_it_extends_is_saved(app, tmp_path):
    (tmp_path / "land.toml").write_text('extends = "free-flight"\n')
    (tmp_path / "mine.toml").write_text('extends = "land.toml"\n')
    first = play(app, tmp_path / "mine.toml")
    (tmp_path / "land.toml").write_text('extends = "free-flight"\n[fog]\nmode = "linear"\n')
    until(app, lambda: app.states[0].scene is not first)
    assert (first.frame(1).fog.mode, app.states[0].frame().fog.mode) == ("exp2", "linear")


def test_dropped_rings_become_a_race(app):
    scene, places = play(app, "free-flight"), []
    for _ in range(3):
        app.states[0].session.play_out(4)
        places.append(scene.player.flyer.pose.position)
        tap(app, "K")
    tap(app, "J")
    until(app, lambda: top(app) == "Fly" and app.states[0].scene is not scene)
    race = app.states[0].scene
    for (ring, *_), place in zip(race.flight.world.rings, places, strict=True):
        assert list(ring) == pytest.approx(list(place), abs=2)
    assert race.medal_scores


def test_any_text_in_a_level_is_only_shown(app, home, monkeypatch):
    (home / "levels").mkdir()
    odd = r'"{up} {0} %s <b>山</b> \u0000\n\u202e 🛩 ' + "w" * 30 + '"'
    (home / "levels" / "odd.toml").write_text(
        f'extends = "free-flight"\ntitle = {odd}\nblurb = {odd}\ntips = [{odd}]', "utf-8"
    )
    scene = play(app, "odd")
    app.tick(0.02)
    assert "{0} %s" in scene.readouts().tip
    app.show_menu()
    assert "{UP} {0} %S" in drawn_text(app, monkeypatch)


def test_a_chosen_aircraft_that_has_gone_stops_no_level(app):
    app.change_settings(aircraft="zeppelin")
    assert play(app, "island-strip").player.flyer.aircraft.name == "Heron"
    assert "zeppelin is gone" in "".join(app.notices.current())


def test_a_reload_keeps_the_rings_that_were_dropped(app, tmp_path):
    (path := tmp_path / "mine.toml").write_text('extends = "free-flight"\n')
    first = play(app, path)
    for _ in range(2):
        app.states[0].session.play_out(2)
        tap(app, "K")
    path.write_text('extends = "free-flight"\n[fog]\nmode = "linear"\n')
    until(app, lambda: app.states[0].scene is not first)
    tap(app, "J")
    assert len(levels.find("my-race-1").level.course.rings) == 2
