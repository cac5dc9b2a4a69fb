"""Why a player's missile did not go, or did not hit."""

from collections.abc import Sequence

from game.i18n import N_, _
from game.world.flight import targeting
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld

NO_LOCK: dict[targeting.LockFault | None, str] = {
    "unarmed": N_("This plane has no missiles"),
    "reloading": N_("Missiles are reloading"),
    "no target": N_("No target"),
    "too far": N_("No lock: too far"),
    "too near": N_("No lock: too near"),
    "off the nose": N_("No lock: off the nose"),
    "head-on": N_("No lock from ahead"),
    "hidden": N_("No lock: it is hidden"),
    None: N_("Still locking: hold it there"),
}


class MissileNews:
    def __init__(self, world: FlightWorld, flyer: Flyer) -> None:
        self._world, self._flyer = world, flyer
        self._was_pressed = False
        # The numbers of the missiles whose miss has been told already.
        self._evaded: set[int] = set()

    def follow(self, events: Sequence[Event], is_pressed: bool) -> list[str]:
        """After each step. `is_pressed` is of the missile's key."""
        flyer, news = self._flyer, []
        own = [event for event in events if event.flyer == flyer.index]
        kinds = {event.kind for event in own if event.weapon == "missile"}
        for event in (each for each in own if each.subject not in self._evaded):
            if event.kind == "evade":
                self._evaded.add(event.subject)
                is_decoyed = event.weapon == "flare"
                news.append(_("Decoyed by a flare") if is_decoyed else _("Lost behind the ridge"))
            elif event.kind == "burst" and event.weapon == "missile" and "hit" not in kinds:
                news.append(_("Missed"))
        if is_pressed and not self._was_pressed and "shot" not in kinds and flyer.is_alive:
            news.append(_(NO_LOCK[targeting.lock_fault(flyer, self._world.terrain)]))
        self._was_pressed = is_pressed
        return news
