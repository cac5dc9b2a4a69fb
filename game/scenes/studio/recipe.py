"""What a level file says about a studio. Its records never change, which makes undo a list."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import fields

from game.frame import MAX_LIGHTS, BlendFactor, Filter, Shading
from game.i18n import _
from game.world.recipes import Colour, Degrees, Share, Table

LARGEST_COORDINATE = 50
Coordinate = Annotated[float, Meta(ge=-LARGEST_COORDINATE, le=LARGEST_COORDINATE)]
Vector = tuple[Coordinate, Coordinate, Coordinate]
Size = Annotated[float, Meta(ge=0.05, le=20)]
Falloff = Annotated[float, Meta(ge=0, le=10)]
PanelSide = Annotated[float, Meta(ge=0.2, le=10)]
LARGEST_ENTRY = 1000
Entry = Annotated[float, Meta(ge=-LARGEST_ENTRY, le=LARGEST_ENTRY)]
MatrixRow = tuple[Entry, Entry, Entry, Entry]
Number = Annotated[int, Meta(ge=1)]
StepCount = Annotated[int, Meta(ge=0)]
Words = Annotated[str, Meta(max_length=400)]
ShapeName = Literal[
    "sphere", "box", "cone", "torus", "aircraft", "model", "rgb-cube", "colour-triangle"
]
StepKind = Literal["move", "rotate_deg", "scale", "mirror", "shear", "matrix"]
PageName = Literal["scene", "look", "rgb", "transform", "matrix", "motion", "terms", "switches"]
TextureName = Literal["none", "checks", "stripes", "marble"]
LightKind = Literal["point", "directional", "spot", "area"]
PathName = Literal["still", "circle", "eight", "spline", "turntable"]
StudioFog = Literal["none", "linear", "exp", "exp2"]
MOST_OBJECTS, MOST_STEPS, MOST_CAPTIONS = 40, 12, 60
STEP_KINDS: tuple[StepKind, ...] = get_args(StepKind)
USUAL_BLEND: tuple[BlendFactor, BlendFactor] = ("src_alpha", "one_minus_src_alpha")
# The keys that place an object without a stack.
POSE_KEYS = ("at", "size", "stretch", "mirror", "shear", "turn_deg", "axis", "axis_deg")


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
    # Each term is a share of its own colour, or else of the one above.
    ambient: Share = 1
    ambient_colour: Colour | None = None
    diffuse: Share = 0.9
    diffuse_colour: Colour | None = None
    specular: Share = 0.5
    specular_colour: Colour = "#ffffff"
    shininess: Annotated[float, Meta(ge=1, le=128)] = 40
    emission: Share = 0
    emission_colour: Colour | None = None
    opacity: Share = 1
    # The factors of its own colour, and of the colour behind it.
    blend: tuple[BlendFactor, BlendFactor] = USUAL_BLEND
    texture: TextureName = "none"


class Step(Table, frozen=True):
    """One matrix of a stack. It has one of the keys in STEP_KINDS."""

    move: Vector | None = None
    rotate_deg: Degrees | None = None
    axis: Vector = (0, 1, 0)
    scale: tuple[Entry, Entry, Entry] | None = None
    mirror: tuple[bool, bool, bool] | None = None
    # x by y, x by z, and y by z.
    shear: Vector | None = None
    matrix: tuple[MatrixRow, MatrixRow, MatrixRow, MatrixRow] | None = None

    def __post_init__(self) -> None:
        if sum(getattr(self, kind) is not None for kind in STEP_KINDS) != 1:
            text = _("a step needs exactly one of these keys: {keys}")
            raise ValueError(text.format(keys=", ".join(STEP_KINDS)))

    @property
    def kind(self) -> StepKind:
        return next(kind for kind in STEP_KINDS if getattr(self, kind) is not None)


class Thing(Table, frozen=True):
    shape: ShapeName = "sphere"
    # For a model: its file.
    file: str = ""
    name: Annotated[str, Meta(max_length=40)] = ""
    # In the order in which they act.
    steps: Annotated[tuple[Step, ...], Meta(max_length=MOST_STEPS)] | None = None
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

    def __post_init__(self) -> None:
        if self.steps is not None:
            for key, default in POSE_DEFAULTS.items():
                if getattr(self, key) != default:
                    text = _("an object with `steps` cannot have `{key}`. Make that a step too")
                    raise ValueError(text.format(key=key))


POSE_DEFAULTS = {each.name: each.default for each in fields(Thing) if each.name in POSE_KEYS}


class Lamp(Table, frozen=True):
    kind: LightKind = "point"
    on: bool = True
    # All but a point light shine from here toward `aim`.
    at: Vector = (0, 4, 3)
    aim: Vector = (0, 0, 0)
    colour: Colour = "#ffffff"
    ambient_colour: Colour = "#000000"
    specular_colour: Colour | None = None
    strength: Annotated[float, Meta(ge=0, le=5)] = 1
    attenuation: tuple[Annotated[float, Meta(ge=0.05, le=10)], Falloff, Falloff] = (1, 0, 0.03)
    cone_deg: Annotated[float, Meta(ge=1, le=90)] = 35
    exponent: Annotated[float, Meta(ge=0, le=128)] = 8
    # An area light's width and height.
    size: tuple[PanelSide, PanelSide] = (2, 1)
    shadows: bool = True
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
    shadows: bool = True
    light_guides: bool = True


class Camera(Table, frozen=True):
    target: Vector = (0, 1.1, 0)
    # Where the eye is from the target, clockwise from -z.
    heading_deg: Degrees = 157.5
    elevation_deg: Annotated[float, Meta(ge=-86, le=86)] = 20.6
    distance: Annotated[float, Meta(ge=3, le=60)] = 15


class Caption(Table, frozen=True):
    say: Words
    # The objects on the stage, by their numbers from 1. The first is picked.
    objects: Annotated[tuple[Number, ...], Meta(max_length=MOST_OBJECTS)] = ()
    page: PageName = "transform"
    # The picked object is animated from the first of these numbers of steps to the second.
    play: tuple[StepCount, StepCount] | None = None
    # Takes the place of `say` once the picked object's product is that of the second.
    praise: Words = ""


class StudioRecipe(Table, frozen=True):
    object: Annotated[tuple[Thing, ...], Meta(max_length=MOST_OBJECTS)] = ()
    light: Annotated[tuple[Lamp, ...], Meta(max_length=MAX_LIGHTS)] = ()
    switches: Switches = Switches()
    camera: Camera = Camera()
    floor_y: Coordinate = 0
    floor_colour: Colour = "#7f8698"
    caption: Annotated[tuple[Caption, ...], Meta(max_length=MOST_CAPTIONS)] = ()

    def __post_init__(self) -> None:
        for number, caption in enumerate(self.caption, 1):
            if (last := max(caption.objects, default=0)) > len(self.object):
                text = _("caption {number} shows object {last}, and there is none of that number")
                raise ValueError(text.format(number=number, last=last))
            if caption.praise and len(caption.objects) < 2:
                text = _("caption {number} has `praise`, and so needs two `objects` to compare")
                raise ValueError(text.format(number=number))
