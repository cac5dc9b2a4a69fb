"""The ways to watch a plane, its target and its wreck."""

import itertools
import math

from pyglm import glm

from game.frame import View
from game.geometry.transforms import FORWARD, RIGHT, UP, approach, clamp, facing, turn
from game.i18n import N_
from game.scenes.free_camera import GROUND_GAP_M, clear_of_ground
from game.scenes.scene import Comfort
from game.world.controls import STEP_S
from game.world.flight import gear
from game.world.flight.flyer import Flyer
from game.world.plane.airframe import PlaneModel
from game.world.plane.pose import Pose
from game.world.terrain.ground import Terrain

CAMERA_NAMES = {"chase": N_("Chase"), "cockpit": N_("Cockpit"), "fly-by": N_("Fly-by")}
FOLLOW = approach(6.5, STEP_S)
SETTLES_IN_STEPS = 60
CHASE_OFFSET = glm.dvec3(0, 4.8, 22)
# Shares of its height. On the ground it sees under the wings, and on an approach it sees over them.
CROUCH, TIPTOE, STANCE_RESPONSE = 0.4, 1.75, approach(1.5, STEP_S)
# Below this, the plane's shadow must be in view, for judging the touchdown.
TIPTOE_ABOVE_M = 30
# It stays above a runway or a deck. When the plane has left that, the limit falls away like this.
FLOOR_FALLS_MPS2 = 20
CHASE_TILT = turn(-0.035, RIGHT)
# The radians that the chase camera leans when the wings are upright.
LEAN = 0.32
ABOUT_FACE = turn(math.pi, UP)
BOOST_FOV_DEG = 13
FLY_BY_RANGE_M = 330
# The share of a wreck's fall that the camera goes along with.
TRAILS_WRECK, BESIDE_WRECK_M = 0.95, 45


class Cameras:
    def __init__(self, terrain: Terrain, model: PlaneModel) -> None:
        self._kinds = itertools.cycle(CAMERA_NAMES)
        self._chosen = next(self._kinds)
        self.looks_back = self._is_padlocked = False
        self._terrain = terrain
        self._cockpit = glm.dvec3(*model.aircraft.cockpit)
        chase = model.aircraft.chase
        self._airborne = glm.dvec3(*chase) if chase else CHASE_OFFSET * model.airframe.chase_scale
        self._chase, self._stance = self._airborne, 1.0
        self._before = self._lagging = glm.dquat()
        self._post: glm.dvec3 | None = None
        self._floor_m, self._floor_falls_mps = -math.inf, 0.0

    @property
    def kind(self) -> str:
        return "chase" if self._is_padlocked else self._chosen

    def cycle(self) -> str:
        self._chosen = next(self._kinds)
        self._post = None
        return self._chosen

    def choose(self, name: str) -> None:
        while self._chosen != name:
            self.cycle()

    def enter(self, terrain: Terrain) -> None:
        self._terrain = terrain

    def cut_to(self, pose: Pose) -> None:
        self._before = self._lagging = pose.attitude
        self._post, self._floor_m = None, -math.inf

    def settle(self, pose: Pose, comfort: Comfort) -> None:
        """As if it had been following a plane in this pose."""
        for _ in range(SETTLES_IN_STEPS):
            self.follow(pose, False, comfort)

    def take_stance(self, flyer: Flyer, time_s: float) -> None:
        plane = flyer.plane
        is_approaching = plane.gear_down and flyer.height_m > TIPTOE_ABOVE_M
        self._stance = CROUCH if plane.on_wheels else TIPTOE if is_approaching else 1
        if (platform_m := gear.platform_under(flyer, time_s)) is None:
            self._floor_falls_mps += FLOOR_FALLS_MPS2 * STEP_S
            self._floor_m -= self._floor_falls_mps * STEP_S
        else:
            self._floor_m, self._floor_falls_mps = platform_m + GROUND_GAP_M / 2, 0

    def follow(
        self, pose: Pose, aerobatic: bool, comfort: Comfort, held: glm.dvec3 | None = None
    ) -> None:
        """With a place to be `held` in view, it looks past the plane at that (a padlock view)."""
        attitude, self._is_padlocked = pose.attitude, held is not None
        if held is not None:
            # Its own up counts too, or it would spin when the target passes overhead.
            attitude = facing(held - pose.position + UP * 1e-3, UP + self._lagging * UP * 2)
        elif not aerobatic:
            # It takes up a little of the bank, and none when the plane is on its back.
            bank_sine = 0 if comfort.reduced_motion else -(attitude * RIGHT).y
            attitude = facing(attitude * FORWARD) * turn(bank_sine * LEAN, FORWARD)
        self._before, self._lagging = self._lagging, glm.slerp(self._lagging, attitude, FOLLOW)
        wanted = self._airborne * glm.dvec3(1, self._stance, 1)
        self._chase = glm.mix(self._chase, wanted, STANCE_RESPONSE)

    def view(self, pose: Pose, alpha: float, comfort: Comfort) -> View:
        boost = 0 if comfort.reduced_motion else pose.afterburner
        fov_deg = comfort.fov_deg + BOOST_FOV_DEG * boost
        if self.looks_back:
            rotation = glm.slerp(self._before, self._lagging, alpha) * ABOUT_FACE
            return View(self._chase_eye(pose, rotation), rotation * CHASE_TILT, fov_deg, 2)
        if self.kind == "cockpit":
            eye = clear_of_ground(self._terrain, pose.place(self._cockpit), 1)
            return View(eye, pose.attitude * CHASE_TILT, fov_deg + 4, 0.25)
        if self.kind == "fly-by":
            return self._fly_by(pose)
        rotation = glm.slerp(self._before, self._lagging, alpha)
        eye = self._chase_eye(pose, rotation)
        return View(eye, rotation * CHASE_TILT, fov_deg, 2, target=pose.position)

    def wreck_view(
        self, crash: glm.dvec3, fallen: glm.dvec3, since_s: float, comfort: Comfort
    ) -> View:
        """It draws back and up, so that the whole blast is seen, and trails a wreck that falls."""
        out = approach(1.6, since_s)
        back = self._lagging * CHASE_OFFSET
        # Off to one side, or the wreck's own smoke would hide it.
        aside = self._lagging * RIGHT * min(glm.length(fallen) / 3, BESIDE_WRECK_M) * out
        eye = crash + fallen * TRAILS_WRECK + back * (1 + 2.4 * out) + UP * (12 * out) + aside
        eye = clear_of_ground(self._terrain, eye)
        return View(eye, facing(crash + fallen + UP * (4 + 10 * out) - eye), comfort.fov_deg, 2)

    def _chase_eye(self, pose: Pose, rotation: glm.dquat) -> glm.dvec3:
        eye = pose.position + rotation * self._chase
        eye.y = max(eye.y, self._floor_m)
        return clear_of_ground(self._terrain, eye)

    def _fly_by(self, pose: Pose) -> View:
        if self._post is None or glm.distance(self._post, pose.position) > FLY_BY_RANGE_M:
            rotation = facing(pose.attitude * FORWARD)
            ahead = rotation * glm.dvec3(24, 5, -0.8 * FLY_BY_RANGE_M)
            self._post = clear_of_ground(self._terrain, pose.position + ahead, 22)
        sight = pose.position - self._post
        fov_deg = clamp(math.degrees(2 * math.atan2(34, glm.length(sight))), 22, 62)
        return View(self._post, facing(sight + UP * 1e-3), fov_deg, 2)
