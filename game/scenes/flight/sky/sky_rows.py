"""The menu rows that choose a flight's hour and weather."""

from dataclasses import replace

from game.i18n import N_
from game.scenes.flight.look.stage import Stage
from game.scenes.rows import Row, Span, choice, slider
from game.world.sky.climate import WeatherKind

HOURS = Span(low=0, high=23.9, step=0.1)
COARSE_STEP_H = 0.5
WEATHER_NAMES: dict[WeatherKind, str] = {
    "clear": N_("Clear"),
    "overcast": N_("Overcast"),
    "rain": N_("Rain"),
    "snow": N_("Snow"),
    "storm": N_("Storm"),
}


def shown_hour(hour: float) -> str:
    return "{:02}:{:02}".format(*divmod(round(hour * 60) % (24 * 60), 60))


def hour_row(stage: Stage, is_fine: bool) -> Row:
    step_h = HOURS.step if is_fine else COARSE_STEP_H

    row = slider(N_("Hour"), HOURS, lambda: stage.clock.hour, stage.clock.set)

    def adjust(way: int) -> None:
        # Unlike other sliders, it goes round.
        stage.clock.set((round(stage.clock.hour / step_h) + way) * step_h)

    return replace(row, value=lambda: shown_hour(stage.clock.hour), adjust=adjust)


def weather_row(stage: Stage) -> Row:
    return choice(N_("Weather"), WEATHER_NAMES, lambda: stage.weather.kind, stage.weather.change)
