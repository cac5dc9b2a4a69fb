import json
import os
import shutil
import sys
from typing import get_args
from unittest.mock import Mock

import msgspec
import numpy as np
import pytest
from PIL import Image

from game import loading, paths
from game.commands import headless
from game.errors import PlayerError
from game.options import Options
from game.scenes.level import Level, ModeName
from game.storage import conditions, hangar, replays
from game.storage.level_files import level_keys, level_writing, levels
from game.world.recipes import TerrainRecipe
from game.world.terrain import generators

ON_HILLS = "[heightmap]\nfile = 'hills.png'\n"
MEDALS = "[medals]\ngold = 1\nsilver = 2\nbronze = 3\n"


def write(folder, text, name="mine.toml"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text, "utf-8")
    return folder / name


def paint_hills(path):
    rows, columns = np.indices((64, 64))
    Image.fromarray((100 + 30 * np.sin(rows / 9) * np.cos(columns / 7)).astype("u1")).save(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("[terrain]\nrelif_m = 900", "relif_m"),
        ("[terrain]\nrelief_m = nan", "terrain.relief_m"),
        ("[sky]\ntime = 'teatime'", "sky.time"),
        ("title = 'a'\n\nmode = ", "line 3"),
        ("extends = 'broken'", "leads back"),
        ("extends = 'canyn'", "canyon"),
        ("mode = 'race'\n[course]\nrings = [[0, 0, 50]]", "rings"),
        ("[terrain]\nrelif_m = 900", "`terrain.relif_m`. Did you mean relief_m?"),
        ("[terrain]\nrelief = 900", "Did you mean relief_m?"),
        ("title =\xa0'a'", "no-break or a wide space. Type it afresh: title = 'a'"),
        ("```toml", "(at line 1, column 1): ```toml"),
        ("Title = 'a'", "Did you mean title?"),
        ("seed = 4", "[terrain] or [course]"),
        ("[sky]\ntitle = 'a'", "above the first table"),
        ("[fog]\nxyz = 1", "mode, visibility_m"),
        ("[[studio.object]]\nshape = 'spere'", "did you mean sphere?"),
        ("mode = 'rase'", "did you mean race? It is one of "),
        ("[terrain]\ncontrol_points = 20", "8, 16, 32, 64"),
        ('[heightmap]\nfile = "C:\\Users\\a.tif"', r"Type file = 'C:\Users\a.tif'"),
        ('[heightmap]\nfile = "C:\\temp\\new.tif"', r"Type file = 'C:\temp\new.tif'"),
        ('[heightmap]\nfile = "maps\\everest.tif"', r"Type file = 'maps\everest.tif'"),
        ('[heightmap]\nfile = "maps\\x42y7.tif"', r"Type file = 'maps\x42y7.tif'"),
        ('extends = "a\\x00.toml"', "line 1: "),
        ('heightmap = { file = "D:\\Bob\'s\\a.tif" }', "Type file = '''D:\\Bob's\\a.tif'''"),
        ("title = “Dunes”", 'line 1: curly quotes do not work here. Type title = "Dunes"'),
        ("title = ‘Dunes’", "Type title = 'Dunes'"),  # noqa: RUF001
        ("aircraft = “C:\\temp\\a.obj”", r"Type aircraft = 'C:\temp\a.obj'"),
        ('extends = "a\\u0000.toml"', "NUL"),
        ('[[studio.object]]\nshape = "model"\nfile = "a\\u0000.obj"', "NUL"),
        ("[[bounce.layout]]\nbars = [1, 2, 3]\nmarked = [4]", "marked"),
    ],
)
def test_a_broken_level_is_named_and_the_rest_are_listed(home, command, text, cause):
    (home / "levels").mkdir()
    (home / "levels" / "broken.toml").write_text(text + "\n", "utf-8")
    status, out, err = command("check", "broken")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "broken.toml" in err
    assert cause in err
    status, out, err = command("list")
    assert (status, "free-flight" in out, "broken.toml" in err) == (0, True, True)


def test_a_level_as_notepad_saves_it_reads_like_a_clean_one(tmp_path):
    text = 'title = "黄山 {up}"\nextends = "canyon"\n\n[sky]\ntime = "night"\n'
    (tmp_path / "a.toml").write_text(text, "utf-8")
    (tmp_path / "山.TOML").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    level = levels.read(tmp_path / "山.TOML").level
    assert level == levels.read(tmp_path / "a.toml").level
    assert (level.sky.time, level.sky.clouds) == ("night", levels.find("canyon").level.sky.clouds)


