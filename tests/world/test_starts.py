"""No flight starts inside a cliff, or so near one that it cannot get away."""

import numpy as np
import pytest
from pyglm import glm

from game.scenes.flight import planning
from game.scenes.level import Level, Start
from game.world.course.airstrip import Airstrip
from game.world.course.recipe import CourseRecipe
from game.world.terrain.ground import Terrain

ROW, COLUMN = np.indices((512, 512))
# Walls 400 m tall run east and west, 100 m thick and 2,560 m apart.
WALLS = Terrain(np.where(ROW % 128 < 5, 400, 5).astype(np.float32), 20)


@pytest.mark.parametrize(
    "level",
    [
        Level(),
        Level(start=Start(at_m=(900, 2800))),
        Level(mode="race"),
        Level(mode="skim"),
        Level(mode="targets", course=CourseRecipe(rings=((900, 3100, 30), (900, 3600, 30)))),
        Level(mode="landing"),
    ],
)
def test_the_first_stretch_is_clear(level):
    strip = Airstrip(glm.dvec3(900, 5, 400), 0) if level.mode == "landing" else None
    route = planning.plan(level, WALLS, strip)
    place, way = route.places[0], route.ways[0]
    assert WALLS.first_hit(place, place + way * 300) is None


def test_a_start_with_room_ahead_keeps_its_height():
    level = Level(start=Start(at_m=(900, 2800), heading_deg=90, height_m=4))
    assert planning.plan(level, WALLS, None).places[0].y == 9


def test_a_large_tile_is_flown_safely_and_raced(tmp_path, start):
    rows, columns = np.indices((1201, 1201))
    land = 900 + 700 * np.sin(rows / 19) * np.cos(columns / 23)
    land.astype(">i2").tofile(tmp_path / "N46E007.hgt")
    (tmp_path / "race.toml").write_text('mode = "race"\n[heightmap]\nfile = "N46E007.hgt"\n')
    session = start(tmp_path / "race.toml")
    assert "large" in session.scene.cues[0].text
    session.play_out(200)
    assert (session.scene.outcome, session.scene.result().crashes) == ("finished", 0)


def test_a_sea_cliff_is_flown_safely_and_the_guess_is_told(tmp_path, start):
    rows, columns = np.indices((64, 64))
    land = 200 + 1000 * np.exp(-((rows - 12) ** 2 + (columns - 40) ** 2) / 400)
    (land * ((rows < 36) | (columns > 31))).astype("<u2").tofile(tmp_path / "cliff.raw")
    (tmp_path / "cliff.toml").write_text('[heightmap]\nfile = "cliff.raw"\ncell_m = 30')
    session = start(tmp_path / "cliff.toml")
    assert any("`relief_m`" in cue.text for cue in session.scene.cues)
    session.play_out(5)
    assert session.scene.result().crashes == 0
