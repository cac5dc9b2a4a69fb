"""Prints the driver, and how many sky pixels it misses. A script, as a process has one driver."""

from dataclasses import replace

import numpy as np
from pyglm import glm

from game.commands.offscreen import hidden_window
from game.frame import WHITE, Frame, Land, Sky, View
from game.geometry.transforms import FORWARD, direction, facing, turn
from game.render.tiers import HIGH

CELLS = 64
# Little land, and none of it baked, because softpipe is very slow.
TIER = replace(HIGH, view_cells=16, detail_reach=16, forest_cells=0, bloom=False, antialias=False)


def missing_pixels():
    from game.render.opengl.framebuffers import RenderTarget
    from game.render.renderer import Renderer
    from game.render.view_state import ViewState

    renderer, target, state = Renderer(TIER), RenderTarget((96, 54), depth=True), ViewState()
    heights, blank = np.zeros((CELLS, CELLS)), np.zeros((CELLS, CELLS, 4), np.uint8)
    land = Land(heights, 10, lambda: (blank, blank), np.zeros((0, 6)), [1] * 35, False)
    sky, missing = Sky((0, -1, 0), *[WHITE] * 9), 0
    for heading, pitch, roll in np.random.default_rng(0).uniform(0, (7, 1.4, 7), (60, 3)):
        view = View(glm.dvec3(0, 5000, 0), facing(direction(heading, pitch)) * turn(roll, FORWARD))
        # An empty frame is black, and so is a hole in the next.
        renderer.draw(Frame(view), target, state)
        renderer.draw(Frame(view, sky=sky, land=land), target, state)
        missing += (np.asarray(target.picture()).min(-1) < 200).sum()
    return missing


if __name__ == "__main__":
    print(hidden_window().context.get_info().get_renderer(), missing_pixels())
