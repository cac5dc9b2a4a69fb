"""Shadows, area lights and blending, against figures worked out here."""

from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import BLACK, Frame, Item, Light, Material, RenderStyle, View
from game.geometry import shapes
from game.geometry.transforms import FORWARD, UP, facing
from game.scenes import backdrop
from game.scenes.studio import colour_models
from game.scenes.studio.recipe import Lamp, Step, StudioRecipe, Switches, Thing

SIDE = 120
# Straight down, with no perspective, on ten units each way.
ABOVE = View(glm.dvec3(0, 20, 0), facing(-UP, FORWARD), fov_deg=90, orthographic_m=5 / 1.1)
X, Z = np.meshgrid(*[(np.arange(SIDE) + 0.5) / SIDE * 10 - 5] * 2)
MATT = Material(ambient=BLACK, specular=BLACK)
FLOOR = Item(shapes.square(), glm.scale(glm.dvec3(6)), MATT, casts_shadow=False)


def seen(develop, items, lights, quality="low", shading="pixel"):
    style = RenderStyle(shading, tone_mapping=False)
    return develop(Frame(ABOVE, 0, items, lights, style=style), quality, (SIDE, SIDE))


def ball(place, radius, material=MATT):
    return Item(
        shapes.sphere(32), glm.scale(glm.translate(glm.dvec3(*place)), glm.dvec3(radius)), material
    )


@pytest.mark.parametrize(
    ("position", "quality"),
    [
        ((0, 3, 0, 1), "low"),
        ((1, 12, 0, 1), "low"),
        ((1, 1.5, 0.5, 0), "low"),
        ((1, 1.5, 0.5, 0), "high"),
    ],
    ids=["among them", "far above", "directional", "on a GPU tier"],
)
def test_a_shadow_lies_where_a_ray_to_the_light_meets_a_ball(develop, position, quality):
    centres = [(2, 1.2, 0), (-2, 1.2, 0.5), (0.3, 1.2, 2), (0, 1.2, -2), (0, 1, 0)]
    light = Light(position, diffuse=(0.8,) * 3, casts_shadows=True)
    items = [*(ball(centre, 0.5) for centre in centres), FLOOR]
    dark = seen(develop, items, [light], quality)[..., 0] < 20
    floor = np.stack([X, 0 * X, Z], -1)
    rays = np.array(position[:3]) - floor * position[3]
    rays /= np.linalg.norm(rays, axis=-1, keepdims=True)
    missed_by = np.min([np.linalg.norm(np.cross(c - floor, rays), axis=-1) for c in centres], 0)
    in_sight = np.min([np.hypot(X - x, Z - z) for x, _y, z in centres], 0) > 0.6
    assert (in_sight & (missed_by < 0.42)).sum() > 30
    assert dark[in_sight & (missed_by < 0.42)].all()
    assert not dark[in_sight & (missed_by > 0.58)].any()
    # No ball shades its own top.
    assert not dark[np.hypot(X, Z) < 0.15].any()


def test_glass_casts_half_a_shadow(develop):
    light = Light((1, 1, 0, 0), casts_shadows=True)
    glass = ball((2, 2, 0), 1, replace(MATT, opacity=0.5))
    picture = seen(develop, [glass, FLOOR], [light])[..., 0]
    assert picture[np.hypot(X, Z) < 0.5] / picture[0, 0] == pytest.approx(0.5, abs=0.03)


