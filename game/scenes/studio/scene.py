"""A workshop for lights, materials and transforms."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pyglm import glm

from game.errors import PlayerError
from game.frame import MAX_LIGHTS, Frame, View
from game.geometry.transforms import RIGHT, clamp, direction, facing
from game.i18n import N_, _, ngettext
from game.scenes.orbit import Orbit
from game.scenes.readouts import Card, Marker, Readouts
from game.scenes.rows import Row, choice
from game.scenes.scene import Binding, Cue, Scene
from game.scenes.studio import pages, placing, stage
from game.scenes.studio.editor import Address, Editor
from game.scenes.studio.recipe import MOST_OBJECTS, Lamp, ShapeName, StudioRecipe, Thing
from game.scenes.studio.stage import StudioStage
from game.world.controls import STEP_S, Controls

LOOK_AT = glm.dvec3(0, 1.1, 0)
# The view looks a little to the right of that, as the panel covers that side.
ASIDE = 0.1
ORBIT_UNITS_PER_S = 260
NOTCHES_PER_S = 6
GOLDEN_ANGLE = 2.4
PAGES = {
    "scene": N_("Scene"),
    "look": N_("Look"),
    "transform": N_("Transform"),
    "motion": N_("Motion"),
    "terms": N_("Terms"),
    "switches": N_("Switches"),
}
# These pages are about whatever is picked.
THING_PAGES = {"look": pages.look, "transform": pages.transform, "motion": pages.motion}
SHAPE_NAMES: dict[ShapeName, str] = {
    "sphere": N_("Sphere"),
    "box": N_("Box"),
    "cone": N_("Cone"),
    "torus": N_("Torus"),
    "aircraft": N_("Aircraft"),
    "model": N_("Model"),
}
ADD_LABELS: dict[ShapeName, str] = {
    "sphere": N_("Add sphere"),
    "box": N_("Add box"),
    "cone": N_("Add cone"),
    "torus": N_("Add torus"),
    "aircraft": N_("Add aircraft"),
}


class StudioScene(Scene):
    BINDINGS = (
        Binding("next", ("TAB",), N_("Pick the next thing"), N_("Pick")),
        Binding("page", ("E",), N_("Next page"), N_("Page")),
        Binding("delete", ("DELETE", "BACKSPACE"), N_("Delete")),
        Binding("undo", ("Z",), N_("Undo"), N_("Undo")),
        Binding("redo", ("Y",), N_("Redo")),
        *(
            Binding(way, (key,), N_("Orbit"))
            for way, key in (("up", "W"), ("left", "A"), ("down", "S"), ("right", "D"))
        ),
        Binding("brake", ("F",), N_("Farther")),
        Binding("boost", ("R",), N_("Nearer")),
    )
    OTHER_CONTROLS = (
        (N_("Drag"), N_("Move a thing, or orbit")),
        (N_("Arrows  Enter"), N_("Work the panel")),
        (N_("Wheel"), N_("Zoom")),
    )
    PANEL_TAKES_ARROWS = True

    def __init__(
        self,
        recipe: StudioRecipe,
        studio: StudioStage,
        check_model: Callable[[str], object],
        save: Callable[[StudioRecipe], Path],
    ) -> None:
        super().__init__()
        self.editor, self._stage = Editor(recipe), studio
        self._check_model, self._save = check_model, save
        self._orbit = Orbit(direction(heading=2.75, elevation=0.36), distance=15, limits=(3, 60))
        self.page = "scene"
        self._rows: tuple[object, list[Row]] = (None, [])
        self.actions = {
            "restart": partial(self._revert, recipe),
            "next": partial(self._pick_next, 1),
            "page": self._next_page,
            "delete": self.editor.delete,
            "undo": self.editor.undo,
            "redo": self.editor.redo,
        }

    def step(self, controls: Controls) -> None:
        self.time_s += STEP_S
        self.drag(
            -controls.roll * ORBIT_UNITS_PER_S * STEP_S, controls.pitch * ORBIT_UNITS_PER_S * STEP_S
        )
        self.scroll((controls.boost - controls.brake) * NOTCHES_PER_S * STEP_S)
        self._orbit.step()

    def drag(self, right: float, down: float) -> None:
        self._orbit.drag(right, down)

    def let_go(self) -> None:
        self.editor.end_undo_step()

    def scroll(self, notches: float) -> None:
        self._orbit.zoom(notches)

    def take_model(self, path: Path) -> bool:
        file = str(path.resolve())
        self._check_model(file)
        self.add(Thing(shape="model", file=file, size=1.8, at=self._free_place(1.2)))
        return True

    def add(self, thing: Thing | Lamp) -> None:
        recipe, is_lamp = self.editor.recipe, isinstance(thing, Lamp)
        if is_lamp and len(recipe.light) == MAX_LIGHTS:
            text = ngettext(
                "There is room for {count} light", "There is room for {count} lights", MAX_LIGHTS
            )
            self.say(text.format(count=MAX_LIGHTS), topic="room")
        elif not is_lamp and len(recipe.object) == MOST_OBJECTS:
            text = ngettext(
                "There is room for {count} object",
                "There is room for {count} objects",
                MOST_OBJECTS,
            )
            self.say(text.format(count=MOST_OBJECTS), topic="room")
        else:
            self.editor.add(thing)

    def frame(self, alpha: float) -> Frame:
        offset, recipe = self._orbit.offset, self.editor.recipe
        rotation, distance = facing(-offset), glm.length(offset)
        eye = LOOK_AT + offset + rotation * RIGHT * (distance * ASIDE)
        view = View(
            eye,
            rotation,
            fov_deg=38,
            near_m=0.2,
            target=LOOK_AT,
            orthographic_m=distance * recipe.switches.orthographic,
        )
        return self._stage.frame(recipe, view, self.time_s, self.editor.thing)

    def readouts(self) -> Readouts:
        editor, thing, card = self.editor, self.editor.thing, None
        if isinstance(thing, Thing):
            rows = glm.transpose(placing.matrix(thing, self.time_s)).to_list()
            card = Card(
                _("{name}: matrix").format(name=self._name(editor.picked)),
                [[f"{cell:z.2f}" for cell in row] for row in rows],
            )
        markers = [
            Marker(
                placing.place(editor.get(address), self.time_s),
                self._name(address) if address == editor.picked else "",
                stage.pick_radius(editor.get(address)),
                press=None
                if address == editor.picked
                else partial(setattr, editor, "picked", address),
                drag=partial(self._move, address),
                is_solid=True,
            )
            for address in editor.everything
        ]
        return Readouts(markers=markers, card=card, panel=self.panel())

    def panel(self) -> list[Row]:
        if self._rows[0] != (self.page, self.editor.picked):
            top = [
                choice(
                    N_("Page"),
                    PAGES,
                    lambda: self.page,
                    partial(setattr, self, "page"),
                    N_("Left and right turn the pages"),
                ),
                Row(
                    N_("Picked"),
                    partial(self._pick_next, 1),
                    lambda: self._name(self.editor.picked),
                    self._pick_next,
                    hint=N_("Or click a thing in the scene"),
                ),
            ]
            self._rows = ((self.page, self.editor.picked), top + self._page_rows())
        return self._rows[1]

    def _page_rows(self) -> list[Row]:
        editor = self.editor
        if self.page == "terms":
            return pages.terms(editor)
        if self.page == "switches":
            request = partial(self.cues.append, Cue(request="antialias"))
            hint = N_("Several samples in a pixel smooth the edges")
            return [
                *pages.switches(editor),
                Row(N_("Anti-aliasing"), request, lambda: _("Switch"), hint=hint),
            ]
        if page := THING_PAGES.get(self.page):
            return page(editor) if editor.picked else [Row(N_("Pick something first"))]
        dropping = N_("You can also drop a model file on the window")
        return [
            *(
                Row(label, partial(self._place, shape), hint=dropping)
                for shape, label in ADD_LABELS.items()
            ),
            Row(
                N_("Add light"),
                lambda: self.add(Lamp(at=self._free_place(3.5))),
                hint=lambda: _("Up to {count}").format(count=MAX_LIGHTS),
            ),
            Row(N_("Delete"), editor.delete, hint=N_("Takes away what is picked")),
            Row(N_("Undo"), editor.undo, hint=N_("Z undoes, and Y redoes")),
            Row(
                N_("Save as a level"),
                self._save_level,
                hint=N_("The menu lists it under Your levels"),
            ),
        ]

    def _name(self, address: Address) -> str:
        thing = self.editor.get(address)
        if not address:
            return _("Nothing")
        if isinstance(thing, Lamp):
            return _("Light {number}").format(number=int(address[1]) + 1)
        return _(SHAPE_NAMES[thing.shape])

    def _next_page(self) -> None:
        order = list(PAGES)
        self.page = order[(order.index(self.page) + 1) % len(order)]

    def _pick_next(self, way: int) -> None:
        addresses = [(), *self.editor.everything]
        self.editor.picked = addresses[(addresses.index(self.editor.picked) + way) % len(addresses)]

    def _free_place(self, height: float) -> tuple[float, float, float]:
        taken = [self.editor.get(address).at for address in self.editor.everything] or [(0, 0, 9)]
        # A sunflower's spiral covers the floor evenly.
        spiral = ((n * GOLDEN_ANGLE, n**0.5) for n in range(MOST_OBJECTS))
        spots = [
            (round(math.sin(angle) * radius, 2), height, round(math.cos(angle) * radius, 2))
            for angle, radius in spiral
        ]
        return max(spots, key=lambda spot: min(math.dist(spot[::2], at[::2]) for at in taken))

    def _place(self, shape: ShapeName) -> None:
        self.add(
            Thing(shape=shape, at=self._free_place(0.8), size=2 if shape == "aircraft" else 0.8)
        )

    def _move(self, address: Address, by: glm.dvec3) -> None:
        """Up and down on the screen is away and nearer, so the thing keeps its height."""
        if address in self.editor.everything:
            self.editor.picked = address
            away = -glm.normalize(self._orbit.offset * glm.dvec3(1, 0, 1))
            steepness = max(abs(glm.normalize(self._orbit.offset).y), 0.2)
            level = glm.dvec3(by.x, 0, by.z) + away * (glm.dot(by, away) * (1 / steepness**2 - 1))
            moved = glm.dvec3(self.editor.get((*address, "at"))) + level
            self.editor.put(
                (*address, "at"), tuple(round(clamp(value, -20, 20), 3) for value in moved)
            )

    def _revert(self, recipe: StudioRecipe) -> None:
        self.editor.put((), recipe)
        self.editor.picked = ()

    def _save_level(self) -> None:
        try:
            path = self._save(self.editor.recipe)
            self.say(_("Saved: {path}").format(path=path), "accept", topic="save")
        except PlayerError as error:
            self.say(_("The studio was not saved. {error}").format(error=error), topic="save")
