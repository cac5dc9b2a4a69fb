"""What a level file says about its world. Every key has a default."""

from functools import cache
from typing import Annotated, Literal, cast

from msgspec import Meta, Struct
from msgspec.structs import fields

from game.frame import FogMode
from game.i18n import _

Share = Annotated[float, Meta(ge=0, le=1)]
Height = Annotated[float, Meta(ge=0, le=9000)]
Place = Annotated[float, Meta(ge=-1e6, le=1e6)]
Seed = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Degrees = Annotated[float, Meta(ge=-360, le=360)]
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
TreeKind = Literal["pine", "oak", "palm", "bush"]
TimeOfDay = Literal["dawn", "noon", "golden", "night"]
DEEPEST = 8


class Table(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    """A TOML table in which a misspelt key is an error."""

    def states(self, key: str) -> bool:
        """Whether the file gives this key, even if it gives the default's value.

        A number or a colour that was read is never the very object that the default is.
        `omit_defaults` goes by the same test, so the difference lasts through saved levels,
        replays and cache keys.
        """
        return getattr(self, key) is not defaults_of(type(self))[key]


@cache
def defaults_of(kind: type[Struct]) -> dict[str, object]:
    """Kept, as msgspec works out every field's type anew each time."""
    return {field.name: field.default for field in fields(kind)}


def _unstated[Word: (TreeKind, TimeOfDay)](word: Word) -> Word:
    """A copy, for a default: reading one of a `Literal`'s words gives the interned one."""
    return cast(Word, word.encode().decode())


class NoiseRecipe(Table, frozen=True):
    kind: Literal["perlin", "simplex"] = "perlin"
    waves: Annotated[int, Meta(ge=1, le=32)] = 4
    octaves: Annotated[int, Meta(ge=1, le=8)] = 4
    persistence: Annotated[float, Meta(ge=0.05, le=1)] = 0.5
    ridged: bool = False


class TerrainRecipe(Table, frozen=True):
    generator: Literal["fractal", "smooth"] = "fractal"
    seed: Seed = 1
    depth: Annotated[int, Meta(ge=1, le=DEEPEST)] = DEEPEST
    control_points: Literal[8, 16, 32, 64] = 16
    relief_m: Annotated[float, Meta(ge=10, le=4000)] = 1250
    water: Annotated[float, Meta(ge=0, le=0.95)] = 0.12
    basins: Annotated[float, Meta(ge=0.01, le=0.9)] = 0.1
    scour: Annotated[float, Meta(ge=0, le=20)] = 1.5
    erosion: Share = 0.6
    valley_km2: Annotated[float, Meta(ge=0.05, le=100)] = 2.0
    channels: Share = 0.8
    plateau: Share = 0
    volcano: Share = 0
    noise: NoiseRecipe | None = None
    talus: Annotated[float, Meta(ge=0.3, le=5)] = 1.1
    profile: Annotated[tuple[tuple[Share, Share], ...], Meta(min_length=2)] = ((0, 0), (1, 1))

    def __post_init__(self) -> None:
        before = [point[0] for point in self.profile]
        if before != sorted(set(before)):
            raise ValueError(_("the first numbers of `profile` must rise"))


class GroundRecipe(Table, frozen=True):
    grass: Colour = "#5d7f35"
    dry_grass: Colour = "#8f9150"
    rock: Colour = "#827b72"
    dark_rock: Colour = "#403e40"
    sand: Colour = "#b9ab8a"
    leaves: Colour = "#2d4d28"
    shallows: Colour = "#3fb5ad"
    deep_water: Colour = "#0f4668"
    trees: TreeKind = _unstated("pine")
    forest: Share = 0.55
    tree_line_m: Height = 470
    snow_line_m: Height = 760
    # Below the first it is too dry for any tree but bushes. Above the second all is stone.
    dry_line_m: Height = 0
    rock_line_m: Height = 9000
    beach_m: Height = 3
    strata: Share = 0.25
    fields: Share = 0
    rivers: Share = 0.6
    lava: Share = 0


class SkyRecipe(Table, frozen=True):
    time: TimeOfDay | Annotated[float, Meta(ge=0, le=24)] = _unstated("noon")
    # The seconds of the day that pass in each second of flight.
    pace: Annotated[float, Meta(ge=0, le=360)] = 0
    sun_heading_deg: Degrees = 230
    latitude_deg: Annotated[float, Meta(ge=-80, le=80)] = 47
    clouds: Share = 0.4
    cloud_base_m: Height = 1250
    mist: Share = 0.2


class FogRecipe(Table, frozen=True):
    mode: Literal["off", FogMode] = "exp2"
    visibility_m: Annotated[float, Meta(ge=200, le=100_000)] = 20_000
    # The d of the mode's formula, in place of `visibility_m`.
    density_per_km: Annotated[float, Meta(ge=0.01, le=20)] | None = None
    start_share: Annotated[float, Meta(ge=0, le=0.9)] = 0
    # Without one, it is the sky's.
    colour: Colour | None = None


class WorldRecipe(Table, frozen=True):
    terrain: TerrainRecipe = TerrainRecipe()
    ground: GroundRecipe = GroundRecipe()
    sky: SkyRecipe = SkyRecipe()
    fog: FogRecipe = FogRecipe()
