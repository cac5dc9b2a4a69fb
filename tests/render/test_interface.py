"""Without a GPU the interface is drawn with few filtered reads, and looks the same."""

import math

import numpy as np
from PIL import Image

from game.ui import theme
from game.ui.drawing.canvas import QUAD, Canvas


def busy_canvas(size):
    canvas = Canvas()
    canvas.begin(size)
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8))
    canvas.text("ABOVE GROUND 123", 20.3, 30.6, 13)
    for turn in range(4):
        canvas.icon("edged corner", 40.3 + 30 * turn, 70.7, 13, theme.FOE, turn * math.pi / 2)
    canvas.picture("small", lambda: noise, (10, 100, 115, 115))
    canvas.rect(300, 20, 300, 200, theme.PANEL, fade_to=0.3)
    canvas.icon("arrow", 320, 60, 54, theme.ACCENT, 0.4)
    canvas.rect(310, 50, 300, 200, theme.PANEL)
    canvas.line((20, 300), (200, 340), 2, theme.WHITE)
    canvas.picture("large", lambda: noise, (0, 380, 900, 100))
    canvas.text("0:12.12", 20, 420, 43)
    return canvas


def painted(canvas, size, has_gpu):
    from pyglet import gl

    from game.render.opengl.framebuffers import RenderTarget
    from game.render.painters.interface import InterfacePainter

    target = RenderTarget(size)
    with target.bound():
        gl.glClearColor(0.3, 0.5, 0.7, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
    InterfacePainter().draw(canvas, target, has_gpu)
    return np.asarray(target.picture(), int)


def test_it_looks_as_if_all_were_filtered(window):
    for size in (1280, 720), (1366, 768):
        thrifty, filtered = (painted(busy_canvas(size), size, gpu) for gpu in (False, True))
        assert filtered.std() > 30
        assert np.abs(thrifty - filtered).max() <= 2


def test_only_what_is_turned_or_stretched_is_filtered(window):
    from game.render.opengl.textures import CLAMPED
    from game.render.painters.interface import _special_runs

    canvas = busy_canvas((1280, 720))
    runs = _special_runs(b"".join(canvas.quads), canvas.atlas.size)
    panel = len(b"".join(canvas.quads[:6])) // QUAD.size
    assert [(first - panel, end - panel, sampler) for first, end, sampler in runs] == [
        (0, 1, None),
        (1, 2, CLAMPED),
        (2, 3, None),
        (4, 5, CLAMPED),
    ]


def test_icons_of_any_size_share_their_centre():
    canvas = Canvas()
    for size in (1280, 720), (1013, 601), (1366, 768):
        for x in (40, 40.3, 41.5):
            canvas.begin(size)
            for name, across in ("circle", 21), ("edged diamond", 13), ("dot", 6):
                canvas.icon(name, x, x, across, theme.WHITE)
            assert len({QUAD.unpack(quad)[:2] for quad in canvas.quads}) == 1
