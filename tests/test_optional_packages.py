"""The game without the packages that flying does not need."""

import configparser
import os
import subprocess
import sys

import pytest
from PIL import Image

from game import optional, paths
from game.bootstrap import requirements
from game.errors import PlayerError
from game.scenes.level import Level
from game.storage.level_files import level_writing

LOAD_EVERYTHING = """
from operator import attrgetter
import pyglet
pyglet.options.shadow_window = False
import game.app
from game.commands import bench, check, headless, pictures, play
from game.storage import hangar
from game.storage.level_files import levels
from game import loading

entries, faults = levels.catalogue()
assert entries and not faults
# Levels that differ only in their numbers need the same packages, and each takes a second.
kinds = {
    repr(attrgetter("scene", "mode", "heightmap", "terrain.noise")(e.level)): e
    for e in reversed(entries)
}
for entry in kinds.values():
    if entry.level.scene != "solar":
        loading.load(entry)
for name in hangar.aircraft_files():
    hangar.load(name)
"""


@pytest.fixture
def without(tmp_path):
    """Gives a PYTHONPATH that hides these packages, from child processes too."""

    def hide(*names):
        folder = tmp_path / "hidden"
        folder.mkdir()
        for module in (optional.PACKAGES[name].module for name in names):
            (folder / f"{module}.py").write_text(f"raise ModuleNotFoundError('no {module}')")
        return str(folder)

    return hide


def test_every_optional_package_is_a_requirement():
    listed = requirements.read(paths.ROOT) + requirements.read(paths.ROOT, "video")
    assert optional.PACKAGES.keys() <= {each.name for each in listed}


def test_pip_is_not_made_to_compile_what_main_py_only_tries():
    config = configparser.ConfigParser()
    config.read(paths.ROOT / "setup.cfg", "utf-8")
    required = set(map(requirements.name_in, config["options"]["install_requires"].splitlines()))
    compiled = {name for name, package in optional.PACKAGES.items() if package.from_source}
    assert "numpy" in required and not required & compiled


def test_the_menu_and_the_shipped_levels_need_none_of_them(without):
    done = subprocess.run(
        [sys.executable, "-c", LOAD_EVERYTHING],
        env=os.environ | {"PYTHONPATH": without(*optional.PACKAGES)},
        cwd=paths.ROOT,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("package", "file"),
    [
        ("assimp-py", "a.obj"),
        ("rasterio", "a.tif"),
        ("noise", "a.toml"),
        ("astronomy-engine", "solar-system"),
    ],
)
def test_a_feature_names_the_package_that_it_lacks(tmp_path, without, spawn, package, file):
    (tmp_path / "a.obj").write_text("v 0 0 0\nv 3 0 1\nv -3 0 1\nf 1 2 3\n")
    (tmp_path / "a.toml").write_text("[terrain.noise]\nwaves = 8\n")
    Image.new("F", (8, 8)).save(tmp_path / "a.tif")
    done = spawn("check", tmp_path / file if "." in file else file, PYTHONPATH=without(package))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"needs the package {package}" in done.stderr
    assert "damaged" not in done.stderr


def test_pictures_and_srtm_tiles_need_no_rasterio(tmp_path, without, spawn):
    Image.new("L", (8, 8)).save(tmp_path / "a.png")
    (tmp_path / "N46E007.hgt").write_bytes(bytes(128))
    done = spawn(
        "check", tmp_path / "a.png", tmp_path / "N46E007.hgt", PYTHONPATH=without("rasterio")
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_saving_a_level_names_the_package_that_it_lacks(monkeypatch):
    monkeypatch.setitem(sys.modules, "tomli_w", None)
    with pytest.raises(PlayerError, match="needs the package tomli-w"):
        level_writing.save_new("mine", "Mine", Level())
