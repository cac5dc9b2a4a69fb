import json
import struct
import zipfile

import imagecodecs
import numpy as np
import pytest
import tifffile
from PIL import Image

from game.errors import PlayerError
from game.storage import heightmaps
from game.world.terrain import elevation
from game.world.terrain.elevation import Elevation, HeightmapRecipe

SIDE = 61
ROW, COLUMN = np.indices((SIDE, SIDE))
# One peak, in the north-east.
LAND = np.round(300 + 900 * np.exp(-((ROW - 15) ** 2 + (COLUMN - 40) ** 2) / 90))


def asc(path, header="xllcorner 0\nyllcorner 0\ncellsize 30", mangle=str):
    rows = "\n".join(" ".join(map(str, row)) for row in LAND)
    path.write_bytes(
        mangle(f"ncols {SIDE}\nnrows {SIDE}\n{header}\nNODATA_value -1\n{rows}\n").encode()
    )


def tiff(path, values=LAND, scale=(30, 30), keys=((1024, 1),), top=0, **options):
    directory = [1, 1, 0, len(keys), *(n for key, value in keys for n in (key, 0, 1, value))]
    tags = [
        (33550, "d", 3, (*scale, 0)),
        (33922, "d", 6, (0, 0, 0, 10, top, 0)),
        (34735, "H", len(directory), directory),
    ]
    tifffile.imwrite(path, values, extratags=tags, **options)


def rgb(path, whole):
    Image.fromarray(
        np.dstack([whole.astype(int) >> shift & 255 for shift in (16, 8, 0)]).astype(np.uint8)
    ).save(path)


