import gzip
import json

import numpy as np
import pytest
from rasterio import Affine
from rasterio.crs import CRS

from game.errors import PlayerError
from tests.storage.heightmaps.made import (
    COLUMN,
    LAND,
    ROW,
    SIDE,
    UTM,
    asc,
    grid,
    hgt,
    picture,
    plain,
    raster,
    read,
    rgb,
    zipped,
)

FOOT, SURVEY_FOOT = 0.3048, 1200 / 3937
MARS = "+proj=longlat +R=3396190"


def windows_style(text):
    return "\ufeff" + text.upper().replace("\n", "\r\n\r\n").replace(".", ",")


def xyz(path):
    cells = zip(COLUMN.flat, ROW.flat, LAND[::-1].flat, strict=True)
    lines = (f"{500_000 + 30 * x},{5_200_000 + 30 * y},{z}\n" for x, y, z in cells)
    path.write_text("x,y,z\n" + "".join(lines))


def beside(write, suffix, text):
    return lambda path: (write(path), path.with_suffix(suffix).write_text(text))


def grey(path):
    picture(path, LAND.astype(np.uint16))


def scaled(file):
    file.scales, file.offsets = [0.5], [100]


WORLD_FILE = "25\n0\n0\n-25\n500000\n5200000\n"
# For each: how it is written, and its cell in metres.
KINDS = {
    "N59E010.HGT": (hgt, (944.0, 1856.7)),
    "N59E010.hgt.gz": (
        lambda p: p.write_bytes(gzip.compress(LAND.astype(">i2").tobytes())),
        (944.0, 1856.7),
    ),
    "tile.zip": (lambda p: zipped(p, hgt(p.with_name("n59e010.hgt"))), (944.0, 1856.7)),
    "plain.asc": (asc, (30, 30)),
    "山.ASC": (lambda p: asc(p, mangle=windows_style), (30, 30)),
    "degrees.asc": (
        lambda p: asc(p, "xllcenter 10\nyllcenter 59.97\ncellsize 0.001"),
        (55.8, 111.4),
    ),
    "points.xyz": (xyz, (30, 30)),
    "esri.bil": (lambda p: raster(p, LAND.astype("i2"), driver="EHdr"), (30, 30)),
    "lzw.tif": (lambda p: raster(p, compress="lzw", predictor=3, endianness="big"), (30, 30)),
    "scaled.tif": (lambda p: raster(p, ((LAND - 100) * 2).astype("i2"), then=scaled), (30, 30)),
    "upward.tif": (lambda p: raster(p, LAND[::-1], UTM, Affine(30, 0, 5e5, 0, 30, 5e6)), (30, 30)),
    "world.tif": (beside(plain, ".TFW", WORLD_FILE), (25, 25)),
    "world.png": (beside(grey, ".pgw", WORLD_FILE), (25, 25)),
    "grey.png": (grey, None),
    "deep-grey.png": (lambda p: plain(p, np.stack([LAND] * 3).astype("u2"), driver="PNG"), None),
    "terrarium.png": (lambda p: rgb(p, (LAND + 32768) * 256), None),
    "mapbox-10-5-512.png": (lambda p: rgb(p, (LAND + 10000) * 10), (641.6, 641.6)),
    "unity.raw": (lambda p: LAND[::-1].astype("<u2").tofile(p), None),
    "mac.r16": (lambda p: LAND[::-1].astype(">u2").tofile(p), None),
    "float.raw": (lambda p: LAND[::-1].astype("<f4").tofile(p), None),
    "mac.r32": (lambda p: LAND[::-1].astype(">f4").tofile(p), None),
}


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_reads_as_the_same_land(tmp_path, name):
    write, cell_m = KINDS[name]
    write(tmp_path / name)
    data = read(tmp_path / name)
    assert np.array_equal(data.heights, LAND)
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
    for _ in range(8):
        noisy = np.frombuffer(whole, np.uint8).copy()
        noisy[rng.integers(0, 250, 3)] = rng.integers(0, 256, 3)
        noisy.tofile(path)
        status, _, err = command("check", path)
        assert (status, err.count("\n")) in ((0, 0), (2, 1)), err


@pytest.mark.parametrize(
    ("crs", "transform", "cell_m", "latitude"),
    [
        (UTM, grid(), (30, 30), 46.95),
        ("EPSG:4326", grid(0.001, 10, 60.03), (55.8, 111.4), 60),
        ("EPSG:3857", grid(60, 1e6, 8_401_568), (30.08, 30.03), 60),
        # Polar stereographic, true at 70° north, at the pole.
        ("EPSG:3413", grid(100, -3050, 3050), (103.1, 103.1), 90),
        ("EPSG:2232", grid(100, 3e6, 1.6e6), (30.48, 30.48), 39.47),
        ("+proj=eqc +R=3396190", grid(200, 0, 3_562_582), (100, 200), 60),
        (MARS, grid(0.01, 0, 0.305), (592.7, 592.7), 0),
    ],
)
def test_cells_have_their_size_on_the_ground(tmp_path, crs, transform, cell_m, latitude):
    data = read(raster(tmp_path / "a.tif", LAND, crs, transform))
    assert data.cell_m == pytest.approx(cell_m, rel=0.001)
    assert data.latitude == pytest.approx(latitude, abs=0.02)
    assert data.is_earth == ("+R=" not in crs)


