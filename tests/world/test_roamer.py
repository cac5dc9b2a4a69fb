import pytest
from pyglm import glm

from game.geometry.transforms import UP, direction
from game.storage import hangar
from game.storage.level_files import levels
from game.world import viewpoint
from game.world.controls import HANDS_OFF
from game.world.flight.world import FlightWorld
from game.world.pilots.roamer import Roamer
from game.world.terrain import generators
from game.world.terrain.ground import Terrain


# Every kind of land and every powered aircraft. The clumsiest get the steepest land.
@pytest.mark.parametrize(
    ("land", "aircraft", "seed"),
    [
        ("free-flight", "buzzard", 114),
        ("canyon", "kestrel", 103),
        ("fjords", "swift", 104),
        ("islands", "heron", 105),
        ("volcano", "wren", 106),
        ("farmland", "swift", 101),
    ],
)
def test_ten_minutes_without_a_crash(land, aircraft, seed):
    recipe = levels.find(land).with_seed(seed).level.terrain
    terrain = Terrain(generators.generate(recipe, lambda share: None)[0], generators.CELL_M)
    (ground, heading), world = viewpoint.best_start(terrain, 0), FlightWorld(terrain)
    aircraft = hangar.load(aircraft).model.aircraft
    flyer = world.add_flyer(aircraft, ground + UP * 70, direction(heading) * 135)
    pilot, low_steps, farthest = Roamer(terrain, seed), 0, 0
    for _ in range(600):
        for _ in range(120):
            assert world.step([pilot.controls(flyer.plane)]) == []
        low_steps += flyer.height_m < 200
        farthest = max(farthest, glm.distance(flyer.plane.position, ground))
    assert low_steps > 300
    assert farthest > 2000


def test_the_glider_roams_the_windy_alps_and_touches_nothing(start):
    session = start("free-flight", aircraft="albatross")
    session.hand_over()
    flight, flyer = session.scene.flight, session.scene.player.flyer
    origin = flyer.plane.position
    while flight.world.time_s < 400:
        assert not {event.kind for event in flight.step(HANDS_OFF)} & {"graze", "crash"}
    assert glm.distance(flyer.plane.position.xz, origin.xz) > 2000
