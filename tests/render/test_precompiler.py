import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

from game import paths
from game.frame import Weather
from tests.states.driving import play, tap

PATIENCE_S = 30


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_other_process_compiles_just_what_the_draws_need(window, tmp_path):
    def start(place):
        changes = {"MESA_SHADER_CACHE_DIR": str(tmp_path / place), "PYTHONPATH": str(paths.ROOT)}
        command = [sys.executable, "-m", "tests.render.first_draws", place]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen(command, env=os.environ | changes, text=True, **pipes)

    def entries(place):
        return {path.name for path in (tmp_path / place).glob("*/??/*") if not path.suffix}

    shutil.rmtree(paths.cache() / "compiled", ignore_errors=True)
    with start("here") as here, start("elsewhere") as elsewhere:
        assert here.stdout.readline() == "drew\n"
        assert elsewhere.stdout.readline() == "waited\n"
        # Two linked programs, one of them pyglet's; a vertex shader, and two fragment shaders.
        wait_for(lambda: len(entries("here")) >= 5 and entries("here") == entries("elsewhere"))


def test_a_draw_is_described_alike_whatever_was_drawn_before(window):
    from pyglet import gl

    from game.render.opengl import draw_state, gl_state
    from game.render.opengl.buffers import Geometry
    from game.render.opengl.programs import use_program

    program, _bound = use_program("canvas", "PLAIN"), Geometry((4, 2))
    inside, after = [], []
    for comparison in (gl.GL_LESS, gl.GL_ALWAYS):
        with gl_state.depth_test(comparison):
            inside.append(draw_state.current(program))
        after.append(draw_state.current(program))
    assert inside[0] != inside[1]
    assert after[0] == after[1]


@pytest.fixture
def fill(window):
    """Gives work that paints a target white, and a way to tell whether it is."""
    from pyglet import gl

    from game.render.opengl.buffers import Geometry
    from game.render.opengl.framebuffers import RenderTarget
    from game.render.opengl.programs import Program

    shutil.rmtree(paths.cache() / "compiled", ignore_errors=True)
    target, quads = RenderTarget((4, 4)), Geometry((4, 4, 4, 2), per_instance=True)
    quads.holding(np.array([(2, 2, 9, 9, 0, 0, 0, 0, 1, 1, 1, 1, 0, 1)]))
    ends = []

    def work():
        with target.bound():
            gl.glClearColor(0, 0, 0, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            Program("canvas", ("PLAIN",)).set("window_size", 4, 4)
            quads.draw_strip(4)
        ends.append(np.asarray(target.picture()).max())

    return work, ends


def test_a_needed_picture_waits_for_its_shader_in_the_first_run_only(fill):
    from game.render.preparing.precompiler import precompiling
    from game.render.preparing.time_slices import TimeSlices

    (work, ends), slices = fill, TimeSlices()
    with precompiling():
        assert not slices.run(work, PATIENCE_S)
        wait_for(lambda: slices.run(work, PATIENCE_S))
    with precompiling():
        assert TimeSlices().run(work, PATIENCE_S)
    assert ends == [255, 255]


@pytest.mark.parametrize("command", [("false",), ("/no/such/python",)])
def test_the_game_compiles_for_itself_if_the_other_process_fails(fill, monkeypatch, command):
    from game.render.preparing import precompiler
    from game.render.preparing.time_slices import TimeSlices

    monkeypatch.setattr(precompiler, "COMMAND", command)
    (work, ends), slices = fill, TimeSlices()
    with precompiler.precompiling():
        wait_for(lambda: slices.run(work, PATIENCE_S))
    assert ends == [255]
    assert not (paths.cache() / "compiled").exists()


def test_a_paused_flight_keeps_its_picture_while_rain_is_compiled(app, monkeypatch):
    from game.render.opengl import programs
    from game.render.preparing.precompiler import Precompiler

    def puts_off(program, slices):
        if is_rain := program.key[0] == "precipitation" and busy:
            slices.wait_while(lambda: bool(busy))
        return bool(is_rain)

    def picture():
        app.touched()
        app.tick(0)
        return np.asarray(app.display.framebuffer.picture()).astype(int)

    scene, busy = play(app, "free-flight"), [True]
    tap(app, "P")
    clear = picture()
    programs.release()
    monkeypatch.setattr(Precompiler, "running", Mock(puts_off=puts_off))
    rainy = replace(scene.frame(1), weather=Weather(deck_m=3000, rain=1))
    monkeypatch.setattr(app.states[-1], "frame", lambda: rainy)
    assert np.abs(picture() - clear).mean() < 0.5
    assert not app.display.is_settled
    busy.clear()
    assert np.abs(picture() - clear).mean() > 0.5
    assert app.display.is_settled
