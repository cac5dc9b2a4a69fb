import json
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from pyglm import glm

from game.frame import Frame, Item, RenderStyle, View
from game.geometry import shapes
from game.options import Options
from game.scenes.studio import optics, placing
from game.scenes.studio.editor import Editor
from game.scenes.studio.panel import PAGES
from game.scenes.studio.recipe import (
    Camera,
    Lamp,
    MaterialRecipe,
    Motion,
    Step,
    StudioRecipe,
    Switches,
    Thing,
)
from game.storage.level_files import levels

POINT = Lamp(
    at=(2, 2, -1),
    colour="#ffc84a",
    specular_colour="#3c78ff",
    attenuation=(0.6, 0.1, 0.03),
    ambient_colour="#402060",
)
FAR = Lamp(kind="directional", at=(-1, 0.5, 1), colour="#38d8e8", strength=0.7)
SPOT = Lamp(
    kind="spot", at=(0.5, 1, 0), aim=(0, 0, -4), cone_deg=11, exponent=40, ambient_colour="#004020"
)
BALL = Thing(at=(0, 0, -4), size=1.4)
WARPED = Thing(
    at=(0, 0, -4), mirror=(True, False, False), shear=(0.7, 0, 0.2), stretch=(1, 1.4, 0.7)
)


@pytest.mark.parametrize(
    ("lamps", "thing"),
    [([POINT], BALL), ([FAR], BALL), ([SPOT], BALL), ([POINT, FAR, SPOT, FAR] * 2, WARPED)],
    ids=["point", "directional", "spot", "eight, on a mirrored and sheared sphere"],
)
def test_lighting_matches_fixed_function_opengl(develop, lamps, thing):
    switches, mesh = Switches(tone_mapping=False, shadows=False), shapes.sphere(24)
    surface = MaterialRecipe(
        colour="#f0d0c0",
        ambient=0.7,
        diffuse=0.6,
        emission=0.1,
        shininess=20,
        ambient_colour="#80ffc0",
        emission_colour="#ff80ff",
    )
    material, model = optics.material_of(surface, switches), placing.matrix(thing, 0)
    lights, view = (
        [optics.light_of(lamp, switches, 0) for lamp in lamps],
        View(glm.dvec3(), glm.dquat()),
    )
    frame = Frame(
        view,
        0,
        [Item(mesh, model, material)],
        lights,
        (0.1, 0.15, 0.2),
        style=RenderStyle("vertex", tone_mapping=False),
    )
    ours = develop(frame, size=(200, 200))

    job = {
        "side": 200,
        "half": view.tangents(1)[1],
        "ambient": frame.ambient,
        "model": np.ravel(model.to_list()).tolist(),
        "corners": mesh.points[mesh.triangles.ravel()].tolist(),
        "material": {
            f"GL_{n.upper()}": getattr(material, n)
            for n in ("ambient", "diffuse", "specular", "emission")
        }
        | {"GL_SHININESS": [material.shininess]},
        "lights": [
            {
                "GL_POSITION": light.position,
                "GL_AMBIENT": light.ambient,
                "GL_DIFFUSE": light.diffuse,
                "GL_SPECULAR": light.specular,
                "GL_SPOT_DIRECTION": light.spot_direction,
                "GL_SPOT_CUTOFF": [light.cone_deg],
                "GL_SPOT_EXPONENT": [light.exponent],
                **{
                    f"GL_{n}_ATTENUATION": [k]
                    for n, k in zip(
                        ("CONSTANT", "LINEAR", "QUADRATIC"), light.attenuation, strict=True
                    )
                },
            }
            for light in lights
        ],
    }
    script = Path(__file__).with_name("fixed_function.py")
    raw = subprocess.run(
        [sys.executable, script], input=json.dumps(job).encode(), stdout=subprocess.PIPE, check=True
    ).stdout
    theirs = np.frombuffer(raw, np.uint8).reshape(200, 200, 4)[..., :3].astype(int)
    both = (theirs.sum(-1) > 20) & (ours.sum(-1) > 20)
    assert both.sum() > 0.99 * (theirs.sum(-1) > 20).sum() > 3000
    assert np.ptp(theirs[both], axis=0).max() > 60
    # On the outline, a rounding of the corners decides which face a pixel belongs to.
    inside = np.all([np.roll(both, by, axis) for by in (-1, 1) for axis in (0, 1)], 0)
    assert np.abs(ours - theirs)[inside].max() <= 2

    if len(lamps) > 1:
        return
    # Shadows take another way through the shader, which clips at each pixel and not each vertex.
    frame.lights = [replace(light, casts_shadows=True) for light in lights]
    frame.items[0].casts_shadow = False
    unclipped = inside[..., None] & (theirs < 170)
    assert unclipped.sum() > 1000
    assert np.abs(develop(frame, size=(200, 200)) - theirs)[unclipped].max() <= 3


