"""What a scene tells the player, as plain data. The HUD decides how it looks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pyglm import glm

from game.geometry.mesh import Array, Rgb
from game.i18n import N_
from game.scenes.rows import Row
from game.scenes.scoring import Medal
from game.world.globe import Location

Spot = tuple[float, float]

# For speed and for height: the factor from metres and seconds, and the name.
UNITS = {
    "metric": ((3.6, N_("km/h")), (1.0, N_("m"))),
    "aviation": ((1.94384, N_("kt")), (3.28084, N_("ft"))),
}
# For longer ways: the metres in the unit, and how a number of them is written.
DISTANCES = {"metric": (1000, N_("{:,.0f} km")), "aviation": (1852, N_("{:,.0f} nm"))}


class Instruments(NamedTuple):
    speed_mps: float
    height_m: float
    # None where the aircraft has no such thrust.
    throttle: float | None
    boost: float | None
    warning: str = ""
    health: float = 1
    # The wind along the plane's path and across it, to the right, and how fast the air rises.
    wind_mps: tuple[float, float] = (0, 0)
    lift_mps: float = 0
    gear_down: bool = False
    # Over a real place: above the sea, and the latitude and longitude.
    altitude_m: float | None = None
    location: Location | None = None


class Popup(NamedTuple):
    text: str
    # From 0 when it comes to 1 when it has gone.
    age: float


class NextMedal(NamedTuple):
    medal: Medal
    figure: str
    is_reached: bool


class Banner(NamedTuple):
    """`{action}` in the detail stands for the key that is bound to that action."""

    title: str
    detail: str = ""


class Advice(NamedTuple):
    """A card that says what to do now. `{action}` stands for a key."""

    title: str
    text: str
    # Of its bar, in 0..1.
    share: float = 0
    aside: str = ""
    tone: Literal["plain", "good", "alert"] = "plain"
    # It leaves the upper half to a banner.
    is_low: bool = False


class Count(NamedTuple):
    """One beat of the count before a start. Its age runs from 0 to 1."""

    text: str
    age: float
    is_go: bool = False


class Marker(NamedTuple):
    place: glm.dvec3
    label: str
    radius_m: float = 0
    # An arrow points to a goal that is out of sight.
    is_goal: bool = False
    press: Callable[[], object] | None = None
    # Takes the way that the pointer moved, in the scene.
    drag: Callable[[glm.dvec3], object] | None = None
    # It can be seen by itself, so it needs no pointer, and it hides the markers behind it.
    is_solid: bool = False
    # The icon that the map shows for a lasting place, which is no goal.
    symbol: str = ""
    is_only_on_map: bool = False


class Racer(NamedTuple):
    """A plane in a race, or the ghost."""

    name: str
    paint: Rgb
    # Behind the player, who has none.
    gap_s: float | None
    # Where its tag goes, if it has one.
    place: glm.dvec3 | None


class Blip(NamedTuple):
    """A plane or a unit, for its marker and for the radar."""

    away_m: float
    place: glm.dvec3
    radius_m: float
    is_foe: bool
    is_airborne: bool
    is_objective: bool
    is_target: bool
    # Of an airship.
    is_part: bool = False


class TargetBox(NamedTuple):
    place: glm.dvec3
    radius_m: float
    name: str
    is_objective: bool
    away_m: float
    # Each in 0..1.
    health: float
    lock: float
    # Where the cannon must point, and whether its shells get there.
    lead: glm.dvec3 | None
    is_in_range: bool


class Threat(NamedTuple):
    title: str
    # `{action}` stands for a key.
    advice: str
    # Of a missile, and whether a flare would draw it off now.
    place: glm.dvec3 | None = None
    is_near: bool = False


class Store(NamedTuple):
    label: str
    # A part of one is being reloaded.
    left: float
    full: int


class HitMark(NamedTuple):
    place: glm.dvec3
    radius_m: float
    age: float
    is_kill: bool


class Fight(NamedTuple):
    """Ages run from 0 to 1, as a pop-up's does."""

    place: glm.dvec3
    heading: float
    target: TargetBox | None
    # Each with whether it is after this plane.
    missiles: Sequence[tuple[glm.dvec3, bool]]
    threat: Threat | None
    stores: Sequence[Store]
    hit: HitMark | None
    # Where each attacker is, with the age of its last hit.
    hurt_from: Sequence[tuple[glm.dvec3, float]]


