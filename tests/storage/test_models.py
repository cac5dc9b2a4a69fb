"""Each format is read right, or refused with its cause."""

import json
import tempfile
import zipfile

import numpy as np
import pytest

from game.errors import PlayerError
from game.storage import models, opening
from game.storage.level_files import attachments
from game.storage.models import assimp, limits
from tests.storage import model_files as files
from tests.storage.model_files import RED, TRIANGLE, colour_of, png

KINDS = {
    "飞机.OBJ": files.obj,
    "a.stl": files.stl,
    "text.stl": files.text_stl,
    "a.ply": files.ply,
    "a.gltf": files.gltf,
    "a.glb": files.gltf,
    "a.3ds": files.three_ds,
    "旧飞机.gltf": files.gltf_1,
    "old.glb": files.gltf_1,
    "a.ac": files.ac,
    "a.dae": files.dae,
    "a.fbx": files.fbx,
    "text.fbx": files.text_fbx,
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "model").mkdir()
    return tmp_path / "model"


def assert_is_the_box(path, colour=RED):
    (part,), notices = models.read(path)
    assert sorted(np.ptp(part.mesh.points, axis=0)) == [2, 4, 6]
    assert (len(part.mesh.triangles), part.mesh.area, notices) == (12, 88, ())
    assert colour is None or colour_of(part) == colour


def zipped(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_reads_as_the_same_box(folder, name):
    KINDS[name](folder / name)
    assert_is_the_box(folder / name, None if name.endswith("stl") else RED)


def test_check_reports_a_model(folder, command):
    files.gltf(folder / "a.glb")
    report = json.loads(command("check", folder / "a.glb", "--json")[1])
    assert report == {
        "kind": "model",
        "triangles": 12,
        "extents": [2, 4, 6],
        "area": 88,
        "textures": 1,
    }


@pytest.mark.parametrize("name", ["飞机.OBJ", "a.glb", "a.ac", "a.dae", "a.fbx", "text.fbx"])
def test_lines_and_points_are_left_out(folder, name):
    KINDS[name](folder / name, loose=True)
    assert_is_the_box(folder / name)


def test_an_edge_that_cannot_be_left_out_is_named_as_the_cause(folder):
    files.ply(folder / "a.ply", loose=True)
    with pytest.raises(PlayerError, match="fewer than three corners"):
        models.read(folder / "a.ply")


@pytest.mark.parametrize("name", KINDS)
def test_a_spoilt_model_gets_one_line(folder, command, name):
    path = folder / name
    KINDS[name](path)
    whole = path.read_bytes()
    cut = whole[: whole.rindex(b"/1 -1")] if name.endswith("OBJ") else whole[: len(whole) * 2 // 3]
    for data in (b"", cut, b"<html>Not found</html>" * 9):
        path.write_bytes(data)
        status, out, err = command("check", path)
        assert (status, out, err.count("\n")) == (2, "", 1), data[-30:]
        assert name in err
        assert models.files_of(path)[0] == path


@pytest.mark.parametrize("word", ["Draco", "meshopt"])
def test_compression_is_named_as_the_cause(folder, word):
    files.gltf(folder / "a.glb", extensionsRequired=[f"KHR_{word.lower()}_compression"])
    with pytest.raises(PlayerError, match=f"compressed with {word}"):
        models.read(folder / "a.glb")


ASCII_ONLY_ASSIMP = """
import assimp_py

def import_file(path, steps, real=assimp_py.import_file):
    if not path.isascii():
        raise FileNotFoundError(path)
    return real(path, steps)

assimp_py.import_file = import_file
"""


@pytest.mark.parametrize("name", ["飞机.OBJ", "旧飞机.gltf"])
def test_a_model_is_read_under_a_chinese_windows_account(tmp_path, monkeypatch, name):
    account = tmp_path / "玩家"
    account.mkdir()
    # Assimp is given the limit that it has on Windows.
    (tmp_path / "sitecustomize.py").write_text(ASCII_ONLY_ASSIMP)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(account))
    KINDS[name](account / name)
    assert_is_the_box(account / name)


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("蒙皮", "gbk"),
        ("Flügel", "cp1252"),
        ("крыло", "cp1251"),
        ("表面", "cp932"),
        ("蒙皮", "utf-16"),
    ],
)
def test_names_inside_a_model_may_be_in_any_encoding(folder, word, encoding):
    (folder / f"{word}.png").write_bytes(png())
    (folder / "机翼.png").write_bytes(b"another file")
    (folder / f"{word}.mtl").write_text(f"newmtl {word}\nmap_Kd {word}.png\n", encoding)
    (folder / "a.obj").write_text(
        f"mtllib {word}.mtl\no {word}\nusemtl {word}\n{TRIANGLE}", encoding
    )
    assert colour_of(models.read(folder / "a.obj").parts[0]) == RED


@pytest.mark.parametrize("name", ["飞机.OBJ", "a.gltf", "a.3ds", "a.ac", "a.dae", "a.fbx"])
def test_files_of_gives_what_is_read_and_no_more(folder, name):
    KINDS[name](folder / name)
    needed = set(folder.iterdir())
    for other in ("a notes.png", "a.bin", "other.mtl", "a.jpg"):
        (folder / other).touch()
    found = attachments.files_of(folder / name)
    assert (found[0], set(found)) == (folder / name, needed)


