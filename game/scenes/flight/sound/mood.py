"""Which piece of music suits a flight, and how much is going on in it."""

from pyglm import glm

from game.geometry.transforms import clamp
from game.scenes.flight.modes.daring import Daring
from game.scenes.flight.modes.mode import Mode
from game.scenes.soundscape import Piece

PIECES: dict[str, Piece] = {"race": "race", "combat": "combat", "free": "free", "landing": "free"}
DUSK_H, DAWN_H = 20.5, 4
# A scored run starts with its beat, and free flight with nothing but the tune.
SCORED_INTENSITY = 0.3
PER_RING, MOST_FOR_RINGS, LAST_RINGS = 0.06, 0.4, 3
PER_MULTIPLIER, LAST_SECONDS = 0.2, 15
# A foe raises the intensity from the first distance, and to the full at the second.
FOE_FROM_M, FOE_FULL_M = 3000, 500
FAST_MPS, LOW_M = 200, 200


def piece(mode: Mode, hour: float) -> Piece:
    usual = PIECES.get(mode.venue.level.mode, "daring")
    return "night" if usual == "free" and not DAWN_H < hour < DUSK_H else usual


def intensity(mode: Mode, ring_streak: int) -> float:
    """In 0..1."""
    flyer, world = mode.flyer, mode.world
    if flyer.wreck is not None:
        return 0
    if world.is_armed:
        return _danger(mode)
    value = SCORED_INTENSITY if mode.SCORING else 0
    if mode.venue.level.mode in ("free", "landing"):
        lowness = clamp(1 - world.terrain.clearance(flyer.position) / LOW_M, 0, 1)
        value += min(1, flyer.plane.speed_mps / FAST_MPS) * (1 + lowness) / 2
    elif isinstance(mode, Daring):
        value += PER_MULTIPLIER * (mode.multiplier - 1)
    value += min(PER_RING * ring_streak, MOST_FOR_RINGS)
    return 1 if _is_nearly_over(mode) else min(value, 1)


def _is_nearly_over(mode: Mode) -> bool:
    match mode.venue.level.mode:
        case "race":
            flown = mode.flyer.rings_passed + mode.flyer.rings_missed
            return flown > 0 and len(mode.world.rings) - flown <= LAST_RINGS
        case "skim" | "targets":
            return mode.course.time_limit_s - mode.clock_s < LAST_SECONDS
    return False


def _danger(mode: Mode) -> float:
    world, flyer = mode.world, mode.flyer
    if world.missiles and world.missiles_after(flyer):
        return 1
    here, foes = flyer.position, world.foes_of(flyer)
    away_m = min((glm.distance(foe.position, here) for foe in foes), default=FOE_FROM_M)
    return clamp((FOE_FROM_M - away_m) / (FOE_FROM_M - FOE_FULL_M), 0, 1)
