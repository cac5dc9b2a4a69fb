"""Plain data that says what to draw. Scenes make it, and the renderer reads it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np

from game.frame.items import NO_MESH, BlendFactor, Filter, Item, Material, Part, Picture, Shader
from game.frame.lights import BLACK, MAX_LIGHTS, WHITE, Lamp, Light
from game.frame.outdoors import (
    DECK_DEPTH_M,
    SHADOW_UNIT_M,
    Dome,
    Fog,
    FogMode,
    Land,
    ShadowHeights,
    Shelf,
    Sky,
    Wake,
    Way,
    Weather,
)
from game.frame.view import View
from game.geometry.mesh import Array, Rgb

__all__ = [
    "BLACK",
    "DECK_DEPTH_M",
    "MAX_LIGHTS",
    "NO_LINES",
    "NO_MESH",
    "NO_SPRITES",
    "SHADOW_UNIT_M",
    "WHITE",
    "BlendFactor",
    "Dome",
    "Filter",
    "Fog",
    "FogMode",
    "Frame",
    "Item",
    "Lamp",
    "Land",
    "Light",
    "Material",
    "Part",
    "Picture",
    "RenderStyle",
    "Shader",
    "Shading",
    "ShadowHeights",
    "Shape",
    "Shelf",
    "Sky",
    "View",
    "Wake",
    "Way",
    "Weather",
]

Shading = Literal["auto", "wireframe", "flat", "vertex", "pixel"]

# A sprite is a row of: position, radius in metres, stretch vector, Shape, premultiplied RGBA.
NO_SPRITES = np.zeros((0, 12))
# A line is rows of: position, half width (metres, or pixels if negative), premultiplied RGBA.
NO_LINES = np.zeros((0, 8))


class Shape(IntEnum):
    """The pictures in the sprite sheet."""

    GLOW = 0
    SMOKE = 1
    DISC = 2
    STAR = 3
    HALO = 4
    FIRE = 5
    MOON = 6
    SPRAY = 7


class RenderStyle(NamedTuple):
    shading: Shading = "auto"
    depth_test: bool = True
    cull_back_faces: bool = True
    tone_mapping: bool = True


@dataclass(slots=True)
class Frame:
    view: View
    time_s: float = 0
    items: list[Item] = field(default_factory=list)
    lights: Sequence[Light] = ()
    ambient: Rgb = BLACK
    fog: Fog = Fog()
    sky: Sky | None = None
    land: Land | None = None
    shadows: ShadowHeights | None = None
    weather: Weather = field(default_factory=Weather)
    water: bool = True
    # How much of the sun the eye sees, 0..1.
    glare: float = 0
    sprites: Array = field(default_factory=lambda: NO_SPRITES)
    lines: Array = field(default_factory=lambda: NO_LINES)
    lamps: list[Lamp] = field(default_factory=list)
    wakes: list[Wake] = field(default_factory=list)
    # Rows of a direction and a brightness.
    stars: Array | None = None
    style: RenderStyle = RenderStyle()
    # The first view of a land that will take this one's place, for the renderer to get ready.
    upcoming: Frame | None = None
    # The second player's view, which takes the right half of the picture.
    beside: Frame | None = None

    @property
    def wireframe(self) -> bool:
        return self.style.shading == "wireframe"
