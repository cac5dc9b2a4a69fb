"""An aircraft's figures as a pilot would compare them."""

from typing import NamedTuple

from pyglm import glm

from game.world.plane.aircraft import Aircraft
from game.world.plane.dynamics import GRAVITY, Plane


class Ratings(NamedTuple):
    # Level at full throttle, or for a glider a brisk glide.
    cruise_mps: float
    stall_mps: float
    # With boost.
    thrust_g: float
    roll_rate_dps: float
    pitch_rate_dps: float
    damage_per_s: float
    armour: float


def ratings_of(aircraft: Aircraft) -> Ratings:
    figures, cannon = aircraft.flight, aircraft.cannon
    plane = Plane(figures, glm.dvec3(), glm.dvec3(0, 0, -1))
    return Ratings(
        cruise_mps=plane.cruise_speed_mps,
        stall_mps=plane.stall_speed_mps,
        thrust_g=(figures.thrust_n + figures.boost_thrust_n) / figures.mass_kg / GRAVITY,
        roll_rate_dps=figures.roll_rate_dps,
        pitch_rate_dps=figures.pitch_rate_dps,
        damage_per_s=cannon.rounds_per_s * cannon.damage,
        armour=aircraft.arms.armour,
    )
