"""Each tier draws its own level of detail, and clear parts show what lies behind them."""

import numpy as np
import pytest
from pyglm import glm

from game.frame import BLACK, WHITE, Frame, Item, Material, Part, Picture, RenderStyle, View
from game.geometry import shapes
from game.geometry.mesh import COLOUR, UV
from game.geometry.transforms import FORWARD, facing
from game.world.plane import detail, imported_model
from game.world.plane.aircraft import Aircraft

SIZE = (32, 32)
MATT = Material(specular=BLACK)


def picture(*texels):
    return (Picture(np.array([texels], np.uint8)),)


def frame_of(parts):
    """The parts, about a unit in radius, in front of a blue wall."""
    wall = shapes.box().placed((0, 0, -9), (9, 9, 1)).painted((0, 0, 1))
    place = glm.translate(FORWARD * 4)
    items = [Item(wall, glm.dmat4(), MATT), *(Item.of(part, place, MATT) for part in parts)]
    view = View(glm.dvec3(0), facing(FORWARD))
    return Frame(view, items=items, ambient=WHITE, style=RenderStyle(tone_mapping=False))


def triangles(parts):
    return sum(len(part.mesh.triangles) for part in parts)


@pytest.fixture(scope="module")
def dense():
    """A ball of two halves, red and green, that share one texture."""
    ball = shapes.sphere(500)
    halves = (
        ball.triangles[: len(ball.triangles) // 2],
        ball.triangles[len(ball.triangles) // 2 :],
    )
    skin = picture((255, 0, 0, 255), (0, 255, 0, 255))
    parts = [
        Part(type(ball)(ball.filled(UV, (u, 0.5)).vertices, half).compacted(), skin)
        for u, half in zip((0.25, 0.75), halves, strict=True)
    ]
    assert triangles(parts) > 200_000
    return imported_model.drawable([*parts, Part(shapes.square().painted(1), opacity=0.5)])


def test_both_levels_keep_the_shape_and_the_colours(dense):
    (ball, glass), coarse = dense, dense[0].coarse
    assert 120_000 < triangles(dense) <= 200_000
    assert 3_000 < triangles(part.coarse for part in dense) <= 5_000
    assert [ball.mesh.area, coarse.mesh.area] == pytest.approx([4 * np.pi] * 2, rel=0.03)
    # No triangle reaches across the texture's seam.
    assert ball.pictures and not np.ptp(ball.mesh.vertices[ball.mesh.triangles][..., UV], 1).any()
    assert np.unique(coarse.mesh.vertices[:, COLOUR], axis=0).tolist() == [[0, 1, 0], [1, 0, 0]]
    assert (glass.opacity, len(glass.coarse.mesh.triangles)) == (0.5, 2)


def test_the_coarse_level_is_scaled_and_turned_with_the_full_one(dense):
    part = imported_model.as_aircraft(dense, Aircraft(), (), ["tip"]).airframe.parts[0]
    assert np.ptp(part.coarse.mesh.points, 0) == pytest.approx(np.ptp(part.mesh.points, 0), 0.02)


@pytest.mark.parametrize(("quality", "colour"), [("low", 0), ("medium", 0), ("high", 1)])
def test_only_the_software_tiers_draw_the_coarse_level(develop, quality, colour):
    box = shapes.box()
    part = Part(box, picture((0, 255, 0, 255)), coarse=Part(box.painted((1, 0, 0))))
    assert develop(frame_of([part]), quality, SIZE)[16, 16, :3].argmax() == colour


@pytest.mark.parametrize(
    ("look", "blue"),
    [
        ({}, 0),
        ({"opacity": 0.25}, 191),
        ({"pictures": picture((255, 0, 0, 64))}, 0),
        ({"pictures": picture((255, 0, 0, 64)), "see_through": True}, 191),
        ({"pictures": picture((255, 0, 0, 64)), "alpha_cutoff": 0.5}, 255),
        ({"pictures": picture((255, 0, 0, 200)), "alpha_cutoff": 0.5}, 0),
    ],
)
def test_the_wall_shows_through_a_clear_part(develop, look, blue):
    pane = shapes.square().transformed(glm.rotate(np.pi / 2, glm.dvec3(1, 0, 0))).painted((1, 0, 0))
    parts = detail.with_levels_of_detail([Part(pane, **look)])
    assert develop(frame_of(parts), "low", SIZE)[16, 16, 2] == pytest.approx(blue, abs=4)


def test_the_solid_texels_of_a_clear_texture_hide_what_is_behind(develop):
    box = shapes.box().filled(UV, (0.25, 0.5))
    near = Part(box, picture((255, 0, 0, 255), (0, 0, 0, 0)), see_through=True)
    far = Part(box.placed((0, 0, -3)).painted((0, 1, 0)), opacity=0.5)
    parts = detail.with_levels_of_detail([near, far])
    assert develop(frame_of(parts), "low", SIZE)[16, 16, :3] == pytest.approx([255, 0, 0], abs=4)
