"""A workshop for lights, materials and transforms."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pyglm import glm

from game.errors import PlayerError
from game.frame import MAX_LIGHTS, Frame, View
from game.geometry.transforms import RIGHT, direction, facing, heading_of
from game.i18n import _, ngettext
from game.scenes.orbit import Orbit
from game.scenes.readouts import Marker, Readouts
from game.scenes.rows import Row
from game.scenes.scene import Binding, Cue, Scene
from game.scenes.studio import cards, colour_models, keys, placing, stage
from game.scenes.studio.editor import Address, Editor
from game.scenes.studio.lesson import Lesson
from game.scenes.studio.pages.scene import free_place
from game.scenes.studio.panel import Panel
from game.scenes.studio.recipe import MOST_OBJECTS, Lamp, StudioRecipe, Thing
from game.scenes.studio.stack_editor import StackEditor, dragged
from game.scenes.studio.stage import Focus, StudioStage
from game.world.controls import STEP_S, Controls

# The view looks a little to the right of its target, as the panel covers that side.
ASIDE = 0.1
ORBIT_UNITS_PER_S = 260
NOTCHES_PER_S = 6
NEAREST, FARTHEST = 3, 60


class StudioScene(Scene):
    BINDINGS, OTHER_CONTROLS, BUTTONS = keys.BINDINGS, keys.OTHER_CONTROLS, keys.BUTTONS
    PANEL_TAKES_ARROWS = True

    def __init__(
        self,
        recipe: StudioRecipe,
        studio: StudioStage,
        check_model: Callable[[str], object],
        save: Callable[[StudioRecipe], Path],
    ) -> None:
        super().__init__()
        # Captions count the level's objects, which the player is free to delete.
        self._start = replace(recipe, caption=())
        self.editor, self._stage = Editor(self._start), studio
        self._check_model, self._save = check_model, save
        camera = recipe.camera
        to_eye = direction(math.radians(camera.heading_deg), math.radians(camera.elevation_deg))
        self._orbit = Orbit(to_eye, camera.distance, limits=(NEAREST, FARTHEST))
        self.edits = StackEditor(self.editor)
        self.pages = Panel(self.editor, self.edits, self.add, self._save_level, self._cue)
        self.lesson = (
            Lesson(recipe, self.editor, self.edits, self.pages.open) if recipe.caption else None
        )
        self.actions = {
            "restart": self._revert,
            "next": partial(self.pages.pick_next, 1),
            "previous": partial(self.pages.pick_next, -1),
            "page": partial(self.pages.turn, 1),
            "play": partial(self._on_stack, self.edits.play),
            "step back": partial(self._on_stack, partial(self.edits.play_one, -1)),
            "step on": partial(self._on_stack, partial(self.edits.play_one, 1)),
            "swap": partial(self._on_stack, self.edits.swap),
            "delete": self.editor.delete,
            "undo": self.editor.undo,
            "redo": self.editor.redo,
        }
        if lesson := self.lesson:
            self.actions["next caption"] = partial(lesson.turn, 1)
            self.actions["previous caption"] = partial(lesson.turn, -1)
            lesson.go_to(0)

    @property
    def bindings(self) -> tuple[Binding, ...]:
        return keys.OF_LESSON if self.lesson else self.BINDINGS

    def step(self, controls: Controls) -> None:
        self.time_s += STEP_S
        self.drag(
            -controls.roll * ORBIT_UNITS_PER_S * STEP_S, controls.pitch * ORBIT_UNITS_PER_S * STEP_S
        )
        self.scroll((controls.boost - controls.brake) * NOTCHES_PER_S * STEP_S)
        self._orbit.step()
        self.edits.advance(STEP_S)

    def drag(self, right: float, down: float) -> None:
        self._orbit.drag(right, down)

    def let_go(self) -> None:
        self.editor.end_undo_step()

    def scroll(self, notches: float) -> None:
        self._orbit.zoom(notches)

    def succeed(self, older: Scene) -> None:
        """A teacher who is writing a lesson stays on the caption in hand."""
        if self.lesson and isinstance(older, StudioScene) and older.lesson:
            self.lesson.go_to(min(older.lesson.index, self.lesson.last))

    def take_model(self, path: Path) -> bool:
        file = str(path.resolve())
        self._check_model(file)
        self.add(Thing(shape="model", file=file, size=1.8, at=free_place(self.editor, 1.2)))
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
        focus = self._focus()
        return self._stage.frame(self.editor.recipe, self._view(), self.time_s, focus)

    def readouts(self) -> Readouts:
        focus, thing = self._focus(), self.editor.thing
        shown = Readouts(markers=list(self._markers(focus)), panel=self.panel())
        if isinstance(thing, Thing) and focus.has_axes:
            shown.matrices = cards.chain_of(thing, self.edits, self.time_s, self.pages.press_entry)
        elif self.pages.page == "rgb":
            shown.card = cards.reflection_card(self.editor)
        else:
            shown.card = cards.card_of(self.editor, self.time_s)
        shown.caption = self.lesson.shown() if self.lesson else None
        return shown

    def panel(self) -> list[Row]:
        return self.pages.rows()

    def _cue(self, cue: Cue) -> None:
        self.cues.append(cue)

    def _view(self) -> View:
        offset, recipe = self._orbit.offset, self.editor.recipe
        rotation, distance = facing(-offset), glm.length(offset)
        target = glm.dvec3(*recipe.camera.target)
        return View(
            target + offset + rotation * RIGHT * (distance * ASIDE),
            rotation,
            fov_deg=38,
            near_m=0.2,
            target=target,
            orthographic_m=distance * recipe.switches.orthographic,
        )

    def _focus(self) -> Focus:
        self.pages.settle()
        edits = self.edits
        return Focus(self.editor.picked, edits.shown, self.pages.shows_stack, edits.is_traced)

    def _markers(self, focus: Focus) -> Iterator[Marker]:
        """The axes' names come first, and so keep their places where labels crowd."""
        editor, picked = self.editor, self.editor.thing
        if isinstance(picked, Thing):
            matrix = placing.matrix(picked, self.time_s, focus.steps)
            if focus.has_axes:
                yield from cards.axis_labels(matrix, self._view())
            elif picked.shape in colour_models.MESHES:
                yield from cards.colour_labels(picked, matrix, self._view())
        for address in editor.everything:
            thing, is_picked, shown = (
                editor.get(address),
                address == editor.picked,
                focus.shown(address),
            )
            yield Marker(
                placing.place(thing, self.time_s, shown),
                cards.name_of(editor, address) if cards.shows_name(thing, is_picked) else "",
                stage.pick_radius(thing, shown),
                press=None if is_picked else partial(self.pages.pick, address),
                drag=partial(self._move, address),
                is_solid=True,
            )

    def _on_stack(self, act: Callable[[], None]) -> None:
        """A key for the stack opens its page, where what it does can be seen."""
        if not self.pages.shows_stack:
            if not isinstance(self.editor.thing, Thing):
                self.editor.picked = ()
            self.pages.open("transform")
        act()

    def _move(self, address: Address, by: glm.dvec3) -> None:
        """Up and down on the screen is away and nearer, so the thing keeps its height."""
        if address in self.editor.everything:
            self.pages.pick(address)
            away = -glm.normalize(self._orbit.offset * glm.dvec3(1, 0, 1))
            steepness = max(abs(glm.normalize(self._orbit.offset).y), 0.2)
            level = glm.dvec3(by.x, 0, by.z) + away * (glm.dot(by, away) * (1 / steepness**2 - 1))
            if isinstance(lamp := self.editor.thing, Lamp):
                self.editor.put((*address, "at"), dragged(lamp.at, level))
            else:
                self.edits.drag(level)

    def _revert(self) -> None:
        self.editor.put((), self._start)
        self.editor.picked = ()
        self.edits.stop()
        if self.lesson:
            self.lesson.go_to(0)

    def _save_level(self) -> None:
        recipe, offset = self.editor.recipe, self._orbit.offset
        distance = glm.length(offset)
        camera = replace(
            recipe.camera,
            heading_deg=round(math.degrees(heading_of(offset)), 1),
            elevation_deg=round(math.degrees(math.asin(offset.y / distance)), 1),
            distance=round(distance, 2),
        )
        try:
            path = self._save(replace(recipe, camera=camera))
            self.say(_("Saved: {path}").format(path=path), "accept", topic="save")
        except PlayerError as error:
            self.say(_("The studio was not saved. {error}").format(error=error), topic="save")
