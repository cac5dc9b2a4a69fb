"""The kinds of cockpit. Places are in metres from the eye: right, up and back."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.scenes.flight.look.interior.drawing import Spot
from game.world.plane.aircraft import PanelStyle

Dial = Literal["variometer", "airspeed", "horizon", "altimeter", "compass", "engine"]
Place = tuple[float, float, float]

# The panel stands this far ahead, and the bulkhead this far behind.
PANEL_M, BULKHEAD_M = 0.9, 0.75
SILL_X, SILL_Y = 0.68, -0.56
POWERED: tuple[Dial, ...] = ("engine", "airspeed", "horizon", "altimeter", "variometer", "compass")


class Bar(NamedTuple):
    """The right half of a piece of the canopy's frame."""

    through: tuple[Place, ...]
    radius_m: float
    is_curved: bool = True


@dataclass(frozen=True, kw_only=True)
class Style:
    # The right half of the panel's top edge, from the middle to just short of the sill.
    outline: tuple[Spot, ...]
    bars: tuple[Bar, ...]
    panel: str
    coaming: str
    frame: str
    # The sills, and the piping along the coaming.
    trim: str
    bezel: str = "#585d66"
    face: str = "#0b0c0f"
    ink: str = "#f2f2ee"
    needle: str = "#ff9a2e"
    # A bezel with few sides is a case, square or eight-sided, round the dial.
    bezel_sides: int = 24
    # How far the outermost dials sit below the middle ones, in their own radii.
    droop: float = 0.15
    dials: tuple[Dial, ...] = POWERED
    has_yaw_string: bool = False
    # The top of the bulkhead: above the fuselage behind it, yet low enough to look back over.
    bulkhead_y: float = -0.19


ROUNDED = ((0, -0.272), (0.2, -0.275), (0.38, -0.286), (0.51, -0.31), (0.6, -0.37), (0.655, -0.46))
REAR_BOW = Bar(((SILL_X, SILL_Y, 0.7), (0.7, 0.1, 0.7), (0.4, 0.52, 0.7), (0, 0.52, 0.7)), 0.025)

STYLES: dict[PanelStyle, Style] = {
    "plain": Style(
        outline=ROUNDED,
        bars=(),
        panel="#4a4f57",
        coaming="#26282d",
        frame="#4a4f57",
        trim="#6b717b",
    ),
    "fighter": Style(
        outline=((0, -0.268), (0.2, -0.268), (0.25, -0.283), (0.54, -0.3), (0.63, -0.4)),
        bars=(
            Bar(((0.62, -0.46, -0.98), (0.68, 0, -0.8), (0.4, 0.5, -0.7), (0, 0.5, -0.7)), 0.018),
            # The posts of the gunsight.
            Bar(((0.12, -0.3, -1), (0.19, -0.23, -0.98), (0.19, -0.06, -0.92)), 0.005, False),
            REAR_BOW,
        ),
        panel="#56616f",
        coaming="#1a2030",
        frame="#22345a",
        trim="#f4560f",
        bezel="#2a2f38",
        bezel_sides=8,
    ),
    "delta": Style(
        outline=((0, -0.255), (0.1, -0.272), (0.53, -0.305), (0.6, -0.36)),
        bars=(
            Bar(((0.57, -0.38, -0.95), (0.42, 0.43, -0.62), (0, 0.5, -0.6)), 0.016, False),
            Bar(((0.42, 0.43, -0.62), (0.42, 0.44, 0.7)), 0.016, False),
            REAR_BOW,
        ),
        panel="#26272c",
        coaming="#4d1114",
        frame="#2b2d33",
        trim="#f7c548",
        bezel="#8d7128",
        face="#120b04",
        ink="#ffc860",
        needle="#ff4a3a",
        droop=0.2,
    ),
    "tourer": Style(
        outline=((0, -0.28), (0.3, -0.28), (0.52, -0.288), (0.6, -0.32), (0.65, -0.4)),
        bars=(
            Bar(((0.63, -0.44, -1), (0.68, 0.1, -0.8), (0.55, 0.5, -0.7), (0, 0.5, -0.7)), 0.02),
            Bar(((0.58, 0.36, -0.735), (0.58, 0.46, 0), (0.54, 0.32, 0.7)), 0.016),
            REAR_BOW,
        ),
        panel="#1b7580",
        coaming="#3b2c22",
        frame="#e6e4da",
        trim="#fbc920",
        bezel="#c9c5b4",
        face="#efe9d6",
        ink="#17191d",
        needle="#d0281c",
        droop=0,
    ),
    "stunt": Style(
        outline=ROUNDED,
        bars=(REAR_BOW,),
        panel="#9298a1",
        coaming="#4a2418",
        frame="#c4c8cf",
        trim="#d81b7c",
        bezel="#1d1d21",
        needle="#ffd23c",
    ),
    "glider": Style(
        outline=(
            (0, -0.272), (0.2, -0.278), (0.36, -0.295), (0.46, -0.33), (0.54, -0.4), (0.6, -0.5),
        ),
        bars=(REAR_BOW,),
        panel="#30343b",
        coaming="#8b929b",
        frame="#f0f2f0",
        trim="#1659d6",
        bezel="#15161a",
        needle="#b4e61e",
        dials=("variometer", "airspeed", "horizon", "altimeter", "compass"),
        has_yaw_string=True,
        bulkhead_y=-0.08,
    ),
    "attack": Style(
        outline=((0, -0.275), (0.56, -0.275), (0.64, -0.36)),
        bars=(
            # The edges of the armoured windscreen, and the bow behind it.
            Bar(((0.52, -0.35, -1.08), (0.25, 0.45, -0.7)), 0.013, False),
            Bar(
                ((0.63, -0.44, -1.02), (0.62, 0.06, -0.78), (0.38, 0.44, -0.7), (0, 0.45, -0.7)),
                0.024,
                False,
            ),
            REAR_BOW,
        ),
        panel="#454c3c",
        coaming="#1c1e1a",
        frame="#4a5238",
        trim="#7b6a48",
        bezel="#1b1d1a",
        face="#050c07",
        ink="#9dffb0",
        needle="#f4f4ea",
        bezel_sides=4,
        droop=0,
    ),
}  # fmt: skip
