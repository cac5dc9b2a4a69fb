"""Lines, which are all drawn as one strip."""

import numpy as np
from pyglm import glm

from game.frame import Frame, View
from game.options import Options


def test_the_clear_stretch_between_two_lines_costs_no_pixels(window):
    from pyglet import gl

    from game.commands.offscreen import OffscreenRenderer

    offscreen, query, passed = (
        OffscreenRenderer(Options((320, 180), "low")),
        gl.GLuint(),
        gl.GLint(),
    )
    gl.glGenQueries(1, query)

    def pixels_shaded(*xs):
        ends = ((-1, 0), (-1, 1), (1, 1), (1, 0))
        rows = [(x, y, -50, -1, *[alpha] * 4) for x in xs for y, alpha in ends]
        gl.glBeginQuery(gl.GL_SAMPLES_PASSED, query)
        offscreen.render(Frame(View(glm.dvec3(), glm.dquat()), lines=np.array(rows, float)))
        gl.glEndQuery(gl.GL_SAMPLES_PASSED)
        gl.glGetQueryObjectiv(query, gl.GL_QUERY_RESULT, passed)
        return passed.value

    assert 0 < pixels_shaded(-30, 30) < 3 * pixels_shaded(-30)