def test_the_matrix_scales_then_shears_then_turns_then_moves():
    thing = Thing(
        at=(1, 2, 3), size=2, mirror=(False, True, False), shear=(0.5, 0, 0), turn_deg=(0, 0, 90)
    )
    assert list(placing.matrix(thing, 0) * glm.dvec4(0, 1, 0, 1)) == pytest.approx([3, 1, 3, 1])
    about = Thing(at=(0, 0, 0), axis=(1, 1, 1), axis_deg=120)
    assert list(placing.matrix(about, 0) * glm.dvec4(1, 0, 0, 1)) == pytest.approx([0, 1, 0, 1])


def test_the_spline_passes_through_its_points():
    motion = Motion(path="spline", radius=1)
    for index, point in enumerate(motion.points):
        assert list(placing.on_path(motion, index / len(motion.points))) == pytest.approx(point)


CONE = Thing(
    shape="cone",
    steps=(Step(rotate_deg=50, axis=(0.3, 0.4, 0.5)), Step(move=(0.5, 1, 0.5))),
    material=MaterialRecipe(
        colour="#e0c0d0", texture="checks", emission=0.2, shininess=8, diffuse=0.5, opacity=0.8
    ),
)
LAMP = Lamp(
    kind="spot",
    at=(2, 3, 3),
    aim=(0, 1, 0),
    colour="#ffc84a",
    ambient_colour="#505050",
    cone_deg=40,
)
# These choose what other rows work on.
CHOOSERS = {"New step", "Step", "Steps done"}


@pytest.mark.parametrize(
    ("kind", "page"),
    [
        *(("object", page) for page in ("look", "transform", "matrix", "rgb", "terms", "switches")),
        *(("light", page) for page in ("look", "transform", "rgb")),
    ],
)
def test_every_row_has_a_hint_changes_the_picture_and_can_be_undone(studio, window, kind, page):
    from game.commands.offscreen import OffscreenRenderer

    switches = Switches(ambient=0.3, shadows=page in ("switches", "look"))
    ball = Thing(at=(0, 1, -1))
    recipe = StudioRecipe(
        object=(CONE, ball), light=(LAMP,), switches=switches, camera=Camera(distance=7)
    )
    scene, renderer = studio(recipe), OffscreenRenderer(Options((160, 90), "low"))
    scene.pages.pick((kind, 0))
    scene.pages.open(page)
    before = renderer.render(scene.frame(0))
    for row in scene.panel()[2:]:
        assert row.hint or row.is_heading
        if row.adjust and row.label not in CHOOSERS:
            row.slide(0.15 if row.share() > 0.4 else 0.9) if row.slide else row.adjust(1)
            assert renderer.render(scene.frame(0)) != before, row.label
            scene.actions["undo"]()
            assert scene.editor.recipe == recipe


def labels(scene, page):
    scene.pages.open(page)
    return {row.label for row in scene.panel()[2:] if not row.is_heading}


@pytest.mark.parametrize(
    "recipe", [StudioRecipe(), StudioRecipe(object=(Thing(),)), StudioRecipe(light=(Lamp(),))]
)
def test_no_page_opens_empty(studio, recipe):
    for page in PAGES:
        scene = studio(recipe)
        assert labels(scene, page), page
        scene.actions["delete"]()
        assert labels(scene, page), page


@pytest.mark.parametrize(
    ("lamp", "shown"),
    [
        (Lamp(), {"k₂ linear", "Strength"}),
        (Lamp(kind="directional"), {"Aim X", "Strength"}),
        (Lamp(kind="spot"), {"k₂ linear", "Cone", "Aim X", "Strength"}),
        (Lamp(kind="area"), {"k₂ linear", "Width", "Aim X", "Strength"}),
        (Lamp(on=False), set()),
    ],
)
def test_a_light_has_only_the_controls_that_apply(studio, lamp, shown):
    scene = studio(StudioRecipe(light=(lamp,)))
    rows = labels(scene, "look") | labels(scene, "transform")
    assert rows & {"k₂ linear", "Cone", "Width", "Aim X", "Strength"} == shown


@pytest.mark.parametrize("thing", [CONE, LAMP])
def test_each_rgb_slider_sets_one_number_of_the_equation(studio, thing):
    scene = studio(StudioRecipe())
    scene.add(thing)
    scene.pages.open("rgb")
    sliders = [row for row in scene.panel() if row.slide]
    wanted = [(n * 7 % 20 + 1) / 20 for n in range(len(sliders))]
    for row, share in zip(sliders, wanted, strict=True):
        row.slide(share)
    frame = scene.frame(0)
    source = frame.lights[0] if thing is LAMP else frame.items[0].material
    terms = (source.ambient, source.diffuse, source.specular, getattr(source, "emission", ()))
    assert [part for term in terms for part in term] == pytest.approx(wanted, abs=0.005)


