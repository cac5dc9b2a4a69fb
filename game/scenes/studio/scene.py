"""A workshop for lights, materials and transforms."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pyglm import glm

from game.errors import PlayerError
from game.frame import MAX_LIGHTS, Frame, View
from game.geometry.transforms import RIGHT, clamp, direction, facing
from game.scenes.orbit import Orbit
from game.scenes.readouts import Card, Marker, Readouts
from game.scenes.rows import Row, choice
from game.scenes.scene import Binding, Cue, Scene
from game.scenes.studio import pages, placing, stage
from game.scenes.studio.editor import Editor, Route
from game.scenes.studio.recipe import MOST_OBJECTS, Lamp, ShapeName, StudioRecipe, Thing
from game.scenes.studio.stage import StudioStage
from game.world.controls import STEP_S, Controls

TARGET = glm.dvec3(0, 1.1, 0)
# The view looks a little to the right of the target, as the panel covers that side.
ASIDE = 0.1
ORBIT_UNITS_PER_S = 260
PAGES = ("Scene", "Look", "Transform", "Motion", "Terms", "Switches")
PLACEABLE: tuple[ShapeName, ...] = ("sphere", "box", "cone", "torus", "aircraft")


class StudioScene(Scene):
    BINDINGS = (
        Binding("next", ("TAB",), "Pick the next thing", "Pick"),
        Binding("page", ("E",), "Next page", "Page"),
        Binding("delete", ("DELETE", "BACKSPACE"), "Delete"),
        Binding("undo", ("Z",), "Undo", "Undo"),
        Binding("redo", ("Y",), "Redo"),
        *(
            Binding(way, (key,), "Orbit")
            for way, key in (("up", "W"), ("left", "A"), ("down", "S"), ("right", "D"))
        ),
        Binding("brake", ("F",), "Farther"),
        Binding("boost", ("R",), "Nearer"),
    )
    OTHER_CONTROLS = (
        ("Drag", "Move a thing, or orbit"),
        ("Arrows  Enter", "Work the panel"),
        ("Wheel", "Zoom"),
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
        self._orbit = Orbit(direction(2.75, 0.36), 15, (3, 60))
        self.page = PAGES[0]
        self._rows: tuple[object, list[Row]] = (None, [])
        self.actions = {
            "restart": partial(self._revert, recipe),
            "next": partial(self._pick_next, 1),
            "page": lambda: setattr(self, "page", PAGES[(PAGES.index(self.page) + 1) % len(PAGES)]),
            "delete": self.editor.delete,
            "undo": self.editor.undo,
            "redo": self.editor.redo,
        }

    def step(self, controls: Controls) -> None:
        self.time_s += STEP_S
        self.drag(
            -controls.roll * ORBIT_UNITS_PER_S * STEP_S, controls.pitch * ORBIT_UNITS_PER_S * STEP_S
        )
        self.scroll((controls.boost - controls.brake) * 6 * STEP_S)
        self._orbit.step()

    def drag(self, right: float, down: float) -> None:
        self._orbit.drag(right, down)

    def let_go(self) -> None:
        self.editor.end_run()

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
            self.say(f"There is room for {MAX_LIGHTS} lights")
        elif not is_lamp and len(recipe.object) == MOST_OBJECTS:
            self.say(f"There is room for {MOST_OBJECTS} objects")
        else:
            self.editor.add(thing)

    def frame(self, alpha: float) -> Frame:
        offset, recipe = self._orbit.offset, self.editor.recipe
        rotation, distance = facing(-offset), glm.length(offset)
        eye = TARGET + offset + rotation * RIGHT * (distance * ASIDE)
        view = View(eye, rotation, 38, 0.2, TARGET, distance * recipe.switches.orthographic)
        return self._stage.frame(recipe, view, self.time_s, self.editor.thing)

    def readouts(self) -> Readouts:
        editor, thing, card = self.editor, self.editor.thing, None
        if isinstance(thing, Thing):
            rows = glm.transpose(placing.matrix(thing, self.time_s)).to_list()
            card = Card(
                f"{self._name(editor.picked)}: matrix",
                [[f"{cell:z.2f}" for cell in row] for row in rows],
            )
        markers = [
            Marker(
                placing.place(editor.get(route), self.time_s),
                self._name(route) if route == editor.picked else "",
                stage.bulk(editor.get(route)),
                press=None if route == editor.picked else partial(setattr, editor, "picked", route),
                drag=partial(self._move, route),
                is_solid=True,
            )
            for route in editor.everything
        ]
        return Readouts(markers=markers, card=card, panel=self.panel())

    def panel(self) -> list[Row]:
        if self._rows[0] != (self.page, self.editor.picked):
            top = [
                choice(
                    "Page",
                    {p: p for p in PAGES},
                    lambda: self.page,
                    partial(setattr, self, "page"),
                    "Left and right turn the pages",
                ),
                Row(
                    "Picked",
                    partial(self._pick_next, 1),
                    lambda: self._name(self.editor.picked),
                    self._pick_next,
                    hint="Or click a thing in the scene",
                ),
            ]
            self._rows = ((self.page, self.editor.picked), top + self._page_rows())
        return self._rows[1]

    def _page_rows(self) -> list[Row]:
        editor = self.editor
        if self.page == "Terms":
            return pages.terms(editor)
        if self.page == "Switches":
            request = partial(self.cues.append, Cue(request="antialias"))
            hint = "Several samples in a pixel smooth the edges"
            return [
                *pages.switches(editor),
                Row("Anti-aliasing", request, lambda: "Switch", hint=hint),
            ]
        if self.page != "Scene":
            page = {"Look": pages.look, "Transform": pages.transform, "Motion": pages.motion}[
                self.page
            ]
            return page(editor) if editor.picked else [Row("Pick something first")]
        dropping = "You can also drop a model file on the window"
        return [
            *(
                Row(f"Add {shape}", partial(self._place, shape), hint=dropping)
                for shape in PLACEABLE
            ),
            Row(
                "Add light",
                lambda: self.add(Lamp(at=self._free_place(3.5))),
                hint=f"Up to {MAX_LIGHTS}",
            ),
            Row("Delete", editor.delete, hint="Takes away what is picked"),
            Row("Undo", editor.undo, hint="Z undoes, and Y redoes"),
            Row("Save as a level", self._save_level, hint="The menu lists it under Your levels"),
        ]

    def _name(self, route: Route) -> str:
        thing = self.editor.get(route)
        if not route:
            return "Nothing"
        return f"Light {int(route[1]) + 1}" if isinstance(thing, Lamp) else str(thing.shape).title()

    def _pick_next(self, way: int) -> None:
        routes = [(), *self.editor.everything]
        self.editor.picked = routes[(routes.index(self.editor.picked) + way) % len(routes)]

    def _free_place(self, height: float) -> tuple[float, float, float]:
        taken = [self.editor.get(route).at for route in self.editor.everything] or [(0, 0, 9)]
        spots = [
            (round(math.sin(n * 2.4) * n**0.5, 2), height, round(math.cos(n * 2.4) * n**0.5, 2))
            for n in range(40)
        ]
        return max(spots, key=lambda spot: min(math.dist(spot[::2], at[::2]) for at in taken))

    def _place(self, shape: ShapeName) -> None:
        self.add(
            Thing(shape=shape, at=self._free_place(0.8), size=2 if shape == "aircraft" else 0.8)
        )

    def _move(self, route: Route, by: glm.dvec3) -> None:
        """Up and down on the screen is away and nearer, so the thing keeps its height."""
        if route in self.editor.everything:
            self.editor.picked = route
            away = -glm.normalize(self._orbit.offset * glm.dvec3(1, 0, 1))
            steepness = max(abs(glm.normalize(self._orbit.offset).y), 0.2)
            level = glm.dvec3(by.x, 0, by.z) + away * (glm.dot(by, away) * (1 / steepness**2 - 1))
            moved = glm.dvec3(self.editor.get((*route, "at"))) + level
            self.editor.put(
                (*route, "at"), tuple(round(clamp(value, -20, 20), 3) for value in moved)
            )

    def _revert(self, recipe: StudioRecipe) -> None:
        self.editor.put((), recipe)
        self.editor.picked = ()

    def _save_level(self) -> None:
        try:
            self.say(f"Saved: {self._save(self.editor.recipe)}", "accept")
        except PlayerError as error:
            self.say(f"The studio was not saved. {error}")
