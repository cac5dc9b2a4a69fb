"""Textures lie where the file says, clear things are clear, and a bad texture costs only itself."""

import json
import math

import numpy as np
import pytest
from PIL import Image, ImageFile

from game.storage import models
from game.storage.models import limits, textures
from tests.storage import model_files as files
from tests.storage.model_files import BLUE, GREEN, RED, TRIANGLE, WHITE, colour_of, png

KTX2 = b"\xabKTX 20\xbb\r\n\x1a\n" + bytes(60)


def only_part(path):
    (part,) = models.read(path).parts
    return part


def painted_obj(folder, material, skin=None):
    (folder / "skin.png").write_bytes(skin or png())
    (folder / "a.mtl").write_text(f"newmtl a\n{material}\n")
    (folder / "a.obj").write_text(f"mtllib a.mtl\nusemtl a\n{TRIANGLE}")
    return folder / "a.obj"


def moved(**transform):
    return {"extensions": {"KHR_texture_transform": transform}}


@pytest.mark.parametrize(
    ("texture", "colour"),
    [
        ({"texCoord": 1}, WHITE),
        (moved(texCoord=1), WHITE),
        (moved(offset=[0.5, 0]), GREEN),
        (moved(scale=[1, 3]), BLUE),
        # By the specification, a quarter turn takes (u, v) to (v, -u).
        (moved(rotation=math.pi / 2), BLUE),
        (moved(rotation=math.pi / 2, scale=[1, 3], offset=[0, 0.5]), GREEN),
    ],
)
def test_a_gltf_texture_is_laid_on_as_the_file_says(tmp_path, texture, colour):
    files.gltf(tmp_path / "a.glb", texture=texture)
    assert colour_of(only_part(tmp_path / "a.glb")) == colour


@pytest.mark.parametrize(("options", "colour"), [("-o 0 0.5 0", BLUE), ("-bm 1 -s 3 1", GREEN)])
def test_an_obj_texture_is_moved_and_scaled(tmp_path, options, colour):
    assert colour_of(only_part(painted_obj(tmp_path, f"map_Kd {options} skin.png"))) == colour


@pytest.mark.parametrize(("placing", "colour"), [("texoff 0 0.5\n", BLUE), ("texrep 3 1\n", GREEN)])
def test_an_ac_texture_is_moved_and_scaled(tmp_path, placing, colour):
    files.ac(tmp_path / "a.ac", placing=placing)
    assert colour_of(only_part(tmp_path / "a.ac")) == colour


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("OPAQUE", (1, False, 0)), ("MASK", (1, False, 0.5)), ("BLEND", (0.25, True, 0))],
)
def test_gltf_alpha_modes(tmp_path, mode, expected):
    base = {"baseColorFactor": [1, 1, 1, 0.25], "baseColorTexture": {"index": 0}}
    material = {"alphaMode": mode, "pbrMetallicRoughness": base}
    files.gltf(tmp_path / "a.glb", material=material, image=png(alpha=9))
    part = only_part(tmp_path / "a.glb")
    assert (part.opacity, part.see_through, part.alpha_cutoff) == expected


def test_gltf_glass_is_clear(tmp_path):
    glass = {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}
    files.gltf(tmp_path / "a.glb", material=glass)
    assert only_part(tmp_path / "a.glb").opacity == 0.25


@pytest.mark.parametrize(
    ("material", "opacity"),
    [("d 0.25", 0.25), ("Tr 0.25", 0.75), ("d 0.5\nTr 1", 0.5), ("Tr 1", 1)],
)
def test_obj_opacity(tmp_path, material, opacity):
    assert only_part(painted_obj(tmp_path, material)).opacity == opacity


def test_an_obj_texture_is_clear_only_with_an_opacity_map(tmp_path):
    assert only_part(painted_obj(tmp_path, "map_Kd skin.png", png(alpha=9))).is_solid
    Image.new("L", (4, 4), 77).save(tmp_path / "mask.png")
    part = only_part(painted_obj(tmp_path, "map_Kd skin.png\nmap_d mask.png"))
    assert (part.see_through, part.pictures[0].pixels[0, 0].tolist()) == (True, [255, 0, 0, 77])


def test_ac_and_dae_opacity(tmp_path):
    files.ac(tmp_path / "a.ac", clear=0.75)
    part = only_part(tmp_path / "a.ac")
    assert (part.opacity, part.see_through) == (0.25, True)
    clear = "<transparent><color>1 1 1 1</color></transparent>"
    files.dae(tmp_path / "a.dae", effect=f"{clear}<transparency><float>0.25</float></transparency>")
    assert only_part(tmp_path / "a.dae").opacity == 0.25


@pytest.mark.parametrize(
    ("name", "skin", "cause"),
    [
        ("skin.png", b"<html>", "damaged"),
        ("skin.png", png()[:45], "truncated"),
        ("skin.png", KTX2, "Basis"),
        ("gone.png", None, "missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_texture_costs_only_itself(tmp_path, command, name, skin, cause):
    path = painted_obj(tmp_path, f"Kd 0 0 1\nmap_Kd {name}", skin)
    assert colour_of(only_part(path)) == BLUE
    notices = json.loads(command("check", path, "--json")[1])["notices"]
    assert name in notices and cause in notices


def test_a_missing_material_file_is_named(tmp_path):
    (tmp_path / "a.obj").write_text(f"mtllib gone.mtl\nusemtl a\n{TRIANGLE}")
    assert "gone.mtl is missing" in models.read(tmp_path / "a.obj").notices[0]


def test_a_basis_texture_is_named_unless_it_has_a_plain_twin(tmp_path):
    path, basis = tmp_path / "a.glb", {"extensions": {"KHR_texture_basisu": {"source": 0}}}
    files.gltf(path, image=KTX2, textures=[basis], extensionsRequired=["KHR_texture_basisu"])
    (notice,) = models.read(path).notices
    assert "livery" in notice and "Basis" in notice
    files.gltf(path, textures=[{"extensions": {"KHR_texture_basisu": {"source": 9}}, "source": 0}])
    assert colour_of(only_part(path)) == RED


def test_a_texture_that_is_too_large_is_not_decoded(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_TEXTURE_SIDE", 1)
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    (notice,) = models.read(painted_obj(tmp_path, "map_Kd skin.png")).notices
    assert "2 by 2 pixels" in notice


def test_a_shrunk_texture_keeps_its_colour_under_an_unused_alpha(tmp_path, monkeypatch):
    monkeypatch.setattr(textures, "KEPT_SIDE", 1)
    (picture,) = only_part(painted_obj(tmp_path, "map_Kd skin.png", png(alpha=0))).pictures
    assert np.allclose(picture.pixels, [[[128, 128, 128, 0]]], atol=1)
