import math

import pytest
from pyglm import glm

from game.errors import PlayerError
from game.geometry.transforms import heading_of
from game.storage.level_files import levels

WORLD = 'extends = "farmland"\nkeep_landmarks = true\n'


@pytest.fixture
def level(tmp_path):
    def write(text):
        (path := tmp_path / "mine.toml").write_text(WORLD + text)
        return path

    return write


def test_a_landing_leads_through_its_rings_and_round_to_its_own_airfield(start, level):
    session = start(
        level("""mode = "landing"
        course = {start_m = [5600, 5600, 250], rings = [[5600, 6200, 250, 40, 170]]}
        landmark = [{kind = "airfield", at_m = [5000, 5000]}]""")
    )
    world = session.scene.flight.world
    assert (world.rings[0].radius_m, world.flyers[0].position.z) == (40, 5600)
    assert math.degrees(heading_of(world.rings[0].way)) == pytest.approx(170, abs=2)
    session.play_out(120)
    mode = session.scene.flight.mode
    assert (mode.outcome, mode.flyer.rings_passed, mode.flyer.rings_missed) == ("finished", 5, 0)
    assert glm.distance(mode.flyer.position.xz, glm.dvec2(5000, 5000)) < 500
    score, mode.flyer.rings_missed = mode.score, 2
    mode.judge([next(e for _, e in session.scene.result().recording.events if e.kind == "stop")])
    assert mode.score == score - 10


def test_units_and_the_player_start_at_their_own_spots(start, level):
    world = start(
        level("""mode = "combat"
        course = {start_m = [5000, 9000, 900], start_heading_deg = 90}
        unit = [
          {kind = "fighter", at_m = [7000, 9000], height_m = 900, heading_deg = 270},
          {kind = "radar", at_m = [5000, 5000]},
          {kind = "bomber", at_m = [6000, 8000], heading_deg = 180, travel_m = 2000},
        ]""")
    ).scene.flight.world
    player, fighter, bomber = world.flyers
    assert (player.position.xz, player.nose.x) == (glm.dvec2(5000, 9000), pytest.approx(1, abs=0.1))
    assert (fighter.position.xz, round(fighter.nose.x)) == (glm.dvec2(7000, 9000), -1)
    assert world.terrain.clearance(fighter.position) == pytest.approx(900)
    assert glm.distance(bomber.position.xz, glm.dvec2(6000, 8000)) < 1 < bomber.velocity.z
    assert world.units[0].position.xz == glm.dvec2(5000, 5000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("course.rings = [[0, 0, 50, 3], [900, 0, 50]]", "a radius from 8 to 200"),
        ("course.rings = [[0, 0, -5], [900, 0, 50]]", "a height is from 0"),
        ("course = {start_m = [0, 0, 50], rings = [[20, 0, 50]]}", "50 m or more apart"),
        ('unit = [{kind = "flak", at_m = [0, 0], along = 0.2}]', "takes the place of `along`"),
        ('unit = [{kind = "tank", heading_deg = 90}]', "need `at_m`"),
    ],
)
def test_mistakes_are_named(level, text, cause):
    with pytest.raises(PlayerError, match=cause):
        levels.read(level(text))
