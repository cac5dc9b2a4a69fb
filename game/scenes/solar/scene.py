"""The solar system on any date."""

from datetime import UTC, datetime, timedelta
from functools import partial

from pyglm import glm

from game import dates
from game.frame import Frame
from game.geometry.transforms import clamp
from game.i18n import N_, _
from game.scenes import rows
from game.scenes.readouts import Marker, Readouts
from game.scenes.rows import Row
from game.scenes.scene import Binding, Cue, Prompt, Result, Scene
from game.scenes.solar import facts
from game.scenes.solar.camera import OVERVIEW, SpaceCamera
from game.scenes.solar.scale import ScaledSystem
from game.scenes.solar.stage import SpaceStage
from game.scenes.soundscape import Music, Soundscape
from game.world.controls import STEP_S, Controls
from game.world.space import ephemeris
from game.world.space.bodies import BODIES, BY_NAME
from game.world.space.ephemeris import DAY_S, J2000

# Simulated seconds for each real one.
SPEEDS = {
    1: N_("Real time"),
    60: N_("1 minute/s"),
    600: N_("10 minutes/s"),
    3600: N_("1 hour/s"),
    21_600: N_("6 hours/s"),
    DAY_S: N_("1 day/s"),
    7 * DAY_S: N_("1 week/s"),
    30 * DAY_S: N_("1 month/s"),
    365 * DAY_S: N_("1 year/s"),
}
ECLIPSE = datetime(2027, 8, 2, 10, 7, tzinfo=UTC)
RESCALE_S = 3
# An arrow key counts as a drag this long.
NUDGE = 45


