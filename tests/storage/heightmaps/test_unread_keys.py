import numpy as np
import pytest
from PIL import Image

from game.storage import heightmaps
from game.world.terrain.elevation import HeightmapRecipe

KEYS = {"columns": 64, "encoding": "mapbox", "map_unit": "metres"}


@pytest.mark.parametrize(
    ("name", "read"), [("a.r16", "columns"), ("a.png", "encoding"), ("a.asc", "map_unit")]
)
def test_a_key_that_this_kind_of_file_ignores_is_named(tmp_path, name, read):
    heights = np.add.outer(np.arange(64), np.arange(64))
    heights.astype("<u2").tofile(tmp_path / "a.r16")
    Image.fromarray(np.dstack([heights * 0 + 1, heights * 0 + 140, heights]).astype("u1")).save(
        tmp_path / "a.png"
    )
    header = "ncols 64\nnrows 64\nxllcorner 500\nyllcorner 500\ncellsize 30"
    np.savetxt(tmp_path / "a.asc", heights, "%d", header=header, comments="")
    with heightmaps.opened(HeightmapRecipe(str(tmp_path / name), **KEYS)) as data:
        named = {key for key in KEYS if any(f"`{key}` is ignored" in d for d in data.doubts)}
    assert named == KEYS.keys() - {read}
