"""What is done only once a beat, or kept from frame to frame, must not change the result."""

import numpy as np
import pytest
from pyglm import glm

from game.commands.headless import start
from game.geometry.eye_cache import EyeCache
from game.options import Options
from game.scenes.flight.seat import Seat
from game.ui.drawing.canvas import Canvas
from game.ui.hud.hud import Hud
from game.world.controls import HANDS_OFF, STEP_S, STEPS_PER_BEAT
from game.world.landmarks.index import SpatialHash


def test_thinking_ahead_leaves_a_fight_as_it_is(monkeypatch):
    session = start("dogfight", Options())

    def places():
        session.hand_over()
        session.scene.restart()
        session.play_out(4)
        return [flyer.position for flyer in session.scene.flight.world.flyers]

    ahead = places()
    monkeypatch.setattr(Seat, "think_ahead", lambda seat: None)
    assert places() == ahead


def test_rivals_plan_their_lines_during_the_countdown_and_then_fly_as_ever():
    session = start("pylon-cup", Options())
    scene = session.scene

    def places():
        while scene.flight.world.time_s < 2:
            scene.step(HANDS_OFF)
        return [flyer.position for flyer in scene.flight.world.flyers]

    at_once = places()
    scene.attend(teaches=False, counts_down=True)
    scene.restart()
    ready = []
    for _ in range(6):
        scene.step(HANDS_OFF)
        ready.append(sum(seat._pilot is not None for seat in scene.seats))
    assert ready == [1, 2, 3, 4, 5, 5]
    assert places() == at_once


def test_the_corners_are_kept_within_a_beat_and_renewed_with_the_next(monkeypatch):
    session, hud, canvas, drawn = start("dogfight", Options()), Hud(), Canvas(), []
    text = canvas.text
    monkeypatch.setattr(canvas, "text", lambda *a, **k: drawn.append(a[0]) or text(*a, **k))

    def draw():
        drawn.clear()
        canvas.begin((1280, 720))
        view = session.frame().view
        hud.draw(canvas, session.scene.readouts(), view, "metric", {}, time_s=0)
        return b"".join(canvas.quads), "ABOVE GROUND" in drawn

    quads, is_laid_out = draw()
    assert is_laid_out and draw() == (quads, False)
    session.play_out(STEPS_PER_BEAT * STEP_S)
    assert draw()[1]


def test_a_spatial_hash_misses_nothing_within_reach_also_across_the_worlds_edge():
    rng, span_m = np.random.default_rng(0), 6000
    discs = rng.random((300, 3)) * (span_m, span_m, 150)
    index = SpatialHash(range(len(discs)), discs, span_m)
    for x, z, reach_m in rng.random((200, 3)) * (3 * span_m, 3 * span_m, 900) - (span_m, span_m, 0):
        offsets = (discs[:, :2] - (x, z) + span_m / 2) % span_m - span_m / 2
        near = np.flatnonzero(np.hypot(*offsets.T) < discs[:, 2] + reach_m)
        found = dict(index.around(glm.dvec3(x, 0, z), reach_m))
        assert len(found) < len(discs) / 2
        for number in near:
            assert np.allclose(discs[number, :2] + found[number].xz - (x, z), offsets[number])


@pytest.mark.parametrize("level", ["first-flight", "dogfight"])
def test_kept_readouts_follow_what_moves_and_are_given_up_with_the_beat(level):
    session = start(level, Options(rivals=2) if level == "first-flight" else Options())
    scene = session.scene
    session.play_out(STEPS_PER_BEAT * STEP_S)
    kept = scene.readouts()
    assert not scene.track(kept, 0), "a flight that stands still may be changed by a menu"
    before = kept.racers, kept.blips
    session.play_out(3 * STEP_S)
    assert scene.track(kept, 0) and (kept.racers, kept.blips) != before
    fresh = scene.readouts()
    for name in ("heading_deg", "markers", "blips", "sight"):
        assert getattr(kept, name) == getattr(fresh, name)
    assert [each.place for each in kept.racers] == [each.place for each in fresh.racers]
    session.play_out(5 * STEP_S)
    assert not scene.track(kept, 0)


def test_a_look_up_is_made_near_each_of_two_eyes_and_ahead_of_them():
    cache, made = EyeCache(slack_m=50), []
    for x in range(1000):
        for eye in (glm.dvec3(x, 0, 0), glm.dvec3(0, 900, -x)):
            place = cache.around(eye, lambda place: made.append(place) or place)
            assert glm.distance(place, eye) <= 50
    assert len(made) < 2 * 1000 / 70
    assert cache.around(eye, lambda _place: "anew", moment="later") == "anew"
