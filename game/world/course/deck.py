"""A carrier's deck, as an airstrip that moves."""

from collections.abc import Sequence

from pyglm import glm

from game.geometry.transforms import FORWARD, heading_of
from game.world.course.airstrip import Airstrip
from game.world.landmarks.landmark import Landmark, Piece

# The glide slope meets the deck this far from the stern.
AIM_M = 50


def first_carrier(landmarks: Sequence[Landmark]) -> Piece:
    return next(each.pieces[0] for each in landmarks if each.kind == "carrier")


def strip_of(carrier: Piece, time_s: float) -> Airstrip:
    assert carrier.deck
    now, half_m = carrier.at(time_s), carrier.deck.half_length_m
    stern = now.to_world(glm.dvec3(0, 0, half_m))
    return Airstrip(stern, heading_of(now.attitude * FORWARD), 2 * half_m, AIM_M)


def strip_on_arrival(carrier: Piece, time_s: float, place: glm.dvec3, speed_mps: float) -> Airstrip:
    """Where the deck will be when a plane gets to it, as the ship sails on and turns."""
    strip = strip_of(carrier, time_s)
    for _ in range(3):
        to_go_m = max(strip.aim_m - strip.local(place).z, 0)
        strip = strip_of(carrier, time_s + to_go_m / speed_mps)
    return strip
