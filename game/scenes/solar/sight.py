"""How large a body looks, and whether it can be seen at all."""

import math

from pyglm import glm

from game.frame import View
from game.geometry.transforms import FORWARD, angle_between
from game.scenes.solar.camera import FOV_DEG
from game.scenes.solar.scale import PlacedSystem
from game.world.space.bodies import BY_NAME, RINGS_TO

# Half the width and the height of the widest view are within this many of its half heights.
WIDEST_VIEW = 7
# How far the corona and the rings reach from a body's centre, and how far the air of any other.
REACH_RADII, AIR_RADII = {"Sun": 2.6, "Saturn": RINGS_TO}, 1.035


def magnification(view: View) -> float:
    return math.tan(math.radians(FOV_DEG / 2)) / math.tan(math.radians(view.fov_deg / 2))


def zoomed_size(name: str, system: PlacedSystem, view: View) -> float:
    """Its radius as an angle, magnified by the zoom."""
    return system.size(name, view) * magnification(view)


def may_be_seen(place: glm.dvec3, size: float, view: View) -> bool:
    """In a window of any shape, with its rings or its corona."""
    reach = math.atan(WIDEST_VIEW * math.tan(math.radians(view.fov_deg / 2)))
    return angle_between(place - view.eye, view.rotation * FORWARD) < reach + 4 * size


def is_covered(name: str, by: str, system: PlacedSystem, view: View) -> bool:
    """Whether that other body hides all of it, with its rings or its corona."""
    way, to_cover = system.places[name] - view.eye, system.places[by] - view.eye
    reach = math.asin(min(system.size(name, view) * REACH_RADII.get(name, AIR_RADII), 1))
    cover = math.asin(system.size(by, view) * (1 - BY_NAME[by].flattening))
    return glm.length(way) > glm.length(to_cover) and angle_between(way, to_cover) + reach < cover
