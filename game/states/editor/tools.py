"""The editor's tools: what each places, and the rows that change the thing that is selected."""

import math
from collections.abc import Callable
from functools import partial

from pyglm import glm

from game.geometry.transforms import clamp
from game.i18n import N_, _
from game.scenes.editor.edits import Change, Edit
from game.scenes.editor.things import Family, Thing, written_rings
from game.scenes.rows import Row, choice
from game.states.editor.desk import Desk
from game.world.course.recipe import HIGHEST_RING_M, RING_RADII_M
from game.world.landmarks.settlements import airfield

TOOLS = {
    "select": N_("Select"),
    "ring": N_("Ring"),
    "start": N_("Start"),
    "airfield": N_("Airstrip"),
    "landmark": N_("Landmark"),
    "enemy": N_("Enemy"),
}
LANDMARKS = {
    "bridge": N_("Bridge"), "arch": N_("Rock arch"), "dam": N_("Dam"), "cable-car": N_("Cable car"),
    "lighthouse": N_("Lighthouse"), "turbine": N_("Wind farm"), "mast": N_("Mast"),
    "village": N_("Village"), "farm": N_("Farm"), "road": N_("Road"), "train": N_("Train"),
    "boat": N_("Boat"), "carrier": N_("Carrier"),
}  # fmt: skip
ENEMIES = {
    "fighter": N_("Fighter"), "ace": N_("Ace"), "bomber": N_("Bomber"),
    "transport": N_("Transport"), "airship": N_("Airship"), "flak": N_("Flak"),
    "missile site": N_("Missile site"), "radar": N_("Radar"), "depot": N_("Depot"),
    "truck": N_("Truck"), "tank": N_("Tank"), "ship": N_("Ship"),
}  # fmt: skip
KINDS = {"landmark": LANDMARKS, "enemy": ENEMIES}
NAMES = TOOLS | LANDMARKS | ENEMIES
NUMBERED = {
    "ring": N_("Ring {number}"),
    "balloon": N_("Balloon {number}"),
    "waypoint": N_("Waypoint {number}"),
}
FIRST_RING_M, LOWEST_M, MOST_IN_A_GROUP = 60, 10, 16
TURN_DEG, RADIUS_STEP_M = 10, 2
# A step of height is this, or this share of a greater height.
HEIGHT_STEP_M, HEIGHT_STEP_SHARE = 5, 0.08


def name_of(thing: Thing) -> str:
    if thing.family == "ring":
        return _(NUMBERED[thing.kind]).format(number=thing.number + 1)
    return _(NAMES.get(thing.kind, thing.kind))


