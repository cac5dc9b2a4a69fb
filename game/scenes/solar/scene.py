"""The solar system on any date, from anywhere in it, and its lessons."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pyglm import glm

from game import dates
from game.errors import PlayerError
from game.frame import Frame
from game.i18n import N_, _
from game.scenes.readouts import Caption, Readouts
from game.scenes.scene import Binding, Cue, PilotChoice, Prompt, Result, Scene
from game.scenes.solar import keys, panel
from game.scenes.solar.camera import OVERVIEW
from game.scenes.solar.clock import Clock
from game.scenes.solar.presenter import Presenter
from game.scenes.solar.recipe import GROUND, SPACE, Shot, moment
from game.scenes.solar.viewer import Viewer
from game.scenes.soundscape import Music, Soundscape
from game.world.controls import STEP_S, Controls
from game.world.globe import Location
from game.world.space import ephemeris
from game.world.space.bodies import BY_NAME

ECLIPSE = datetime(2027, 8, 2, 10, 7, tzinfo=UTC)
# Left to itself, a lesson stays this long on each step.
STEP_LASTS_S = 20


class SolarScene(Scene):
    BINDINGS, OTHER_CONTROLS = keys.BINDINGS, keys.OTHER_CONTROLS
    BUTTONS, STICKS = keys.BUTTONS, keys.STICKS

    def __init__(
        self,
        presenter: Presenter,
        shots: list[Shot],
        start: datetime | None,
        find_place: Callable[[str], Location],
        save: Callable[[Shot], Path],
    ) -> None:
        """`start` takes the place of the first shot's date, and of any that is missing."""
        super().__init__()
        self._presenter, self.shots, self._start = presenter, shots, start
        self._find_place, self._save = find_place, save
        self._runs_itself = False
        self.begin_step(0)
        self._panel = panel.Panel(self, panel.LESSON if shots[0].say else panel.MAIN)
        self.actions = {
            "restart": partial(self.begin_step, 0),
            "next caption": partial(self.turn_step, 1),
            "previous caption": partial(self.turn_step, -1),
            "next": partial(self._next_body, 1),
            "previous": partial(self._next_body, -1),
            "list": self._toggle_list,
            "overview": partial(self.fly_to, OVERVIEW),
            "from body": self._view_from_subject,
            "ground": self._toggle_ground,
            "place": self._ask_for_place,
            "fly here": self._fly_here,
            "close up": self._toggle_close_up,
            "slower": lambda: self.clock.shift(-1),
            "faster": lambda: self.clock.shift(1),
            "stop": lambda: setattr(self.clock, "stopped", not self.clock.stopped),
            "backward": lambda: setattr(self.clock, "backward", not self.clock.backward),
            "now": lambda: self.visit(datetime.now(UTC)),
            "date": self._ask_for_date,
            "eclipse": self._show_eclipse,
            "scale": partial(self._flip, "true_scale"),
            "trail": self._toggle_trail,
            "save": self._save_view,
        }
        for key in ("orbits", "sunlight", "axes", "equators", "ecliptic"):
            self.actions[key] = partial(self._flip, key)
        for key, nudge in keys.NUDGES.items():
            self.actions[f"look {key}"] = partial(self.drag, *nudge)

    def begin_step(self, index: int) -> None:
        self.step_index, self.shown, self._step_began_s = index, self.shots[index], self.time_s
        start, until = moment(self.shown.date), moment(self.shown.until)
        if self._start and not (index and start):
            start, until = self._start, None if start else until
        self.clock = Clock(start or datetime.now(UTC), self.shown.speed, until)
        self.viewer = Viewer(self.shown, self.clock)
        self._presenter.restart_trails(self.clock.days)

    def turn_step(self, way: int) -> None:
        """Back from the first step is that step over again."""
        if len(self.shots) > 1 and self.step_index + way < len(self.shots):
            self.begin_step(max(self.step_index + way, 0))

    def show(self, key: str, value: object) -> None:
        self.shown = replace(self.shown, **{key: value})
        if key == "shadows" and value and not self.viewer.telescope:
            self.show("true_scale", True)

    def go_to(self, when: datetime) -> None:
        self.clock.days, self.clock.until = ephemeris.days_of(when), None
        self.viewer.camera.face_the_day(self.viewer.system)
        self._presenter.restart_trails(self.clock.days)

    def visit(self, when: datetime) -> None:
        """One who asks for a moment wants to see it, so time goes on at its own pace."""
        self.go_to(when)
        self.clock.speed, self.clock.backward = 1, False

    def fly_to(self, name: str) -> None:
        if name not in self.shown.bodies:
            self.show("bodies", ())
        self.viewer.look_at(name)

    def step(self, controls: Controls) -> None:
        self.time_s += STEP_S
        if self._runs_itself and self.time_s - self._step_began_s > STEP_LASTS_S:
            self.turn_step(1)
        self.viewer.step(controls, self.shown.true_scale)
        self.clock.step()

    def hand_over(self, pilot: PilotChoice) -> None:
        self._runs_itself = pilot != "idle"

    def frame(self, alpha: float) -> Frame:
        return self._presenter.frame(self.viewer, self.shown, self.clock, self.time_s)

    def warm_up_frame(self) -> Frame:
        return self._presenter.warm_up_frame(self.viewer)

    def drag(self, right: float, down: float) -> None:
        self.viewer.drag(right, down)

    def scroll(self, notches: float) -> None:
        self.viewer.zoom(notches)

    def soundscape(self) -> Soundscape:
        return Soundscape(Music("night"))

    def succeed(self, older: Scene) -> None:
        """One who writes a lesson stays on the step that they are working at."""
        if isinstance(older, SolarScene):
            self.begin_step(min(older.step_index, len(self.shots) - 1))

    @property
    def bindings(self) -> Sequence[Binding]:
        return keys.of_lesson() if len(self.shots) > 1 else self.BINDINGS

    def readouts(self) -> Readouts:
        readouts = self._presenter.readouts(self.viewer, self.shown, self.clock, self.fly_to)
        readouts.panel = self._panel.rows()
        if self.shown.say or len(self.shots) > 1:
            number, words = self.step_index + 1, _(self.shown.say)
            readouts.caption = Caption(words, number, len(self.shots), self.turn_step, is_low=True)
        return readouts

    def result(self) -> Result:
        places = {name: state.from_sun for name, state in self.viewer.system.states.items()}
        bodies = {name: [x, -z + 0.0, y] for name, (x, y, z) in places.items()}
        return Result(time_s=self.time_s, extras={"bodies": bodies})

    def _flip(self, key: str) -> None:
        self.show(key, not getattr(self.shown, key))

    def _toggle_list(self) -> None:
        self._panel.turn_to(panel.MAIN if self._panel.page == panel.LIST else panel.LIST)

    def _next_body(self, way: int) -> None:
        viewer, names = self.viewer, [OVERVIEW, *BY_NAME]
        now = viewer.subject if viewer.telescope else viewer.camera.followed
        # A sky has neither the overview nor the body that it is seen from, so two may be skipped.
        turned = [names[(names.index(now) + way * n) % len(names)] for n in (1, 2, 3)]
        self.fly_to(next(n for n in turned if not viewer.telescope or n in viewer.sky.offsets))

    def _view_from_subject(self) -> None:
        viewer = self.viewer
        viewer.view_from(SPACE if viewer.telescope else viewer.camera.followed or "Earth")

    def _toggle_ground(self) -> None:
        if self.viewer.viewpoint == GROUND:
            self.viewer.view_from(SPACE)
        else:
            self.viewer.stand_at(self.viewer.place_below() or self.viewer.place)

    def _toggle_close_up(self) -> None:
        if self.viewer.telescope:
            self.viewer.telescope.toggle_close_up(self.viewer.sky)

    def _toggle_trail(self) -> None:
        """Of the followed body. With none followed, all trails go."""
        trails, name = self.shown.trails, self.viewer.subject
        if name in trails or (trails and not name):
            self.show("trails", ())
        elif name and self.viewer.telescope:
            if not trails:
                self._presenter.restart_trails(self.clock.days)
            self.show("trails", (*trails, name))
        else:
            self.say(_("For a trail, follow a body from the ground or from another"), topic="trail")

    def _fly_here(self) -> None:
        if place := self.viewer.place_below():
            self.cues.append(Cue(flies_to=place))
        else:
            self.say(_("First go to the Earth, and turn a place to the middle"), topic="place")

    def _ask_for_date(self) -> None:
        hint = N_("Like 1969-07-20 or 1969-07-20 20:17, in UTC")
        prompt = Prompt(N_("Go to a date"), hint, lambda text: self.visit(dates.parse(text)))
        self.cues.append(Cue(prompt=prompt))

    def _ask_for_place(self) -> None:
        def answer(text: str) -> None:
            self.viewer.stand_at(self._find_place(text))

        hint = N_("A latitude and a longitude, like 48.86, 2.35, or a famous place")
        self.cues.append(Cue(prompt=Prompt(N_("Go to a place"), hint, answer)))

    def _show_eclipse(self) -> None:
        self.viewer.telescope = None
        self.go_to(ECLIPSE)
        self.clock.speed, self.clock.backward, self.clock.stopped = 60, False, False
        self.shown = replace(self.shown, sunlight=True, bodies=())
        # From a little aside, or the Moon would hide its own shadow.
        system = self.viewer.system
        sunward = glm.normalize(-system.places["Earth"])
        self.viewer.camera.fly_to("Earth", system, sunward + glm.dvec3(0, 0.55, 0))
        self.say(_("The Moon's shadow crosses Egypt"), topic="eclipse")

    def _save_view(self) -> None:
        now = replace(self.shown, date=self.clock.moment, until=None, speed=self.clock.rate)
        try:
            path = self._save(self.viewer.written_into(now))
            self.say(_("Saved: {path}").format(path=path), "accept", topic="save")
        except PlayerError as error:
            self.say(_("The view was not saved. {error}").format(error=error), topic="save")
