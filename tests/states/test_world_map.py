import threading

import pytest
from pyglet.math import Vec2

from game import paths
from game.storage.level_files import levels
from game.storage.places import cache
from game.ui.widgets.board import Box
from game.ui.world_map.painting import WorldPainter
from game.ui.world_map.view import MapView
from game.world.globe import Location
from tests.states.driving import click, click_on, drawn_text, plug, tap, top, until
from tests.storage.compass import bearing_deg


@pytest.fixture
def screen(app, no_places, monkeypatch):
    """Without the flight behind the menu, which takes a second to make."""
    monkeypatch.setattr(levels, "FIRST", "")
    app.show_menu()
    click_on(app, "Real places")
    tap(app, "ENTER")
    assert top(app) == "WorldMapScreen"
    return app.states[-1]


def test_a_pasted_link_is_flown_and_then_listed(app, screen, tile_server, monkeypatch):
    from pyglet.window import key

    tap(app, "ESCAPE")
    link = "https://www.openstreetmap.org/#map=12/-50.5/20.25\n"
    monkeypatch.setattr(app.window, "get_clipboard_text", lambda: link)
    app.events.on_key_press(key.V, key.MOD_CTRL)
    assert "50.500° S, 20.250° E" in drawn_text(app, monkeypatch) and tile_server.asked == []
    tap(app, "RIGHT", "LEFT", "ENTER")
    until(app, lambda: top(app) == "Fly")
    scene = app.states[0].scene
    assert scene.venue.terrain.heights.max() < 0, "the open sea is water"
    app.tick(0.02)
    assert all(words in str(app.notices.current()) for words in ("Mapzen", "only open sea"))

    tile_server.reset()
    app.show_menu()
    assert "Works offline" in drawn_text(app, monkeypatch)
    assert app.states[0].page.current == cache.id_of(Location(-50.5, 20.25))
    assert tile_server.asked == []


def test_a_fetch_that_is_cancelled_or_fails_leads_back(app, screen, tile_server, monkeypatch):
    asked, over = threading.Event(), threading.Event()
    tile_server.answer = lambda request, tile: asked.set() or request.keep_silent(over)
    monkeypatch.setattr("game.storage.places.service.READ_S", 60)
    monkeypatch.setattr("game.storage.places.service.STALLED_S", 60)
    for letter in "fujx":
        app.events.on_text(letter)
    tap(app, "BACKSPACE", "ENTER")
    assert asked.wait(60)
    assert {"MOUNT FUJI", "Fetching the heights"} <= set(drawn_text(app, monkeypatch).split("\n"))
    load = app.states[-1]._load
    plug(app).on_button_press(None, "b")
    assert app.states[-1] is screen and load.loaded.exception(timeout=30)
    tile_server.answer = lambda request, tile: request.send_error(403)
    over.set()
    tap(app, "ENTER")
    until(app, lambda: app.states[-1] is screen)
    assert "error 403" in drawn_text(app, monkeypatch) and cache.flown() == []


def test_a_clipboard_that_does_not_answer_is_empty(window, monkeypatch):
    from pyglet.libs.x11 import xlib

    from game.window import x11

    monkeypatch.setattr(x11, "CLIPBOARD_WAIT_S", 0.05)
    silent = xlib.XOpenDisplay(None)
    owner = xlib.XCreateSimpleWindow(silent, xlib.XDefaultRootWindow(silent), 0, 0, 1, 1, 0, 0, 0)
    xlib.XSetSelectionOwner(silent, window._clipboard_atom, owner, xlib.CurrentTime)
    xlib.XSync(silent, False)
    assert window.get_clipboard_text() == ""
    xlib.XCloseDisplay(silent)


def test_the_mouse_zooms_pans_and_picks(app, screen):
    view, spot = screen.view, screen.view.spot_of(Location(-20, -55))
    screen.scroll(spot, 4)
    assert view.location_at(spot) == pytest.approx((-20, -55), abs=0.01)
    screen.drag(spot, spot, (40, -30))
    click(app, (spot[0] + 40, spot[1] - 30))
    assert screen.choices.chosen.location == pytest.approx((-20, -55), abs=0.3)
    x, y = view.spot_of(Location(-22.9519, -43.2105))
    click(app, (x + 4, y - 3))
    assert screen.choices.chosen.title == "Rio de Janeiro"


def test_a_gamepad_alone_picks_from_the_list_and_the_map(app, screen, monkeypatch):
    pad = plug(app)

    def hold(seconds, stick=(0, 0)):
        pad.on_stick_motion(None, "leftstick", Vec2(*stick))
        for _ in range(round(seconds * 10)):
            screen.update(0.1)
        pad.on_stick_motion(None, "leftstick", Vec2())

    hold(1, (0, -1))
    assert screen.choices.rows.index(screen.choices.chosen) > 4
    hold(3)
    before, scale = screen.choices.chosen.location, screen.view.scale
    assert screen.view.spot_of(before) == pytest.approx(screen.view.middle, abs=3)
    pad.on_button_press(None, "y")
    pad.on_button_press(None, "leftshoulder")
    hold(0.5, (1, 0))
    assert screen.view.scale < scale / 2
    assert 45 < bearing_deg(before, screen.choices.chosen.location) < 135
    hold(3, (0, 1))
    pad.on_button_press(None, "a")
    assert "near the pole" in drawn_text(app, monkeypatch) and app.states[-1] is screen


def test_neither_the_menu_nor_a_reload_fetches(app, no_places, tile_server, monkeypatch):
    (folder := paths.saves() / "levels").mkdir()
    (folder / "far.toml").write_text('mode = "race"\n[heightmap]\nfile = "geo:1,2"\n')
    app.show_menu()
    click_on(app, "Your levels")
    assert "far" in drawn_text(app, monkeypatch)
    (folder / "near.toml").write_text('scene = "bounce"\n')
    app.play(levels.find("near"))
    until(app, lambda: top(app) == "Fly")
    (folder / "near.toml").write_text('extends = "far"\n')
    until(app, lambda: "not on this computer yet" in app.states[0]._reloader.fault, seconds=0.5)
    assert tile_server.asked == []


def test_the_page_and_the_map_offer_each_mode(app, screen, monkeypatch):
    tap(app, "LEFT")
    assert screen.mode == "endless"
    played = []
    monkeypatch.setattr(app, "play", played.append)
    tap(app, "ESCAPE", "UP", "RIGHT", "DOWN", "RIGHT", "ENTER")
    assert [(entry.id, entry.level.mode) for entry in played] == [("kangchenjunga-race", "race")]


def test_the_map_shows_land_and_sea_across_the_date_line():
    view = MapView()
    view.place_in(Box(0, 0, 300, 200))
    view.glide_to(Location(-43, -179), 8)
    view.update(10)
    picture = WorldPainter().paint(view.bounds, (300, 200))
    island, sea = (
        picture.getpixel(view.spot_of(Location(*at))) for at in ((-45, 170), (-45, -170))
    )
    assert island[1] > island[2] and sea[2] > sea[1]
