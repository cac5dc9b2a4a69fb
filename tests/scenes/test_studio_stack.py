import math

import numpy as np
import pytest
from pyglm import glm

from game.errors import PlayerError
from game.geometry import projective, shapes
from game.geometry.mesh import NORMAL, face_normals, unit
from game.scenes.studio import placing, stack
from game.scenes.studio.panel import typed_entry
from game.scenes.studio.recipe import Caption, Motion, Step, StudioRecipe, Thing
from game.storage.level_files import levels

TURN, MOVE = Step(rotate_deg=90), Step(move=(3, 0, 0))


@pytest.fixture
def scene(studio):
    scene = studio(StudioRecipe(object=(Thing(steps=(TURN, MOVE)),)))
    scene.pages.open("transform")
    return scene


def press(scene, label):
    next(row for row in scene.panel() if row.label == label and row.press).press()


def origin(scene):
    """Where it is drawn."""
    solid = next(item for item in scene.frame(0).items if item.is_solid)
    return pytest.approx(list(solid.transform[3].xyz), abs=1e-6)


def test_the_order_of_steps_decides_where_it_ends(scene):
    assert origin(scene) == [3, 0, 0]
    press(scene, "Do it later")
    assert origin(scene) == [0, 0, -3]
    assert scene.edits.chosen == TURN
    press(scene, "Reset")
    assert scene.readouts().matrices.product.rows == np.eye(4).tolist()
    for place in ([0, 0, -3], [3, 0, 0]):
        scene.actions["undo"]()
        assert origin(scene) == place


def test_the_product_shown_is_that_of_the_matrices_shown(scene):
    scene.editor.put(("object", 0, "motion"), Motion(path="turntable"))
    scene.time_s = 1
    for kind in ("shear", "scale", "mirror"):
        scene.edits.add(kind)
    scene.edits.set_entry(3, 2, 0.1)
    chain = scene.readouts().matrices
    assert len(chain.factors) == 6
    product = np.linalg.multi_dot([np.array(each.rows) for each in reversed(chain.factors)])
    assert np.array(chain.product.rows) == pytest.approx(product)


def test_the_animation_goes_along_the_arc_and_stops_at_each_step(scene):
    scene.actions["swap"]()
    scene.actions["play"]()
    assert origin(scene) == [0, 0, 0]
    scene.edits.advance(1.8 * 1.5)
    assert origin(scene) == [3 / math.sqrt(2), 0, -3 / math.sqrt(2)]
    assert sum(not item.is_solid for item in scene.frame(0).items) == 2
    scene.edits.advance(9)
    for key, place in (("back", [3, 0, 0]), ("back", [0, 0, 0]), ("on", [3, 0, 0])):
        scene.actions[f"step {key}"]()
        scene.edits.advance(9)
        assert origin(scene) == place


def test_each_of_the_16_entries_can_be_typed(scene):
    wanted = np.arange(16).reshape(4, 4) / 8 - 1
    for (row, column), value in np.ndenumerate(wanted):
        scene.readouts().matrices.factors[0].press(row, column)
        scene.cues.pop().prompt.answer(str(value))
    assert scene.readouts().matrices.factors[0].rows == wanted.tolist()


def test_what_may_be_typed():
    assert list(map(typed_entry, ("1/4", " −2", "0,5", "－１。５"))) == [0.25, -2, 0.5, -1.5]  # noqa: RUF001
    for text in ("", "x", "1/0", "nan", "inf", "1e9", "1/2/3"):
        with pytest.raises(PlayerError, match="Type a number"):
            typed_entry(text)


@pytest.mark.parametrize("mirror", [1, -1])
def test_under_a_perspective_row_normals_and_winding_stay_true(mirror):
    rows = ((mirror, 0.3, 0, 1), (0, 1, 0, 2), (0, 0, 1.5, 0), (0.3, -0.4, 0.2, 1))
    matrix = stack.matrix_of(Step(matrix=rows))
    for solid in (shapes.box(), shapes.sphere(64)):
        mesh = projective.warped(solid, matrix)
        faces = face_normals(mesh.points, mesh.triangles)
        real = np.linalg.norm(faces, axis=1) > 1e-6
        normals = unit(mesh.vertices[:, NORMAL][mesh.triangles].mean(1))
        assert (unit(faces) * normals).sum(1)[real].min() > 0.99
        outward = mesh.points[mesh.triangles].mean(1) - (1, 2, 0)
        assert (faces * outward).sum(1)[real].min() > 0
    back = np.c_[mesh.points, np.ones(len(mesh.points))] @ np.linalg.inv(rows).T
    assert np.linalg.norm(back[:, :3] / back[:, 3:], axis=1) == pytest.approx(1, abs=1e-5)


