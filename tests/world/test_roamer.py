import pytest
from pyglm import glm

from game.geometry.transforms import UP, direction
from game.storage import hangar, levels
from game.world import viewpoint
from game.world.flight.world import FlightWorld
from game.world.pilots.roamer import Roamer
from game.world.terrain import generators
from game.world.terrain.ground import Terrain

WORLDS = ("free-flight", "canyon", "fjords", "islands", "volcano", "farmland")


@pytest.mark.parametrize("seed", range(100, 120))
def test_ten_minutes_without_a_crash(seed):
    recipe = levels.find(WORLDS[seed % 6]).with_seed(seed).level.terrain
    terrain = Terrain(generators.generate(recipe, lambda share: None)[0], generators.CELL_M)
    ground, heading = viewpoint.best_start(terrain, 0)
    names = sorted(hangar.aircraft_files())
    aircraft, world = (
        hangar.load(names[seed // 6 % len(names)]).model.aircraft,
        FlightWorld(terrain),
    )
    flyer = world.add_flyer(aircraft, ground + UP * 70, direction(heading) * 135)
    pilot, low_steps, farthest = Roamer(terrain, seed), 0, 0
    for _ in range(600):
        for _ in range(120):
            assert world.step([pilot.controls(flyer.plane)]) == []
        low_steps += flyer.height_m < 200
        farthest = max(farthest, glm.distance(flyer.plane.position, ground))
    assert low_steps > 300
    assert farthest > 2000
