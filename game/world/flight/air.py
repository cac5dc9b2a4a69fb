"""The air that planes fly in: wind and gusts, lift where it meets a ridge, and thermals."""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace
from pyglm import glm

from game.geometry.transforms import UP, clamp, direction
from game.world.recipes import Degrees, Table
from game.world.sky.climate import CLIMATES, WeatherKind
from game.world.terrain.ground import Terrain

CALM = glm.dvec3()
# Gusts are waves that drift with the wind. Each is its share, and its radians a second.
GUST_WAVES = ((0.6, 0.43), (0.4, 1.31))
GUST_RAD_PER_M = 0.004
# A ridge's slope is taken over this distance, and its lift fades over this height.
SLOPE_OVER_M, RIDGE_FADES_M, STEEPEST_SLOPE = 140, 260, 0.7
THERMALS_ACROSS, THERMAL_RADIUS_M, THERMAL_HEIGHT_M = 12, 240, 1300
# Air cannot rise out of the ground, so lift grows over this height.
LIFT_BUILDS_M = 25


class WeatherRecipe(Table, frozen=True):
    kind: WeatherKind = "clear"
    wind_mps: Annotated[float, Meta(ge=0, le=40)] = 0
    wind_from_deg: Degrees = 270
    # As a share of the wind.
    gusts: Annotated[float, Meta(ge=0, le=1)] = 0.25
    thermals_mps: Annotated[float, Meta(ge=0, le=15)] = 0

    @property
    def air(self) -> WeatherRecipe:
        """All that a plane feels of it: its kind is turned into the wind that it brings."""
        climate = CLIMATES[self.kind]
        return replace(
            self,
            kind="clear",
            wind_mps=self.wind_mps if self.states("wind_mps") else climate.wind_mps,
            gusts=self.gusts if self.states("gusts") else climate.gusts,
        )


class Air:
    def __init__(self, recipe: WeatherRecipe, terrain: Terrain, seed: int) -> None:
        self._stated, self.recipe, self._terrain = recipe, recipe.air, terrain
        self.downwind = -direction(math.radians(recipe.wind_from_deg))
        self._square_m = terrain.span_m / THERMALS_ACROSS
        # The foot of each thermal, by the square of the map that it stands in.
        self.thermals = self._find_thermals(seed) if recipe.thermals_mps else {}

    def change_weather(self, kind: WeatherKind) -> None:
        """A storm that the level did not ask for brings its wind, whatever the level states."""
        self.recipe = replace(self._stated, kind=kind).air
        if (
            kind != self._stated.kind
            and (climate := CLIMATES[kind]).wind_mps > self.recipe.wind_mps
        ):
            self.recipe = replace(self.recipe, wind_mps=climate.wind_mps, gusts=climate.gusts)

    def wind_at(self, place: glm.dvec3, time_s: float) -> glm.dvec3:
        """The air's own velocity."""
        if not (self.recipe.wind_mps or self.thermals):
            return CALM
        height_m = max(self._terrain.clearance(place), 0)
        rise = self._ridge_lift(place, height_m) + self._thermal_lift(place)
        return self.level_wind_at(place, time_s) + UP * (rise * min(1, height_m / LIFT_BUILDS_M))

    def level_wind_at(self, place: glm.dvec3, time_s: float) -> glm.dvec3:
        phase = (place.x + place.z) * GUST_RAD_PER_M
        along = 0.0
        for share, rate in GUST_WAVES:
            along += share * math.sin(time_s * rate + phase)
        across = math.sin(time_s * GUST_WAVES[0][1] * 1.7 - phase) / 2
        gust = self.downwind * along + glm.cross(self.downwind, UP) * across
        return (self.downwind + gust * self.recipe.gusts) * self.recipe.wind_mps

    def _ridge_lift(self, place: glm.dvec3, height_m: float) -> float:
        """The wind follows the ground, up a windward slope and down in its lee."""
        reach, surface = self.downwind * (SLOPE_OVER_M / 2), self._terrain.surface
        ahead, behind = place + reach, place - reach
        rise_m = surface(ahead.x, ahead.z) - surface(behind.x, behind.z)
        slope = clamp(rise_m / SLOPE_OVER_M, -STEEPEST_SLOPE / 2, STEEPEST_SLOPE)
        return self.recipe.wind_mps * slope * math.exp(-height_m / RIDGE_FADES_M)

    def _thermal_lift(self, place: glm.dvec3) -> float:
        x, z = place.x % self._terrain.span_m, place.z % self._terrain.span_m
        if (foot := self.thermals.get((int(x / self._square_m), int(z / self._square_m)))) is None:
            return 0
        inside = 1 - (math.hypot(x - foot.x, z - foot.z) / THERMAL_RADIUS_M) ** 4
        below_top = (foot.y + THERMAL_HEIGHT_M - place.y) / (THERMAL_HEIGHT_M / 5)
        return self.recipe.thermals_mps * max(inside, 0) * clamp(below_top, 0, 1)

    def _find_thermals(self, seed: int) -> dict[tuple[int, int], glm.dvec3]:
        """One in each square, wholly inside it. Water makes none."""
        edge = THERMAL_RADIUS_M / self._square_m
        shares = np.random.default_rng(seed).uniform(edge, 1 - edge, (THERMALS_ACROSS,) * 2 + (2,))
        found = {}
        for column, row in np.ndindex(THERMALS_ACROSS, THERMALS_ACROSS):
            x, z = ((shares[column, row] + (column, row)) * self._square_m).tolist()
            if (ground_m := self._terrain.bed(x, z)) > 0:
                found[column, row] = glm.dvec3(x, ground_m, z)
        return found