def zipped(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__MACOSX/._n59e010.hgt", "junk")
        archive.writestr("tiles/n59e010.hgt", LAND.astype(">i2").tobytes())


def windows_style(text):
    return "\ufeff" + text.upper().replace("\n", "\r\n\r\n").replace(".", ",")


# For each: how it is written, and its cell in metres.
KINDS = {
    "N59E010.HGT": (lambda p: LAND.astype(">i2").tofile(p), (944.0, 1856.7)),
    "tile.zip": (zipped, (944.0, 1856.7)),
    "plain.asc": (asc, (30, 30)),
    "山.ASC": (lambda p: asc(p, mangle=windows_style), (30, 30)),
    "degrees.asc": (
        lambda p: asc(p, "xllcenter 10\nyllcenter 59.97\ncellsize 0.001"),
        (55.8, 111.4),
    ),
    "big-endian.tif": (lambda p: tiff(p, LAND.astype(np.int16), byteorder=">"), (30, 30)),
    "lzw.tif": (
        lambda p: tiff(p, LAND.astype(np.float32), compression="lzw", predictor=True),
        (30, 30),
    ),
    "tiled.tiff": (lambda p: tiff(p, compression="zlib", tile=(16, 16), byteorder=">"), (30, 30)),
    "feet.tif": (lambda p: tiff(p, keys=((1024, 1), (3076, 9002))), (9.144, 9.144)),
    "degrees.tif": (
        lambda p: tiff(p, scale=(0.001, 0.001), keys=((1024, 2),), top=60.03),
        (55.8, 111.4),
    ),
    "upward.tif": (lambda p: tiff(p, LAND[::-1], scale=(30, -30)), (30, 30)),
    "grey.png": (lambda p: Image.fromarray(LAND.astype(np.uint16)).save(p), None),
    "deep-grey.png": (
        lambda p: p.write_bytes(imagecodecs.png_encode(np.dstack([LAND] * 3).astype(np.uint16))),
        None,
    ),
    "terrarium.png": (lambda p: rgb(p, (LAND + 32768) * 256), None),
    "mapbox-10-5-512.png": (lambda p: rgb(p, (LAND + 10000) * 10), (641.6, 641.6)),
    "unity.raw": (lambda p: LAND[::-1].astype("<u2").tofile(p), None),
    "mac.r16": (lambda p: LAND[::-1].astype(">u2").tofile(p), None),
}


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_reads_as_the_same_land(tmp_path, name):
    write, cell_m = KINDS[name]
    write(tmp_path / name)
    data = heightmaps.read(tmp_path / name)
    assert np.array_equal(data.north_up, LAND)
    assert data.cell_m == (cell_m and pytest.approx(cell_m, rel=0.002))


@pytest.mark.parametrize("name", KINDS)
def test_a_spoilt_file_gets_one_line_or_still_reads(tmp_path, command, name):
    path, rng = tmp_path / name, np.random.default_rng(len(name))
    KINDS[name][0](path)
    whole = path.read_bytes()
    for data in (b"", whole[: len(whole) // 2 + 7], b"<html>Not found</html>\n"):
        path.write_bytes(data)
        status, out, err = command("check", path)
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert name in err
    for _ in range(25):
        noisy = np.frombuffer(whole, np.uint8).copy()
        noisy[rng.integers(0, 250, 3)] = rng.integers(0, 256, 3)
        noisy.tofile(path)
        status, _, err = command("check", path)
        assert (status, err.count("\n")) in ((0, 0), (2, 1)), err


def test_check_reports_the_file_as_it_is(tmp_path, command):
    land = LAND.astype(np.float32)
    land[0, :4] = np.nan, -3.4e38, -32768, -9999
    tiff(tmp_path / "voids.tif", land)
    assert json.loads(command("check", tmp_path / "voids.tif", "--json")[1]) == {
        "kind": "heightmap",
        "rows": SIDE,
        "cols": SIDE,
        "min": 300,
        "max": 1200,
        "summit": [15, 40],
        "cell_m": [30, 30],
        "voids": 4,
    }


def test_what_is_too_large_or_not_heights_is_refused(tmp_path):
    (tmp_path / "huge.asc").write_text("ncols 90000\nnrows 90000\ncellsize 1\n1 2 3\n")
    (tmp_path / "huge.bmp").write_bytes(
        b"BM" + struct.pack("<3I3i2H6I", 0, 0, 54, 40, 50_000, 50_000, 1, 24, *[0] * 6)
    )
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (9, 9, 3), np.uint8)).save(
        tmp_path / "photo.png"
    )
    for name, cause in (
        ("huge.asc", "limit"),
        ("huge.bmp", "limit"),
        ("photo.png", "colour picture"),
    ):
        with pytest.raises(PlayerError, match=cause):
            heightmaps.read(tmp_path / name)


def test_the_world_keeps_north_scale_and_sea_and_fills_voids():
    land = (LAND - 290).astype(np.float32)
    land[:, :12], land[45:48, 30:33] = 0, np.nan
    world = elevation.fit(Elevation(land, (100, 200)), HeightmapRecipe(file=""), 1)
    heights, cell_m = world["heights"], float(world["cell_m"])
    west, north, east, south = world["region_m"]
    assert (east - west, south - north) == pytest.approx((6100, 12_200), abs=20)

    def at(row, column):
        return heights[
            round((north + row * 200 + 100) / cell_m), round((west + column * 100 + 50) / cell_m)
        ]

    assert at(15, 40) == pytest.approx(910, abs=20)
    assert at(30, 4) < -2
    assert 0 < at(46, 31) < 30
    assert heights.dtype == np.float32
    assert np.abs(heights[0] - heights[-1]).max() < 15


def test_eight_bit_steps_are_smoothed():
    ramp = np.tile(np.arange(700, dtype=np.float32) // 7 + 1, (700, 1))
    recipe = HeightmapRecipe(file="", relief_m=400)
    rise = np.diff(elevation.fit(Elevation(ramp, None, None), recipe, 1)["heights"][1024, 700:1300])
    assert rise.max() < 2.5 * rise.mean()


def test_a_large_tile_is_flown_safely_and_raced(tmp_path, start):
    rows, columns = np.indices((1201, 1201))
    (900 + 700 * np.sin(rows / 19) * np.cos(columns / 23)).astype(">i2").tofile(
        tmp_path / "N46E007.hgt"
    )
    (tmp_path / "race.toml").write_text('mode = "race"\n[heightmap]\nfile = "N46E007.hgt"\n')
    session = start(tmp_path / "race.toml")
    assert "large" in session.scene.cues[0].text
    session.play_out(200)
    assert (session.scene.outcome, session.scene.result().crashes) == ("finished", 0)
