"""What a level file says about a studio. Its records never change, which makes undo a list."""

from typing import Annotated, Literal

from msgspec import Meta

from game.frame import MAX_LIGHTS, Filter, Shading
from game.world.recipes import Colour, Degrees, Share, Table

Coordinate = Annotated[float, Meta(ge=-50, le=50)]
Vector = tuple[Coordinate, Coordinate, Coordinate]
Size = Annotated[float, Meta(ge=0.05, le=20)]
Falloff = Annotated[float, Meta(ge=0, le=10)]
ShapeName = Literal["sphere", "box", "cone", "torus", "aircraft", "model"]
TextureName = Literal["none", "checks", "stripes", "marble"]
LightKind = Literal["point", "directional", "spot"]
PathName = Literal["still", "circle", "eight", "spline", "turntable"]
StudioFog = Literal["none", "linear", "exp", "exp2"]
MOST_OBJECTS = 40


class Motion(Table, frozen=True):
    path: PathName = "still"
    radius: Size = 2
    period_s: Annotated[float, Meta(ge=1, le=120)] = 10
    # The closed spline passes through these, times the radius, around the thing's place.
    points: Annotated[tuple[Vector, ...], Meta(min_length=3, max_length=64)] = (
        (1, 0, 0),
        (0.3, 0.5, 0.9),
        (-0.9, 0, 0.5),
        (-0.4, 0.6, -0.3),
        (0.2, 0.1, -1),
    )


class MaterialRecipe(Table, frozen=True):
    colour: Colour = "#ffffff"
    # Ambient, diffuse and emission are shares of the colour.
    ambient: Share = 1
    diffuse: Share = 0.9
    specular: Share = 0.5
    specular_colour: Colour = "#ffffff"
    shininess: Annotated[float, Meta(ge=1, le=128)] = 40
    emission: Share = 0
    opacity: Share = 1
    texture: TextureName = "none"


class Thing(Table, frozen=True):
    shape: ShapeName = "sphere"
    # For a model: its file.
    file: str = ""
    at: Vector = (0, 1, 0)
    size: Size = 1
    stretch: tuple[Size, Size, Size] = (1, 1, 1)
    mirror: tuple[bool, bool, bool] = (False, False, False)
    # x by y, x by z, and y by z.
    shear: Vector = (0, 0, 0)
    turn_deg: tuple[Degrees, Degrees, Degrees] = (0, 0, 0)
    axis: Vector = (1, 1, 0)
    axis_deg: Degrees = 0
    material: MaterialRecipe = MaterialRecipe()
    motion: Motion = Motion()


class Lamp(Table, frozen=True):
    kind: LightKind = "point"
    # A directional light shines from here toward `aim`, and so does a spot.
    at: Vector = (0, 4, 3)
    aim: Vector = (0, 0, 0)
    colour: Colour = "#ffffff"
    specular_colour: Colour | None = None
    strength: Annotated[float, Meta(ge=0, le=5)] = 1
    attenuation: tuple[Annotated[float, Meta(ge=0.05, le=10)], Falloff, Falloff] = (1, 0, 0.03)
    cone_deg: Annotated[float, Meta(ge=1, le=90)] = 35
    exponent: Annotated[float, Meta(ge=0, le=128)] = 8
    motion: Motion = Motion()


class Switches(Table, frozen=True):
    ambient_colour: Colour = "#b0c0ff"
    ambient: Share = 0.06
    emission_term: bool = True
    ambient_term: bool = True
    diffuse_term: bool = True
    specular_term: bool = True
    attenuation_term: bool = True
    tone_mapping: bool = True
    orthographic: bool = False
    shading: Shading = "auto"
    depth_test: bool = True
    cull_back_faces: bool = True
    filter: Filter = "linear_mipmap_nearest"
    fog: StudioFog = "none"


class StudioRecipe(Table, frozen=True):
    object: Annotated[tuple[Thing, ...], Meta(max_length=MOST_OBJECTS)] = ()
    light: Annotated[tuple[Lamp, ...], Meta(max_length=MAX_LIGHTS)] = ()
    switches: Switches = Switches()
