"""Where the solar system is seen from: space, a body's centre, or the Earth's ground."""

import math

from msgspec.structs import replace
from pyglm import glm

from game.frame import View
from game.geometry.transforms import FORWARD, clamp
from game.scenes.solar.camera import OVERVIEW, SpaceCamera
from game.scenes.solar.clock import Clock
from game.scenes.solar.recipe import GROUND, NOTHING, SPACE, Shot
from game.scenes.solar.scale import ScaledSystem
from game.scenes.solar.sky_camera import USUAL_DEG, SkyCamera, look_deg_of, way_of
from game.world.controls import HANDS_OFF, STEP_S, Controls
from game.world.globe import Location
from game.world.space import ephemeris
from game.world.space.bodies import BODIES
from game.world.space.observer import Observer, Sky

RESCALE_S = 3
NOTCHES_PER_S, STICK_UNITS_PER_S = 9, 400
# Above the horizon, on the side where the Sun stands at noon.
GROUND_LOOK_UP_DEG = 24
# What a view from a body opens on, where that is not the Sun.
FIRST_SIGHTS = {"Sun": "Earth", "Earth": "Moon"} | {b.name: b.parent for b in BODIES if b.is_moon}


class Viewer:
    """While there is a `telescope` it gives the view, and the camera in space waits."""

    def __init__(self, shot: Shot, clock: Clock) -> None:
        self._clock, self.place = clock, Location(*shot.place)
        self._rescale_share = float(shot.true_scale)
        self._system: ScaledSystem | None = None
        self._sky: Sky | None = None
        self._system_made_for = (0.0, 0.0)
        self.telescope: SkyCamera | None = None
        name = OVERVIEW if shot.look_at == NOTHING else shot.look_at
        way = shot.look_deg and way_of(shot.look_deg, shot.view_from == GROUND)
        if shot.view_from == SPACE:
            eye = glm.dvec3(*shot.eye_radii) if shot.eye_radii else None
            side = None if way is None else -way
            self.camera = SpaceCamera(self.system, name, side, shot.distance_radii, eye)
        else:
            observer = self._observer(shot.view_from)
            self.camera = SpaceCamera(self.system, observer.body)
            way = self._usual_way(observer) if way is None else way
            self.telescope = SkyCamera(observer, name, way, shot.fov_deg)

    @property
    def system(self) -> ScaledSystem:
        if self._system is None or self._system_made_for != (self._clock.days, self._rescale_share):
            self._system_made_for = (self._clock.days, self._rescale_share)
            true_share = glm.smoothstep(0, 1, self._rescale_share)
            self._system = ScaledSystem(ephemeris.states_at(self._clock.days), true_share)
            self._sky = None
        return self._system

    @property
    def sky(self) -> Sky:
        assert self.telescope
        states, observer = self.system.states, self.telescope.observer
        if not self._sky or self._sky.observer != observer:
            self._sky = Sky(observer, states)
        return self._sky

    @property
    def viewpoint(self) -> str:
        """As `view_from` spells it."""
        if not self.telescope:
            return SPACE
        return GROUND if self.telescope.observer.location else self.telescope.observer.body

    @property
    def subject(self) -> str:
        """The body that is followed, if any."""
        if self.telescope:
            return self.telescope.target
        return "" if self.camera.free else self.camera.followed

    def view(self) -> View:
        return self.telescope.view(self.sky) if self.telescope else self.camera.view(self.system)

    def view_from(self, viewpoint: str) -> None:
        """The body that was followed stays in the middle, where it can be seen."""
        subject, earlier = self.subject, self.telescope
        if viewpoint == SPACE:
            self.telescope = None
            body = earlier.observer.body if earlier else self.camera.followed
            self.camera = SpaceCamera(self.system, body)
            return
        observer = self._observer(viewpoint)
        self.telescope = SkyCamera(observer, "", self._usual_way(observer), USUAL_DEG)
        others = () if observer.location else (FIRST_SIGHTS.get(viewpoint, "Sun"),)
        for name in (subject, *others):
            offset = self.sky.offsets.get(name)
            if offset is not None and not (observer.location and self.sky.altitude(offset) < 0):
                fov_deg = earlier.fov_deg if earlier and name == subject else USUAL_DEG
                self.telescope = SkyCamera(observer, name, FORWARD, fov_deg)
                return

    def stand_at(self, place: Location) -> None:
        self.place = place
        self.view_from(GROUND)

    def look_at(self, name: str) -> None:
        if self.telescope and name in self.sky.offsets:
            self.telescope.look_at(name, self.sky)
            return
        if self.telescope:
            self.view_from(SPACE)
        self.camera.fly_to(name, self.system)

    def place_below(self) -> Location | None:
        """The place on the Earth that is stood on, or that is in the middle of the view."""
        if self.telescope:
            return self.telescope.observer.location
        if self.subject != "Earth":
            return None
        axes = self.system.states["Earth"].axes
        x, y, z = glm.normalize(glm.transpose(axes) * self.camera.offset_radii(self.system))
        latitude, longitude = math.asin(clamp(y, -1, 1)), math.atan2(-z, x)
        return Location(math.degrees(latitude), math.degrees(longitude)).tidied()

    def drag(self, right: float, down: float) -> None:
        if self.telescope:
            self.telescope.drag(right, down, self.sky)
        else:
            self.camera.drag(right, down)

    def zoom(self, notches: float) -> None:
        if self.telescope:
            self.telescope.zoom(notches)
        else:
            # The last frame's system will do: the camera is counted from the body that it follows.
            self.camera.zoom(notches, self._system or self.system)

    def step(self, controls: Controls, true_scale: bool) -> None:
        if controls.boost != controls.brake:
            self.zoom((controls.boost - controls.brake) * NOTCHES_PER_S * STEP_S)
        right, up = controls.yaw, 0.0
        if self.telescope or controls.look_back:
            right, up, controls = right + controls.roll, controls.pitch, HANDS_OFF
        if self.telescope:
            self.telescope.step()
        else:
            self.camera.step(controls, self._system or self.system)
        if right or up:
            self.drag(-right * STICK_UNITS_PER_S * STEP_S, up * STICK_UNITS_PER_S * STEP_S)
        change = (1 if true_scale else -1) * STEP_S / RESCALE_S
        self._rescale_share = clamp(self._rescale_share + change, 0, 1)

    def written_into(self, shot: Shot) -> Shot:
        """With the keys that would give this view."""
        plain = Shot()
        way, fov_deg, place, radii, eye = FORWARD, plain.fov_deg, plain.place, None, None
        if telescope := self.telescope:
            name, way, fov_deg = telescope.target, telescope.way(self.sky), telescope.fov_deg
            place = (
                (self.place.latitude, self.place.longitude) if self.viewpoint == GROUND else place
            )
        else:
            name, way = self.camera.followed, self.view().rotation * FORWARD
            x, y, z = offset = self.camera.offset_radii(self.system)
            radii, eye = (None, (x, y, z)) if self.camera.free else (glm.length(offset), None)
        around, up = look_deg_of(way, self.viewpoint == GROUND)
        return replace(
            shot,
            view_from=self.viewpoint,
            place=place,
            look_at=name or NOTHING,
            look_deg=None if telescope and name else (round(around, 5), round(up, 5)),
            fov_deg=fov_deg,
            distance_radii=radii and round(radii, 5),
            eye_radii=eye,
        )

    def _observer(self, viewpoint: str) -> Observer:
        return Observer("Earth", self.place) if viewpoint == GROUND else Observer(viewpoint)

    @staticmethod
    def _usual_way(observer: Observer) -> glm.dvec3:
        if not observer.location:
            return FORWARD
        return way_of((180 * (observer.location.latitude >= 0), GROUND_LOOK_UP_DEG), on_ground=True)
