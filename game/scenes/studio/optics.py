"""From a recipe's lamps and materials to the numbers that the lighting equation takes."""

import math
from functools import lru_cache
from typing import Any, Literal

from msgspec.structs import replace
from pyglm import glm

from game.frame import Light, Material
from game.geometry.mesh import Rgb, rgb, scaled
from game.geometry.transforms import UP
from game.scenes.studio import placing
from game.scenes.studio.recipe import Lamp, MaterialRecipe, Switches

Term = Literal["ambient", "diffuse", "specular", "emission"]
MATERIAL_TERMS: tuple[Term, ...] = ("ambient", "diffuse", "specular", "emission")
# Each term's key in a lamp.
LAMP_KEYS: dict[Term, str] = {
    "ambient": "ambient_colour",
    "diffuse": "colour",
    "specular": "specular_colour",
}


def colour_code(colour: Rgb) -> str:
    return "#" + bytes(round(part * 255) for part in colour).hex()


def _gamma(term: Term, switches: Switches) -> int:
    # Tone mapping takes a square root, so colours are squared to come out as they were picked.
    return 2 if switches.tone_mapping and term != "specular" else 1


def material_term(recipe: MaterialRecipe, term: Term, switches: Switches) -> Rgb:
    colour = rgb(getattr(recipe, f"{term}_colour") or recipe.colour)
    red, green, blue = (part ** _gamma(term, switches) for part in colour)
    return scaled((red, green, blue), getattr(recipe, term))


def with_material_term(
    recipe: MaterialRecipe, term: Term, value: Rgb, switches: Switches
) -> MaterialRecipe:
    """The other way round. The largest part becomes the term's share."""
    changes: dict[str, Any] = {term: max(value)}
    if share := max(value):
        red, green, blue = ((part / share) ** (1 / _gamma(term, switches)) for part in value)
        changes[f"{term}_colour"] = colour_code((red, green, blue))
    return replace(recipe, **changes)


@lru_cache(128)
def material_of(recipe: MaterialRecipe, switches: Switches) -> Material:
    ambient, diffuse, specular, emission = (
        scaled(material_term(recipe, term, switches), getattr(switches, f"{term}_term"))
        for term in MATERIAL_TERMS
    )
    return Material(ambient, diffuse, specular, recipe.shininess, emission, recipe.opacity)


def lamp_term(lamp: Lamp, term: Term) -> Rgb:
    return rgb(getattr(lamp, LAMP_KEYS[term]) or lamp.colour)


def with_lamp_term(lamp: Lamp, term: Term, value: Rgb) -> Lamp:
    # The specular colour would otherwise follow the diffuse.
    changes = {"specular_colour": lamp.specular_colour or lamp.colour}
    return replace(lamp, **changes | {LAMP_KEYS[term]: colour_code(value)})


def shining(lamp: Lamp, time_s: float) -> glm.dvec3:
    way = glm.dvec3(*lamp.aim) - placing.place(lamp, time_s)
    return glm.normalize(way) if glm.length(way) > 1e-6 else -UP


def weakens(lamp: Lamp, switches: Switches) -> bool:
    return switches.attenuation_term and lamp.kind != "directional"


def range_of(lamp: Lamp, switches: Switches, share: float) -> float:
    """How far away this share of its brightness is left."""
    constant, linear, square = lamp.attenuation
    if not (weakens(lamp, switches) and (linear or square)):
        return math.inf
    rise = constant * (1 / share - 1)
    return 2 * rise / (linear + math.sqrt(linear**2 + 4 * square * rise))


def light_of(lamp: Lamp, switches: Switches, time_s: float) -> Light:
    place, (x, y, z) = placing.place(lamp, time_s), shining(lamp, time_s)
    ambient, diffuse, specular = (scaled(lamp_term(lamp, t), lamp.strength) for t in LAMP_KEYS)
    return Light(
        position=(-x, -y, -z, 0) if lamp.kind == "directional" else (place.x, place.y, place.z, 1),
        ambient=ambient,
        diffuse=diffuse,
        specular=specular,
        attenuation=lamp.attenuation if switches.attenuation_term else (1, 0, 0),
        spot_direction=(x, y, z),
        cone_deg=lamp.cone_deg if lamp.kind == "spot" else 180,
        exponent=lamp.exponent,
        half_size=(lamp.size[0] / 2, lamp.size[1] / 2) if lamp.kind == "area" else (0, 0),
        casts_shadows=lamp.shadows and has_shadows(switches),
    )


def has_shadows(switches: Switches) -> bool:
    return switches.shadows and switches.shading != "wireframe"