class SolarScene(Scene):
    BINDINGS = (
        Binding("next", ("TAB",), N_("Next body"), N_("Next body")),
        Binding("overview", ("H", "HOME"), N_("The whole system")),
        Binding("brake", ("F",), N_("Farther"), N_("Zoom")),
        Binding("boost", ("R",), N_("Nearer"), N_("Zoom")),
        *(
            Binding(way, (key,), N_("Fly freely"))
            for way, key in (("up", "W"), ("left", "A"), ("down", "S"), ("right", "D"))
        ),
        *(
            Binding(f"look {key}", (key,), N_("Orbit, or look"))
            for key in ("LEFT", "RIGHT", "UP", "DOWN")
        ),
        Binding("slower", ("COMMA",), N_("Slower"), N_("Time")),
        # On AZERTY the full stop is on the semicolon's key.
        Binding("faster", ("PERIOD", "SEMICOLON"), N_("Faster"), N_("Time")),
        Binding("backward", ("B",), N_("Time backward")),
        Binding("now", ("N",), N_("Now")),
        Binding("date", ("G",), N_("Go to a date")),
        Binding("eclipse", ("E",), N_("The eclipse of 2027")),
        Binding("scale", ("T",), N_("True scale")),
        Binding("orbits", ("O",), N_("Orbits")),
        Binding("sunlight", ("L",), N_("Sunlight")),
    )
    OTHER_CONTROLS = (
        (N_("Click"), N_("Fly to a body")),
        (N_("Drag"), N_("Orbit, or look")),
        (N_("Wheel"), N_("Zoom")),
    )

    def __init__(self, stage: SpaceStage, start: datetime | None) -> None:
        super().__init__()
        self.stage, self._start = stage, start
        self._system: ScaledSystem | None = None
        self._system_made_for = (0.0, 0.0)
        self.restart()
        self.actions = {
            "restart": self.restart,
            "next": self._next_body,
            "overview": partial(self.fly_to, OVERVIEW),
            "slower": partial(self._shift, -1),
            "faster": partial(self._shift, 1),
            "now": lambda: self.go_to(datetime.now(UTC)),
            "date": lambda: self.cues.append(Cue(prompt=self._date_prompt())),
            "eclipse": self._show_eclipse,
        }
        for key, nudge in {"LEFT": (1, 0), "RIGHT": (-1, 0), "UP": (0, 1), "DOWN": (0, -1)}.items():
            self.actions[f"look {key}"] = partial(self.drag, nudge[0] * NUDGE, nudge[1] * NUDGE)
        self._panel = [
            Row(
                N_("Speed"),
                value=lambda: _(SPEEDS[self.speed]),
                adjust=self._shift,
                press=self.actions["faster"],
            ),
            self._switch("backward", N_("Backward"), self, "backward"),
            self._switch("scale", N_("True scale"), self, "true_scale"),
            self._switch("orbits", N_("Orbits"), stage, "orbits"),
            self._switch("sunlight", N_("Sunlight"), stage, "sunlit"),
            Row(N_("Now"), self.actions["now"]),
            Row(N_("Go to a date"), self.actions["date"]),
            Row(N_("Eclipse of August 2027"), self._show_eclipse),
            Row(N_("The whole system"), self.actions["overview"]),
        ]

    def restart(self) -> None:
        self.go_to(self._start or datetime.now(UTC))
        self.speed, self.backward, self.true_scale, self._rescale_share = 3600, False, False, 0.0
        self.camera = SpaceCamera(self.system)

    @property
    def system(self) -> ScaledSystem:
        if self._system is None or self._system_made_for != (self.days, self._rescale_share):
            self._system_made_for = (self.days, self._rescale_share)
            true_share = glm.smoothstep(0, 1, self._rescale_share)
            self._system = ScaledSystem(ephemeris.states_at(self.days), true_share)
        return self._system

    def go_to(self, moment: datetime) -> None:
        self.days = ephemeris.days_of(moment)

    def fly_to(self, name: str) -> None:
        self.camera.fly_to(name, self.system)

    def step(self, controls: Controls) -> None:
        self.time_s += STEP_S
        # The last frame's system will do: the camera is counted from the body that it follows.
        self.camera.step(controls, self._system or self.system)
        days = self.days + (-1 if self.backward else 1) * self.speed * STEP_S / DAY_S
        self.days = clamp(days, ephemeris.days_of(dates.EARLIEST), ephemeris.days_of(dates.LATEST))
        self._rescale_share = clamp(
            self._rescale_share + (1 if self.true_scale else -1) * STEP_S / RESCALE_S, 0, 1
        )

    def frame(self, alpha: float) -> Frame:
        return self.stage.frame(self.system, self.camera.view(self.system), self.days, self.time_s)

    def warm_up_frame(self) -> Frame:
        return self.stage.warm_up_frame(self.system, self.camera.view(self.system))

    def drag(self, right: float, down: float) -> None:
        self.camera.drag(right, down)

    def scroll(self, notches: float) -> None:
        self.camera.zoom(notches, self.system)

    def soundscape(self) -> Soundscape:
        return Soundscape(Music("night"))

    def readouts(self) -> Readouts:
        system, camera = self.system, self.camera
        view, moment = camera.view(system), J2000 + timedelta(self.days, 0.5)
        followed = None if camera.free else BY_NAME.get(camera.followed)
        markers = [
            Marker(
                system.places[body.name],
                "" if body is followed else _(body.label),
                system.radii[body.name],
                press=None if body is followed else partial(self.fly_to, body.name),
                is_solid=True,
            )
            for body in sorted(BODIES, key=lambda body: -body.radius_km)
            if self.stage.is_resolved(body, system, view)
        ]
        return Readouts(
            tallies=[facts.time_and_date(moment)],
            markers=markers,
            card=followed and facts.card(followed, system.states[followed.name].offset),
            panel=self._panel,
            badge=_("FREE CAMERA") if camera.free else "",
        )

    def result(self) -> Result:
        places = {name: states.from_sun for name, states in self.system.states.items()}
        bodies = {name: [x, -z + 0.0, y] for name, (x, y, z) in places.items()}
        return Result(time_s=self.time_s, extras={"bodies": bodies})

    def _switch(self, action: str, label: str, owner: object, name: str) -> Row:
        row = rows.toggle(label, lambda: getattr(owner, name), partial(setattr, owner, name))
        self.actions[action] = lambda: setattr(owner, name, not getattr(owner, name))
        return row

    def _shift(self, way: int) -> None:
        speeds = list(SPEEDS)
        self.speed = speeds[int(clamp(speeds.index(self.speed) + way, 0, len(speeds) - 1))]

    def _next_body(self) -> None:
        names = [OVERVIEW, *BY_NAME]
        self.fly_to(names[(names.index(self.camera.followed) + 1) % len(names)])

    def _date_prompt(self) -> Prompt:
        hint = N_("Like 1969-07-20 or 1969-07-20 20:17, in UTC")
        return Prompt(N_("Go to a date"), hint, lambda text: self.go_to(dates.parse(text)))

    def _show_eclipse(self) -> None:
        self.go_to(ECLIPSE)
        self.speed, self.backward, self.stage.sunlit = 60, False, True
        # From a little aside, or the Moon would hide its own shadow.
        sunward = glm.normalize(-self.system.places["Earth"])
        self.camera.fly_to("Earth", self.system, sunward + glm.dvec3(0, 0.55, 0))
        self.say(_("The Moon's shadow crosses Egypt"), topic="eclipse")
