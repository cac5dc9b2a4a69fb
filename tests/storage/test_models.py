import io
import json
import locale
import struct
import tempfile

import numpy as np
import pytest
from PIL import Image

from game.frame import Part
from game.geometry import shapes
from game.geometry.mesh import COLOUR
from game.storage import hangar, models
from game.world.plane import borrowed

BOX = shapes.box().placed((5, 5, 5), (1, 2, 3))
CORNERS = BOX.points[BOX.triangles]


def red_png():
    file = io.BytesIO()
    Image.new("RGB", (2, 2), "red").save(file, "PNG")
    return file.getvalue()


def obj(path):
    (path.parent / "Skin.PNG").write_bytes(red_png())
    (path.parent / "Paint Job.mtl").write_text(
        "\ufeffnewmtl a\r\nKd 1 1 1\r\nmap_Kd C:\\art\\skin.png\r\n"
    )
    faces = (
        "".join(f"v {x} {y} {z}\n" for x, y, z in face) + "f -3/1 -2/1 -1/1\n" for face in CORNERS
    )
    text = "\ufeffmtllib paint job.MTL\nusemtl a\nvt 0 0\n" + "".join(faces)
    path.write_bytes(text.replace("\n", "\r", 3).replace("\n", "\r\n").encode())


def stl(path):
    facets = (struct.pack("<12fH", 0, 0, 0, *face.ravel(), 0) for face in CORNERS)
    path.write_bytes(b"solid, but binary".ljust(80) + struct.pack("<I", 12) + b"".join(facets))


def ply(path):
    fields = [f"property float {n}" for n in "xyz"] + [
        f"property uchar {n}" for n in ("red", "green", "blue")
    ]
    header = ["ply", "format ascii 1.0", "element vertex 24", *fields, "element face 12"]
    lines = [*header, "property list uchar int vertex_indices", "end_header"]
    lines += [f"{x} {y} {z} 255 0 0" for x, y, z in BOX.points] + [
        f"3 {a} {b} {c}" for a, b, c in BOX.triangles
    ]
    path.write_text("\n".join(lines) + "\n")


def gltf(path):
    pieces = [(CORNERS / 2).astype("<f4").tobytes(), bytes(36 * 8), red_png()]
    blob = b"".join(pieces).ljust(1000, b"\0")
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "scale": [2, 2, 2]}],
        "meshes": [
            {"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}
        ],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": 2, "mimeType": "image/png"}],
        "accessors": [
            {"bufferView": n, "componentType": 5126, "count": 36, "type": t}
            for n, t in enumerate(("VEC3", "VEC2"))
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": sum(map(len, pieces[:n])), "byteLength": len(p)}
            for n, p in enumerate(pieces)
        ],
        "buffers": [{"byteLength": len(blob)}],
    }
    if path.suffix == ".gltf":
        (path.parent / "a b.bin").write_bytes(blob)
        document["buffers"][0]["uri"] = "a%20b.bin"
        path.write_text(json.dumps(document, indent=1))
    else:
        text = json.dumps(document).encode().ljust(2000)
        chunks = (
            struct.pack("<I4s", 2000, b"JSON") + text + struct.pack("<I4s", 1000, b"BIN") + blob
        )
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def gltf_1(path):
    blob = CORNERS.astype("<f4").tobytes()
    (path.parent / "机翼 1.bin").write_bytes(blob + b"spare")
    points = {"bufferView": "v", "byteOffset": 0, "componentType": 5126, "count": 36}
    document = {
        "asset": {"version": "1.0"},
        "scene": "s",
        "scenes": {"s": {"nodes": ["n"]}},
        "nodes": {"n": {"meshes": ["m"]}},
        "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}, "mode": 4}]}},
        "accessors": {"a": points | {"type": "VEC3"}},
        "bufferViews": {"v": {"buffer": "b", "byteOffset": 0, "byteLength": len(blob)}},
        "buffers": {"b": {"uri": "机翼%201.bin", "byteLength": len(blob)}},
    }
    path.write_text(json.dumps(document, ensure_ascii=False), "utf-8")


