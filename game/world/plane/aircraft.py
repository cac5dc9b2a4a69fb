"""What an aircraft file says: how the plane flies, and the outlines that its mesh is built from."""

from typing import Annotated, Literal

from msgspec import Meta

from game.i18n import _
from game.world.recipes import Colour, Share, Table

Length = Annotated[float, Meta(ge=-100, le=100)]
Size = Annotated[float, Meta(gt=0, le=40)]
Point = tuple[Length, Length, Length]
Outline = Annotated[tuple[tuple[Length, Length, Length, Length], ...], Meta(min_length=2)]
Wheels = Annotated[tuple[tuple[Length, Length], ...], Meta(min_length=1, max_length=20)]
Paints = Annotated[tuple[str, ...], Meta(min_length=1)]
Index = Annotated[int, Meta(ge=0)]
Engine = Literal["jet", "propeller", "none"]
Sound = Literal[
    "jet", "light-jet", "delta", "turbofan", "howler", "rasp", "piston", "radial", "glider"
]
PanelStyle = Literal["plain", "fighter", "delta", "tourer", "stunt", "glider", "attack"]

# A jet of this mass or more sounds like a turbofan, unless its file says otherwise.
HEAVY_KG = 10_000


class Figures(Table, frozen=True):
    mass_kg: Annotated[float, Meta(ge=100, le=100_000)] = 5200
    wing_area_m2: Annotated[float, Meta(ge=2, le=500)] = 30
    thrust_n: Annotated[float, Meta(ge=0, le=2e6)] = 46_000
    boost_thrust_n: Annotated[float, Meta(ge=0, le=2e6)] = 52_000
    # Drag coefficient = drag + induced_drag * (lift coefficient)^2.
    drag: Annotated[float, Meta(ge=0, le=1)] = 0.115
    induced_drag: Annotated[float, Meta(ge=0, le=1)] = 0.05
    lift_per_deg: Annotated[float, Meta(ge=0.02, le=0.3)] = 0.115
    stall_deg: Annotated[float, Meta(ge=8, le=30)] = 16
    roll_rate_dps: Annotated[float, Meta(ge=30, le=500)] = 230
    pitch_rate_dps: Annotated[float, Meta(ge=10, le=180)] = 42
    max_bank_deg: Annotated[float, Meta(ge=20, le=85)] = 80
    max_g: Annotated[float, Meta(ge=2, le=15)] = 10


class Gear(Table, frozen=True):
    # From the plane's centre down to the ground.
    height_m: Annotated[float, Meta(ge=1.1, le=10)] = 1.7
    # Each wheel's place, as right and back.
    wheels: Wheels = ((-1.9, 1.2), (1.9, 1.2), (0, -3.4))
    # A touchdown beyond either of these is a crash.
    max_sink_mps: Annotated[float, Meta(ge=1, le=30)] = 10
    max_bank_deg: Annotated[float, Meta(ge=5, le=60)] = 35
    braking_mps2: Annotated[float, Meta(ge=0, le=30)] = 7.5
    # Fixed wheels are always out, on legs that slope in to the fuselage.
    fixed: bool = False


class Cannon(Table, frozen=True):
    rounds_per_s: Annotated[float, Meta(ge=0.5, le=40)] = 10
    shell_mps: Annotated[float, Meta(ge=400, le=3000)] = 1100
    range_m: Annotated[float, Meta(ge=100, le=3000)] = 750
    # It turns this far from the nose to meet a target.
    swivel_deg: Annotated[float, Meta(ge=0, le=20)] = 2
    # A balloon has a health of 1, a drone of 3, and a plane of 12.
    damage: Annotated[float, Meta(gt=0, le=100)] = 1


class Arms(Table, frozen=True):
    """For combat."""

    missiles: Annotated[int, Meta(ge=0, le=20)] = 4
    rockets: Annotated[int, Meta(ge=0, le=100)] = 8
    # What `rockets` counts.
    heavy: Literal["rocket", "bomb"] = "rocket"
    flares: Annotated[int, Meta(ge=0, le=50)] = 5
    # The damage that it takes from weapons is divided by this.
    armour: Annotated[float, Meta(ge=0.1, le=20)] = 2
    tail_gun: bool = False