def test_the_rings_are_where_half_the_light_is_left(studio):
    scene = studio(StudioRecipe(light=(Lamp(at=(0, 9, 0), attenuation=(2, 0.2, 0.04)),)))
    scene.pages.open("look")
    lines = scene.frame(0).lines
    # 2 + 0.2 * 5 + 0.04 * 25 = 4
    away = np.linalg.norm(lines[lines[:, 1] > 1, :3] - (0, 9, 0), axis=1)
    assert len(away) > 100
    assert away == pytest.approx(5)
    assert [value for _label, value in scene.readouts().card.rows] == ["5.0", "18.9"]


def test_a_spots_cone_is_drawn_down_to_the_floor(studio):
    lamp = Lamp(kind="spot", at=(0, 4.03, 0), cone_deg=45, attenuation=(1, 0, 0))
    scene = studio(StudioRecipe(light=(lamp,)))
    scene.pages.open("look")
    x, y, z = scene.frame(0).lines[:, :3].T
    assert y.max() == pytest.approx(4.03)
    assert np.isclose(np.hypot(x, z), 4)[y < 0.1].sum() > 48


def test_a_saved_studio_is_listed_and_opens_the_same(start, develop):
    session = start("studio")
    scene = session.scene
    scene.editor.put(("switches", "shadows"), False)
    scene.add(Thing(shape="torus", shear=(0.3, 0, 0), motion=Motion(path="spline")))
    for _ in range(9):
        scene.add(Lamp(kind="spot"))
    assert len(scene.editor.recipe.light) == 8
    scene.editor.picked = ("object", 2)
    scene.actions["delete"]()
    scene.pages.open("matrix")
    scene.edits.set_entry(3, 1, 0.2)
    scene.pages.open("scene")
    scene.editor.picked = ()
    for _ in range(2):
        scene.panel()[-1].press()
    saved = [entry for entry in levels.catalogue()[0] if entry.section == "own"]
    assert [entry.level.title for entry in saved] == ["My studio 1", "My studio 2"]
    assert saved[0].level.studio == scene.editor.recipe
    assert np.array_equal(develop(start(saved[0].id).frame()), develop(session.frame()))


def test_a_lamp_becomes_the_light_that_it_describes():
    """The comparison with OpenGL starts from these lights, so it cannot check them."""
    lamp = Lamp(
        kind="directional", at=(0, 3, 4), colour="#ff0000", specular_colour="#0000ff", strength=2
    )
    light = optics.light_of(lamp, Switches(), 0)
    assert light.position == pytest.approx((0, 0.6, 0.8, 0))
    assert (light.diffuse, light.specular) == ((2, 0, 0), (0, 0, 2))
    spot = optics.light_of(Lamp(kind="spot", at=(0, 3, 4), cone_deg=20), Switches(), 0)
    assert (spot.position, spot.cone_deg) == ((0, 3, 4, 1), 20)
    assert spot.spot_direction == pytest.approx((0, -0.6, -0.8))


def test_it_turns_about_x_before_y():
    thing = Thing(at=(0, 0, 0), turn_deg=(90, 90, 0))
    assert list(placing.matrix(thing, 0) * glm.dvec4(0, 1, 0, 1)) == pytest.approx([1, 0, 0, 1])


def test_the_spline_has_no_jump_or_corner_at_its_points():
    motion, step = Motion(path="spline"), 1e-6
    for index in range(1, len(motion.points)):
        share = index / len(motion.points)
        before, at, after = (placing.on_path(motion, share + by) for by in (-step, 0, step))
        assert list((at - before) / step) == pytest.approx(list((after - at) / step), abs=0.01)


def test_a_drag_is_undone_as_one_step_and_can_be_redone():
    editor, size = Editor(StudioRecipe(object=(Thing(),))), ("object", 0, "size")
    for drag in ((2, 3), (4, 5)):
        for value in drag:
            editor.put(size, value)
        editor.end_undo_step()
    sizes = []
    for act in (editor.undo, editor.undo, editor.redo, editor.redo):
        act()
        sizes.append(editor.get(size))
    assert sizes == [3, 1, 3, 5]


def test_new_things_begin_in_the_middle_and_keep_apart(studio):
    scene = studio(StudioRecipe())
    for _ in range(4):
        next(row for row in scene.panel() if row.label == "Add box").press()
    first, *others = (glm.dvec3(*thing.at).xz for thing in scene.editor.recipe.object)
    assert first == glm.dvec2() and all(3 <= glm.length(each) < 4.5 for each in others)
    assert min(glm.distance(*pair) for pair in combinations(others, 2)) >= 3
