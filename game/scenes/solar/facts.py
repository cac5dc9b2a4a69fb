"""The date, and the card of facts about a body, in words."""

from datetime import datetime

from pyglm import glm

from game import dates
from game.i18n import N_, _
from game.scenes.readouts import Card
from game.world.space.bodies import AU_KM, Body

FROM_PARENT = {
    "Sun": N_("From the Sun"),
    "Earth": N_("From the Earth"),
    "Jupiter": N_("From Jupiter"),
}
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
            (_("Year") if body.parent == "Sun" else _("Orbit"), _orbital_period(body.year_days)),
            (_("Eccentricity"), f"{body.eccentricity:.3f}"),
        ]
    return Card(_(body.label), rows)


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
