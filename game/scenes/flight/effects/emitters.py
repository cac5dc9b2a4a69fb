"""The particles of flying, scraping and crashing. Colours are premultiplied."""

from game.frame import Shape
from game.scenes.flight.look.battle import blasts
from game.world.particles import CLEAR, Emitter

EXPLOSION = (
    Emitter(
        count=22,
        shape=Shape.SMOKE,
        life_s=6,
        radius_m=(5, 17),
        colours=((0.11, 0.1, 0.1, 0.9), CLEAR),
        speed_mps=6,
        rise_mps=12,
        drag_per_s=0.5,
        fall_mps2=-1.2,
        delay_s=3.2,
    ),
    Emitter(
        count=18,
        shape=Shape.FIRE,
        life_s=1.2,
        radius_m=(5, 12),
        colours=((1, 0.62, 0.2, 0.75), (0.12, 0, 0, 0.05)),
        speed_mps=38,
        rise_mps=14,
        drag_per_s=3,
        fall_mps2=-6,
    ),
    Emitter(
        count=14,
        shape=Shape.FIRE,
        life_s=1,
        radius_m=(4, 2),
        colours=((1, 0.5, 0.12, 0.4), CLEAR),
        speed_mps=5,
        rise_mps=7,
        delay_s=4,
    ),
    Emitter(
        count=40,
        shape=Shape.GLOW,
        life_s=2.4,
        radius_m=(0.7, 0.3),
        colours=((1, 0.8, 0.4, 0), CLEAR),
        speed_mps=55,
        rise_mps=22,
        drag_per_s=0.7,
        fall_mps2=16,
        streak_s=0.07,
    ),
    Emitter(
        count=1,
        shape=Shape.GLOW,
        life_s=0.35,
        radius_m=(45, 30),
        colours=((1, 0.85, 0.6, 0), CLEAR),
    ),
)
SPLASH = (
    Emitter(
        count=24,
        shape=Shape.SPRAY,
        life_s=2.6,
        radius_m=(3, 10),
        colours=((0.95, 0.97, 1, 0.95), CLEAR),
        speed_mps=9,
        rise_mps=24,
        drag_per_s=0.5,
        fall_mps2=14,
        delay_s=0.25,
    ),
    Emitter(
        count=14,
        shape=Shape.SMOKE,
        life_s=3.4,
        radius_m=(4, 12),
        colours=((0.7, 0.74, 0.76, 0.7), CLEAR),
        speed_mps=20,
        rise_mps=2,
        drag_per_s=1.4,
    ),
    Emitter(
        count=36,
        shape=Shape.GLOW,
        life_s=2.4,
        radius_m=(0.5, 0.3),
        colours=((0.9, 0.95, 1, 0.8), CLEAR),
        speed_mps=22,
        rise_mps=22,
        drag_per_s=0.3,
        fall_mps2=18,
        streak_s=0.05,
    ),
)
SPRAY = (
    Emitter(
        count=2,
        shape=Shape.SPRAY,
        life_s=0.9,
        radius_m=(1, 5),
        colours=((0.7, 0.73, 0.75, 0.7), CLEAR),
        speed_mps=7,
        rise_mps=9,
        drag_per_s=1.5,
        fall_mps2=9,
    ),
)
SPARKLE = (
    Emitter(
        count=16,
        shape=Shape.STAR,
        life_s=0.7,
        radius_m=(1.1, 0.3),
        colours=((1, 0.8, 0.4, 0), CLEAR),
        speed_mps=42,
        drag_per_s=0.6,
    ),
)
TYRE_SMOKE = (
    Emitter(
        count=8,
        shape=Shape.SMOKE,
        life_s=1.2,
        radius_m=(0.5, 3),
        colours=((0.6, 0.6, 0.6, 0.6), CLEAR),
        speed_mps=4,
        rise_mps=2,
    ),
)
SPARKS = (
    Emitter(
        count=6,
        shape=Shape.STAR,
        life_s=0.3,
        radius_m=(4, 1),
        colours=((1, 0.85, 0.45, 0.3), CLEAR),
        speed_mps=40,
    ),
)
BLAST = (
    Emitter(
        count=5,
        shape=Shape.SMOKE,
        life_s=1.8,
        radius_m=(7, 14),
        colours=((0.15, 0.14, 0.14, 0.7), CLEAR),
        speed_mps=10,
        rise_mps=5,
    ),
    Emitter(
        count=8,
        shape=Shape.FIRE,
        life_s=0.7,
        radius_m=(7, 13),
        colours=((1, 0.6, 0.2, 0.7), CLEAR),
        speed_mps=32,
        drag_per_s=3,
    ),
    Emitter(
        count=16,
        shape=Shape.DISC,
        life_s=1.8,
        radius_m=(1, 0.6),
        colours=((0.95, 0.3, 0.1, 1), CLEAR),
        speed_mps=45,
        rise_mps=8,
        drag_per_s=1.5,
        fall_mps2=14,
    ),
)
SCRAPE = (
    Emitter(
        count=26,
        shape=Shape.GLOW,
        life_s=0.9,
        radius_m=(0.3, 0.1),
        colours=((1, 0.8, 0.35, 0), CLEAR),
        speed_mps=22,
        rise_mps=6,
        fall_mps2=9,
        streak_s=0.012,
    ),
    Emitter(
        count=4,
        shape=Shape.SMOKE,
        life_s=1.2,
        radius_m=(1, 4),
        colours=((0.4, 0.37, 0.33, 0.55), CLEAR),
        speed_mps=5,
    ),
)
LEAVES = (
    Emitter(
        count=26,
        shape=Shape.DISC,
        life_s=1.4,
        radius_m=(0.35, 0.25),
        colours=((0.14, 0.3, 0.07, 1), CLEAR),
        speed_mps=14,
        rise_mps=5,
        fall_mps2=3,
    ),
)
# From a plane that is damaged, and from a wreck.
SMOKE = (
    Emitter(
        count=1,
        shape=Shape.SMOKE,
        life_s=1.8,
        radius_m=(0.9, 4.5),
        colours=((0.1, 0.1, 0.1, 0.65), CLEAR),
        speed_mps=2,
        rise_mps=4,
        streak_s=0.02,
    ),
)
FLAMES = (
    Emitter(
        count=2,
        shape=Shape.FIRE,
        life_s=0.3,
        least_life=0.6,
        radius_m=(1.5, 1),
        least_rad=0.003,
        colours=(blasts.FLAME, blasts.EMBERS),
        speed_mps=4,
        drag_per_s=0.5,
        streak_s=0.015,
    ),
)
WATER_GRAZE = SPRAY * 5
