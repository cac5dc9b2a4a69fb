"""Makes, or fetches from the cache, all that a flight needs."""

import math

import numpy as np
from pyglm import glm

from game.geometry.transforms import UP, direction
from game.scenes.flight.modes.free import Venue
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.stage import Stage
from game.scenes.level import Level
from game.session import Session
from game.storage import hangar
from game.storage.levels import Entry
from game.storage.world_cache import remembered
from game.world import landscape, viewpoint
from game.world.course import airstrip, route
from game.world.course.airstrip import Airstrip
from game.world.course.route import Route
from game.world.landscape import Maps
from game.world.terrain import generators
from game.world.terrain.generators import Progress
from game.world.terrain.ground import Terrain

# How far the progress bar has got when the land is shaped, and when it is dressed.
SHAPED, DRESSED = 0.6, 0.85


def load_flight(entry: Entry, aircraft: str | None, progress: Progress) -> FlightScene:
    level = entry.level
    own_plane = hangar.load(level.aircraft, entry.path.parent)
    plane = hangar.load(aircraft) if aircraft else own_plane

    def shape() -> Maps:
        heights, catchment = generators.generate(level.terrain, lambda s: progress(s * SHAPED))
        return {"heights": heights, "catchment": catchment}

    land = remembered(level.terrain, shape)
    terrain, strip, site = Terrain(land["heights"], generators.CELL_M), None, []
    if level.mode == "landing":
        numbers = airstrip.find_site(terrain, level.course.offset_m, level.course.seed)
        strip, site = Airstrip.of(numbers), numbers.tolist()
        terrain = Terrain(strip.levelled(terrain.heights, terrain.cell_m), terrain.cell_m)

    def dress() -> Maps:
        maps = landscape.scenery_maps(
            level, terrain, land["catchment"], lambda s: progress(SHAPED + s * (DRESSED - SHAPED))
        )
        if strip:
            cells = len(maps["cover"])
            maps["cover"][strip.nearness(cells, terrain.span_m / cells) > 0.8, :2] = 0
        return maps

    scenery = landscape.scenery(level, terrain, remembered((level.world, site), dress))
    progress(DRESSED)
    line = Route(**remembered((level.rules, level.sky), lambda: _plan(level, terrain, strip)))
    scene = FlightScene(Venue(level, Stage(level, terrain, scenery, *plane), line, strip))

    def fly_for_par() -> Maps:
        stage = Stage(level, terrain, scenery, *own_plane)
        trial = Session(FlightScene(Venue(level, stage, line, strip)))
        trial.play_out(trial.scene.usual_length_s)
        result = trial.scene.result()
        return {"par": np.array([result.score] if result.outcome == "finished" else [])}

    if scene.scoring:
        pars = remembered((level.rules, own_plane[0].flight), fly_for_par)["par"].tolist()
        scene.par = next(iter(pars), None)
    scene.readouts()
    return scene


def _plan(level: Level, terrain: Terrain, strip: Airstrip | None) -> Maps:
    if strip:
        points = strip.way_in(level.course.offset_m)
    elif level.mode == "free":
        points = _opening(level, terrain)
    else:
        planned = route.plan(level.course, terrain)
        return {"points": planned.points, "gates": planned.gates}
    return {"points": np.array([point.to_tuple() for point in points]), "gates": np.zeros(0, int)}


def _opening(level: Level, terrain: Terrain) -> list[glm.dvec3]:
    start = level.start
    if start.at_m is None:
        ground, heading = viewpoint.best_start(terrain, math.radians(level.sky.sun_heading_deg))
    else:
        x, z = start.at_m
        ground, heading = glm.dvec3(x, terrain.surface(x, z), z), math.radians(start.heading_deg)
    place = ground + UP * start.height_m
    return [place, place + direction(heading) * route.GAP_M]
