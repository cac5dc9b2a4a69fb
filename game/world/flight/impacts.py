"""What a contact does to a plane: a graze costs speed and health, and a real hit is a crash."""

from pyglm import glm

from game.world.flight.contacts import Contact
from game.world.flight.events import Event
from game.world.flight.flyer import Flyer

# Meeting a surface faster than this, square on, is a crash.
HARDEST_GRAZE_MPS = 16
BOUNCE = 0.35
# It is pushed this much farther off, or it would touch again at once.
CLEAR_M = 0.05
GRAZE_SLOWS, GRAZE_DAMAGE, DAMAGE_PER_MPS = 0.1, 2, 0.2
# What gives way: the share of speed and the health that it costs.
SOFT = {"tree": (0.09, 0.0), "balloon": (0.15, 3.0), "drone": (0.15, 6.0)}
# Scraping along something counts once in this time.
ONE_GRAZE_S = 0.35


def strike(flyer: Flyer, contact: Contact, time_s: float) -> Event | None:
    plane, normal = flyer.plane, contact.normal
    event = Event("graze", contact.place, flyer.index, plane.ground_velocity, contact.what)
    if contact.what in SOFT:
        slowing, damage = SOFT[contact.what]
    else:
        closing_mps = max(0, glm.dot(contact.velocity - plane.ground_velocity, normal))
        if closing_mps > HARDEST_GRAZE_MPS:
            return event._replace(kind="crash")
        plane.velocity = plane.velocity + normal * (closing_mps * (1 + BOUNCE))
        plane.position = plane.position + normal * (contact.depth_m + CLEAR_M)
        flyer.pose = flyer.pose._replace(position=plane.position)
        slowing, damage = GRAZE_SLOWS, GRAZE_DAMAGE + closing_mps * DAMAGE_PER_MPS
    if time_s < flyer.grazed_at_s + ONE_GRAZE_S:
        return None
    flyer.grazed_at_s, flyer.health = time_s, flyer.health - damage
    plane.velocity = plane.velocity * (1 - slowing)
    return event._replace(kind="crash") if flyer.health <= 0 else event
