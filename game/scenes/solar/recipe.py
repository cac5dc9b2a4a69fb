"""What a level's `[solar]` table says: one view of the solar system, or a lesson of several."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, defstruct
from msgspec.structs import asdict, fields

from game import dates
from game.errors import PlayerError
from game.i18n import _
from game.world.recipes import Degrees, Table
from game.world.space.bodies import BY_NAME

SPACE, GROUND, NOTHING = "space", "ground", "nothing"
NARROWEST_DEG, WIDEST_DEG = 0.005, 110
FASTEST = 365 * 86_400
LONGEST_CAPTION, MOST_STEPS = 300, 50

if TYPE_CHECKING:
    BodyName = str
    BodyOrNothing = str
    Viewpoint = str
else:
    BodyName = Literal[*BY_NAME]
    BodyOrNothing = Literal[NOTHING, *BY_NAME]
    Viewpoint = Literal[SPACE, GROUND, *BY_NAME]
Latitude = Annotated[float, Meta(ge=-90, le=90)]
Radii = Annotated[float, Meta(ge=-1e8, le=1e8)]


class Shot(Table, frozen=True):
    """A moment, a camera, what is shown, and a caption."""

    say: Annotated[str, Meta(max_length=LONGEST_CAPTION)] = ""
    # Each is a TOML date, with or without a time, or the same in quotes.
    date: Any = None
    until: Any = None
    # Simulated seconds for each real one.
    speed: Annotated[float, Meta(ge=-FASTEST, le=FASTEST)] = 3600
    view_from: Viewpoint = SPACE
    place: tuple[Latitude, Degrees] = (51.51, -0.13)
    look_at: BodyOrNothing = NOTHING
    # Azimuth and altitude on the ground, and elsewhere ecliptic longitude and latitude.
    look_deg: tuple[Degrees, Latitude] | None = None
    fov_deg: Annotated[float, Meta(ge=NARROWEST_DEG, le=WIDEST_DEG)] = 70
    distance_radii: Annotated[float, Meta(gt=0, le=1e6)] | None = None
    # A free camera's place, from `look_at`.
    eye_radii: tuple[Radii, Radii, Radii] | None = None
    true_scale: bool = False
    # With none named, all are shown.
    bodies: tuple[BodyName, ...] = ()
    trails: tuple[BodyName, ...] = ()
    inset: BodyOrNothing = NOTHING
    sight_line: BodyOrNothing = NOTHING
    labels: bool = True
    orbits: bool = True
    sunlight: bool = True
    daylight: bool = True
    clouds: bool = True
    axes: bool = False
    equators: bool = False
    ecliptic: bool = False
    rays: bool = False
    shadows: bool = False
    sun_path: bool = False
    large_moon: bool = False
    large_sun: bool = False

    def __post_init__(self) -> None:
        start, end = moment(self.date), moment(self.until)
        if start and end and (end - start).total_seconds() * self.speed < 0:
            raise ValueError(_("at this `speed`, the clock runs away from `until`"))
        if self.look_at == ("Earth" if self.view_from == GROUND else self.view_from):
            raise ValueError(_("`look_at` must be another body than the one in `view_from`"))
        if self.inset == "Earth" or self.sight_line == "Earth":
            raise ValueError(_("`inset` and `sight_line` start from the Earth: name another body"))
        if self.eye_radii and not any(self.eye_radii):
            raise ValueError(_("`eye_radii` must not be the body's very centre"))


if TYPE_CHECKING:
    Step = Table
else:
    # The keys of a shot, where one that is left out keeps the value that `[solar]` gives it.
    Step = defstruct(
        "Step",
        [(key.name, key.type | UnsetType, UNSET) for key in fields(Shot)],
        bases=(Table,),
        frozen=True,
        module=__name__,
    )


class SolarRecipe(Shot, frozen=True):
    step: Annotated[tuple[Step, ...], Meta(max_length=MOST_STEPS)] = ()

    def __post_init__(self) -> None:
        self.shots()

    def shots(self) -> list[Shot]:
        shared = {key: value for key, value in asdict(self).items() if key != "step"}
        shots = []
        for number, step in enumerate(self.step, 1):
            own = {key: value for key, value in asdict(step).items() if value is not UNSET}
            try:
                shots.append(Shot(**shared | own))
            except ValueError as error:
                text = _("step {number}: {fault}")
                raise ValueError(text.format(number=number, fault=error)) from None
        return shots or [Shot(**shared)]


def moment(written: object) -> datetime | None:
    try:
        return None if written is None else dates.parse(str(written))
    except PlayerError as error:
        raise ValueError(str(error)) from None
