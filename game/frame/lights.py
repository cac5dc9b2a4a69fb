"""What lights a scene, besides its sky."""

from dataclasses import dataclass
from typing import NamedTuple

from pyglm import glm

from game.geometry.mesh import Rgb

MAX_LIGHTS = 8
BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (1, 1, 1)


@dataclass(frozen=True, slots=True)
class Light:
    """With w = 0, `position` is the direction toward a light that is infinitely far."""

    position: tuple[float, float, float, float]
    diffuse: Rgb = WHITE
    specular: Rgb = WHITE
    attenuation: tuple[float, float, float] = (1, 0, 0)
    spot_direction: tuple[float, float, float] = (0, -1, 0)
    cone_deg: float = 180
    exponent: float = 0
    # The rest are only for frames without land.
    ambient: Rgb = BLACK
    # Of an area light: a rectangle that faces `spot_direction`, with its width level.
    half_size: tuple[float, float] = (0, 0)
    # In a frame, those that do must come before those that do not.
    casts_shadows: bool = False


class Lamp(NamedTuple):
    """Lights the land, trees and meshes near it, on the GPU tiers."""

    place: glm.dvec3
    # Linear, as `Sky.sunlight` is: what falls on a surface a fifth of the reach away.
    colour: Rgb
    reach_m: float
