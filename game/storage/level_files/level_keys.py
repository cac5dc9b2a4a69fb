"""Which keys a level reads. The others are named to its author, and do not bear on a best.

A key is dotted, and a table's name stands for all its keys. A key that a row of a table below
lists is ignored by the rows that do not list it. One that no row lists is always read.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from game.i18n import _
from game.scenes.level import Level

Keys = tuple[str, ...]


def _within(table: str, *keys: str) -> Keys:
    return tuple(f"{table}.{key}" for key in keys)


# What `extends` takes from another level.
WORLD = ("terrain", "heightmap", "ground", "sky", "fog")
SCENE_KEYS: dict[str, Keys] = {
    "flight": (
        *WORLD,
        "extends",
        "mode",
        "aircraft",
        "start",
        "course",
        "medals",
        "goal",
        "tips",
        "lesson",
        "daily",
        "new_seed",
        "weather",
        "landmark",
        "keep_landmarks",
        "mission",
        "unit",
        "players",
        "difficulty",
        "rivals",
    ),
    "bounce": ("bounce", "medals"),
    "studio": ("studio", "aircraft"),
    "solar": ("solar",),
}
# With these the game finds a route.
PLANNER = _within("course", "style", "length_m", "height_m", "twist", "seed", "around")
GATED = _within("course", "spacing_m", "weave_m", "swell_m")
SCORED = ("start.speed_mps", "medals", "players")
STARTED = _within("course", "start_m", "start_heading_deg")
ROUTED = (*PLANNER, *STARTED, "course.rings", *SCORED)
LED_IN = (*STARTED, *_within("course", "rings", "ring_radius_m"))
MODE_KEYS: dict[str, Keys] = {
    # The radius is that of the rings which the player drops.
    "free": (
        *_within("start", "at_m", "heading_deg", "height_m", "speed_mps", "on"),
        "course.ring_radius_m",
        "players",
    ),
    "tour": (*_within("course", "sights", "ring_radius_m", "time_limit_s"), *STARTED, *SCORED),
    "race": (
        *ROUTED,
        *GATED,
        *_within("course", "ring_radius_m", "last_radius_m", "sway_m", "ring_adds_s"),
        *_within("course", "laps", "land_on", "ceiling_m", "fuel_s"),
        "start.on",
        "rivals",
        "difficulty",
    ),
    "skim": (*ROUTED, "course.time_limit_s"),
    "targets": (*ROUTED, *GATED, *_within("course", "time_limit_s", "drones")),
    "landing": (
        *_within("course", "seed", "offset_m", "slope", "land_on", "fuel_s"),
        *LED_IN,
        "medals",
    ),
    "endless": (
        *PLANNER,
        *_within("course", "ring_radius_m", "worlds"),
        "start.speed_mps",
        "new_seed",
        "medals",
    ),
    "combat": (*ROUTED, "mission", "unit", "difficulty"),
}
GENERATOR_KEYS: dict[str, Keys] = {
    "fractal": (
        *_within("terrain", "depth", "basins", "erosion", "valley_km2", "channels"),
        *_within("terrain", "plateau", "volcano", "noise", "talus"),
    ),
    "smooth": ("terrain.control_points",),
}
SET_BY_THE_DATE = ("terrain", "ground", "sky", "fog", "start.at_m", "medals", "new_seed")


def reads(level: Level, key: str) -> bool:
    """Whether the key's value in this level makes a difference."""
    return not _why_unread(level, key)


def notices(level: Level, written: Mapping[str, Any], name: str) -> tuple[str, ...]:
    """A line for each reason why keys that are `written` in the file of this name do nothing."""
    by_reason: dict[str, list[str]] = {}
    for key in _dotted_keys(written):
        is_replaced = level.daily and _is_among(key, SET_BY_THE_DATE)
        reason = _why_unread(level, key) or (is_replaced and _("a daily level sets its own"))
        if reason:
            by_reason.setdefault(reason, []).append(key)
    text = _("{name}: ignored, because {reason}: {keys}")
    return tuple(
        text.format(name=name, reason=reason, keys=", ".join(keys))
        for reason, keys in by_reason.items()
    )


def only_read(level: Level, table: Mapping[str, Any]) -> dict[str, Any]:
    """The level's table without the keys that it ignores, and without empty tables."""
    kept = {}
    for name, value in table.items():
        if isinstance(value, dict):
            if inner := {k: v for k, v in value.items() if reads(level, f"{name}.{k}")}:
                kept[name] = inner
        elif reads(level, name):
            kept[name] = value
    return kept


def _why_unread(level: Level, key: str) -> str | None:
    if _is_for_others(key, SCENE_KEYS, level.scene):
        return _("the scene is {scene}").format(scene=level.scene)
    if level.scene != "flight":
        return None
    if _is_for_others(key, MODE_KEYS, level.variant):
        return _("the mode is {mode}").format(mode=level.variant)
    if reason := _why_not_laid(level, key):
        return reason
    if key == "medals" and level.mode == "endless" and not level.course.worlds:
        return _("a run with no last world has a top ten instead")
    if (
        key in ("rivals", "difficulty")
        and level.mode == "race"
        and (level.starts_on or level.lands_on)
    ):
        return _("rivals neither take off nor land")
    if key == "new_seed" and (level.heightmap or level.terrain.noise):
        return _("replays carry this land, so it has one seed")
    # The seed still shapes the detail, the woods and the clouds.
    if level.heightmap and _is_among(key, ["terrain"]) and key != "terrain.seed":
        return _("the land comes from the heightmap")
    if _is_for_others(key, GENERATOR_KEYS, level.terrain.generator):
        return _("the generator is {generator}").format(generator=level.terrain.generator)
    return None


def _why_not_laid(level: Level, key: str) -> str | None:
    if level.lands_on == "carrier" and key in LED_IN:
        return _("no ring can lead to a deck that moves")
    if level.starts_on and key in STARTED:
        return _("the race begins with a take-off")
    if level.mode == "landing" and key == "course.ring_radius_m" and not level.is_led_in:
        return _("the mode is {mode}").format(mode=level.variant)
    has_rings = level.course.rings and "course.rings" in MODE_KEYS[level.variant]
    picks_site = key == "course.seed" and level.finds_airstrip
    if has_rings and key in (*PLANNER, *GATED) and not picks_site:
        return _("`rings` lays the course")
    return None


def _is_for_others(key: str, table: Mapping[str, Keys], row: str) -> bool:
    return not _is_among(key, table[row]) and any(_is_among(key, keys) for keys in table.values())


def _is_among(key: str, keys: Sequence[str]) -> bool:
    return key in keys or key.partition(".")[0] in keys


def _dotted_keys(table: Mapping[str, Any]) -> Iterator[str]:
    for name, value in table.items():
        yield from _within(name, *value) if isinstance(value, dict) else [name]
