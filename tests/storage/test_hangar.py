"""Finding an aircraft, and making one of a model."""

import numpy as np
import pytest

from game import loading
from game.frame import Part
from game.storage import hangar
from game.storage.level_files import levels
from game.world.plane import imported_model
from game.world.plane.aircraft import Aircraft
from tests.storage import model_files as files


@pytest.fixture
def own(home):
    """Writes an aircraft of the player's own, with these lines in its file."""
    folder = home / "aircraft"
    folder.mkdir()
    files.obj(folder / "Box.obj")
    (folder / "broken.toml").write_text("name = ")

    def write(lines=""):
        (folder / "glider.toml").write_text(f'name = "Sky Lark"\nmodel = "box.OBJ"\n{lines}')
        return folder / "glider.toml"

    return write


@pytest.mark.parametrize("name", ["glider", "GLIDER", "Glider.toml", "Sky Lark", "sky lark"])
def test_an_aircraft_is_found_by_its_name_or_its_file(own, name):
    path = own()
    assert hangar.exists(name)
    assert hangar.load(name).path == path


def test_shipped_aircraft_models_and_paths_are_found_in_any_case(own):
    path = own()
    assert hangar.load("Heron").path.name == "heron.toml"
    assert hangar.load("box").path == path.with_name("Box.obj")
    assert hangar.load(str(path.with_name("GLIDER.TOML"))).path == path
    assert not hangar.exists("lark")


def test_places_are_guessed_only_where_the_file_sets_none(own):
    usual, guessed = Aircraft(), hangar.load(str(own())).model.aircraft
    assert guessed.nozzles != usual.nozzles and guessed.cockpit != usual.cockpit
    lines = f"nozzles = [{list(usual.nozzles[0])}]\ncockpit = {list(usual.cockpit)}"
    written = hangar.load(str(own(lines))).model.aircraft
    assert (written.nozzles, written.cockpit) == (usual.nozzles, usual.cockpit)


def test_no_nozzles_means_no_flame(own, start):
    def sprites(lines):
        return len(start("free-flight", aircraft=str(own(lines))).scene.frame(0).sprites)

    assert sprites("nozzles = []") < sprites("")


@pytest.mark.parametrize("level", ["free-flight", "studio"])
def test_the_player_is_told_of_a_bad_texture(own, level):
    own().with_name("Skin.PNG").write_text("not a picture")
    cues = loading.load(levels.find(level), "glider").scene.cues
    assert any("skin.png is left out" in cue.text for cue in cues)


def test_the_studio_tells_of_a_dropped_models_bad_texture(own, start):
    path, scene = own(), start("studio").scene
    path.with_name("Skin.PNG").unlink()
    scene.take_model(path.with_name("Box.obj"))
    assert "skin.png is left out" in scene.cues[-1].text


@pytest.mark.parametrize("turns", [["turn"], ["turn", "turn"], ["tip"]])
def test_the_nose_is_found(turns):
    true = imported_model.fitted(hangar.load("kestrel").model.airframe.parts, 2)
    mesh = true[0].mesh
    for name in turns:
        mesh = mesh.transformed(imported_model.TURNS[name])
    found = imported_model.nose_forward([Part(mesh)])[0].mesh
    assert found.points[:, 2] == pytest.approx(true[0].mesh.points[:, 2], abs=1e-4)


def test_a_turn_is_remembered(tmp_path, start):
    files.stl(tmp_path / "a.stl")

    def size(scene):
        return np.ptp(scene.stage.models[0].airframe.parts[0].mesh.points, axis=0).round(2).tolist()

    scene = start("free-flight", aircraft=str(tmp_path / "a.stl")).scene
    before = size(scene)
    scene.actions["turn"]()
    assert max(before) == imported_model.PLANE_SIZE_M
    assert size(scene) == before[::-1] != before
    assert size(start("free-flight", aircraft=str(tmp_path / "a.stl")).scene) == size(scene)
