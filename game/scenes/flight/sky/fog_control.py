"""A flight's fog as the player has set it, and the panel and the plot that explain it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations, product
from typing import Literal

import numpy as np
from pyglm import glm

from game.frame import Fog, FogMode, View
from game.geometry.transforms import clamp
from game.i18n import N_, _
from game.scenes.flight.sky.weather_look import Outlook
from game.scenes.readouts import Curve, Plot
from game.scenes.rows import Row, Span, choice, slider
from game.scenes.scene import SidePanel
from game.world.recipes import FogRecipe, WorldRecipe
from game.world.sky import weather
from game.world.terrain.ground import Terrain

Choice = Literal["own", "linear", "exp", "exp2", "off"]
NAMES: dict[Choice, str] = {
    "own": N_("The level's own"),
    "linear": N_("Linear"),
    "exp": N_("Exponential"),
    "exp2": N_("Exp. squared"),
    "off": N_("Off"),
}
FORMULAS: dict[FogMode, str] = {
    "linear": N_("(end − z) / (end − start)"),
    "exp": N_("exp(−d·z)"),
    "exp2": N_("exp(−(d·z)²)"),
}
WHITE = "#d3dae2"
COLOURS = {
    None: N_("The sky's"),
    WHITE: N_("White"),
    "#8a9099": N_("Grey"),
    "#d9b477": N_("Dust"),
    "#e0623a": N_("Red"),
    "#7fb069": N_("Green"),
    "#000000": N_("Black"),
}
# A level's haze is too thin to tell the modes apart. So choosing one brings a white fog, with
# the one of these visibilities at which they differ most over the land in view.
LESSON_VISIBILITIES_M = (800, 1100, 1500, 2000, 2800, 4000, 5600, 8000, 11_000)
LESSON_START_SHARE = 0.6
# The view is sampled along a grid of rays, at these distances.
RAYS_ACROSS, RAYS_UP, RAY_STOPS_M = 12, 8, np.geomspace(30, 10_000, 60)
# The density's slider counts how often this visibility is halved.
THINNEST_M, HALVINGS = 51_200, Span(low=0, high=8, step=0.25)
START_SHARES = Span(low=0, high=0.9, step=0.05)
PLOTTED = 41


class FogControl:
    def __init__(self, level: WorldRecipe, terrain: Terrain) -> None:
        self.terrain = terrain
        self._own = weather.fog(level.fog, level.sky.mist, terrain.top_m)
        self._recipe, self.colour = level.fog, level.fog.colour
        self._start_share = level.fog.start_share or LESSON_START_SHARE
        self.choice: Choice = "own"
        # None until a mode or a density is chosen.
        self._visibility_m: float | None = None
        self.fog = self._own

    def choose(self, chosen: Choice, view: View) -> None:
        self.choice = chosen
        if chosen == "own":
            self._visibility_m, self.colour = None, self._recipe.colour
        elif self._visibility_m is None:
            self.colour = self.colour or WHITE
            distances_m = _distances_m(self.terrain, view)
            lesson_m = max(LESSON_VISIBILITIES_M, key=partial(_least_difference, distances_m))
            self._visibility_m = min(lesson_m, weather.visibility_m(self._own))
        self._refresh()

    def cycle(self, view: View, may_clear: bool) -> None:
        choices = [each for each in NAMES if may_clear or each != "off"]
        self.choose(choices[(choices.index(self.choice) + 1) % len(choices)], view)

    def applied_to(self, outlook: Outlook) -> Outlook:
        """After the weather, which brings fog of its own."""
        fog = outlook.fog
        if self.fog is weather.CLEAR_AIR:
            return outlook._replace(fog=replace(self.fog, whiteout=fog.whiteout, flash=fog.flash))
        if self.colour:
            sky = weather.veiled(outlook.sky, self.colour, weather.visibility_m(fog))
            return outlook._replace(sky=sky)
        return outlook

    def summary(self) -> str:
        """The formula in use, with its figures."""
        fog, end_km = self.fog, weather.visibility_m(self.fog) / 1000
        if fog is weather.CLEAR_AIR:
            return _("No fog")
        text = _("{formula}, with d = {density:.2f} per km")
        if fog.mode == "linear":
            text = _("{formula}, from {start:.1f} to {end:.1f} km")
        return text.format(
            formula=_(FORMULAS[fog.mode]),
            density=fog.density_per_m * 1000,
            start=end_km * fog.start_share,
            end=end_km,
        )

    def plot(self) -> Plot | None:
        if self.fog is weather.CLEAR_AIR:
            return None
        return _plot(self.fog.mode, weather.visibility_m(self.fog), self.fog.start_share)

    def panel(self, view: Callable[[], View]) -> SidePanel:
        mode = choice(N_("Mode"), NAMES, lambda: self.choice, lambda it: self.choose(it, view()))
        density = slider(N_("Density"), HALVINGS, self._halvings, self._set_halvings)
        density = replace(density, value=lambda: f"{self.fog.density_per_m * 1000:.2f}")
        start = slider(
            N_("Linear start"), START_SHARES, lambda: self._start_share, self._set_start, "{:.0%}"
        )
        colour = choice(
            N_("Colour"), COLOURS, lambda: self.colour, partial(setattr, self, "colour")
        )

        def rows() -> list[Row]:
            if self.fog is weather.CLEAR_AIR:
                return [mode]
            return [mode, density, *([start] if self.choice == "linear" else []), colour]

        return SidePanel(N_("Fog"), rows, self.summary, self.plot)

    def _halvings(self) -> float:
        halvings = math.log2(THINNEST_M / weather.visibility_m(self.fog))
        return clamp(halvings, HALVINGS.low, HALVINGS.high)

    def _set_halvings(self, halvings: float) -> None:
        if self.choice == "own":
            self.choice = self._recipe.mode
        self._visibility_m = THINNEST_M / 2**halvings
        self._refresh()

    def _set_start(self, share: float) -> None:
        self._start_share = share
        self._refresh()

    def _refresh(self) -> None:
        if self.choice == "own":
            self.fog = self._own
            return
        assert self._visibility_m
        recipe = FogRecipe(
            mode=self.choice, visibility_m=self._visibility_m, start_share=self._start_share
        )
        # Without mist, the formula alone makes the picture.
        self.fog = weather.fog(recipe, mist=0, top_m=0)


def _distances_m(terrain: Terrain, view: View) -> list[float]:
    """Roughly, to the land along each ray that meets it."""
    wide, tall = view.tangents(aspect=16 / 9)
    spots = product(np.linspace(-wide, wide, RAYS_ACROSS), np.linspace(-tall, tall, RAYS_UP))
    ways = [tuple(glm.normalize(view.rotation * glm.dvec3(x, y, -1))) for x, y in spots]
    x, y, z = (tuple(view.eye) + np.multiply.outer(RAY_STOPS_M, ways)).T
    is_under = y < terrain.ceiling(x, z)
    return list(RAY_STOPS_M[is_under.argmax(1)[is_under.any(1)]])


def _shares(
    mode: FogMode, visibility_m: float, start_share: float, distances_m: list[float]
) -> tuple[float, ...]:
    fog = Fog(mode, weather.REACH[mode] / visibility_m, start_share=start_share)
    return tuple(weather.share_seen(fog, each) for each in distances_m)


def _least_difference(distances_m: list[float], visibility_m: float) -> float:
    """Between any two modes."""
    seen = [_shares(mode, visibility_m, LESSON_START_SHARE, distances_m) for mode in FORMULAS]
    return min(float(np.abs(np.subtract(*pair)).sum()) for pair in combinations(seen, 2))


@lru_cache(2)
def _plot(chosen: FogMode, visibility_m: float, start_share: float) -> Plot:
    span_km = round(visibility_m * 1.1 / 1000, 1)
    distances_m = [span_km * 1000 * n / (PLOTTED - 1) for n in range(PLOTTED)]

    def curve(mode: FogMode) -> Curve:
        shares = _shares(mode, visibility_m, start_share, distances_m)
        return Curve(FORMULAS[mode], shares, is_bold=mode == chosen)

    title = N_("Share of a colour that is seen, by distance z in km")
    return Plot(title, tuple(map(curve, FORMULAS)), PLOTTED, top=1, span=span_km)
