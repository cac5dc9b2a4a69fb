"""A stand-in for a flight's first frame, with one of each thing that every flight draws."""

import numpy as np
from pyglm import glm

from game.frame import NO_LINES, NO_SPRITES, Frame, Item, Land, Light, View
from game.geometry import shapes

CELLS = 256
# The sun, the sky and the ground.
LIGHTS = 3


def rehearsal() -> Frame:
    blank, mesh = np.zeros((CELLS, CELLS, 4), np.uint8), shapes.box()
    land = Land(
        np.zeros((CELLS, CELLS), np.float32), 10, lambda: (blank, blank), np.zeros((1, 6)), [0] * 32
    )
    return Frame(
        View(glm.dvec3(0, 100, 0), glm.dquat()),
        items=[Item(mesh, glm.dmat4(), joints=np.zeros((2, 4), np.float32), shadow=mesh)],
        lights=[Light((0, 1, 0, 0))] * LIGHTS,
        land=land,
        sprites=np.zeros((1, NO_SPRITES.shape[1])),
        lines=np.zeros((2, NO_LINES.shape[1])),
    )
