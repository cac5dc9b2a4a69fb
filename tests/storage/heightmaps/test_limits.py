"""What a heightmap may cost, and what it may reach."""

import gzip
import struct
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import pytest

from game.errors import PlayerError
from game.scenes.level import Level
from game.storage import conditions, heightmaps
from game.storage.heightmaps import pictures, sources, text_grids
from game.world.terrain.elevation import HeightmapRecipe
from tests.storage.heightmaps.made import LAND, asc, hgt, picture, raster, read, zipped

# In a process of its own, because GDAL may hold the GIL while it waits for an answer.
SERVER = """
from http.server import HTTPServer, SimpleHTTPRequestHandler
server = HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler)
print(server.server_port, flush=True)
server.serve_forever()
"""
VRT = """<VRTDataset rasterXSize="61" rasterYSize="61">
<Metadata><MDI key="INTERNAL_MASK_FLAGS_1">2</MDI></Metadata>
<VRTRasterBand dataType="Byte" band="1"><SimpleSource><SourceFilename>{}</SourceFilename>
</SimpleSource></VRTRasterBand></VRTDataset>"""


def test_no_file_reaches_the_network_or_another_file(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    other = raster(tmp_path / "other.tif")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SERVER], cwd=tmp_path, **pipes) as server:
        try:
            url = f"http://127.0.0.1:{int(server.stdout.readline())}/other.tif"
            for target in (url, f"/vsicurl/{url}", other):
                _point_at(str(target), tmp_path)
        finally:
            server.terminate()
        assert not server.stderr.read()


def _point_at(target, folder):
    for name in ("a.tif", "a.xyz", "masked.tif.msk", "plain.tif.ovr"):
        (folder / name).write_text(VRT.format(target))
    for name in ("masked.tif", "plain.tif"):
        (folder / name).write_bytes((folder / "other.tif").read_bytes())
    (folder / "tagged.tif").unlink(missing_ok=True)
    raster(
        folder / "tagged.tif", then=lambda f: f.update_tags(ns="OVERVIEWS", OVERVIEW_FILE=target)
    )
    for name in ("a.tif", "a.xyz", "masked.tif", "tagged.tif"):
        with pytest.raises(PlayerError):
            read(folder / name)
    assert np.array_equal(read(folder / "plain.tif").heights, LAND)


def test_what_is_too_large_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "LARGEST_UNPACKED", 5000)
    monkeypatch.setattr(text_grids, "LARGEST_BYTES", 5000)
    header = struct.pack("<3I3i2H6I", 0, 0, 54, 40, 50_000, 50_000, 1, 24, *[0] * 6)
    (tmp_path / "a.bmp").write_bytes(b"BM" + header)
    (tmp_path / "N46E007.hgt.gz").write_bytes(gzip.compress(bytes(7442)))
    zipped(tmp_path / "a.zip", hgt(tmp_path / "N46E007.hgt"))
    asc(tmp_path / "a.asc")
    for name in ("a.bmp", "N46E007.hgt.gz", "a.zip", "a.asc"):
        with pytest.raises(PlayerError, match="limit"):
            read(tmp_path / name)


def test_a_large_picture_reads_as_a_small_one_does(tmp_path, monkeypatch):
    shade = (LAND / 5).astype(np.uint8)
    path = picture(tmp_path / "a.png", np.dstack([shade, shade, shade, shade - 60]))
    small = read(path).heights
    monkeypatch.setattr(pictures, "MOST_UNPACKED", 100)
    assert np.array_equal(read(path).heights, small, equal_nan=True)
    assert np.array_equal(np.isnan(small), shade == 60)


def test_a_huge_file_is_hashed_in_pieces_from_all_over(tmp_path, monkeypatch):
    monkeypatch.setattr(conditions, "HASHED_BYTES", 800)
    monkeypatch.setattr(conditions, "HASHED_PIECES", 8)
    repainted = LAND.copy()
    repainted[50:] += 1
    files = hgt(tmp_path / "a.hgt"), hgt(tmp_path / "b.hgt"), hgt(tmp_path / "c.hgt", repainted)
    a, b, c = (
        conditions.heights_digest(Level(heightmap=HeightmapRecipe(file=str(f)))) for f in files
    )
    assert a == b != c


@pytest.mark.parametrize("fault", [OSError, None], ids=["refused", "not made, as under Wine"])
def test_a_file_is_read_where_no_link_can_be_made(tmp_path, monkeypatch, fault):
    monkeypatch.setattr("pathlib.Path.symlink_to", Mock(side_effect=fault))
    with heightmaps.opened(HeightmapRecipe(file=str(raster(tmp_path / "hill.tif")))) as data:
        assert np.array_equal(data.heights[:, :], LAND)
