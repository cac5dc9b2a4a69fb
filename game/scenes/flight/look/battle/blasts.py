"""The particles of gunfire, explosions and fires. Colours are premultiplied."""

from functools import cache

from game.frame import Shape
from game.world.particles import CLEAR, Emitter, Rgba

NO_DRAG = 0.001
SOOT: Rgba = (0.07, 0.065, 0.06, 0.85)
FLAME: Rgba = (1, 0.56, 0.14, 0.7)
EMBERS: Rgba = (0.25, 0.03, 0, 0.1)


@cache
def tracer(colour: Rgba) -> tuple[Emitter, ...]:
    """A white-hot core in a coloured sheath. It lives for a second, unless its burst says more."""
    return tuple(
        Emitter(
            count=1,
            shape=Shape.GLOW,
            life_s=1,
            least_life=1,
            radius_m=(radius_m, radius_m * 1.6),
            least_rad=radius_m * 0.006,
            colours=(rgba, rgba),
            drag_per_s=NO_DRAG,
            streak_s=streak_s,
        )
        for radius_m, streak_s, rgba in ((1, 0.02, colour), (0.45, 0.013, (1, 0.95, 0.8, 0.3)))
    )


MUZZLE_FLASH = (
    Emitter(
        count=1,
        shape=Shape.STAR,
        life_s=0.06,
        least_life=0.7,
        radius_m=(1.3, 0.8),
        least_rad=0.005,
        colours=((1, 0.85, 0.45, 0.3), (0.6, 0.3, 0.05, 0)),
        drag_per_s=NO_DRAG,
    ),
)
GUN_BLAST = (
    Emitter(
        count=1,
        shape=Shape.SMOKE,
        life_s=1.6,
        radius_m=(2.5, 7),
        colours=((0.45, 0.44, 0.42, 0.6), CLEAR),
        speed_mps=3,
        drag_per_s=3,
    ),
    Emitter(
        count=1,
        shape=Shape.STAR,
        life_s=0.14,
        least_life=1,
        radius_m=(8, 4),
        least_rad=0.012,
        colours=((1, 0.8, 0.35, 0.4), CLEAR),
    ),
)
DUST = (
    Emitter(
        count=3,
        shape=Shape.SMOKE,
        life_s=1.5,
        radius_m=(2.2, 6),
        colours=((0.27, 0.22, 0.17, 0.95), CLEAR),
        speed_mps=3,
        rise_mps=26,
        drag_per_s=2.2,
        streak_s=0.1,
    ),
    Emitter(
        count=1,
        shape=Shape.STAR,
        life_s=0.12,
        radius_m=(4, 2),
        colours=((1, 0.8, 0.4, 0.2), CLEAR),
        rise_mps=12,
    ),
)
SPOUT = (
    Emitter(
        count=3,
        shape=Shape.SPRAY,
        life_s=1.5,
        least_life=0.7,
        radius_m=(2.2, 4.5),
        colours=((1, 1, 1, 1), CLEAR),
        speed_mps=1.5,
        rise_mps=27,
        fall_mps2=12,
        streak_s=0.16,
    ),
)
FLAK = (
    Emitter(
        count=4,
        shape=Shape.SMOKE,
        life_s=4.5,
        least_life=0.7,
        radius_m=(6, 11),
        colours=((0.04, 0.04, 0.045, 1), CLEAR),
        speed_mps=26,
        drag_per_s=5,
    ),
    Emitter(
        count=1,
        shape=Shape.FIRE,
        life_s=0.22,
        least_life=1,
        radius_m=(6, 4),
        colours=((1, 0.6, 0.2, 0.6), CLEAR),
    ),
)
# About 15 m in radius.
FIREBALL = (
    Emitter(
        count=7,
        shape=Shape.SMOKE,
        life_s=3.6,
        least_life=0.6,
        radius_m=(7, 14),
        colours=(SOOT, CLEAR),
        speed_mps=42,
        rise_mps=8,
        drag_per_s=3.5,
        fall_mps2=-1.5,
    ),
    Emitter(
        count=9,
        shape=Shape.FIRE,
        life_s=0.9,
        least_life=0.55,
        radius_m=(5, 10),
        colours=((1, 0.5, 0.1, 0.85), EMBERS),
        speed_mps=40,
        drag_per_s=3.5,
    ),
    Emitter(
        count=3,
        shape=Shape.FIRE,
        life_s=0.65,
        least_life=0.7,
        radius_m=(4, 8),
        colours=((1, 0.95, 0.65, 0.6), CLEAR),
        speed_mps=16,
        drag_per_s=3.5,
    ),
    Emitter(
        count=16,
        shape=Shape.GLOW,
        life_s=1.5,
        radius_m=(0.7, 0.3),
        colours=((1, 0.75, 0.3, 0.4), CLEAR),
        speed_mps=70,
        drag_per_s=1.2,
        fall_mps2=12,
        streak_s=0.06,
    ),
    Emitter(
        count=1,
        shape=Shape.GLOW,
        life_s=0.2,
        least_life=1,
        radius_m=(26, 18),
        least_rad=0.02,
        colours=((1, 0.88, 0.6, 0), CLEAR),
    ),
)
# What a blast throws up from the ground.
DIRT = (
    Emitter(
        count=7,
        shape=Shape.SMOKE,
        life_s=3.5,
        least_life=0.6,
        radius_m=(4, 10),
        colours=((0.34, 0.28, 0.21, 0.9), CLEAR),
        speed_mps=10,
        rise_mps=38,
        drag_per_s=1.2,
        fall_mps2=5,
    ),
)
# These are given off again and again, by what stands still.
PLUME = (
    Emitter(
        count=1,
        shape=Shape.SMOKE,
        life_s=7,
        least_life=0.75,
        radius_m=(3.5, 15),
        colours=((0.08, 0.075, 0.07, 0.8), CLEAR),
        speed_mps=2,
        rise_mps=11,
        drag_per_s=0.25,
        fall_mps2=-1,
    ),
)
BLAZE = (
    Emitter(
        count=3,
        shape=Shape.FIRE,
        life_s=0.95,
        least_life=0.7,
        radius_m=(4, 2.2),
        colours=((1, 0.6, 0.15, 0.75), EMBERS),
        scatter_m=3,
        rise_mps=11,
        delay_s=0.4,
        streak_s=0.15,
    ),
)
# And this by what falls.
FIERY_TRAIL = (
    Emitter(
        count=1,
        shape=Shape.SMOKE,
        life_s=4,
        least_life=0.7,
        radius_m=(3.6, 12),
        colours=(SOOT, CLEAR),
        speed_mps=5,
        drag_per_s=2,
        streak_s=0.04,
    ),
    Emitter(
        count=1,
        shape=Shape.FIRE,
        life_s=0.42,
        least_life=0.7,
        radius_m=(3.6, 2.2),
        colours=(FLAME, EMBERS),
        speed_mps=6,
        drag_per_s=0.2,
        streak_s=0.05,
    ),
)
LAUNCH_SMOKE = (
    Emitter(
        count=6,
        shape=Shape.SMOKE,
        life_s=3.5,
        radius_m=(4, 11),
        colours=((0.75, 0.75, 0.73, 0.8), CLEAR),
        speed_mps=16,
        rise_mps=5,
        drag_per_s=1.5,
    ),
)