def test_a_model_is_copied_with_a_texture_from_another_folder(folder, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "skin.png").write_bytes(png())
    (folder / "a.mtl").write_text("newmtl a\nmap_Kd -s 1 1 ..\\Art\\skin.tga")
    (folder / "a.obj").write_text(f"usemtl a\n{TRIANGLE}")
    copy = tmp_path / "levels" / attachments.attach(folder / "a.obj", tmp_path / "levels")
    assert colour_of(models.read(copy).parts[0]) == RED


def test_a_picture_named_after_a_bare_model_is_its_skin(folder):
    (folder / "a.obj").write_text(TRIANGLE)
    (folder / "A_diffuse.png").write_bytes(png())
    assert colour_of(models.read(folder / "a.obj").parts[0]) == RED
    assert models.files_of(folder / "a.obj") == [folder / "a.obj", folder / "A_diffuse.png"]


@pytest.mark.parametrize("name", ["飞机.OBJ", "a.gltf", "a.dae"])
def test_a_zipped_download_is_a_model(folder, tmp_path, name):
    KINDS[name](folder / name)
    contents = {f"plane/{file.name}": file.read_bytes() for file in folder.iterdir()}
    extras = {f"__MACOSX/plane/._{name}": bytes(9000), "plane/print.stl": bytes(9000)}
    path = zipped(tmp_path / "a.zip", extras | contents)
    assert (opening.kind_of(path), attachments.files_of(path)) == ("model", [path])
    assert_is_the_box(path)


def test_a_zip_may_wrap_its_authors_own(tmp_path):
    obj = f"mtllib a.mtl\nusemtl a\n{TRIANGLE}"
    inner = {"a.obj": obj, "b.obj": "", "a.mtl": "newmtl a\nmap_Kd 蒙皮.png"}
    wrapped = zipped(tmp_path / "inner.zip", inner).read_bytes()
    path = zipped(tmp_path / "a.zip", {"source/a.zip": wrapped, "textures/NAME.png": png()})
    # As Windows zips it: in its code page, and with no flag to say so.
    path.write_bytes(path.read_bytes().replace(b"NAME", "蒙皮".encode("gbk")))
    assert opening.kind_of(path) == "model"
    (part,), (notice,) = models.read(path)
    assert colour_of(part) == RED
    assert "Of its 2 models, the largest is used: a.obj" in notice


@pytest.mark.parametrize("names", [["N46E007.hgt"], ["dem.tif"], ["dem.asc", "preview.stl"]])
def test_a_zip_of_heights_is_no_model(tmp_path, names):
    assert opening.kind_of(zipped(tmp_path / "a.zip", dict.fromkeys(names, ""))) == "heightmap"


def test_a_zip_of_a_model_that_cannot_be_read_is_not_flown_as_land(tmp_path, command):
    path = zipped(tmp_path / "a.zip", {"a.blend": "", "skin.png": png()})
    assert "holds no model whose name ends in one of .glb" in command("check", path)[2]


def test_a_zip_bomb_is_not_unpacked(tmp_path, monkeypatch):
    path = zipped(tmp_path / "a.zip", {"a.obj": TRIANGLE + " " * 2 * limits.HARMLESS_BYTES})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(PlayerError, match="would unpack from"):
        models.read(path)


@pytest.mark.parametrize(
    "name", [n for n in KINDS if n not in ("a.3ds", "text.fbx", "旧飞机.gltf", "old.glb")]
)
def test_too_many_triangles_are_refused_before_assimp_runs(folder, monkeypatch, name):
    KINDS[name](folder / name)
    monkeypatch.setattr(limits, "MOST_TRIANGLES", 11)
    monkeypatch.delattr(assimp, "_run_worker")
    with pytest.raises(PlayerError, match="12 triangles, and the limit is 11"):
        models.read(folder / name)


def test_subdivision_counts_toward_the_limit(folder):
    files.ac(folder / "a.ac", placing="subdiv 10\n")
    with pytest.raises(PlayerError, match="12,582,912 triangles"):
        models.read(folder / "a.ac")


def test_a_huge_file_is_not_read(folder):
    with (folder / "a.obj").open("wb") as file:
        file.truncate(limits.LARGEST_BYTES + 1)
    with pytest.raises(PlayerError, match="larger than the limit"):
        models.read(folder / "a.obj")


def test_binary_junk_is_not_taken_for_names(folder):
    (folder / "a.obj").write_bytes(b"f 1 2 3\n" + b"\xf0" * (limits.MOST_NON_ASCII_BYTES + 1))
    with pytest.raises(PlayerError, match="should be text"):
        models.read(folder / "a.obj")


@pytest.mark.skipif("sys.platform != 'linux'")
def test_a_part_repeated_without_end_runs_out_of_its_memory(folder, monkeypatch):
    files.dae(path := folder / "a.dae")
    twice = '<instance_node url="#n{0}"/>' * 2
    nodes = "".join(f'<node id="n{n}">{twice.format(n + 1)}</node>' for n in range(17))
    library = f'<library_nodes>{nodes}<node id="n17"/></library_nodes><library_visual_scenes>'
    text = path.read_text("cp1252").replace("<library_visual_scenes>", library)
    path.write_text(text.replace("</node></visual", twice.format(0) + "</node></visual"), "cp1252")
    monkeypatch.setattr(assimp, "MEMORY_BYTES", 100_000_000)
    with pytest.raises(PlayerError, match="far more memory"):
        models.read(path)