def test_a_warped_object_shades_the_floor_as_it_is_drawn(develop, studio):
    rows = ((1, 0, 0, 0), (0, 0.1, 0, 0), (0, 0, 1, 0), (0.4, 0, 0, 1))
    slab = Thing(shape="box", steps=(Step(matrix=rows), Step(move=(0, 3, -2))))
    sun = Lamp(kind="directional", at=(0, 3, -4))
    switches = Switches(ambient=0, tone_mapping=False, light_guides=False)
    recipe = StudioRecipe(object=(slab,), light=(sun,), switches=switches, floor_colour="#ffffff")
    frame = replace(studio(recipe).frame(0), view=ABOVE)
    dark = develop(frame, size=(SIDE, SIDE))[..., 0] < 30
    # The slab is 2 / w deep, and w = 1 / (1 - 0.4 x).
    for x in (-1.2, 0.3):
        column = dark[SIDE // 2 - 6 :, round((x + 5) * SIDE / 10)]
        assert column.sum() * 10 / SIDE == pytest.approx(2 * (1 - 0.4 * x), abs=0.4)


AREA = Light((0, 2, 0, 1), spot_direction=(0, -1, 0), half_size=(0.5, 1.5))


def test_an_area_light_is_the_sum_of_its_points(develop):
    picture = seen(develop, [FLOOR], [AREA])[..., 0] / 255
    # Facing straight down, its width lies along z.
    points = [(x, z) for x in np.linspace(-1.45, 1.45, 30) for z in np.linspace(-0.45, 0.45, 10)]
    # Each cosine is 2 / d.
    mean = np.mean([4 / ((X - x) ** 2 + (Z - z) ** 2 + 4) ** 2 for x, z in points], 0)
    assert picture == pytest.approx(mean * (X**2 + Z**2 + 4), abs=0.01)
    assert not seen(develop, [FLOOR], [replace(AREA, spot_direction=(0, 1, 0))]).any()


def test_a_larger_area_light_has_a_wider_penumbra(develop):
    def half_lit(half):
        light = replace(AREA, position=(-4, 8, 0, 1), half_size=(half, half), casts_shadows=True)
        open_floor = seen(develop, [FLOOR], [light])[..., 0]
        share = seen(develop, [ball((-1.5, 3, 0), 0.8), FLOOR], [light])[..., 0] / open_floor
        return ((share > 0.15) & (share < 0.85) & (X > -0.5)).sum()

    assert half_lit(1) > 3 * half_lit(0.1) > 0


def test_blend_factors_weigh_the_source_and_the_destination(develop):
    source, behind, alpha = np.array([0.8, 0.2, 0.4]), np.array([0.1, 0.6, 0.3]), 0.25
    factors = {"zero": 0, "one": 1, "src_alpha": alpha, "src_color": source, "dst_color": behind}
    factors |= {f"one_minus_{name}": 1 - factors[name] for name in list(factors)[2:]}
    under = replace(FLOOR, material=replace(MATT, emission=tuple(behind)))
    glass = replace(MATT, emission=tuple(source), opacity=alpha)
    names = list(factors)
    pairs = list(zip(names, names[3:] + names[:3], strict=True))
    items = [replace(ball((n - 3.5, 1, 0), 0.4, glass), blend=p) for n, p in enumerate(pairs)]
    picture = seen(develop, [under, *items], []) / 255
    for n, (first, second) in enumerate(pairs):
        wanted = np.minimum(source * factors[first] + behind * factors[second], 1)
        assert picture[SIDE // 2, round((n + 1.5) * SIDE / 10)] == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize(
    ("shape", "colour", "wanted"),
    [
        ("rgb-cube", (0.25, 1, 0.75), (0.25, 1, 0.75)),
        ("colour-triangle", (1, 0.6, 0.4), (0.5, 0.3, 0.2)),
    ],
)
def test_a_colour_model_has_each_colour_at_its_point(develop, studio, shape, colour, wanted):
    turn = Step(rotate_deg=-90 * (shape != "rgb-cube"), axis=(1, 0, 0))
    steps = (Step(scale=(3, 3, 3)), turn, Step(move=(0, 1, 0)))
    scene = studio(StudioRecipe(object=(Thing(shape=shape, steps=steps),)))
    frame = replace(scene.frame(0), view=ABOVE)
    x, _y, z = frame.items[0].transform * colour_models.point_of(shape, colour)
    pixel = develop(frame, size=(SIDE, SIDE))[int((z + 5) * SIDE / 10), int((x + 5) * SIDE / 10)]
    assert pixel / 255 == pytest.approx(wanted, abs=0.02)


def test_multisampling_does_not_make_a_ball_shade_its_own_seams(develop):
    view, sun = View(glm.dvec3(0, 2.5, 0), ABOVE.rotation), Light((0, 1, 0, 0))
    plain, shadowed = (
        develop(Frame(view, 0, [ball((0, 0, 0), 1)], [light]), "high", (SIDE, SIDE))
        for light in (sun, replace(sun, casts_shadows=True))
    )
    assert np.abs(plain - shadowed)[np.hypot(X, Z) < 2.5].max() <= 2


def test_a_floor_that_is_lit_in_a_small_picture_looks_the_same(develop):
    light, caster = Light((1, 1, 0.5, 0), casts_shadows=True), ball((3, 2, 2), 1)
    whole, prelit = (
        seen(develop, [caster, replace(FLOOR, is_floor=flag)], [light]) for flag in (False, True)
    )
    assert 0 < (np.abs(whole - prelit) > 40).mean() < 0.015


@pytest.mark.parametrize(
    "position", [(1, 1, 0.5, 0), (0, 6, 1, 1), (0, 2, 0, 1)], ids=["far", "above", "beside"]
)
def test_a_floor_that_is_split_along_one_shadow_looks_the_same(develop, position):
    lights, floor = (
        [Light(position, casts_shadows=True)],
        replace(FLOOR, mesh=backdrop.floor(17, 44)),
    )
    balls = [ball((2, 2, 1), 0.6), ball((-1, 1, -2), 0.5)]
    whole, split, unshadowed = (
        seen(develop, [*balls, replace(floor, **change)], lights, shading="vertex")
        for change in ({}, {"is_floor": True}, {"takes_shadows": False})
    )
    assert np.abs(whole - split).max() <= 2 < np.abs(whole - unshadowed).max()


def test_the_last_picture_stays_while_a_new_light_is_compiled(window, resize, studio, monkeypatch):
    from game.render import catch_up
    from game.render.display import Display
    from game.render.opengl import programs
    from game.render.opengl.framebuffers import RenderTarget

    def pictures(scene):
        for _ in range(30):
            display.begin("low")
            before = len(used)
            display.draw(scene.frame(0))
            assert len(used) <= before + 1
            yield np.asarray(display.framebuffer.picture())
            if display.is_settled:
                return
        pytest.fail("it never catches up")

    used, use = set(), programs.Program.use
    monkeypatch.setattr(programs.Program, "use", lambda self: used.add(self) or use(self))
    monkeypatch.setattr(catch_up, "SLICE_S", 0)
    resize(160, 100)
    display = Display(window)
    display.begin("low")
    display.framebuffer = RenderTarget(display.framebuffer.size, depth=True)
    display.draw(None)
    scene = studio(StudioRecipe(object=(Thing(),), light=(Lamp(at=(2, 4, 1)),)))
    *_, first = pictures(scene)
    scene.add(Lamp(at=(-3, 4, 1)))
    *waiting, last = pictures(scene)
    assert len(waiting) > 1
    assert all(np.array_equal(each, first) for each in waiting)
    assert last.mean() > first.mean() + 2
