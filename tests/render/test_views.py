"""Several views and several renderers in one context, as split screen and tier changes need."""

from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import RenderStyle, View
from game.geometry.transforms import direction, facing
from game.options import Options
from game.render.tiers import TIERS

WIDTH, HEIGHT = 96, 54
pytestmark = pytest.mark.usefixtures("no_shelf")


def offscreen(quality):
    from game.commands.offscreen import OffscreenRenderer

    return OffscreenRenderer(Options((WIDTH, HEIGHT), quality))


def pixels(picture):
    return np.asarray(picture).astype(int)


def from_afar(frame):
    """Another player's view of the same land, out of reach of the first one's baked ground."""
    eye = frame.view.eye + glm.dvec3(7000, 900, -5000)
    return replace(frame, view=View(eye, facing(direction(2, -0.2)), near_m=2))


@pytest.mark.parametrize(
    ("quality", "antialias"), [("low", False), ("medium", True), ("high", True)]
)
def test_two_views_share_a_framebuffer_and_a_land(start, work, quality, antialias):
    from game.render.opengl.framebuffers import RenderTarget
    from game.render.opengl.gl_state import Rectangle
    from game.render.renderer import Renderer
    from game.render.view_state import ViewState

    first = start("islands").frame()
    frames = (first, from_afar(first))
    renderer, screen = Renderer(TIERS[quality]), RenderTarget((2 * WIDTH, HEIGHT), depth=True)
    renderer.antialias = antialias
    views = [ViewState(Rectangle(x, 0, WIDTH, HEIGHT)) for x in (0, WIDTH)]
    for frame, view in zip(frames, views, strict=True):
        renderer.draw(frame, screen, view, bake_all=True)
    assert work["lands"] == 1
    work.clear()
    for frame, view in zip(frames, views, strict=True):
        renderer.draw(frame, screen, view, bake_all=True)
    # At most a few strips on the rim, of the four million texels that each view holds.
    assert work["texels"] < 20_000
    for frame, half in zip(frames, np.hsplit(pixels(screen.picture()), 2), strict=True):
        alone = offscreen(quality)
        alone.renderer.antialias = antialias
        # The dither depends on the place on the screen.
        assert (np.abs(half - pixels(alone.render(frame))) > 2).mean() < 0.001


def test_a_view_clears_only_its_own_rectangle(start, window):
    from game.render.opengl.framebuffers import RenderTarget
    from game.render.opengl.gl_state import Rectangle
    from game.render.renderer import Renderer
    from game.render.view_state import ViewState

    renderer, screen = Renderer(TIERS["low"]), RenderTarget((WIDTH, 2 * HEIGHT), depth=True)
    frames = [start(level).frame() for level in ("bounce", "studio")]
    for frame, y in zip(frames, (HEIGHT, 0), strict=True):
        renderer.draw(frame, screen, ViewState(Rectangle(0, y, WIDTH, HEIGHT)))
    for frame, half in zip(frames, np.vsplit(pixels(screen.picture()), 2), strict=True):
        assert (np.abs(half - pixels(offscreen("low").render(frame))) > 2).mean() < 0.001


@pytest.mark.parametrize(
    ("quality", "other_quality", "other_level"),
    [("low", "high", None), ("medium", "low", "volcano"), ("high", "medium", "volcano")],
)
def test_a_second_renderer_leaves_the_first_ones_picture_alone(
    start, quality, other_quality, other_level
):
    frame, renderer = start("islands").frame(), offscreen(quality)
    before = pixels(renderer.render(frame))
    other = offscreen(other_quality)
    other.render(start(other_level).frame() if other_level else from_afar(frame), bake_all=False)
    assert np.array_equal(pixels(renderer.render(frame)), before)


def switches():
    from pyglet import gl

    names = (
        *("BLEND", "CULL_FACE", "DEPTH_TEST", "STENCIL_TEST", "SCISSOR_TEST", "RASTERIZER_DISCARD"),
        *("SAMPLE_ALPHA_TO_COVERAGE", "DEPTH_WRITEMASK", "FRONT_FACE", "POLYGON_MODE"),
        *("DRAW_FRAMEBUFFER_BINDING", "READ_FRAMEBUFFER_BINDING"),
    )
    values = {name: (gl.GLint * 2)() for name in names}
    for name, value in values.items():
        gl.glGetIntegerv(getattr(gl, f"GL_{name}"), value)
    return {name: value[0] for name, value in values.items() if value[0]}


def as_in_a_new_context():
    from pyglet import gl

    return {"DEPTH_WRITEMASK": 1, "FRONT_FACE": gl.GL_CCW, "POLYGON_MODE": gl.GL_FILL}


@pytest.mark.parametrize(("quality", "shading"), [("medium", "wireframe"), ("high", "auto")])
def test_drawing_leaves_every_switch_as_it_was(start, app, quality, shading):
    frame = replace(start("night-approach").frame(), style=RenderStyle(shading))
    offscreen(quality).render(frame, bake_all=False)
    assert switches() == as_in_a_new_context()
    app.display.begin("low")
    app.display.draw(None)
    assert switches() == as_in_a_new_context()


def test_a_pass_that_fails_spoils_no_later_picture(start, window, monkeypatch):
    from game.render.painters.clouds import CloudPainter

    frame, renderer = start("islands").frame(), offscreen("low")
    before = pixels(renderer.render(frame))
    with monkeypatch.context() as patch:
        patch.setattr(CloudPainter, "draw", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            renderer.render(frame)
    assert switches() == as_in_a_new_context()
    assert np.array_equal(pixels(renderer.render(frame)), before)


def test_a_lands_maps_go_with_the_last_view_of_it(start, window, work):
    frame, renderer = start("islands").frame(), offscreen("low")
    renderer.render(frame, bake_all=False)
    offscreen("medium").render(frame, bake_all=False)
    assert work["lands"] == 1
    renderer.render(start("bounce").frame())
    renderer.render(frame, bake_all=False)
    assert work["lands"] == 2


def test_a_warm_up_leaves_no_blank_ground_behind(start, window):
    from game.render.opengl.framebuffers import RenderTarget
    from game.render.renderer import Renderer
    from game.render.view_state import ViewState

    frame, view = start("islands").frame(), ViewState()
    renderer, screen = Renderer(TIERS["low"]), RenderTarget((WIDTH, HEIGHT), depth=True)
    renderer.warm_up(frame, screen, view)
    renderer.draw(frame, screen, view)
    assert np.array_equal(screen.picture(), offscreen("low").render(frame, bake_all=False))
