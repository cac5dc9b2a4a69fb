"""The main menu, with the mouse alone, with keys alone and with a gamepad alone."""

from itertools import combinations
from unittest.mock import Mock

import pytest

from game.storage.level_files import career_plan, levels
from game.storage.saves.progress import Won
from tests.states.driving import click_on, drawn_text, give_stars, plug, tap, top

WAYS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


@pytest.fixture(autouse=True)
def started(app, unrendered, monkeypatch):
    """The levels that are chosen. None is loaded, and no scene is drawn."""
    chosen = []
    monkeypatch.setattr("game.states.menus.menu.Load", Mock(return_value=None))
    monkeypatch.setattr(app, "brief", chosen.append)
    monkeypatch.setattr(app, "play", chosen.append)
    return chosen


def own_levels(home, count):
    (home / "levels").mkdir()
    for number in range(count):
        (home / "levels" / f"mine-{number:02}.toml").write_text(f'title = "Mine {number}"')


def keys_of(menu, group):
    return [b.key for b in menu.board.buttons.values() if b.group == group and not b.is_for_mouse]


def test_a_first_start_has_the_tutorial_highlighted_and_a_later_one_the_next_level(app, started):
    for _ in range(2):
        app.show_menu()
        tap(app, "ENTER")
        app.progress.win(started[-1].id, Won("bronze"))
    assert [entry.id for entry in started] == ["first-flight", career_plan.level_ids()[1]]


def test_every_scene_is_flying_within_three_clicks_of_the_start(app, home, started):
    from game.states.menus.pages.kinds import KINDS

    own_levels(home, 14)
    give_stars(app, levels_won=1000)
    app.show_menu()
    menu, clicks = app.states[0], {}
    start = menu.page.current
    for tab in [*keys_of(menu, "chapters"), *(kind.title for kind in KINDS[1:])]:
        menu.board.buttons["Career"].press()
        menu.page.highlight(start)
        menu.lay_out()
        click_on(app, tab)
        for so_far in (1, 2):
            for key in set(keys_of(menu, "page")) & levels.level_files().keys() - clicks.keys():
                box = menu.board.buttons[key].box
                menu.click((box.x + 1, box.bottom - 1))
                # A briefing takes a click too.
                clicks[started[-1].id] = so_far + 1 + career_plan.holds(started[-1])
            if "more" not in menu.board.buttons or tab != "Your levels":
                break
            click_on(app, "more")
    assert clicks.keys() == levels.level_files().keys()
    assert max(clicks.values()) == 3


@pytest.mark.parametrize("size", [(320, 200), (1280, 720), (300, 500)])
def test_no_buttons_overlap_or_leave_the_window(app, size):
    app.show_menu()
    app.canvas.begin(size)
    menu = app.states[0]
    for tab in (*keys_of(menu, "chapters"), *keys_of(menu, "side")[:8]):
        menu.board.buttons[tab].press()
        menu.lay_out()
        boxes = [each.box for each in menu.board.buttons.values() if not each.is_for_mouse]
        assert not [
            (a, b) for a, b in combinations(boxes, 2) if a.overlaps(b, 0) & a.overlaps(b, 1)
        ]
        assert all(b.right <= app.canvas.width and b.bottom <= app.canvas.height for b in boxes)


def test_a_gamepads_four_ways_reach_every_button_of_every_page(app):
    from game.states.menus.pages.kinds import KINDS

    app.show_menu()
    menu, pad = app.states[0], plug(app)
    seen, to_visit = set(), [(menu.kind, menu.page.current, menu.board.focus)]
    while to_visit:
        kind, current, focus = to_visit.pop()
        for vector in WAYS.values():
            menu.kind, menu.board.focus = kind, focus
            menu.page.highlight(current)
            menu.lay_out()
            pad.on_dpad_motion(None, vector)
            pad.on_dpad_motion(None, (0, 0))
            if (place := (menu.kind, menu.board.focus)) not in seen:
                seen.add(place)
                to_visit.append((menu.kind, menu.page.current, menu.board.focus))
    tools = {"Hangar", "Logbook", "Players", "Settings", "Quit"}
    wanted = {*levels.level_files(), *(kind.title for kind in KINDS), *tools}
    assert wanted - {key for _kind, key in seen} == set()


def test_a_locked_level_says_what_opens_it_and_stars_open_it(app, started, monkeypatch):
    locked = next(filter(career_plan.stars_for_level, career_plan.level_ids()))
    chapter = f"chapter {career_plan.chapters().index(career_plan.chapter_of(locked)) + 1}"
    app.show_menu()
    click_on(app, chapter)
    click_on(app, locked)
    lock = f"Opens at {career_plan.stars_for_level(locked)} stars. You have 0"
    assert (started, app.notices.current()) == ([], [lock])
    assert drawn_text(app, monkeypatch).count(lock) == 2
    give_stars(app, levels_won=career_plan.level_ids().index(locked))
    click_on(app, locked)
    assert [entry.id for entry in started] == [locked]


def test_new_land_has_a_key_a_gamepad_button_and_a_place_to_click(app, started):
    app.show_menu()
    tap(app, "N", "TAB", "N")
    plug(app).on_button_press(None, "x")
    click_on(app, "New land")
    assert [entry.id for entry in started] == ["free-flight"] * 3
    seeds = {entry.level.terrain.seed for entry in (*started, levels.find("free-flight"))}
    assert len(seeds) == 4


def test_the_page_for_two_starts_two_and_leaves_the_other_pages_alone(app, started):
    app.show_menu()
    for kind in ("Two players", "Free flight"):
        click_on(app, kind)
        click_on(app, "free-flight")
    assert [entry.level.players for entry in started] == [2, 1]


def test_settings_shows_the_quality_that_the_command_line_set(app):
    app.options.quality = "medium"
    app.show_menu()
    click_on(app, "Settings")
    tap(app, "DOWN")
    row = app.states[-1].menu.focused
    assert (top(app), row.label, row.value()) == ("SettingsScreen", "Quality", "Medium")
    row.adjust(-1)
    assert (app.options.quality, app.settings.now.quality) == (None, "low")
