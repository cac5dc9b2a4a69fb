import numpy as np
import pytest
from pyglm import glm

from game.frame import View
from game.scenes.readouts import Marker
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, QUAD, Canvas
from game.ui.hud import split_screen
from game.ui.hud.hud import Hud
from game.ui.widgets import panels


@pytest.mark.parametrize("colour", [theme.WHITE, theme.GOOD, theme.COOL])
def test_small_text_stands_out_from_white_cloud_and_keeps_its_colour(window, colour):
    from pyglet import gl

    from game.render.opengl.framebuffers import RenderTarget
    from game.render.painters.interface import InterfacePainter

    canvas, target = Canvas(), RenderTarget((1280, 720))
    with target.bound():
        gl.glClearColor(1, 1, 1, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
    canvas.begin(target.size)
    width = canvas.text("AUTOPILOT", 20, 30, 13, colour)
    InterfacePainter().draw(canvas, target)
    green = np.asarray(target.picture())[20:31, 20 : 20 + int(width), 1]
    assert np.percentile(green, 25) < 85
    assert np.percentile(green, 92) > 0.8 * 255 * colour[1]


def test_a_ring_s_distance_keeps_clear_of_the_compass_and_the_split_time(start):
    readouts, view = start("ridgeline").scene.readouts(), View(glm.dvec3(), glm.dquat())
    readouts.status, readouts.badge, readouts.banner = "0:12.12", "AUTOPILOT", None
    canvas, lines, shown = Canvas(), {}, 0

    def text(words, x, y, size, *_, align=0, **__):
        if align == CENTRE and words:
            lines[words] = (y - size * 0.7, y)
        return 0

    canvas.text = text
    for up_m in range(0, 140, 4):
        canvas.begin((1280, 720))
        lines.clear()
        readouts.markers = [Marker(glm.dvec3(0, up_m, -300), "300 m", 20, is_goal=True)]
        Hud().draw(canvas, readouts, view, "metric", {})
        if "300 m" in lines:
            shown += 1
            top, bottom = lines.pop("300 m")
            assert all(bottom < above or below < top for above, below in lines.values())
    assert shown == 35


def test_a_labels_words_are_one_quad_each_and_numbers_do_not_fill_the_atlas():
    canvas = Canvas()
    canvas.begin((1280, 720))
    canvas.text("ABOVE GROUND", 0, 20, 13)
    assert len(canvas.quads[0]) == 2 * QUAD.size
    for metres in range(10, 2000):
        canvas.text(f"{metres} m", 0, 20, 13)
    assert len(canvas.atlas.pending) < 30


def test_a_notice_keeps_off_a_dialog(monkeypatch):
    canvas, notices, tops = Canvas(), panels.Notices(), []
    canvas.begin((1280, 720))
    monkeypatch.setattr(panels, "note", lambda _canvas, _text, y, *_: tops.append(y) or 30)
    notices.add("Camera: Chase")
    _, top, height = panels.dialog(canvas, "Paused", 380, 400)
    notices.draw(canvas)
    assert top + height <= tops[0] < canvas.height - 40


def test_a_notice_keeps_off_the_gauges_beside_a_split_screens_divider(start, monkeypatch):
    session = start("duel")
    canvas, notices, tops = Canvas(), panels.Notices(), []
    canvas.begin((1280, 720))
    left, _right = split_screen.parts(canvas, 2)
    Hud().draw(left, session.scene.readouts(), session.frame().view, "metric", {})
    monkeypatch.setattr(panels, "note", lambda _canvas, _text, y, *_: tops.append(y) or 30)
    notices.add("Player 1: Camera: Chase")
    notices.draw(canvas)
    x, y = np.frombuffer(b"".join(left.quads), "f4").reshape(-1, QUAD.size // 4).T[:2]
    assert 150 < y[(x > 540) & (y < 300)].max() < tops[0] < 300