class Paint(Table, frozen=True):
    colour: Colour
    gloss: Annotated[float, Meta(ge=0, le=3)] = 1
    glow: Share = 0


class Hull(Table, frozen=True):
    """A tube through sections of (z, half width, top, bottom). Off the centre it has a twin."""

    sections: Outline
    # One paint for each stretch between sections; the last one repeats.
    paints: Paints
    belly: str | None = None
    stripe: str | None = None
    side: str | None = None
    x: Length = 0


class Wing(Table, frozen=True):
    """A surface through ribs of (x, y, z of the leading edge, chord), with its twin."""

    ribs: Outline
    paints: Paints
    thickness: Share = 0.06
    moves: Literal["aileron", "elevator", "rudder"] | None = None
    # The share of the chord that lies ahead of the hinge.
    hinge: Annotated[float, Meta(ge=0.4, le=0.9)] = 0.72
    # Behind the hinge, where they differ from `paints`.
    flap_paints: Paints | None = None
    # The two ribs, counted from 0, between which it moves. Otherwise the whole span does.
    moving_ribs: tuple[Index, Index] | None = None

    def __post_init__(self) -> None:
        if self.moving_ribs and not self.moving_ribs[0] < self.moving_ribs[1] < len(self.ribs):
            text = _("`moving_ribs` must be two rising numbers from 0 to {last}")
            raise ValueError(text.format(last=len(self.ribs) - 1))


class Strut(Table, frozen=True):
    """Straight bars from point to point. Off the centre it has a twin."""

    through: Annotated[tuple[Point, ...], Meta(min_length=2)]
    paint: str
    radius_m: Annotated[float, Meta(gt=0, le=5)] = 0.04


class Propeller(Table, frozen=True):
    # With none, there is one on the nose.
    hubs: Annotated[tuple[Point, ...], Meta(max_length=8)] = ()
    radius_m: Annotated[float, Meta(gt=0, le=10)] = 1.2
    blades: Annotated[int, Meta(ge=2, le=8)] = 2
    tips: Colour = "#f2c230"


class Aircraft(Table, frozen=True):
    name: str = "Aircraft"
    blurb: str = ""
    # A model file, in place of hulls and wings.
    model: str = ""
    flight: Figures = Figures()
    # The span and the length that can hit things. Without it, they are measured.
    extent_m: tuple[Size, Size] | None = None
    gear: Gear = Gear()
    cannon: Cannon = Cannon()
    arms: Arms = Arms()
    engine: Engine = "jet"
    propeller: Propeller = Propeller()
    # The colour of the display smoke that it lays while it boosts.
    smoke: Colour | None = None
    sound: Sound | None = None
    sound_pitch: Annotated[float, Meta(ge=0.5, le=2)] = 1
    panel: PanelStyle = "plain"
    nozzles: tuple[Point, ...] = ((0, 0, 6),)
    nozzle_radius_m: Annotated[float, Meta(gt=0, le=5)] = 0.5
    cockpit: Point = (0, 0.9, -3)
    # The chase camera's place. Without it, that follows from the aircraft's size.
    chase: Point | None = None
    paint: dict[str, Paint] = {}
    hull: tuple[Hull, ...] = ()
    wing: tuple[Wing, ...] = ()
    strut: tuple[Strut, ...] = ()

    def __post_init__(self) -> None:
        parts: list[Hull | Wing] = [*self.hull, *self.wing]
        named = [name for part in parts for name in part.paints]
        named += [name for h in self.hull for name in (h.belly, h.stripe, h.side) if name]
        named += [name for wing in self.wing for name in wing.flap_paints or ()]
        named += [strut.paint for strut in self.strut]
        for name in named:
            if name not in self.paint:
                raise ValueError(_("there is no [paint] called `{name}`").format(name=name))

    @property
    def voice(self) -> Sound:
        """The sound that its file names, or else one that suits it."""
        if self.sound:
            return self.sound
        if self.engine == "none" or not self.flight.thrust_n + self.flight.boost_thrust_n:
            return "glider"
        if self.engine == "propeller":
            return "piston"
        return "turbofan" if self.flight.mass_kg >= HEAVY_KG else "jet"
