"""Plain data that says what is to be heard, and from where."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pyglm import glm

from game.world.plane.aircraft import Sound

# Each is a file in resources/music.
Piece = Literal["menu", "free", "race", "daring", "combat", "night", "finale", "win", "lose"]
# These are played once.
STINGS: tuple[Piece, ...] = ("win", "lose")
Tone = Literal["stall", "locked", "tracked"]
# Octaves of pitch for each doubling of a replay's speed.
PITCH_PER_SPEED = 0.3


class Ear(NamedTuple):
    """A camera, as a listener."""

    place: glm.dvec3
    rotation: glm.dquat = glm.dquat()
    velocity: glm.dvec3 = glm.dvec3()
    # Where two play, all that it hears leans to its half of the screen: -1 is left, and 1 right.
    pan: float = 0


class Origin(NamedTuple):
    """Where a sound is made."""

    place: glm.dvec3
    # It is half as loud this far off. With infinity, only its direction counts.
    half_at_m: float
    velocity: glm.dvec3 = glm.dvec3()


class EngineSound(NamedTuple):
    """Of a plane or a missile. The power and the boost are in 0..1."""

    voice: Sound | Literal["motor"] = "jet"
    power: float = 0
    boost: float = 0
    pitch: float = 1
    origin: Origin | None = None
    # Tells it from the others of its voice, from one frame to the next.
    number: int = 0


class AirSound(NamedTuple):
    """Each is in about 0..1."""

    wind: float = 0
    # The rush of ground that goes by close, and the side that it is on.
    ground: float = 0
    ground_pan: float = 0
    rain: float = 0


class Music(NamedTuple):
    piece: Piece
    # More of its parts play as this goes from 0 to 1.
    intensity: float = 0.6


MENU_MUSIC = Music("menu")


class Soundscape(NamedTuple):
    """The sounds that go on all the time."""

    # With None, what is playing plays on.
    music: Music | None = None
    ears: Sequence[Ear] = ()
    engines: Sequence[EngineSound] = ()
    air: AirSound = AirSound()
    # The cockpit's steady tones, each with its pan.
    tones: Sequence[tuple[Tone, float]] = ()
    # For a glider's variometer.
    climb_mps: float = 0
    # The world's clock, by which sound travels.
    time_s: float = 0

    def at_speed(self, speed: float) -> Soundscape:
        """In slow motion the engines are lower, though by less than a tape's would be."""
        lower = speed**PITCH_PER_SPEED
        return self._replace(engines=[e._replace(pitch=e.pitch * lower) for e in self.engines])
