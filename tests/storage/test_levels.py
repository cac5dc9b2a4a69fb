import sys

import numpy as np
import pytest

from game.storage import levels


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
        ("[[bounce.layout]]\nbars = [1, 2, 3]\nmarked = [4]", "marked"),
    ],
)
def test_a_broken_level_is_named_and_the_rest_are_listed(home, command, text, cause):
    (home / "levels").mkdir()
    (home / "levels" / "broken.toml").write_text(text + "\n")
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
