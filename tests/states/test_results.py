"""The results screen, and the atlas that it is drawn from."""

from functools import partial

import pytest
from PIL import Image

from game.states.results.ceremony import Ceremony
from game.storage.level_files import career_plan, levels
from game.ui.drawing.canvas import QUAD, Canvas
from tests.states.driving import drawn_text, fly_by_hand, play, plug, tap, top, until


def test_a_first_run_earns_stars_with_sound_and_one_key_or_button_goes_on(app, monkeypatch):
    first, second = career_plan.level_ids()[:2]
    scene, sounds = play(app, first), []
    tap(app, "P")
    goals = [goal.text for goal in levels.find(first).level.side_goals]
    assert all(goal in drawn_text(app, monkeypatch) for goal in goals)
    tap(app, "P")
    fly_by_hand(scene)
    until(app, lambda: top(app) == "Results")
    results = app.states[-1]
    monkeypatch.setattr(app, "sound", sounds.append)
    assert "in all" not in drawn_text(app, monkeypatch)
    app.tick(5)
    words = drawn_text(app, monkeypatch)
    assert f"+{app.career.stars} stars, {app.career.stars} in all" in words
    assert sounds.count("ring") + sounds.count("goal") == app.career.stars > 0
    assert all(each in words for each in ("AGAINST AN EVEN PACE", "\nR\n", "\nN\n", *goals))

    briefed = []
    with monkeypatch.context() as patch:
        patch.setattr(app, "replace", briefed.append)
        tap(app, "N")
        pad = plug(app)
        pad.on_button_press(None, "y")
    assert [each.entry.id for each in briefed] == [second] * 2
    for each in briefed:
        each.leave()
    assert app.states[-1] is results and "\nX\n" in drawn_text(app, monkeypatch)
    pad.on_button_press(None, "x")
    assert (top(app), scene.outcome) == ("Fly", "running")


@pytest.mark.parametrize(("reduced_motion", "is_between"), [(False, True), (True, False)])
def test_stars_fall_in_turn_unless_motion_is_reduced(reduced_motion, is_between):
    ceremony, sounds, seen = Ceremony(medal_stars=2, goals_met=1, has_opened=True), [], set()
    while not ceremony.is_over:
        sounds += ceremony.advance(0.05, reduced_motion)
        arrivals = [*ceremony.medal, *ceremony.goals]
        assert arrivals == sorted(arrivals, reverse=True)
        seen.update(arrivals)
    assert sounds == ["ring", "ring", "goal", "unlock"]
    assert (seen > {0, 1}) == is_between


@pytest.mark.parametrize("pictures", [2, 5])
def test_no_picture_is_left_blank_however_full_the_atlas(pictures):
    canvas = Canvas()

    def lay_out():
        for number in range(pictures):
            canvas.picture(number, lambda: Image.new("RGB", (8, 8)), (0, 0, 700, 700))

    canvas.begin((1280, 720))
    canvas.fill(lay_out)
    corners = {QUAD.unpack(quad)[4:8] for quad in canvas.quads}
    assert len(canvas.quads) == len(corners) == pictures and (0, 0, 0, 0) not in corners


def test_what_an_earlier_screen_left_does_not_enlarge_the_atlas():
    canvas = Canvas()
    for screen in range(3):
        canvas.change_screen()
        canvas.begin((1280, 720))
        blank, box = partial(Image.new, "RGB", (8, 8)), (0, 0, 700, 700)
        canvas.fill(partial(canvas.picture, screen, blank, box))
        assert (canvas.atlas.size, canvas.atlas.full) == (1024, False)
