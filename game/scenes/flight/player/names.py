"""What the HUD calls planes and units."""

from game.i18n import N_, _
from game.scenes.scene import PLAYER_NAMES
from game.world.flight.flyer import Flyer, Target
from game.world.flight.units import UnitKind

UNIT_NAMES: dict[UnitKind, str] = {
    "balloon": N_("Balloon"),
    "drone": N_("Drone"),
    "flak": N_("Flak"),
    "missile site": N_("Missile site"),
    "radar": N_("Radar"),
    "depot": N_("Depot"),
    "truck": N_("Truck"),
    "tank": N_("Tank"),
    "ship": N_("Ship"),
    "airship": N_("Airship"),
    "engine": N_("Engine"),
    "turret": N_("Turret"),
    "gondola": N_("Gondola"),
}


def name_of(target: Target, players: int) -> str:
    if not isinstance(target, Flyer):
        return _(UNIT_NAMES[target.kind])
    if target.index < players:
        return _(PLAYER_NAMES[target.index]) if players > 1 else _("You")
    return _(target.name or target.aircraft.name)
