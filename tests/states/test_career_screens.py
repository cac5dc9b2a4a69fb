"""The briefing, the hangar and the logbook."""

from unittest.mock import Mock

import numpy as np
import pytest

from game.scenes.goals import SideGoal
from game.storage import hangar
from game.storage.level_files import career_plan, levels
from game.storage.saves.progress import Won
from game.world.controls import STEP_S, Controls
from game.world.plane.liveries import LIVERIES, in_livery
from tests.states.driving import (
    click_on,
    drawn_text,
    fly_by_hand,
    give_stars,
    play,
    plug,
    tap,
    top,
    until,
)


@pytest.fixture(autouse=True)
def no_scene(unrendered, monkeypatch):
    """None is drawn, and the menu loads none."""
    monkeypatch.setattr("game.states.menus.menu.Load", Mock(return_value=None))


def ready(app):
    until(app, lambda: app.states[0].menu.rows[0].value() == "Ready")
    return app.states[0]


def test_a_briefing_tells_of_the_level_and_waits_and_a_retry_skips_it(app, monkeypatch):
    from game.states.menus.pages import level_cards

    aims = (SideGoal(kind="no_miss"), SideGoal(kind="no_boost"))
    entry = levels.find("lake-run").with_keys({"goal": aims})
    app.progress.win("lake-run", Won(goals=("no_boost",)))
    app.brief(entry)
    ready(app)
    assert [is_met for _text, is_met in level_cards.goals_of(app, entry)] == [False, True]
    app.tick(1)
    words = drawn_text(app, monkeypatch).replace("\n", " ")
    gold = f"{entry.level.medals.gold % 60:05.2f}"
    goals = [goal.text for goal in aims]
    assert [each for each in (entry.level.briefing, gold, *goals) if each not in words] == []
    plug(app).on_button_press(None, "a")
    app.tick(0)
    assert top(app) == "Fly"
    tap(app, "R")
    assert top(app) == "Fly"


def test_fly_can_be_pressed_while_it_loads_and_a_first_tutorial_needs_no_press(app):
    app.brief(levels.find("lake-run"))
    app.states[0].key("ENTER")
    until(app, lambda: top(app) == "Fly")
    app.brief(levels.find("first-flight"))
    until(app, lambda: top(app) == "Fly")
    app.progress.win("first-flight", Won("bronze"))
    app.brief(levels.find("first-flight"))
    ready(app)


def test_a_battles_briefing_maps_its_foes_and_sets_the_difficulty_of_that_flight_alone(app):
    app.brief(levels.find("the-rook"))
    tap(app, "DOWN", "DOWN", "LEFT")
    foes = [force.spot for force in ready(app)._overview.forces if force.is_foe]
    assert foes and all(0 < share < 1 for spot in foes for share in spot)
    tap(app, "UP", "UP", "ENTER")
    assert app.states[0].scene.venue.level.difficulty != levels.find("the-rook").level.difficulty
    assert app.opponents() == {}


def test_the_command_line_opens_a_locked_level_in_a_locked_aircraft(app):
    assert not app.career.is_open("the-rook") and career_plan.stars_for_aircraft("buzzard")
    app.options.aircraft = "buzzard"
    app.play_or_exit(levels.find("the-rook"), briefed=True)
    until(app, lambda: top(app) == "Fly")
    assert app.states[0].scene.player.flyer.aircraft.name == "Buzzard"


def test_the_hangar_shows_what_is_locked_but_hands_out_only_what_is_open(app, monkeypatch):
    app.show_menu()
    click_on(app, "Hangar")
    screen = app.states[-1]
    for key in ("aircraft swift", "aircraft wren", "livery chequers"):
        click_on(app, key)
    assert (app.aircraft(), app.settings.now.livery) == ("swift", "")
    until(app, lambda: screen.turntable.model and screen.turntable.model.aircraft.name == "Wren")
    assert "Opens at 10 stars. You have 0" in drawn_text(app, monkeypatch)
    before = screen.frame().items[-1].transform
    app.tick(0.1)
    assert screen.frame().items[-1].transform != before
    give_stars(app, levels_won=3)
    screen.lay_out()
    tap(app, "ENTER", "LEFT", "LEFT", "ENTER")
    assert (app.aircraft(), app.settings.now.livery) == ("wren", "chequers")


def test_a_broken_aircraft_is_named_in_the_hangar(app, home, monkeypatch):
    (home / "aircraft").mkdir()
    (home / "aircraft" / "kite.toml").write_text("[flight]\nmass_kg = 1")
    app.show_menu()
    click_on(app, "Hangar")
    click_on(app, "aircraft kite")
    until(app, lambda: app.states[-1]._fault)
    assert "mass_kg" in drawn_text(app, monkeypatch)


def test_a_livery_is_worn_in_flight_and_changes_no_conditions(app):
    flown = []
    for livery in ("", "tiger"):
        app.change_settings(livery=livery)
        scene = play(app, "first-flight")
        flown.append((app.states[0].loaded.conditions.key, scene.stage.models[0].airframe.parts[0]))
    (plain_key, plain), (key, striped) = flown
    assert (key, plain.pictures) == (plain_key, ())
    assert any(item.pictures == striped.pictures != () for item in scene.frame(1).items)


def test_each_livery_looks_unlike_every_other(develop):
    from game.scenes.turntable import Turntable

    table, model, pictures = Turntable(), hangar.load("kestrel").model, []
    for name in ("", *LIVERIES):
        table.show(in_livery(model, name))
        pictures.append(develop(table.frame(across=0, rise=0, share=1.6), size=(128, 72)))
    for index, picture in enumerate(pictures):
        for other in pictures[:index]:
            assert (np.abs(picture - other).max(2) > 50).mean() > 0.03


def test_the_logbook_counts_the_players_flying_and_not_the_autopilots(app, monkeypatch):
    scene = play(app, "free-flight")
    for _ in range(round(3 / STEP_S)):
        scene.step(Controls(barrel=True))
    speed_mps = scene.player.flyer.plane.speed_mps
    app.states[0].session.play_out(3)
    app.show_menu()
    totals = app.progress.now.aircraft["Kestrel"]
    assert (totals.flights, totals.time_s, totals.stunts > 0) == (1, 3, True)
    assert totals.distance_m == pytest.approx(3 * speed_mps, rel=0.15)
    click_on(app, "Logbook")
    assert {"0:00:03", "High Alps", "Kestrel"} <= set(drawn_text(app, monkeypatch).split("\n"))


def test_a_landing_is_logged_with_its_medal_and_earns_its_stars(app):
    assert app.career.stars == 0
    fly_by_hand(play(app, "island-strip"))
    app.tick(0)
    (entry,) = app.progress.now.recent
    assert (entry.aircraft, entry.totals.landings, entry.totals.crashes) == ("Heron", 1, 0)
    assert entry.medal and app.career.won("island-strip").medal == entry.medal