def test_what_lies_beyond_infinity_is_cut_away():
    matrix = glm.dmat4(1)
    matrix[0, 3] = -2
    mesh = projective.warped(shapes.box(), matrix)
    x = mesh.points[:, 0]
    assert (x.min(), x.max(), mesh.two_sided) == pytest.approx((-1 / 3, 9.5, True))


@pytest.mark.parametrize("rows", [np.zeros((4, 4)), np.ones((4, 4)), -np.eye(4), np.eye(4) * 1000])
def test_no_matrix_breaks_the_frame(scene, rows):
    for (row, column), value in np.ndenumerate(rows):
        scene.edits.set_entry(row, column, float(value))
    frame = scene.frame(0)
    assert np.isfinite(frame.lines).all()
    assert all(np.isfinite(item.mesh.vertices).all() for item in frame.items)


def test_a_drag_moves_an_object_whatever_its_last_step(scene):
    scene.actions["swap"]()
    for _move in range(2):
        scene.edits.drag(glm.dvec3(1, 0, 0))
    assert (origin(scene), len(scene.edits.steps)) == ([2, 0, -3], 3)


def test_the_lesson_shows_what_its_captions_say(start):
    session = start("transform-order")
    scene, places = session.scene, []
    for _caption in range(5):
        session.play_out(scene.time_s + 2)
        places.append([round(row[3], 6) for row in scene.readouts().matrices.product.rows[:3]])
        scene.actions["next caption"]()
    assert places == [[0, 0, 0], [0, 0, 0], [3, 0, 0], [3, 0, 0], [0, 0, -3]]
    assert not scene.readouts().caption.is_praise
    scene.actions["swap"]()
    assert scene.readouts().caption.is_praise
    square = []
    for _box in "AB":
        scene.actions["next caption"]()
        axes = placing.matrix(scene.editor.thing, 0)
        square.append(abs(glm.dot(axes[0], axes[2])) < 1e-9)
    assert square == [True, False]
    scene.actions["restart"]()
    assert scene.readouts().caption.number == 1


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[[studio.object]]\nsteps = [{}]", "exactly one of"),
        ("[[studio.object]]\nsteps = [{move = [1, 0, 0], rotate_deg = 3}]", "exactly one of"),
        ("[[studio.object]]\nsteps = []\nsize = 2", "cannot have `size`"),
        ("[[studio.caption]]\nsay = 'a'\nobjects = [1]", "caption 1 shows object 1"),
        ("[[studio.caption]]\nsay = 'a'\npraise = 'b'", "needs two"),
    ],
)
def test_a_faulty_level_is_explained(tmp_path, text, fault):
    (tmp_path / "a.toml").write_text(f'scene = "studio"\n{text}')
    with pytest.raises(PlayerError, match=fault):
        levels.read(tmp_path / "a.toml")


def test_at_an_end_of_the_stack_a_step_goes_round_to_the_other(studio):
    scale = Step(scale=(2, 1, 1))
    scene = studio(StudioRecipe(object=(Thing(steps=(TURN, MOVE, scale)),)))
    scene.pages.open("transform")
    scene.edits.choose(0)
    press(scene, "Do it last")
    assert scene.edits.steps == (MOVE, scale, TURN)
    press(scene, "Do it first")
    assert scene.edits.steps == (TURN, MOVE, scale)


def test_a_lesson_that_is_saved_shorter_stays_at_its_end(start, studio):
    older = start("transform-order").scene
    older.lesson.go_to(4)
    newer = studio(StudioRecipe(caption=(Caption("One"), Caption("Two"))))
    newer.succeed(older)
    assert newer.readouts().caption.text == "Two"