def test_a_noise_recipe_changes_the_land_or_says_what_to_install(
    tmp_path, start, command, monkeypatch
):
    for name in ("perlin", "simplex"):
        (tmp_path / f"{name}.toml").write_text(
            f"[terrain]\ndepth = 3\nnoise = {{ kind = '{name}', ridged = true }}"
        )
    (tmp_path / "plain.toml").write_text("[terrain]\ndepth = 3")
    own, plain = (
        start(tmp_path / f"{name}.toml").scene.terrain.heights for name in ("simplex", "plain")
    )
    assert np.abs(own - plain).mean() > 20
    monkeypatch.setitem(sys.modules, "noise", None)
    assert "pip install noise" in command("check", tmp_path / "perlin.toml")[2]


def test_named_values_count_in_any_case(tmp_path):
    text = (
        'mode = "Race"\nextends = "Canyon"\naircraft = "SWIFT"\n[sky]\ntime = "Dawn"\n'
        '[terrain]\nnoise = { kind = "Simplex" }\n[[studio.light]]\nkind = "SPOT"'
    )
    level = levels.read(write(tmp_path, text)).level
    values = level.mode, level.sky.time, level.terrain.noise.kind, level.studio.light[0].kind
    assert values == ("race", "dawn", "simplex", "spot")
    assert (level.ground.trees, hangar.load(level.aircraft).path.stem) == ("bush", "swift")


def test_a_number_may_stand_in_quotes(tmp_path):
    assert levels.read(write(tmp_path, "[terrain]\nseed = '42'")).level.terrain.seed == 42


def test_sound_backslashes_and_quotes_are_left_alone(tmp_path):
    text = '# file = "C:\\temp"\nblurb = "“a”\\nb"\naircraft = "C:\\\\temp\\\\new.obj"'
    level = levels.read(write(tmp_path, text)).level
    assert (level.blurb, level.aircraft) == ("“a”\nb", r"C:\temp\new.obj")


def test_an_aircraft_file_is_read_and_refused_like_a_level(tmp_path, command):
    kestrel = (paths.RESOURCES / "aircraft" / "kestrel.toml").read_text("utf-8")
    path = tmp_path / "gull.toml"
    path.write_text(kestrel.replace("Kestrel", "Möwe").replace('"aileron"', '"Aileron"'), "cp1252")
    aircraft = hangar.load(str(path)).model.aircraft
    assert (aircraft.name, aircraft.wing) == ("Möwe", hangar.load("kestrel").model.aircraft.wing)
    assert r"model = 'C:\new.obj'" in command("check", write(tmp_path, r'model = "C:\new.obj"'))[2]
    assert "mean mass_kg?" in command("check", write(tmp_path, "[flight]\nmass = 900"))[2]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_one_accent_in_a_short_file_comes_out_right(tmp_path, encoding):
    for title in ("Höhe", "Über", "Zürich", "Cañón", "São João", "Ålesund", "Crête à 20°", "Alps"):
        (tmp_path / "a.toml").write_bytes(f'title = "{title}"'.encode(encoding))
        assert levels.read(tmp_path / "a.toml").level.title == title


def test_the_code_page_is_that_of_the_computer(tmp_path, monkeypatch):
    monkeypatch.setattr("game.storage.syntax.text.CODE_PAGE", "cp936")
    (tmp_path / "a.toml").write_bytes('title = "黄山"\n'.encode("cp936"))
    assert levels.read(tmp_path / "a.toml").level.title == "黄山"


def test_utf_8_is_not_taken_for_a_code_page(tmp_path):
    wren = (paths.RESOURCES / "aircraft" / "wren.toml").read_text("utf-8")
    (path := tmp_path / "a.toml").write_text(wren.replace("Wren", "埠悼负嚼"), "utf-8")
    assert hangar.load(str(path)).model.aircraft.name == "埠悼负嚼"


def test_the_shipped_levels_have_no_fault_and_no_ignored_key():
    entries, faults = levels.catalogue()
    assert (faults, [entry.notices for entry in entries if entry.notices]) == ([], [])


