"""What shells hit, and what that does."""

from collections.abc import Iterator, Sequence

from pyglm import glm

from game.geometry.solids import passes_within
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer
from game.world.flight.units import Unit
from game.world.flight.weapons import Shell

# Shells hit a plane within this distance of its centre.
PLANE_RADIUS_M = 5


def hits(
    shell: Shell, start: glm.dvec3, units: Sequence[Unit], flyers: Sequence[Flyer]
) -> list[Event]:
    """Damages the first thing on the shell's latest step."""
    for victim, hit in _on_path(shell, start, units, flyers):
        victim.health -= shell.shooter.aircraft.cannon.damage
        if victim.health > 0:
            return [hit]
        events = [hit, hit._replace(kind="kill")]
        if isinstance(victim, Flyer):
            velocity = victim.plane.ground_velocity
            events.append(Event("crash", hit.place, victim.index, velocity, "shell"))
        return events
    return []


def _on_path(
    shell: Shell, start: glm.dvec3, units: Sequence[Unit], flyers: Sequence[Flyer]
) -> Iterator[tuple[Unit | Flyer, Event]]:
    shooter, end = shell.shooter, shell.position
    for index, unit in enumerate(units):
        if unit.health > 0 and passes_within(start, end, unit.position, unit.RADIUS_M):
            yield unit, Event("hit", unit.position, shooter.index, what=unit.KIND, subject=index)
    for flyer in flyers:
        place, is_foe = flyer.pose.position, flyer.team != shooter.team and flyer.wreck is None
        if is_foe and passes_within(start, end, place, PLANE_RADIUS_M):
            yield flyer, Event("hit", place, shooter.index, what="plane", subject=flyer.index)