class Card(NamedTuple):
    title: str
    # A label and a value, or the cells of a matrix.
    rows: Sequence[Sequence[str]]


class Curve(NamedTuple):
    name: str
    values: tuple[float, ...]
    # Beside its name in the legend.
    reading: str = ""
    is_bold: bool = False


class Plot(NamedTuple):
    """Up to three curves. Its title and their names are translated as they are drawn."""

    title: str
    curves: tuple[Curve, ...]
    # How many values fill its width.
    length: int
    # The ends of its scales, which both start at 0.
    top: float
    span: float


class Caption(NamedTuple):
    """One page of a lesson. `{action}` stands for a key."""

    text: str
    number: int
    pages: int
    # Takes -1 or 1. The actions "previous caption" and "next caption" do the same.
    turn: Callable[[int], object]
    is_praise: bool = False
    # It stands at the bottom, and leaves the corner to the tallies.
    is_low: bool = False


class ShownMatrix(NamedTuple):
    title: str
    rows: Sequence[Sequence[float]]
    # How much of it has been applied, 0..1.
    applied: float = 1
    is_chosen: bool = False
    # The row and the column of the entry that was last edited.
    entry: tuple[int, int] | None = None
    # Takes the row and the column that were clicked.
    press: Callable[[int, int], object] | None = None


class MatrixChain(NamedTuple):
    product: ShownMatrix
    # In the order in which they act, which is from right to left.
    factors: Sequence[ShownMatrix]
    # The one to keep in view where there is no room for all.
    focus: int


class Map(NamedTuple):
    """Spots are in 0..1 from the top left."""

    pixels: Array
    route: Sequence[Spot]
    place: Spot
    heading: float
    goals: Sequence[Spot]
    flown: Sequence[Spot] = ()
    # For each of those, whether time was being lost there.
    is_losing: Sequence[bool] = ()
    # The numbers of those from which the plane did not fly on, but was put somewhere else.
    leaps: Sequence[int] = ()
    # Each with the name of its icon.
    sites: Sequence[tuple[str, Spot]] = ()


@dataclass(slots=True)
class Readouts:
    # The picture is this much older than the latest step, and marks on what moves must be too.
    lag_s: float = 0
    # While it stays the same, so may the figures in the corners.
    beat: int | None = None
    instruments: Instruments | None = None
    # For the compass, which is shown with the instruments.
    heading_deg: float = 0
    banner: Banner | None = None
    # Labels and values, such as the time and the score.
    tallies: Sequence[tuple[str, str]] = ()
    # Puts a dark plate behind each, where a bright planet may fill the corner.
    shades_tallies: bool = False
    medal: NextMedal | None = None
    status: str = ""
    popups: Sequence[Popup] = ()
    # Something to try.
    task: str = ""
    badge: str = ""
    tip: str = ""
    advice: Advice | None = None
    count: Count | None = None
    markers: Sequence[Marker] = ()
    # Where the cannon points, and whether it would hit.
    sight: tuple[glm.dvec3, bool] | None = None
    # From the leader down.
    racers: Sequence[Racer] = ()
    ghost: Racer | None = None
    slipstream: float = 0
    blips: Sequence[Blip] = ()
    fight: Fight | None = None
    map: Map | None = None
    card: Card | None = None
    caption: Caption | None = None
    matrices: MatrixChain | None = None
    plots: Sequence[Plot] = ()
    panel: Sequence[Row] = ()