@pytest.mark.parametrize(
    ("text", "ignored"),
    [
        ("[course]\ndrones = 0\nring_radius_m = 30", ["mode is free: course.drones"]),
        ("mode = 'race'\n[start]\nheight_m = 9\nspeed_mps = 99", ["mode is race: start.height_m"]),
        ("mode = 'skim'\n[course]\nspacing_m = 300\ntwist = 1", ["skim: course.spacing_m"]),
        ("mode = 'race'\n[course]\nseed = 2\nrings = [[0, 0, 9], [99, 0, 9]]", [": course.seed"]),
        ("mode = 'landing'\n[course]\nseed = 2\nrings = [[0, 0, 9], [99, 0, 9]]", []),
        (
            "mode = 'race'\nstart.on = 'airfield'\ncourse.start_m = [0, 0, 9]",
            ["take-off: course.start_m"],
        ),
        ("[terrain]\ngenerator = 'smooth'\ndepth = 3\nwater = 0", ["smooth: terrain.depth"]),
        (ON_HILLS + "[terrain]\nseed = 3\nwater = 0", ["heightmap: terrain.water"]),
        ("scene = 'bounce'\nmode = 'race'\n[sky]\nmist = 1", ["bounce: mode, sky.mist"]),
        ("daily = true\n[sky]\nmist = 1\n[bounce]\nrestitution = 0", ["mist", "restitution"]),
        ("extends = 'canyon'\n" + ON_HILLS, []),
        ("extends = 'canyon'\n[terrain]\ngenerator = 'smooth'\ntalus = 2", [": terrain.talus"]),
    ],
)
def test_keys_that_do_nothing_are_named_unless_inherited(tmp_path, text, ignored):
    notices = levels.read(write(tmp_path, text)).with_seed(5).notices
    assert all(map(str.endswith, notices, ignored, strict=True)), notices


def test_the_table_of_keys_covers_every_scene_mode_and_key():
    in_scenes = {key for keys in level_keys.SCENE_KEYS.values() for key in keys}
    assert set(Level.__struct_fields__) - in_scenes == {
        "title",
        "blurb",
        "briefing",
        "order",
        "scene",
    }
    assert set(level_keys.MODE_KEYS) == {*get_args(ModeName), "tour"}
    for name in ("course", "start"):
        keys = {f"{name}.{key}" for key in getattr(Level(), name).__struct_fields__}
        assert keys <= {key for keys in level_keys.MODE_KEYS.values() for key in keys}


def test_a_key_that_the_generator_ignores_does_not_bear_on_a_best():
    def digest(**terrain):
        return conditions.rules_digest(Level(mode="race", terrain=TerrainRecipe(**terrain)))

    assert digest(generator="smooth", depth=3) == digest(generator="smooth")
    assert digest(depth=3) != digest()


def test_the_author_hears_of_ignored_keys_and_of_a_course_that_does_not_fit(tmp_path, command):
    text = (
        "mode = 'race'\n[terrain]\ngenerator = 'smooth'\nrelief_m = 10\n[course]\ndrones = 2\n"
        "ring_radius_m = 8\nrings = [[0, 0, 300], [300, 0, 300], [360, 150, 300], [900, 0, 300]]"
    )
    path = write(tmp_path, text)
    status, out, _err = command("check", path, "--json")
    no_medals, ignored = json.loads(out)["notices"]
    assert (status, "does not fit" in no_medals, "course.drones" in ignored) == (0, True, True)
    status, out, err = command("simulate", path, "--json")
    result = json.loads(out)
    assert (result["outcome"], result["crashes"], result["medal"]) == ("finished", 0, None)
    assert ignored in err


def test_a_stated_default_counts_on_a_heightmap_wherever_the_level_goes(tmp_path):
    def figures(name):
        level = headless.load(str(name), Options()).scene.venue.level
        return level.ground.tree_line_m, level.sky.cloud_base_m, level.fog.visibility_m

    paint_hills(tmp_path / "hills.png")
    stated = "[ground]\ntree_line_m = 470\n[sky]\ncloud_base_m = 1250\n[fog]\nvisibility_m = 2e4\n"
    defaults = (470, 1250, 20_000)
    assert not set(figures(write(tmp_path, ON_HILLS, "plain.toml"))) & set(defaults)
    write(tmp_path, ON_HILLS + stated, "land.toml")
    text = (
        "extends = 'land.toml'\nmode = 'race'\n[start]\nheight_m = 9\n[course]\nlength_m = 1500\n"
    )
    race = write(tmp_path, text + MEDALS)
    assert figures(race) == defaults
    saved = levels.read(level_writing.save_new("race", "{number}", levels.read(race).level))
    assert (saved.level.ground.states("tree_line_m"), saved.notices) == (True, ())
    assert not saved.level.ground.states("snow_line_m")
    headless.simulate(str(race), 0.1, tmp_path / "a.replay", Options())
    assert figures(tmp_path / "a.replay") == defaults


