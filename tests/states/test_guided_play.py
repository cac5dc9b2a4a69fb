"""Guidance in the whole game: whose keys it names, the gamepad alone, and what a rewind keeps."""

from tests.states.driving import drawn_text, play, plug, tap, top, until


def press(pad, button):
    pad.on_button_press(None, button)
    pad.on_button_release(None, button)


def nudge(pad, x, y):
    pad.on_dpad_motion(None, (x, y))
    pad.on_dpad_motion(None, (0, 0))


def choose(app, pad, label):
    for _row in range(12):
        if app.states[-1].menu.focused.label == label:
            return press(pad, "a")
        nudge(pad, 0, -1)
    raise AssertionError(f"no row {label}")


def test_lessons_name_the_device_that_was_touched_last(app, monkeypatch):
    app.options.starts_at_once = False
    app.change_settings(keys={"left": "N"})
    play(app, "first-flight")
    assert "Hold \nN\n" in drawn_text(app, monkeypatch)
    plug(app).on_stick_motion(None, "leftstick", (0.9, 0))
    words = drawn_text(app, monkeypatch)
    assert "Hold \nStick ←\n" in words and "D-pad → skips" in words and "F1" not in words
    tap(app, "Z")
    assert "Enter skips" in drawn_text(app, monkeypatch)


def test_a_gamepad_alone_reaches_everything_in_a_fight(app, monkeypatch):
    scene, pad = play(app, "first-blood"), plug(app)
    scene.flight.world.flyers[0].plane.throttle = 0.25
    for _ in range(5):
        app.states[0].update(0.1)
    nudge(pad, -1, 0)
    assert (scene.rewinds, scene.flight.world.time_s) == (1, 0)
    assert scene.player.flyer.plane.throttle == 0.8
    press(pad, "start")
    choose(app, pad, "Controls")
    assert "D-pad ←\nRewind" in drawn_text(app, monkeypatch)
    press(pad, "b")
    choose(app, pad, "More")
    choose(app, pad, "Autopilot")
    assert top(app) == "Fly" and scene.player.seat.is_engaged
    press(pad, "start")
    choose(app, pad, "Restart")
    assert top(app) == "Fly" and not scene.rewinds


def test_a_rewound_best_gives_way_to_any_other_and_ends_the_lessons(app):
    def best_after(rings_missed):
        flyer = scene.player.flyer
        flyer.rings_passed, flyer.rings_missed = len(scene.flight.world.rings), rings_missed
        app.states[0].update(0.1)
        app.states[0].update(2)
        until(app, lambda: top(app) == "Results")
        app.saver.flush()
        (run,) = app.bests.of(app.states[0].loaded.entry).current
        tap(app, "R")
        return run

    def rewind():
        app.tick(0.05)
        tap(app, "BACKSPACE")
        for _ in range(10):
            app.states[0].update(0.1)

    scene = play(app, "first-flight")
    rewind()
    assert (rewound := best_after(0)).rewinds == rewound.result().rewinds == 1
    assert (slower := best_after(2)).rewinds == 0 and slower.score > rewound.score
    rewind()
    assert best_after(0).score == slower.score
    app.options.starts_at_once = False
    assert play(app, "first-flight").readouts().count.text == "3"


def test_a_lost_fight_can_be_rewound_from_its_results(app):
    scene = play(app, "first-blood")
    scene.flight.mode.mission.lives[0] = 0
    for _ in range(30):
        app.states[-1].update(0.1)
    assert (top(app), scene.outcome) == ("Results", "failed")
    tap(app, "BACKSPACE")
    assert (top(app), scene.outcome, scene.flight.mode.lives) == ("Fly", "running", 3)
