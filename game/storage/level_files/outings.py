"""The four things to do on any heightmap, with no level written for them."""

import dataclasses
from typing import Any, Literal

from game.i18n import N_
from game.scenes.level import Start
from game.storage.level_files.levels import Entry
from game.world.combat.recipe import MissionRecipe
from game.world.course.recipe import CourseRecipe

Outing = Literal["free", "race", "combat", "endless"]
NAMES: dict[Outing, str] = {
    "free": N_("Free flight"),
    "race": N_("Race"),
    "combat": N_("Dogfight"),
    "endless": N_("Endless"),
}
# The spot that the player chose, or a large file's highest ground.
MIDDLE = (0.5, 0.5)
KEYS: dict[Outing, dict[str, Any]] = {
    "race": {
        "rivals": 3,
        "course": CourseRecipe(around=MIDDLE, length_m=11_000, height_m=42, ring_radius_m=30),
    },
    "combat": {
        "mission": MissionRecipe(wingmen=3, foes=4, lives=2),
        "course": CourseRecipe(around=MIDDLE, length_m=5000, height_m=60),
    },
    "endless": {
        "course": CourseRecipe(around=MIDDLE, length_m=5000, height_m=44, ring_radius_m=36, twist=3)
    },
}


def outing(place: Entry, mode: Outing) -> Entry:
    """`place` is a free flight. Each mode has an id, and so bests, of its own."""
    if mode == "free":
        return place
    keys = {"mode": mode, "tips": (), "lesson": (), "goal": (), "medals": None, **KEYS[mode]}
    entry = place.with_keys({**keys, "start": Start()})
    return dataclasses.replace(entry, id=f"{place.id}-{mode}")