def test_a_heading_needs_no_place_even_if_it_is_the_default(tmp_path):
    def heading(start):
        path = write(tmp_path, f"[terrain]\ngenerator = 'smooth'\n[start]\n{start}")
        way = loading.load(levels.read(path)).scene.venue.route.ways[0]
        return round(np.degrees(np.arctan2(way.x, -way.z)))

    # In this order, a cache that took the second for the first would show.
    assert heading("") != 0
    assert (heading("heading_deg = 0"), heading("heading_deg = 77")) == (0, 77)


@pytest.mark.parametrize(("top", "relief_m"), [(0.5, 0), (0.501, 30)])
def test_a_flat_profile_makes_a_plain(top, relief_m):
    recipe = TerrainRecipe(profile=((0, 0.5), (1, top)), scour=0)
    heights, _catchments = generators.generate(recipe, loading.unwatched)
    assert np.ptp(heights) <= relief_m
    assert np.median(heights) > 1


def test_a_level_that_its_name_hides_is_told(home, command):
    for name in ("canyon.toml", "dunes.toml.txt"):
        write(home / "levels", "title = 'Mine'", name)
    status, out, err = command("list")
    assert (status, "Mine" in out, err.count("\n")) == (0, False, 2)
    assert "already a level called canyon" in err
    assert "Rename it to dunes.toml" in err
    assert "Rename it to dunes.toml" in command("check", home / "levels" / "dunes.toml")[2]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every name is Unicode")
def test_names_that_are_not_utf_8_work(tmp_path, command, monkeypatch):
    folder = tmp_path / os.fsdecode(b"H\xf6he")
    folder.mkdir()
    (folder / "cache").symlink_to(paths.cache())
    monkeypatch.setenv("RIDGELINE_HOME", str(folder))
    text = "mode = 'race'\n[course]\nlength_m = 1500\n" + MEDALS + ON_HILLS
    level = write(folder / "levels", text, os.fsdecode(b"B\xe4r.toml"))
    paint_hills(level.with_name("hills.png"))
    replay = folder / "a.replay"
    aircraft = level.parent.with_name(os.fsdecode(b"M\xf6we.toml"))
    shutil.copy(paths.RESOURCES / "aircraft" / "kestrel.toml", aircraft)
    words = "--seconds", 0.1, "--aircraft", aircraft, "--save-replay", replay
    assert command("simulate", level, *words)[0] == 0
    assert replays.read(replay).conditions.aircraft == "M\ufffdwe"
    assert json.loads(command("check", replay, "--json")[1])["level"] == "B\ufffdr"
    listed = msgspec.json.decode(command("list", "--json")[1])[-1]
    assert (listed["id"], listed["title"]) == ("B\ufffdr", "B\ufffdr")


def test_a_nul_in_a_name_is_refused_in_one_line(command):
    for words in (["check", "a\0.toml"], ["simulate", "studio", "--aircraft", "a\0.obj"]):
        status, _out, err = command(*words)
        assert (status, "a\\0." in err) == (2, True)
    with pytest.raises(PlayerError):
        levels.read(paths.LEVELS / "a\0.toml")


def test_the_folders_are_not_listed_again_for_each_level(home, monkeypatch):
    (home / "levels").mkdir()
    for number in range(5):
        parent = f"mine-{number - 1}" if number else "canyon"
        (home / "levels" / f"mine-{number}.toml").write_text(f'extends = "{parent}"')
    listing = Mock(wraps=levels.level_files)
    monkeypatch.setattr(levels, "level_files", listing)
    entries, faults = levels.catalogue()
    last = next(each for each in entries if each.id == "mine-4")
    assert (faults, listing.call_count) == ([], 1)
    assert last.level.terrain == levels.find("canyon").level.terrain
