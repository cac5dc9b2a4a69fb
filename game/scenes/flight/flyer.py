"""One plane in the air: its boost, its pose, and whether it has hit anything."""

from pyglm import glm

from game.geometry.transforms import approach, clamp
from game.world.controls import STEP_S, Controls
from game.world.plane.aircraft import Figures
from game.world.plane.dynamics import Plane
from game.world.plane.pose import Pose
from game.world.plane.steering import steer
from game.world.terrain.ground import Terrain

# From the plane's centre to its belly. Wingtips may brush the grass, as in any arcade game.
BELLY_M = 1.0
BOOST_LASTS_S = 5.0
# Boost comes back slowly anywhere, and quickly below LOW_M.
REFILL_HIGH_S, REFILL_LOW_S, LOW_M = 45.0, 4.5, 70.0
# An empty tank must refill this far before it lights again, or the flame would stutter.
RELIGHT = 0.2
SURFACE_RESPONSE = approach(12, STEP_S)


class Flyer:
    def __init__(
        self, figures: Figures, terrain: Terrain, position: glm.dvec3, velocity: glm.dvec3
    ) -> None:
        self.plane = Plane(figures, position, velocity)
        self.terrain = terrain
        self.boost_left = 1.0
        self.boosting = False
        self.height_m = terrain.clearance(position)
        self.before = self.pose = Pose(position, self.plane.attitude, glm.dvec4(0.8, 0, 0, 0))

    def fly(self, controls: Controls) -> None:
        self.boosting = controls.boost and self.boost_left > (0 if self.boosting else RELIGHT)
        if self.boosting:
            self.boost_left = max(0.0, self.boost_left - STEP_S / BOOST_LASTS_S)
        else:
            low = clamp(1.3 - self.height_m / LOW_M, 0, 1)
            refill = 1 / REFILL_HIGH_S + low / REFILL_LOW_S
            self.boost_left = min(1.0, self.boost_left + STEP_S * refill)
        steer(self.plane, controls, self.boosting)
        self.note_pose(controls)

    def note_pose(self, controls: Controls) -> None:
        plane, levers = self.plane, self.pose.levers
        pitch = levers.z + (controls.pitch + abs(controls.roll) * 0.4 - levers.z) * SURFACE_RESPONSE
        roll = clamp(plane.roll_rate * 0.4 + controls.roll * 0.25, -1, 1)
        levers = glm.dvec4(plane.spool, plane.afterburner, pitch, roll)
        self.before, self.pose = self.pose, Pose(plane.position, plane.attitude, levers)
        self.height_m = self.terrain.clearance(plane.position)

    def follow(self, pose: Pose) -> None:
        """Take the pose from a replay, in place of flying."""
        plane = self.plane
        plane.velocity = (pose.position - self.pose.position) / STEP_S
        plane.position, plane.attitude = pose.position, pose.attitude
        self.before, self.pose = self.pose, pose
        self.height_m = self.terrain.clearance(pose.position)

    def impact(self) -> glm.dvec3 | None:
        """Where the latest step met the ground or the water, if it did."""
        start, end = self.before.position, self.pose.position
        share = self.terrain.first_hit(start, end, BELLY_M)
        return None if share is None else glm.mix(start, end, share)
