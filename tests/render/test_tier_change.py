from dataclasses import replace

import numpy as np
import pytest

from game.frame import NO_LINES, NO_SPRITES, View
from game.geometry.transforms import FORWARD, UP, facing
from game.render.tiers import LOW

SIZE = (128, 72)
# What keeping up with a moving eye may bake in one frame.
STRIP_TEXELS = 40_000


@pytest.fixture
def display(window, resize, no_shelf, monkeypatch):
    from game.render.display import Display
    from game.render.preparing import tier_change

    # With no time to spare, each frame does exactly one job.
    monkeypatch.setattr(tier_change, "SLICE_SHARE", 0)
    resize(*SIZE)
    return Display(window)


def show(display, quality, frame):
    display.begin(quality)
    display.draw(frame)
    return np.asarray(display.framebuffer.picture()).astype(int)


def settle(display, quality, frame):
    for _ in range(100):
        picture = show(display, quality, frame)
        if not display.is_changing_tier:
            return picture
    raise AssertionError("the change of tier never ends")


def test_antialiasing_follows_the_tier_until_the_player_chooses(start, display):
    frame = start("bounce").frame()
    for quality, expected in (("low", False), ("high", True), ("medium", False)):
        jagged = settle(display, quality, frame)
        assert display.renderer.antialias == expected
    assert display.toggle_antialias() is True
    smooth = settle(display, "medium", frame)
    assert not np.array_equal(smooth, jagged)
    assert np.array_equal(settle(display, "low", frame), smooth)
    show(display, "high", frame)
    assert display.is_changing_tier
    assert display.toggle_antialias() is False
    settle(display, "high", frame)
    assert (display.renderer.tier.name, display.renderer.antialias) == ("high", False)


@pytest.mark.parametrize(("old", "new"), [("low", "medium"), ("low", "high"), ("high", "low")])
def test_the_old_tier_draws_while_the_new_is_made_piece_by_piece(start, display, work, old, new):
    from game.render.opengl.programs import compiled

    frame = replace(start("fjords").frame(), time_s=1)
    # Only the sky is in view, which spares the software renderer most of high's triangles.
    frame.view.eye.y += 30_000
    compiled.cache_clear()
    before = show(display, old, frame)
    frames = 0
    while display.renderer.tier.name == old:
        work.clear()
        picture = show(display, new, frame)
        frames += 1
        # A level of the ground cache is baked as one piece.
        assert work["shaders"] + work["mipmaps"] + (work["texels"] > STRIP_TEXELS) <= 1
        assert not work["lands"]
        assert display.is_changing_tier == (display.renderer.tier.name == old)
        if display.is_changing_tier:
            assert np.abs(picture - before).mean() < 0.5
    assert 5 < frames < 90


@pytest.mark.parametrize(("old", "new"), [("high", "medium"), ("medium", "high")])
def test_a_tier_looks_the_same_however_it_was_reached(start, display, old, new):
    from game.commands.offscreen import OffscreenRenderer
    from game.options import Options

    frame = start("islands").frame()
    show(display, old, frame)
    # Looking up meanwhile spares the software renderer most of high's triangles.
    settle(display, new, replace(frame, view=View(frame.view.eye, facing(UP, FORWARD), 10)))
    reached = show(display, new, frame)
    direct = OffscreenRenderer(Options(display.framebuffer.size, new)).render(frame, bake_all=False)
    assert np.abs(reached - np.asarray(direct)).mean() < 0.5


def test_low_and_medium_share_their_baked_ground(start, display, work):
    frame = start("fjords").frame()
    show(display, "medium", frame)
    settle(display, "low", frame)
    assert (display.renderer.tier, work["fresh caches"]) == (LOW, 1)


def test_a_new_tier_is_ready_for_what_the_warm_up_showed(start, display, work):
    from game.render.opengl.programs import compiled

    whole = start("first-flight").frame()
    whole.view.eye.y += 30_000
    empty = replace(whole, items=[], sprites=NO_SPRITES, lines=NO_LINES)
    compiled.cache_clear()
    show(display, "low", None)
    while not display.warm_up(whole):
        pass
    show(display, "low", empty)
    settle(display, "high", empty)
    work.clear()
    show(display, "high", whole)
    assert not work["shaders"]


def test_a_change_can_be_called_off_and_waits_for_no_scene(start, display):
    frame = start("bounce").frame()
    show(display, "low", frame)
    show(display, "high", frame)
    assert display.is_changing_tier
    show(display, "low", frame)
    assert (display.is_changing_tier, display.renderer.tier) == (False, LOW)
    show(display, "high", None)
    assert (display.is_changing_tier, display.renderer.tier.name) == (False, "high")
