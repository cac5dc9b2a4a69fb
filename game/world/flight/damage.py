"""What a shot hits, and what that does."""

from collections.abc import Iterable

from pyglm import glm

from game.world.flight.airship import AirshipPart
from game.world.flight.events import Event, Struck, Weapon
from game.world.flight.flyer import Flyer, Target

# More than half of the longest thing, for a quick first test.
LONGEST_M = 200


def first_met(
    start: glm.dvec3, end: glm.dvec3, targets: Iterable[Target], margin_m: float = 0
) -> Target | None:
    """On a projectile's latest step."""
    for target in targets:
        is_near = glm.distance(target.position, end) < LONGEST_M and target.is_alive
        if is_near and target.body.met_by(start, end, margin_m) is not None:
            return target
    return None


def in_blast(place: glm.dvec3, radius_m: float, targets: Iterable[Target]) -> list[Target]:
    return [t for t in targets if glm.distance(t.position, place) < radius_m + t.hit_radius_m]


def harm(victim: Target, damage: float, weapon: Weapon, shooter: int) -> list[Event]:
    """The events make the change."""
    if not victim.is_exposed:
        return []
    amount = damage / victim.aircraft.arms.armour if isinstance(victim, Flyer) else damage
    hit = _about(victim, shooter)._replace(kind="hit", weapon=weapon, amount=amount)
    if victim.health > amount:
        return [hit]
    events = [hit, hit._replace(kind="kill")]
    if isinstance(victim, Flyer):
        cause: Struck = "shell" if weapon in ("shell", "flak") else "missile"
        events.append(Event("crash", hit.place, victim.index, hit.velocity, cause))
    elif isinstance(victim, AirshipPart) and victim.kind == "gondola":
        rest = [part for part in victim.ship.parts if part.is_alive and part is not victim]
        events += [_about(each, shooter)._replace(weapon=weapon) for each in (*rest, victim.ship)]
    return events


def _about(victim: Target, shooter: int) -> Event:
    return Event("kill", victim.position, shooter, victim.velocity, victim.kind, None, victim.index)
