"""What OpenGL leaves to the driver: rounding at the far plane, and undefined arithmetic."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pyglm import glm

from game import paths
from game.frame import Frame, Item, Light, View
from game.geometry import shapes
from game.geometry.transforms import FORWARD
from game.render.tiers import HIGH


def test_the_sky_has_no_hole_on_softpipe(window):
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("far_plane.py")],
        env=os.environ | {"GALLIUM_DRIVER": "softpipe", "PYTHONPATH": str(paths.ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == ["softpipe", "0"], done.stderr


@pytest.mark.parametrize("near_m", [1e-6, 0.25, 2])
def test_the_farthest_place_lies_before_the_sky(near_m):
    shader = (paths.RESOURCES / "shaders" / "frame.glsl").read_text()
    sky_depth = float(shader.split("SKY_DEPTH = ")[1].split(";")[0])
    place = View(glm.dvec3(), glm.dquat(), near_m=near_m).matrix(1.5) * glm.vec4(0, 0, -1e12, 1)
    float_step = 2**-24
    assert place.z / place.w + 1000 * float_step < sky_depth < 1 - 1000 * float_step


@pytest.fixture
def unclamped(window):
    """Gives the scene on high before tone mapping, which would hide a NaN or a negative colour."""
    from pyglet import gl

    from game.render.opengl.framebuffers import RenderTarget
    from game.render.opengl.textures import HALF_FLOATS
    from game.render.renderer import Renderer
    from game.render.view_state import ViewState

    def draw(frame, size=(320, 180)):
        target = RenderTarget(size, HALF_FLOATS, depth=True)
        pixels = np.empty((*size[::-1], 3), np.float32)
        view = ViewState()
        Renderer(HIGH).draw(frame, target, view)
        view.post_processing.scene.copy_to(target)
        with target.bound():
            gl.glReadPixels(0, 0, *size, gl.GL_RGB, gl.GL_FLOAT, pixels.ctypes)
        return pixels

    return draw


@pytest.mark.parametrize("level", ["bounce", "studio", "solar-system", "volcano"])
def test_no_pixel_has_an_impossible_colour(start, unclamped, level):
    session = start(level)
    session.play_out(3)
    assert unclamped(session.frame()).min() > -0.01


def test_a_distant_light_has_no_attenuation_to_divide_by(unclamped):
    def ball_under(light):
        ball = Item(shapes.sphere(8), glm.translate(FORWARD * 4))
        return unclamped(Frame(View(glm.dvec3(), glm.dquat()), 0, [ball], [light]), (64, 36))

    light = Light((0, 1, 1, 0))
    assert np.array_equal(ball_under(replace(light, attenuation=(0, 0, 0))), ball_under(light))
