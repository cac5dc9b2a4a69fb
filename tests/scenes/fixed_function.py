"""Draws a lit sphere with OpenGL's own fixed-function lighting, in a compatibility context."""

import json
import sys

import numpy as np
import pyglet

pyglet.options.shadow_window = False
# Asking for errors between glBegin and glEnd is itself an error.
pyglet.options.debug_gl = False
from pyglet.gl import Config  # noqa: E402
from pyglet.gl import gl_compat as gl  # noqa: E402


def floats(*values):
    return (gl.GLfloat * len(values))(*values)


job = json.load(sys.stdin)
side, half = job["side"], job["half"]
window = pyglet.window.Window(side, side, config=Config(double_buffer=True, depth_size=24))
gl.glUseProgram(0)
gl.glViewport(0, 0, side, side)
gl.glMatrixMode(gl.GL_PROJECTION)
gl.glFrustum(-half, half, -half, half, 1, 100)
gl.glMatrixMode(gl.GL_MODELVIEW)
for switch in (gl.GL_DEPTH_TEST, gl.GL_LIGHTING, gl.GL_NORMALIZE):
    gl.glEnable(switch)
gl.glLightModeli(gl.GL_LIGHT_MODEL_LOCAL_VIEWER, 1)
gl.glLightModelfv(gl.GL_LIGHT_MODEL_AMBIENT, floats(*job["ambient"], 1))
for name, values in job["material"].items():
    gl.glMaterialfv(gl.GL_FRONT, getattr(gl, name), floats(*values, 1))
for index, light in enumerate(job["lights"]):
    gl.glEnable(gl.GL_LIGHT0 + index)
    for name, values in light.items():
        gl.glLightfv(gl.GL_LIGHT0 + index, getattr(gl, name), floats(*values, 1))
gl.glMultMatrixf(floats(*job["model"]))
gl.glFrontFace(gl.GL_CCW)
gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
gl.glBegin(gl.GL_TRIANGLES)
for point in job["corners"]:
    gl.glNormal3f(*point)
    gl.glVertex3f(*point)
gl.glEnd()
pixels = np.empty((side, side, 4), np.uint8)
gl.glReadPixels(0, 0, side, side, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes)
sys.stdout.buffer.write(pixels[::-1].tobytes())
