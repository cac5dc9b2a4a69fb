"""Each change to a level, made to the tables that its file holds."""

import copy
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from game.errors import PlayerError
from game.geometry.transforms import FORWARD, heading_of
from game.i18n import _
from game.scenes.editor.things import FLYING, Family, Thing, written_rings
from game.scenes.flight.venue import Venue
from game.world.combat.recipe import Group
from game.world.course import airstrip

Written = dict[str, Any]
FREE_START_KEYS = ("at_m", "heading_deg", "height_m", "on")
BY_THE_COURSE = ("along", "to", "aside_m", "bearing_deg")


class Change(NamedTuple):
    """Of one thing. What is None stays as it is."""

    at_m: tuple[float, float] | None = None
    height_m: float | None = None
    heading_deg: float | None = None
    size: float | None = None


def _whole(*numbers: float) -> list[int]:
    return [round(each) for each in numbers]


def _placed(kind: str, at_m: tuple[float, float], heading_deg: float) -> Written:
    return {"kind": kind, "at_m": _whole(*at_m), "heading_deg": round(heading_deg) % 360}


class Edit:
    """Changes a copy of the `table`. The `venue` and its `things` were laid out from that table."""

    def __init__(self, table: Written, venue: Venue, things: Sequence[Thing]) -> None:
        self._table, self._venue, self._things = copy.deepcopy(table), venue, things
        self._level, self._variant = venue.level, venue.level.variant

    def result(self) -> Written:
        return {key: value for key, value in self._table.items() if value not in ({}, [])}

    def set(self, dotted: str, value: object) -> None:
        """With None, the key is taken out."""
        *tables, key = dotted.split(".")
        table = self._part(tables[0]) if tables else self._table
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value

    def set_mode(self, variant: str) -> None:
        """The rings and the start go to the keys that the new mode reads."""
        course, start, was = self._course(), self._things[0], self._variant
        if variant == "tour" and not course.get("rings"):
            raise PlayerError(_("A tour needs rings, as its sights"))
        if "tour" in (was, variant) and (rings := course.pop(self._ring_key, None)):
            course["sights" if variant == "tour" else "rings"] = rings
        self._variant = variant
        self.set("mode", "free" if variant == "tour" else variant)
        self.set("medals", None)
        if was == "free":
            self._forget_free_start()
        if variant == "free":
            self._forget_course_start()
        if "free" in (was, variant):
            self._move_start(start, Change())
        if variant == "landing" and course.get("land_on") != "carrier":
            self.provide_airfield()

    def provide_airfield(self) -> None:
        """Where the land has its own, or else on level ground."""
        if any(each.kind == "airfield" for each in self._level.landmark):
            return
        venue = self._venue
        if field := next((each for each in venue.native if each.kind == "airfield"), None):
            middle, attitude = field.pieces[0].placement
            heading = heading_of(attitude * FORWARD)
        else:
            strip = venue.airstrip or airstrip.find_site(venue.terrain, 0, seed=1)
            middle, heading = strip.place(0, 0, strip.length_m / 2), strip.heading
        self.add_landmark("airfield", (middle.x, middle.z), math.degrees(heading))

    def add_rings(self, rings: Sequence[Sequence[float]], after: Thing | None = None) -> int:
        """At the end, or `after` a ring. Gives the number of the last."""
        if self._variant == "free":
            self.set_mode("race")
        if after:
            self._pin_rings()
        laid = self._course().setdefault(self._ring_key, [])
        if not laid:
            # From now on the start faces the first ring.
            self.set("course.start_heading_deg", None)
        at = after.number + 1 if after else len(laid)
        laid[at:at] = [_whole(*ring) for ring in rings]
        self._mend_rings()
        return at + len(rings) - 1

    def add_landmark(self, kind: str, at_m: tuple[float, float], heading_deg: float) -> int:
        self._keep_landmarks()
        landmarks = self._table.setdefault("landmark", [])
        landmarks.append(_placed(kind, at_m, heading_deg))
        return len(landmarks) - 1

    def add_enemy(self, kind: Any, at_m: tuple[float, float], heading_deg: float) -> int:
        if self._variant != "combat":
            self.set_mode("combat")
        self._keep_landmarks()
        group = _placed(kind, at_m, heading_deg)
        goal = self._level.mission.goal
        if goal == "dogfight" and not Group(kind).is_objective(goal):
            group["objective"] = True
        self._table.setdefault("unit", []).append(group)
        return len(self._table["unit"]) - 1

    def change(self, thing: Thing, change: Change) -> None:
        self._keep_landmarks()
        movers = {
            "start": self._move_start,
            "ring": self._move_ring,
            "landmark": self._move_landmark,
            "enemy": self._move_enemy,
        }
        movers[thing.family](thing, change)

    def delete(self, thing: Thing) -> None:
        self._keep_landmarks()
        if thing.family == "start":
            if self._variant == "free":
                self._forget_free_start()
            self._forget_course_start()
        elif thing.family == "ring":
            del self._pin_rings()[thing.number]
            self._mend_rings()
        else:
            lists: dict[Family, str] = {"landmark": "landmark", "enemy": "unit"}
            del self._table.get(lists[thing.family], [])[thing.number : thing.number + 1]

    @property
    def _ring_key(self) -> str:
        return "sights" if self._variant == "tour" else "rings"

    def _part(self, name: str) -> Written:
        part: Written = self._table.setdefault(name, {})
        return part

    def _keep_landmarks(self) -> None:
        """The land's own are sited to suit the course, and would move with each change to it."""
        self._table["keep_landmarks"] = True

    def _course(self) -> Written:
        """The course's table, to be changed."""
        self._keep_landmarks()
        return self._part("course")

    def _forget_course_start(self) -> None:
        self.set("course.start_m", None)
        self.set("course.start_heading_deg", None)

    def _forget_free_start(self) -> None:
        for key in FREE_START_KEYS:
            self.set(f"start.{key}", None)

    def _pin_rings(self) -> list[list[float]]:
        """Those that the game has found are written out, so that one of them can be changed."""
        if not written_rings(self._level):
            found = (each for each in self._things if each.family == "ring")
            rings = [_whole(each.place.x, each.place.z, each.height_m or 0) for each in found]
            self._course()[self._ring_key] = rings
        pinned: list[list[float]] = self._course()[self._ring_key]
        return pinned

    def _mend_rings(self) -> None:
        course = self._course()
        count = len(course[self._ring_key])
        if count < 3:
            course.pop("laps", None)
        if not count:
            del course[self._ring_key]
        elif count == 1 and "start_m" not in course:
            # A lone ring would not say which way it is to be flown.
            self._move_start(self._things[0], Change())

    def _move_start(self, start: Thing, change: Change) -> None:
        x, z = change.at_m or (start.place.x, start.place.z)
        height_m = start.height_m if change.height_m is None else change.height_m
        heading_deg = start.heading_deg if change.heading_deg is None else change.heading_deg
        x, z, height_m, heading_deg = _whole(x, z, max(height_m or 0, 0), heading_deg % 360)
        self.set("start.on", None)
        if self._variant == "free":
            self._part("start").update(at_m=[x, z], height_m=height_m, heading_deg=heading_deg)
            return
        course = self._course()
        course["start_m"] = [x, z, height_m]
        if change.heading_deg is not None or not course.get(self._ring_key):
            course["start_heading_deg"] = heading_deg

    def _move_ring(self, thing: Thing, change: Change) -> None:
        ring = self._pin_rings()[thing.number]
        if change.at_m:
            ring[:2] = _whole(*change.at_m)
        if change.height_m is not None:
            ring[2] = round(change.height_m)
        # A ring is [x, z, height, radius, heading], so one with a heading must state its radius.
        if change.size or change.heading_deg is not None:
            ring[3:4] = _whole(change.size or thing.size or self._level.course.ring_radius_m)
        if change.heading_deg is not None:
            ring[4:] = _whole(change.heading_deg % 360)

    def _move_landmark(self, thing: Thing, change: Change) -> None:
        if thing.number == len(self._level.landmark):
            # It is the airstrip that the game has found, and is not in the file yet.
            self.add_landmark(thing.kind, (thing.place.x, thing.place.z), thing.heading_deg)
        self._place(self._table["landmark"][thing.number], change)

    def _move_enemy(self, thing: Thing, change: Change) -> None:
        group = self._table["unit"][thing.number]
        if "at_m" not in group and (change.at_m or change.heading_deg is not None):
            for key in BY_THE_COURSE:
                group.pop(key, None)
            self._place(group, Change((thing.place.x, thing.place.z), None, thing.heading_deg))
        self._place(group, change)
        if change.height_m is not None and thing.kind in FLYING:
            group["height_m"] = round(change.height_m)
        if change.size:
            group["count"] = round(change.size)

    @staticmethod
    def _place(table: Written, change: Change) -> None:
        if change.at_m:
            table["at_m"] = _whole(*change.at_m)
        if change.heading_deg is not None:
            table["heading_deg"] = round(change.heading_deg) % 360
