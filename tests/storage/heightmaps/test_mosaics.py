import json
import shutil

import numpy as np
import pytest

from game.errors import PlayerError
from game.options import Options
from game.storage import conditions, opening
from game.storage.level_files import attachments, level_writing, levels
from tests.storage.heightmaps import made
from tests.storage.heightmaps.made import LAND, grid, hgt, raster, read, zipped

EAST = LAND + 5


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tiles").mkdir()
    return tmp_path / "tiles"


@pytest.fixture
def pair(folder):
    east = raster(folder / "a.tif", EAST, transform=grid(west=501_830))
    return [east, raster(folder / "b.tif")]


def test_files_a_folder_and_a_zip_make_the_same_mosaic(tmp_path, folder, pair):
    both = np.hstack([LAND, EAST])
    assert np.array_equal(read(*pair).heights, both)
    assert np.array_equal(read(folder).heights, both)
    assert np.array_equal(read(zipped(tmp_path / "all.zip", *pair)).heights, both)


def test_zipped_srtm_tiles_share_their_edges_and_leave_gaps_void(folder):
    for name in ("S01W001", "N00E000"):
        zipped(folder / f"{name}.hgt.zip", hgt(folder / f"{name}.hgt"))
    hgt(folder / "N00E000.hgt")
    data = read(folder)
    assert (data.heights.shape, data.latitude) == ((121, 121), pytest.approx(0))
    assert data.heights[15, 100] == data.heights[75, 40] == 1200
    assert np.isnan(data.heights).sum() == 2 * 60 * 60


def test_a_coarser_tile_is_enlarged(folder):
    raster(folder / "fine.tif", LAND[:60, :60])
    raster(folder / "coarse.tif", EAST[:30, :30], transform=grid(60, 501_800))
    assert np.array_equal(read(folder).heights[:, 60:], EAST[:30, :30].repeat(2, 0).repeat(2, 1))


def test_web_map_tiles_are_joined_by_their_paths(folder):
    (folder / "9/7").mkdir(parents=True)
    for y, land in ((200, LAND), (201, EAST)):
        made.rgb(folder / f"9/7/{y}.png", (land + 32768) * 256)
    assert np.array_equal(read(folder).heights, np.vstack([LAND, EAST]))


def test_masks_and_textures_are_not_the_heights(folder):
    files = [
        made.plain(folder / "a.tif", (LAND > 500).astype(np.uint8)),
        made.picture(
            folder / "b.png", np.random.default_rng(1).integers(0, 256, (9, 9, 3), np.uint8)
        ),
        made.picture(folder / "flow_mask.png", EAST.astype(np.uint16)),
        made.picture(folder / "island.png", LAND.astype(np.uint16)),
    ]
    assert np.array_equal(read(zipped(folder / "all.zip", *files)).heights, LAND)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "either a.tif or b.tif"),
        ({"crs": "EPSG:32633", "transform": grid(west=501_830)}, "different map projections"),
        ({"transform": grid(west=9e6, north=0)}, "too far apart"),
        ({"transform": grid(west=501_830), "then": lambda f: f.set_band_unit(1, "ft")}, "units"),
    ],
)
def test_what_cannot_be_joined_is_refused(folder, options, cause):
    raster(folder / "a.tif")
    raster(folder / "b.tif", **options)
    with pytest.raises(PlayerError, match=cause):
        read(folder)


def test_a_damaged_tile_is_named(folder, pair):
    pair[1].write_bytes(pair[1].read_bytes()[:5000])
    with pytest.raises(PlayerError, match=r"b\.tif: it is cut off"):
        read(folder)


def test_the_command_line_and_a_drop_take_several_files(folder, pair, command):
    others = [folder / "a.tfw", folder / "notes.txt"]
    assert json.loads(command("check", *pair, others[0], "--json")[1])["cols"] == 122
    assert json.loads(command("check", folder, "--json")[1])["cols"] == 122
    assert "only heightmaps" in command("simulate", "canyon", pair[0])[2]
    entry, _replay = Options(more_files=[str(pair[1])]).find(str(pair[0]))
    assert entry.level.heightmap.files == tuple(map(str, pair))
    assert opening.to_open([*others, *pair]) == pair
    assert opening.to_open([folder / "skin.png", folder / "jet.obj"]) == [folder / "jet.obj"]


@pytest.mark.parametrize("file", ['"tiles"', '["tiles/a.tif", "tiles/b.asc"]'])
def test_a_level_names_a_mosaic_and_is_saved_with_all_of_it(tmp_path, folder, file):
    made.plain(folder / "a.tif")
    (folder / "a.tfw").write_text("30\n0\n0\n-30\n1845\n1815\n")
    made.asc(folder / "b.asc")
    assert [each.name for each in attachments.files_of(folder)] == ["a.tif", "a.tfw", "b.asc"]
    (tmp_path / "mine.toml").write_text(f"[heightmap]\nfile = {file}")
    level = levels.read(tmp_path / "mine.toml").level
    digest, saved = conditions.heights_digest(level), level_writing.save_new("copy", "Copy", level)
    shutil.rmtree(folder)
    copy = levels.read(saved).level
    assert conditions.heights_digest(copy) == digest
    assert np.array_equal(read(*copy.heightmap.files).heights, np.hstack([LAND, LAND]))


def test_the_voids_of_one_tile_do_not_cover_another(folder):
    raster(folder / "a.tif")
    raster(folder / "b.tif", LAND * np.nan, transform=grid(west=500_300))
    assert np.array_equal(read(folder).heights[:, :61], LAND)
