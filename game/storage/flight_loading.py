"""Makes, or fetches from the cache, all that a flight needs."""

import math
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from pyglm import glm

from game.geometry.transforms import UP, direction
from game.scenes.flight.modes.free import Venue
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.stage import Stage
from game.scenes.flight.workshop import Workshop
from game.scenes.level import Level
from game.session import Session
from game.storage import hangar, heightmaps, levels
from game.storage.files import blamed_on
from game.storage.levels import Entry
from game.storage.world_cache import remembered
from game.world import landscape, viewpoint
from game.world.course import airstrip, route
from game.world.course.airstrip import Airstrip
from game.world.course.route import Route
from game.world.landscape import Maps
from game.world.terrain import elevation, generators
from game.world.terrain.generators import Progress
from game.world.terrain.ground import Terrain

# How far the progress bar has got when the land is shaped, and when it is dressed.
SHAPED, DRESSED = 0.6, 0.85


def load_flight(entry: Entry, aircraft: str | None, progress: Progress) -> FlightScene:
    own = hangar.load(entry.level.aircraft, entry.path.parent)
    craft = hangar.load(aircraft) if aircraft else own
    land, land_key = _land(entry.level, lambda share: progress(share * SHAPED))
    level = _suited(entry.level, land) if entry.level.heightmap else entry.level
    terrain = Terrain(
        land["heights"], float(land.get("cell_m", generators.CELL_M)), land.get("region_m")
    )
    strip, site = None, []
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

    scenery = landscape.scenery(
        level, terrain, lambda: remembered((land_key, level.world, site), dress)
    )
    progress(DRESSED)
    line = Route(
        **remembered((land_key, level.rules, level.sky), lambda: _plan(level, terrain, strip))
    )
    scene = FlightScene(
        Venue(level, Stage(level, terrain, scenery, craft.aircraft, craft.airframe), line, strip)
    )

    def fly_for_par() -> Maps:
        stage = Stage(level, terrain, scenery, own.aircraft, own.airframe)
        trial = Session(FlightScene(Venue(level, stage, line, strip)))
        trial.play_out(trial.scene.usual_length_s)
        result = trial.scene.result()
        return {"par": np.array([result.score] if result.outcome == "finished" else [])}

    if scene.scoring:
        pars = remembered((land_key, level.rules, own.aircraft.flight), fly_for_par)["par"].tolist()
        scene.par = next(iter(pars), None)
    else:
        # A race that is saved elsewhere must still find its aircraft.
        flown = replace(
            entry.level, aircraft=hangar.if_known(craft.path.stem) or str(craft.path.resolve())
        )
        scene.open_workshop(Workshop(flown, terrain, levels.save_new))
    if turned := craft.turned:
        scene.actions["turn"] = lambda: scene.stage.refit(*turned("turn", scene.say))
        scene.actions["tip"] = lambda: scene.stage.refit(*turned("tip", scene.say))
        scene.say("If the nose points the wrong way, {turn} turns the model and {tip} tips it")
    if land.get("share", 1) < 1:
        width_km = (terrain.region_m[2] - terrain.region_m[0]) / 1000
        scene.say(
            f"The file is large, so you fly {width_km:.0f} km of it. A level file can choose which"
        )
    scene.sources = [craft.path]
    # The map and the table of safe heights are made now, and not in the first frame.
    terrain.ceiling(np.zeros(1), np.zeros(1))
    scene.readouts()
    return scene


def _land(level: Level, progress: Progress) -> tuple[Maps, object]:
    """Also gives what tells this land from every other."""

    def shape() -> Maps:
        if not level.heightmap:
            heights, catchment = generators.generate(level.terrain, progress)
            return {"heights": heights, "catchment": catchment}
        data = heightmaps.read(path)
        progress(0.4)
        with blamed_on(path):
            return elevation.fit(data, level.heightmap, level.terrain.seed)

    key: object = level.terrain
    if level.heightmap:
        with blamed_on(path := Path(level.heightmap.file)):
            key = (
                level.heightmap,
                level.terrain.seed,
                path.stat().st_size,
                path.stat().st_mtime_ns,
            )
    return remembered(key, shape), key


def _suited(level: Level, land: Maps) -> Level:
    """Trees, snow, clouds and haze to suit real heights, wherever the level does not say."""
    trees, snow = land["lines_m"].tolist()
    wishes = {
        "ground": {"tree_line_m": trees, "snow_line_m": snow},
        "sky": {"cloud_base_m": float(land["heights"].max()) * 0.85 + 350},
        "fog": {"visibility_m": float(land["cell_m"]) * 2200},
    }
    for name, values in wishes.items():
        table = getattr(level, name)
        unset = {k: v for k, v in values.items() if getattr(table, k) == getattr(type(table)(), k)}
        level = replace(level, **{name: replace(table, **unset)})
    return level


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
