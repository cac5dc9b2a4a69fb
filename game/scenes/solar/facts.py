"""The date, and the facts about a body, in words."""

import math
from datetime import datetime

from pyglm import glm

from game import dates
from game.i18n import N_, NC_, _
from game.scenes.readouts import Card
from game.scenes.solar.sky_camera import look_deg_of
from game.world.globe import Location
from game.world.space.bodies import AU_KM, BY_NAME, Body
from game.world.space.names import CITIES
from game.world.space.observer import Observer, Sky

FROM_PARENT = {
    "Sun": N_("From the Sun"),
    "Earth": N_("From the Earth"),
    "Jupiter": N_("From Jupiter"),
}
MOON_PHASES = (
    *(N_("New moon"), N_("Waxing crescent"), N_("First quarter"), N_("Waxing gibbous")),
    *(N_("Full moon"), N_("Waning gibbous"), N_("Last quarter"), N_("Waning crescent")),
)
# New, full and the quarters keep their names for about half a day on either side.
QUARTER_WITHIN_DEG = 6
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# Above these, a figure is given in the next larger unit.
MOST_KM, MOST_HOURS, MOST_DAYS = 1e7, 100, 1000


def time_and_date(moment: datetime) -> tuple[str, str]:
    return _("{time} UTC").format(time=f"{moment:%H:%M}"), dates.shown(moment)


def card(body: Body, from_parent_au: glm.dvec3) -> Card:
    rows = [
        (_("Day (one turn)"), _rotation_period(body.day_hours)),
        (_("Tilt"), f"{body.tilt_deg:.1f}°"),
        (_("Radius"), _distance(body.radius_km)),
        (_("Mass"), _mass(body.mass_kg)),
    ]
    if body.parent:
        rows[:0] = [
            (_(FROM_PARENT[body.parent]), _distance(glm.length(from_parent_au) * AU_KM)),
            (
                _("Year") if body.parent == "Sun" else _(NC_("period", "Orbit")),
                _orbital_period(body.year_days),
            ),
            (_("Eccentricity"), f"{body.eccentricity:.3f}"),
            (_("Inclination"), f"{body.inclination_deg:.1f}°"),
        ]
    return Card(_(body.label), rows)


def in_sky(name: str, sky: Sky) -> list[tuple[str, str]]:
    """How a body looks to the observer, with what matters most first."""
    offset, rows = sky.offsets[name], []
    if name != "Sun":
        phase = f"{sky.lit_share(name):.0%}"
        if (name, sky.observer.body) == ("Moon", "Earth"):
            phase = _("{phase}, {share}").format(phase=_(moon_phase(sky)), share=phase)
        rows.append((_("Phase"), phase))
    elif covered := sky.sun_covered():
        # Only totality is 100%.
        rows.append((_("Covered"), f"{math.floor(covered * 100)}%"))
    if sky.observer.location:
        azimuth, altitude = look_deg_of(glm.transpose(sky.axes) * offset, on_ground=True)
        rows.append((_("Altitude"), f"{altitude:.1f}°"))
        if name == "Sun":
            rows.append((_("Daylight"), _("{hours:.1f} hours").format(hours=sky.daylight_hours())))
        rows.append((_("Azimuth"), f"{azimuth:.1f}°"))
    return [
        *rows,
        (_("Distance"), _distance(glm.length(offset) * AU_KM)),
        (_("Apparent size"), _angle(math.degrees(2 * math.asin(sky.size(name))))),
    ]


def moon_phase(sky: Sky) -> str:
    """By how far east of the Sun it stands along the ecliptic."""
    moon, sun = (look_deg_of(sky.offsets[name], on_ground=False)[0] for name in ("Moon", "Sun"))
    quarter, past_deg = divmod((moon - sun + QUARTER_WITHIN_DEG) % 360, 90)
    return MOON_PHASES[2 * int(quarter) + (past_deg > 2 * QUARTER_WITHIN_DEG)]


def viewpoint(observer: Observer) -> tuple[str, str]:
    where = place_name(observer.location) if observer.location else _(BY_NAME[observer.body].label)
    return _("Seen from"), where


def place_name(location: Location) -> str:
    if city := next((name for name, at in CITIES.items() if at == location), None):
        return _(city)
    return f"{location.latitude:.1f}°, {location.longitude:.1f}°"


def _angle(degrees: float) -> str:
    if degrees >= 0.1:
        return f"{degrees:.2f}°"
    return _("{seconds:.1f} arcseconds").format(seconds=degrees * 3600)


def _distance(km: float) -> str:
    text = _("{au:.3f} AU") if km > MOST_KM else _("{km:,.0f} km")
    return text.format(au=km / AU_KM, km=km)


def _rotation_period(hours: float) -> str:
    if abs(hours) < MOST_HOURS:
        text = _("{hours:.1f} hours, backward") if hours < 0 else _("{hours:.1f} hours")
    else:
        text = _("{days:.1f} days, backward") if hours < 0 else _("{days:.1f} days")
    return text.format(hours=abs(hours), days=abs(hours) / 24)


def _orbital_period(days: float) -> str:
    text = _("{days:.1f} days") if days < MOST_DAYS else _("{years:.1f} years")
    return text.format(days=days, years=days / 365.25)


def _mass(kg: float) -> str:
    mantissa, power = f"{kg:.2e}".split("e+")
    return _("{mantissa} × 10{power} kg").format(
        mantissa=mantissa, power=power.translate(SUPERSCRIPTS)
    )