def three_ds(path):
    def chunk(kind, body):
        return struct.pack("<HI", kind, 6 + len(body)) + body

    points = chunk(0x4110, struct.pack("<H", 24) + BOX.points.astype("<f4").tobytes())
    faces = chunk(
        0x4120,
        struct.pack("<H", 12) + np.pad(BOX.triangles, ((0, 0), (0, 1))).astype("<u2").tobytes(),
    )
    path.write_bytes(
        chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, b"box\0" + chunk(0x4100, points + faces))))
    )


KINDS = {
    "飞机.OBJ": obj,
    "a.stl": stl,
    "a.ply": ply,
    "a.gltf": gltf,
    "a.glb": gltf,
    "a.3ds": three_ds,
    "旧飞机.gltf": gltf_1,
}


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_reads_as_the_same_box(tmp_path, command, name):
    KINDS[name](tmp_path / name)
    report = json.loads(command("check", tmp_path / name, "--json")[1])
    assert (report["kind"], report["triangles"], sorted(report["extents"]), report["area"]) == (
        "model",
        12,
        [2, 4, 6],
        88,
    )
    if KINDS[name] in (obj, ply, gltf):
        ((mesh, pictures),) = models.read(tmp_path / name)
        skin = pictures[0].pixels[0, 0, :3] / 255 if pictures else 1
        assert (mesh.vertices[0, COLOUR] * skin).tolist() == [1, 0, 0]


@pytest.mark.parametrize("name", KINDS)
def test_a_spoilt_model_gets_one_line(tmp_path, command, name):
    path = tmp_path / name
    KINDS[name](path)
    whole = path.read_bytes()
    cut = whole[: whole.rindex(b"/1 -1")] if name.endswith("OBJ") else whole[: len(whole) * 2 // 3]
    for data in (b"", cut, b"<html>Not found</html>" * 9):
        path.write_bytes(data)
        status, out, err = command("check", path)
        assert (status, out, err.count("\n")) == (2, "", 1), data[-30:]
        assert name in err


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
    assert len(models.read(account / name)[0].mesh.triangles) == 12


def test_names_inside_a_model_may_be_in_the_systems_code_page(tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "gbk")
    (tmp_path / "蒙皮.png").write_bytes(red_png())
    (tmp_path / "油漆.mtl").write_text("newmtl 红\nmap_Kd 蒙皮.png\n", "gbk")
    corners = "v 0 0 0\nv 3 0 1\nv -3 0 1\nvt 0 0\nf 1/1 2/1 3/1\n"
    (tmp_path / "a.obj").write_text(f"mtllib 油漆.mtl\no 机翼\nusemtl 红\n{corners}", "gbk")
    assert len(models.read(tmp_path / "a.obj")[0].pictures) == 1


def test_a_dense_model_is_reduced_and_keeps_its_shape():
    (part,) = borrowed.drawable([Part(shapes.sphere(300))])
    assert 1500 < len(part.mesh.triangles) <= borrowed.REDUCED_TO
    assert borrowed.area_of([part]) == pytest.approx(4 * np.pi, rel=0.03)


@pytest.mark.parametrize("turns", [["turn"], ["turn", "turn"], ["tip"]])
def test_the_nose_is_found(turns):
    true = borrowed.fitted(hangar.load("kestrel").model.airframe.parts, 2)
    mesh = true[0].mesh
    for name in turns:
        mesh = mesh.transformed(borrowed.TURNS[name])
    found = borrowed.nose_forward([Part(mesh)])[0].mesh
    assert found.points[:, 2] == pytest.approx(true[0].mesh.points[:, 2], abs=1e-4)


def test_a_turn_is_remembered(tmp_path, start):
    stl(tmp_path / "a.stl")

    def size(scene):
        return np.ptp(scene.stage.models[0].airframe.parts[0].mesh.points, axis=0).round(2).tolist()

    scene = start("free-flight", aircraft=str(tmp_path / "a.stl")).scene
    before = size(scene)
    scene.actions["turn"]()
    assert max(before) == borrowed.PLANE_SIZE_M
    assert size(scene) == before[::-1] != before
    assert size(start("free-flight", aircraft=str(tmp_path / "a.stl")).scene) == size(scene)
