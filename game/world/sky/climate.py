"""The kinds of weather, and what each does to a clear day's light and view."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from game.frame import WHITE, Fog, Sky
from game.geometry.mesh import Rgb, scaled

WeatherKind = Literal["clear", "overcast", "rain", "snow", "storm"]


class Climate(NamedTuple):
    # How bright the light under the deck is, and its tint.
    brightness: float = 1
    tint: Rgb = (1, 1, 1)
    # The view is no longer than this, and the mist no thinner.
    visibility_m: float = 1e9
    mist: float = 0
    # How hard each falls, 0..1.
    rain: float = 0
    snow: float = 0
    has_lightning: bool = False
    # For a level that states none.
    wind_mps: float = 0
    gusts: float = 0.25


CLIMATES: dict[WeatherKind, Climate] = {
    "clear": Climate(),
    "overcast": Climate(brightness=1.1, tint=(0.94, 1, 1.1), visibility_m=15_000, mist=0.25),
    "rain": Climate(brightness=0.65, tint=(0.88, 1, 1.14), visibility_m=9000, mist=0.45, rain=0.6),
    "snow": Climate(brightness=1.3, tint=(0.93, 1, 1.14), visibility_m=5500, mist=0.5, snow=1),
    "storm": Climate(
        brightness=0.38,
        tint=(0.8, 1, 1.28),
        visibility_m=10_000,
        mist=0.4,
        rain=1,
        has_lightning=True,
        wind_mps=14,
        gusts=0.6,
    ),
}
# Enough of the sun comes through the deck to give the land its shape.
SUN_THROUGH_DECK = 0.13
# The sine of the sun's elevation, and the shares of the sky's and the sun's hue under the deck.
DUSK_BELOW, DUSK_BLUENESS, SUN_HUE_SHARE = 0.35, 0.6, 0.45
# So that a night's storm can still be flown.
LEAST_DAYLIGHT = 0.085
FLASH_COLOUR: Rgb = (0.78, 0.83, 1)


def _luminance(light: Rgb) -> float:
    return 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]


def _hue(light: Rgb) -> Rgb:
    brightness = _luminance(light)
    return scaled(light, 1 / brightness) if brightness else WHITE


def _mixed(first: Rgb, second: Rgb, share: float) -> Rgb:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


@lru_cache(4)
def overcast_sky(clear: Sky, climate: Climate, cover: float) -> Sky:
    """As it is seen with the share `cover` of the deck's depth overhead."""
    if not cover:
        return clear
    daylight = _luminance(clear.skylight) + _luminance(clear.sunlight) * max(clear.sun[1], 0) * 0.42
    level = max(daylight * climate.brightness, LEAST_DAYLIGHT)
    # As the sun sinks, the sky's blue takes over, and the sun's own colour is left only about it.
    dusk = 1 if clear.night else 1 - min(clear.sun[1] / DUSK_BELOW, 1)
    hue = _mixed(climate.tint, _hue(clear.skylight), dusk * DUSK_BLUENESS)
    sunward = _mixed(hue, _hue(clear.cloudlight), SUN_HUE_SHARE * (1 - clear.night))

    def light(share: float, hue: Rgb = hue) -> Rgb:
        return hue[0] * level * share, hue[1] * level * share, hue[2] * level * share

    def shown(share: float, hue: Rgb = hue) -> Rgb:
        """The screen's colour for a cloud that gives this share of the light."""
        red, green, blue = (
            (x / (1 + x * 0.55)) ** 0.5 for x in light(share * (1 - clear.night * 0.6), hue)
        )
        return red, green, blue

    under = {
        "sunlight": _mixed((0, 0, 0), clear.sunlight, SUN_THROUGH_DECK * climate.brightness),
        "skylight": light(0.85),
        "groundlight": light(0.2),
        "zenith": shown(0.6),
        "horizon": shown(0.8),
        "glow": shown(1.1, sunward),
        "haze": shown(0.6),
        "cloud_lit": shown(1.35, _mixed(hue, sunward, 0.5)),
        "cloud_shade": shown(0.12 + 0.26 * climate.brightness),
    }
    colours = {name: _mixed(getattr(clear, name), own, cover) for name, own in under.items()}
    return replace(clear, overcast=cover, **colours)  # type: ignore[arg-type]


def overcast_fog(clear: Fog, visibility_m: float, climate: Climate, cover: float) -> Fog:
    """`visibility_m` is that of the clear fog."""
    thicker = 1 + max(visibility_m / climate.visibility_m - 1, 0) * cover
    mist = clear.mist + max(climate.mist - clear.mist, 0) * cover
    return replace(clear, density_per_m=clear.density_per_m * thicker, mist=mist)


def flashed(sky: Sky, flash: float) -> Sky:
    """Only the colours of the sky change, for the software tiers bake its lights into the land."""
    names = ("zenith", "horizon", "glow", "haze", "cloud_lit", "cloud_shade")
    colours = {name: _mixed(getattr(sky, name), FLASH_COLOUR, flash * 0.3) for name in names}
    return replace(sky, **colours)  # type: ignore[arg-type]