class Tools:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @property
    def kind(self) -> str:
        """Of what the next click places."""
        return self._desk.kinds.get(self._desk.tool, self._desk.tool)

    @property
    def ring_height_m(self) -> float:
        """A new ring is as high as the one before it."""
        before = self._ring_before() or next(reversed(self._written_rings()), None)
        return (before and before.height_m) or FIRST_RING_M

    def take(self, tool: str) -> None:
        """Taking one that is in hand goes on to its next kind."""
        desk = self._desk
        if tool == desk.tool and tool in KINDS:
            kinds = list(KINDS[tool])
            desk.kinds[tool] = kinds[(kinds.index(desk.kinds[tool]) + 1) % len(kinds)]
        desk.tool = tool

    def take_next(self, way: int) -> None:
        tools = list(TOOLS)
        self.take(tools[(tools.index(self._desk.tool) + way) % len(tools)])

    def place(self, ground: glm.dvec3) -> bool:
        """It faces the way that the camera does. An enemy faces it, and a runway suits the land."""
        desk, at_m = self._desk, (ground.x, ground.z)
        heading_deg, kind = math.degrees(desk.camera.heading), self.kind
        if desk.tool == "ring":
            return self.add_ring(ground.x, ground.z, self.ring_height_m)
        if desk.tool == "enemy":
            return self._add("enemy", lambda e: e.add_enemy(kind, at_m, heading_deg + 180))
        if desk.tool == "airfield":
            heading_deg = math.degrees(airfield.best_heading(desk.preview.venue.terrain, *at_m))
        only = next((each for each in desk.preview.things if each.kind == desk.tool), None)
        if only:
            desk.selection = only.key
            faces_a_ring = only.family == "start" and self._written_rings()
            return self.change(Change(at_m, heading_deg=None if faces_a_ring else heading_deg))
        return self._add("landmark", lambda edit: edit.add_landmark(kind, at_m, heading_deg))

    def add_ring(self, x: float, z: float, height_m: float) -> bool:
        """After the ring that is selected, or else last."""
        ring, before = (x, z, clamp(height_m, LOWEST_M, HIGHEST_RING_M)), self._ring_before()
        return self._add("ring", lambda edit: edit.add_rings([ring], before))

    def change(self, change: Change, gesture: object = None) -> bool:
        thing = self._desk.selected
        if not thing:
            return False
        edit = partial(Edit.change, thing=thing, change=change)
        return self._desk.edit(edit, gesture and (gesture, thing.key))

    def delete(self) -> None:
        desk = self._desk
        if (thing := desk.selected) and desk.edit(partial(Edit.delete, thing=thing)):
            desk.selection = None

    def lift(self, steps: float, gesture: object = "lift") -> None:
        if (thing := self._desk.selected) and thing.height_m is not None:
            step_m = max(HEIGHT_STEP_M, round(thing.height_m * HEIGHT_STEP_SHARE, -1))
            height_m = clamp(thing.height_m + steps * step_m, LOWEST_M, HIGHEST_RING_M)
            self.change(Change(height_m=height_m), gesture)

    def turn(self, steps: int) -> None:
        if thing := self._desk.selected:
            self.change(Change(heading_deg=thing.heading_deg + steps * TURN_DEG), "turn")

    def resize(self, steps: int) -> None:
        if (thing := self._desk.selected) and thing.size:
            is_ring = thing.family == "ring"
            step, limits = (RADIUS_STEP_M, RING_RADII_M) if is_ring else (1, (1, MOST_IN_A_GROUP))
            self.change(Change(size=clamp(thing.size + steps * step, *limits)), "size")

    def rows(self) -> list[Row]:
        desk, rows = self._desk, []
        if desk.tool in KINDS:
            put = partial(desk.kinds.__setitem__, desk.tool)
            rows.append(choice(N_("To place"), KINDS[desk.tool], lambda: self.kind, put))
        if not (thing := desk.selected):
            return rows

        def row(label: str, shown: str, adjust: Callable[[int], None]) -> Row:
            return Row(label, partial(adjust, 1), lambda: shown, adjust)

        rows.append(Row(name_of(thing)))
        metres = _("{metres:.0f} m").format
        if thing.height_m is not None:
            rows.append(row(N_("Height"), metres(metres=thing.height_m), self.lift))
        rows.append(row(N_("Heading"), f"{thing.heading_deg:.0f}°", self.turn))
        if thing.size and thing.family == "ring":
            rows.append(row(N_("Radius"), metres(metres=thing.size), self.resize))
        elif thing.size:
            rows.append(row(N_("How many"), f"{thing.size:.0f}", self.resize))
        return [*rows, Row(N_("Delete"), self.delete)]

    def _add(self, family: Family, add: Callable[[Edit], int]) -> bool:
        numbers: list[int] = []
        if is_added := self._desk.edit(lambda edit: numbers.append(add(edit))):
            self._desk.selection = family, numbers[0]
        return is_added

    def _ring_before(self) -> Thing | None:
        thing = self._desk.selected
        return thing if thing and thing.family == "ring" else None

    def _written_rings(self) -> list[Thing]:
        things = self._desk.preview.things if written_rings(self._desk.level) else ()
        return [each for each in things if each.family == "ring"]
