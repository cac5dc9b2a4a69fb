"""The colours of the two sides."""

from typing import NamedTuple

from game.geometry.mesh import Rgb, rgb
from game.world.flight.units import FRIENDS
from game.world.particles import Rgba


class Side(NamedTuple):
    # The paint of its units, and the number of corners of the badge on their roofs.
    body: Rgb
    shade: Rgb
    flash: Rgb
    badge_corners: int
    tracer: Rgba
    beacon: Rgba
    contrail: Rgba


FRIEND = Side(
    body=rgb("#e9ecee"),
    shade=rgb("#2c5a9e"),
    flash=rgb("#ff7a1a"),
    badge_corners=10,
    tracer=(1, 0.72, 0.12, 0.85),
    beacon=(0.2, 0.75, 1, 0.8),
    contrail=(0.65, 0.68, 0.7, 0.65),
)
FOE = Side(
    body=rgb("#565b68"),
    shade=rgb("#2b2d35"),
    flash=rgb("#f01c24"),
    badge_corners=3,
    tracer=(1, 0.06, 0.22, 0.9),
    beacon=(1, 0.1, 0.08, 0.85),
    contrail=(0.16, 0.04, 0.05, 0.7),
)


def side_of(team: int) -> Side:
    return FRIEND if team == FRIENDS else FOE
