import re

import msgspec
import numpy as np
import pytest

from game import paths
from game.scenes.level import Level
from game.scenes.studio.recipe import StudioRecipe
from game.world.recipes import Table

DOCS = paths.ROOT / "docs"
LEVELS_PAGE = (DOCS / "levels.md").read_text("utf-8")


def test_the_examples_load(tmp_path, command):
    pages = (DOCS / f"{name}.md" for name in ("levels", "heightmaps", "aircraft"))
    examples = re.findall(r"```toml\n(.*?)```", "".join(p.read_text("utf-8") for p in pages), re.S)
    rows, columns = np.indices((121, 121))
    (900 + 700 * np.sin(rows / 2) * np.cos(columns / 3)).astype(">i2").tofile(
        tmp_path / "N46E007.hgt"
    )
    (tmp_path / "glider.obj").write_text("v 0 0 0\nv 3 0 1\nv -3 0 1\nf 1 2 3\n")
    assert len(examples) >= 5
    for text in examples:
        (tmp_path / "example.toml").write_text(text)
        status, _, err = command("check", tmp_path / "example.toml")
        assert (status, err) == (0, "")


def test_the_reference_names_every_key():
    level = Level()
    names = ("terrain", "ground", "sky", "fog", "start", "course", "weather")
    tables = (level, *(getattr(level, name) for name in names))
    for field in (field for table in tables for field in msgspec.structs.fields(table)):
        assert re.search(rf"`\[*{field.name}\b", LEVELS_PAGE), field.name


def test_the_studios_page_names_every_key_and_its_example_loads(tmp_path, command):
    page = (DOCS / "studio.md").read_text("utf-8")
    for table in Table.__subclasses__():
        if table.__module__ == StudioRecipe.__module__:
            assert [key for key in table.__struct_fields__ if f"`{key}`" not in page] == []
    (tmp_path / "example.toml").write_text(re.findall(r"```toml\n(.*?)```", page, re.S)[0])
    assert command("check", tmp_path / "example.toml")[::2] == (0, "")


@pytest.mark.parametrize(
    "page", [paths.ROOT / "README.md", *DOCS.glob("*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