@pytest.mark.parametrize(
    ("crs", "band", "unit", "in_doubt"),
    [
        (UTM, "", 1, False),
        (UTM, "ft", FOOT, False),
        (UTM, "cm", 0.01, False),
        ("EPSG:26913+6360", "", SURVEY_FOOT, False),
        ("EPSG:2232+5703", "", 1, False),
        ("EPSG:2232", "metre", 1, False),
        ("EPSG:2232", "", SURVEY_FOOT, True),
    ],
)
def test_heights_have_a_unit_of_their_own(tmp_path, crs, band, unit, in_doubt):
    data = read(
        raster(tmp_path / "a.tif", crs=crs, then=lambda f: band and f.set_band_unit(1, band))
    )
    assert (data.metres_per_unit, bool(data.doubts)) == (pytest.approx(unit), in_doubt)


def test_a_prj_gives_both_units(tmp_path):
    (tmp_path / "a.prj").write_text(CRS.from_string("EPSG:26913+6360").to_wkt(version="WKT1_ESRI"))
    data = read(asc(tmp_path / "a.asc", "xllcorner 500000\nyllcorner 4400000\ncellsize 30"))
    assert (data.cell_m, data.metres_per_unit) == ((30, 30), pytest.approx(SURVEY_FOOT))


def test_voids_come_from_masks_sparse_tiles_and_black(tmp_path):
    kept = (ROW < 32) & (COLUMN < 48)
    raster(tmp_path / "mask.tif", then=lambda file: file.write_mask(kept))
    raster(tmp_path / "beside.tif")
    plain(tmp_path / "beside.tif.msk", kept.astype(np.uint8) * 255)
    raster(tmp_path / "marked.tif", np.where(kept, LAND, 65535).astype("u2"))
    raster(tmp_path / "declared.tif", np.where(kept, LAND, 7), nodata=7)
    tiles = {"tiled": True, "blockxsize": 16, "blockysize": 16, "sparse_ok": True}
    raster(tmp_path / "sparse.tif", LAND * kept, **tiles)
    rgb(tmp_path / "black.png", (LAND + 10000) * 10 * kept)
    for name in ("mask.tif", "beside.tif", "marked.tif", "declared.tif", "sparse.tif", "black.png"):
        heights = read(tmp_path / name).heights
        assert np.array_equal(heights, np.where(kept, LAND, np.nan), equal_nan=True), name


def test_a_stretched_summit_is_no_void(tmp_path, command):
    raster(tmp_path / "a.tif", ((LAND - 300) / 900 * 65535).astype("u2"))
    report = json.loads(command("check", tmp_path / "a.tif", "--json")[1])
    assert (report["max"], report["voids"], report["metres_per_unit"]) == (65535, 0, None)
    assert "`relief_m`" in report["notices"]


def test_check_reports_the_file_as_it_is(tmp_path, command):
    land = LAND.copy()
    land[0, :4] = np.nan, -3.4e38, -32768, -9999
    raster(tmp_path / "voids.tif", land, UTM, Affine(30, 0, 5e5, 0, 30, 5e6))
    assert json.loads(command("check", tmp_path / "voids.tif", "--json")[1]) == {
        "kind": "heightmap",
        "rows": SIDE,
        "cols": SIDE,
        "min": 300,
        "max": 1200,
        "summit": [15, 40],
        "cell_m": [30, 30],
        "voids": 4,
        "metres_per_unit": 1,
    }


def tinted(path):
    shade = (LAND - 300) / 20
    picture(path, np.dstack([100 + shade, 80 + shade, 40 + shade]).astype(np.uint8))


def tenths(path):
    asc(path, "xllcorner 5\nyllcorner 56.95\ncellsize 0.1")


def oblong(path):
    np.tile(LAND[::-1, :60], 2)[:60].astype("<u2").tofile(path)


@pytest.mark.parametrize(
    ("name", "write", "keys", "top", "cell_m"),
    [
        ("home.hgt", hgt, {"latitude_deg": 59.5}, 1200, (944.0, 1856.7)),
        ("a.asc", tenths, {"map_unit": "degrees"}, 1200, (5580, 11141)),
        ("a.asc", tenths, {"map_unit": "feet"}, 1200, (0.03048, 0.03048)),
        ("tinted.png", tinted, {"encoding": "grey"}, 355 / 3, None),
        ("gsi.png", lambda p: rgb(p, LAND * 100), {"encoding": "gsi"}, 1200, None),
        ("oblong.raw", oblong, {"columns": 120}, 1200, None),
    ],
)
def test_an_ambiguous_file_names_the_key_that_settles_it(tmp_path, name, write, keys, top, cell_m):
    write(tmp_path / name)
    with pytest.raises(PlayerError, match=f"`{next(iter(keys))}`"):
        read(tmp_path / name)
    data = read(tmp_path / name, **keys)
    assert data.heights.max() == pytest.approx(top)
    assert data.cell_m == (cell_m and pytest.approx(cell_m, rel=0.002))


@pytest.mark.parametrize(
    ("mangle", "cause"),
    [
        (lambda text: text.replace("1200.0", "n/a"), "line 22 holds"),
        (lambda text: text.replace("1200.0", "12 00"), "3,722 values"),
        (lambda text: text.replace("ncols 61", "ncols 9000000"), "limit"),
    ],
)
def test_a_fault_in_a_text_grid_is_named(tmp_path, mangle, cause):
    with pytest.raises(PlayerError, match=cause):
        read(asc(tmp_path / "a.asc", mangle=mangle))
