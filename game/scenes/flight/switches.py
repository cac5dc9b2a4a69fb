"""The keys that change the world around a flight: its fog, its water, and where the plane is."""

from typing import TYPE_CHECKING

from game.i18n import N_, _
from game.scenes.flight.modes.free import Free

if TYPE_CHECKING:
    from game.scenes.flight.scene import FlightScene

FOG_NAMES = {"linear": N_("linear"), "exp": "exp(−d·z)", "exp2": "exp(−(d·z)²)"}
# Lower than this, the water would come back over the plane.
ABOVE_WATERLINE_M = 5


def hop(scene: "FlightScene") -> None:
    mode = scene.player.mode
    if isinstance(mode, Free):
        scene.say(mode.park_at_next_base(), topic="hop")
        scene.player.seat.brief_anew()


def cycle_fog(scene: "FlightScene") -> None:
    scene.say(_("Fog: {name}").format(name=_(FOG_NAMES[scene.stage.cycle_fog()])), topic="fog")


def toggle_water(scene: "FlightScene") -> None:
    flyer, terrain = scene.player.flyer, scene.terrain
    if scene.scoring:
        text = _("Water: it drains only in free flight")
    elif not terrain.water and flyer.wreck is None and flyer.pose.position.y < ABOVE_WATERLINE_M:
        text = _("Water: climb above the waterline first")
    else:
        terrain.water = not terrain.water
        text = _("Water: back") if terrain.water else _("Water: drained")
    scene.say(text, topic="water")
