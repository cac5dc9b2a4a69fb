"""A script that draws in several ways, or with the word `elsewhere` has those draws imitated."""

import sys
import time
from contextlib import nullcontext

from game.window.opening import open_window

open_window((64, 64), visible=False)


def main(is_elsewhere):
    import numpy as np
    from pyglet import gl

    from game.render.opengl import gl_state, textures
    from game.render.opengl.buffers import Geometry
    from game.render.opengl.framebuffers import Framebuffer, RenderTarget
    from game.render.opengl.programs import Program
    from game.render.preparing.precompiler import precompiling
    from game.render.preparing.time_slices import TimeSlices

    quads = Geometry((4, 4, 4, 2), per_instance=True).holding(np.zeros((1, 14)))
    square, oblong = (textures.Texture.of(np.zeros((rows, 8, 4), np.uint8)) for rows in (8, 5))
    target = RenderTarget((8, 8), textures.HALF_FLOATS, depth=True, samples=4)

    def draw():
        with gl_state.rasterizer_discard(True):
            with Framebuffer((64, 64)).bound(), gl_state.blending(True):
                square.bind("atlas", textures.TILED._replace(minify=textures.TRILINEAR))
                Program("canvas", ())
                quads.draw_strip(4)
            with target.bound(), gl_state.depth_test(gl.GL_LEQUAL), gl_state.once_per_pixel(True):
                oblong.bind("atlas", textures.POINT_TILED)
                Program("canvas", ())
                quads.draw_strip(4)

    with precompiling() if is_elsewhere else nullcontext():
        # No draw gets past this, so this process itself compiles nothing.
        if is_elsewhere:
            gl.glDrawArraysInstanced = lambda *_: None
        slices, tries = TimeSlices(), 1
        while not slices.run(draw, float("inf")):
            tries += 1
            time.sleep(0.01)
        print("waited" if tries > 1 else "drew")
        # Until the test has seen the cache's files, which a thread of Mesa's writes.
        sys.stdout.flush()
        sys.stdin.read()


main("elsewhere" in sys.argv)
