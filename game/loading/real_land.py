"""Suits a level to the heightmap that it is flown over, wherever the level itself does not say."""

from typing import Any

import numpy as np
from msgspec.structs import replace

from game.scenes.level import Level
from game.world import biomes
from game.world.landscape import Maps
from game.world.terrain.geography import Geography

Wishes = dict[str, dict[str, Any]]

CLOUDS_ABOVE_M, CLOUDS_SHARE_OF_TOP, VISIBLE_CELLS = 350, 0.85, 2200
# Afternoon light gives land its shape. Toward the poles the sun is low enough at noon.
HOURS = ((35, 50, 70), (15.7, 15.0, 12.5))
# By dryness.
CLOUDS, MIST, CLEARNESS = (((0, 1), ends) for ends in ((0.42, 0.06), (0.18, 0.0), (1.15, 1.7)))
# Over land with less relief, a found course must make its own bends and humps.
FLAT_BELOW_M, FLAT_WEAVE_M, FLAT_SWELL_M = 200, 70.0, 45.0
SURVEY_STRIDE = 8


def geography_of(land: Maps) -> Geography | None:
    return Geography.unpacked(land["geography"]) if "geography" in land else None


def suited(level: Level, land: Maps) -> Level:
    trees, snow = land["lines_m"].tolist()
    top_m, cell_m = float(land["heights"].max()), float(land["cell_m"])
    wishes: Wishes = {
        "ground": {"tree_line_m": trees, "snow_line_m": snow},
        "sky": {"cloud_base_m": max(top_m, 0) * CLOUDS_SHARE_OF_TOP + CLOUDS_ABOVE_M},
        "fog": {"visibility_m": cell_m * VISIBLE_CELLS},
        "course": {},
    }
    if level.course.around and top_m < FLAT_BELOW_M and level.mode == "race":
        wishes["course"] = {"weave_m": FLAT_WEAVE_M, "swell_m": FLAT_SWELL_M}
    if geography := geography_of(land):
        _add_climate(wishes, level, land, geography)
    for name, values in wishes.items():
        table = getattr(level, name)
        unset = {key: value for key, value in values.items() if not table.states(key)}
        level = replace(level, **{name: replace(table, **unset)})
    return level


def _add_climate(wishes: Wishes, level: Level, land: Maps, geography: Geography) -> None:
    stated = level.heightmap.latitude_deg if level.heightmap else None
    latitude = geography.middle.latitude if stated is None else stated
    cell_m = float(land["cell_m"])
    west, north, east, south = (land["region_m"] / cell_m).astype(int).tolist()
    heights = land["heights"][north:south:SURVEY_STRIDE, west:east:SURVEY_STRIDE]
    lie = biomes.Lie.of(heights, cell_m * SURVEY_STRIDE, geography)
    dryness = biomes.zones(geography, lie, latitude).dryness
    wishes["ground"] = biomes.ground(geography, lie, latitude)
    if level.ground.states("tree_line_m") or level.ground.states("snow_line_m"):
        # These would cut across the level's own lines.
        wishes["ground"].pop("rock_line_m")
        wishes["ground"].pop("dry_line_m", None)
    wishes["sky"] |= {
        "latitude_deg": min(max(latitude, -80.0), 80.0),
        "clouds": float(np.interp(dryness, *CLOUDS)),
        "mist": float(np.interp(dryness, *MIST)),
        "cloud_base_m": max(wishes["sky"]["cloud_base_m"], 900.0),
    }
    if not level.sky.states("sun_heading_deg"):
        wishes["sky"]["time"] = float(np.interp(abs(latitude), *HOURS))
    wishes["fog"]["visibility_m"] *= float(np.interp(dryness, *CLEARNESS))
