"""The rows at the side of the solar system, on a few short pages."""

from functools import partial
from typing import TYPE_CHECKING, Any

from game import dates
from game.i18n import N_, _
from game.scenes import rows
from game.scenes.rows import Row
from game.scenes.solar import facts
from game.scenes.solar.recipe import GROUND, NOTHING, SPACE
from game.world.space.bodies import BODIES
from game.world.space.names import CITIES

if TYPE_CHECKING:
    from game.scenes.solar.scene import SolarScene

LESSON, MAIN, LIST, SHOW = "lesson", "main", "list", "show"
LABELS = {body.name: body.label for body in BODIES}
VIEWPOINTS = {SPACE: N_("Space"), GROUND: N_("The ground"), **LABELS}
OTHERS = {NOTHING: N_("Off")} | {name: label for name, label in LABELS.items() if name != "Earth"}
# The keys of a shot that are on or off, and the kinds of view in which each has an effect.
SKY = "sky"
SWITCHES = {
    "true_scale": (N_("True scale"), (SPACE,)),
    "orbits": (N_("Orbits"), (SPACE,)),
    "labels": (N_("Names"), (SPACE, SKY, GROUND)),
    "axes": (N_("Axes"), (SPACE, SKY, GROUND)),
    "equators": (N_("Equators"), (SPACE, SKY, GROUND)),
    "ecliptic": (N_("Ecliptic"), (SPACE, SKY, GROUND)),
    "sunlight": (N_("Sunlight"), (SPACE, SKY, GROUND)),
    "rays": (N_("Sun's rays"), (SPACE,)),
    "shadows": (N_("Shadow cones"), (SPACE, SKY, GROUND)),
    "clouds": (N_("Clouds"), (SPACE, SKY)),
    "daylight": (N_("Daylight"), (GROUND,)),
    "sun_path": (N_("Sun's path"), (GROUND,)),
    "large_moon": (N_("Large Moon"), (GROUND,)),
    "large_sun": (N_("Large Sun and Moon"), (GROUND,)),
}


class Panel:
    def __init__(self, scene: SolarScene, page: str) -> None:
        self._scene, self.page = scene, page
        self._made: tuple[object, list[Row]] = (None, [])

    def rows(self) -> list[Row]:
        viewer = self._scene.viewer
        wanted = (self.page, viewer.viewpoint, viewer.subject)
        if self._made[0] != wanted:
            pages = {LESSON: self._lesson, MAIN: self._main, LIST: self._list, SHOW: self._show}
            self._made = wanted, pages[self.page]()
        return self._made[1]

    def turn_to(self, page: str) -> None:
        self.page = page

    def _link(self, label: str, page: str) -> Row:
        return Row(label, partial(self.turn_to, page))

    def _time(self) -> list[Row]:
        scene = self._scene

        speed = Row(
            N_("Speed"),
            scene.actions["faster"],
            lambda: scene.clock.shown_speed(),
            lambda way: scene.clock.shift(way),
        )
        runs = rows.toggle(
            N_("Clock"), lambda: not scene.clock.stopped, lambda _on: scene.actions["stop"]()
        )
        return [speed, runs]

    def _lesson(self) -> list[Row]:
        return [*self._time(), self._link(N_("All controls…"), MAIN)]

    def _main(self) -> list[Row]:
        scene, act, viewer = self._scene, self._scene.actions, self._scene.viewer
        made = [
            *self._time(),
            rows.toggle(
                N_("Backward"), lambda: scene.clock.backward, lambda _on: act["backward"]()
            ),
            Row(
                N_("Day"),
                partial(self._skip_days, 1),
                lambda: dates.shown(scene.clock.moment),
                self._skip_days,
            ),
            Row(N_("Go to a date"), act["date"]),
            Row(N_("Now"), act["now"]),
            Row(N_("Eclipse of August 2027"), act["eclipse"]),
            rows.choice(
                N_("View from"),
                VIEWPOINTS,
                lambda: scene.viewer.viewpoint,
                lambda viewpoint: scene.viewer.view_from(viewpoint),
            ),
            self._link(N_("Bodies…"), LIST),
            self._link(N_("Show…"), SHOW),
            Row(N_("The whole system"), act["overview"]),
            Row(N_("Save as a level"), act["save"]),
        ]
        if viewer.viewpoint == GROUND:
            made.append(Row(N_("Place"), partial(self._next_city, 1), self._place, self._next_city))
            made.append(Row(N_("Go to a place"), act["place"]))
        elif viewer.place_below():
            made.append(Row(N_("Stand here"), act["ground"], self._place))
        if viewer.place_below():
            made.append(Row(N_("Fly here"), act["fly here"]))
        if viewer.telescope and viewer.subject:
            made.append(Row(N_("Close-up, or wide view"), act["close up"]))
        return [*made, self._link(N_("Fewer controls"), LESSON)]

    def _list(self) -> list[Row]:
        def mark(name: str) -> str:
            viewer = self._scene.viewer
            if name == viewer.subject:
                return _("Followed")
            way = viewer.sky.offsets.get(name) if viewer.viewpoint == GROUND else None
            is_down = way is not None and viewer.sky.altitude(way) < 0
            return _("Below the horizon") if is_down else ""

        def row(name: str) -> Row:
            return Row(LABELS[name], partial(self._scene.fly_to, name), partial(mark, name))

        return [self._link(N_("Back"), MAIN), *map(row, LABELS)]

    def _show(self) -> list[Row]:
        scene, viewpoint = self._scene, self._scene.viewer.viewpoint
        kind = viewpoint if viewpoint in (SPACE, GROUND) else SKY

        def get(key: str) -> Any:
            return getattr(scene.shown, key)

        made = [self._link(N_("Back"), MAIN)]
        for key, (label, kinds) in SWITCHES.items():
            if kind in kinds:
                made.append(rows.toggle(label, partial(get, key), partial(scene.show, key)))
        if kind == SPACE:
            for key, label in (("inset", N_("Inset")), ("sight_line", N_("Line of sight"))):
                made.append(rows.choice(label, OTHERS, partial(get, key), partial(scene.show, key)))
        else:
            trail = scene.actions["trail"]
            made.append(
                rows.toggle(N_("Trail"), lambda: bool(scene.shown.trails), lambda _on: trail())
            )
        return made

    def _skip_days(self, days: int) -> None:
        self._scene.clock.skip(days)

    def _place(self) -> str:
        place = self._scene.viewer.place_below()
        return facts.place_name(place) if place else ""

    def _next_city(self, way: int) -> None:
        viewer, places = self._scene.viewer, list(CITIES.values())
        index = places.index(viewer.place) + way if viewer.place in places else 0
        viewer.stand_at(places[index % len(places)])
