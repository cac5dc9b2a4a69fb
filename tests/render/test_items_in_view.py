"""Leaving out the meshes that are out of view changes no pixel."""

import numpy as np
from pyglm import glm

from game.frame import Item
from game.geometry import shapes
from game.render.land.lod.items import bounded, in_view


def test_only_what_cannot_be_seen_is_left_out(start, develop, quick_ground, monkeypatch):
    frame, box = start("free-flight").frame(), shapes.box().placed((3, 0, 0))
    # Small boxes all round the eye, some of them across the edges of the view.
    frame.items = [
        Item(box, glm.scale(glm.translate(frame.view.eye + glm.dvec3(*at)), glm.dvec3(0.5, 2, 1)))
        for at in np.random.default_rng(1).normal(0, 14, (300, 3))
    ]
    assert 30 < len(in_view(list(map(bounded, frame.items)), frame.view, 16 / 9)) < 120
    culled = develop(frame)
    monkeypatch.setattr("game.render.renderer.in_view", lambda items, *_: items)
    assert np.array_equal(culled, develop(frame))
