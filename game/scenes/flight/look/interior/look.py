"""Puts the cockpit round the eye."""

import math

from pyglm import glm

from game.frame import Item, Material, View
from game.geometry import transforms
from game.scenes.flight.look.interior import shell
from game.scenes.flight.look.interior.dials import Dials
from game.scenes.flight.look.interior.styles import PANEL_M, STYLES
from game.world.flight.flyer import Flyer
from game.world.plane.airframe import AT_REST
from game.world.plane.pose import Pose

MATERIAL = Material(specular=(0.3, 0.3, 0.3), shininess=20)
# The field of view that the cockpit is laid out for.
USUAL_FOV_DEG = 66
# A wide view shortens the cockpit. The well follows in steps, so that it is seldom cut anew.
WELL_STEP = 0.72
# High enough that the HUD's tips lie below the dials.
DIALS_Y, DIAL_RADIUS_M = -0.379, 0.078
# The dials' layers, and the horizon's ball, are pressed to this thickness for each of their units.
DIALS_DEPTH_M = 0.003
DIALS_PLACE = glm.scale(
    glm.translate(glm.dvec3(0, DIALS_Y, -PANEL_M + DIALS_DEPTH_M / 10)),
    glm.dvec3(DIAL_RADIUS_M, DIAL_RADIUS_M, DIALS_DEPTH_M),
)


class Interior:
    def __init__(self, flyer: Flyer, units: str) -> None:
        style = STYLES[flyer.aircraft.panel]
        self.units = units
        self._shell, self._dials = shell.build(style), Dials(style, flyer, units)

    def items(self, flyer: Flyer, pose: Pose, view: View, time_s: float) -> list[Item]:
        # It hangs on the eye and not on the plane, so that it cannot shake against the camera.
        transform = glm.scale(transforms.pose(view.eye, pose.attitude), _squeeze(view.fov_deg))
        joints = self._dials.joints(flyer, pose, time_s)
        return [
            Item(self._dials.mesh, transform * DIALS_PLACE, MATERIAL, joints),
            # With joints it takes the plane's shader, so that none is compiled in mid-flight.
            Item(self._shell, transform, MATERIAL, AT_REST),
        ]


def well_length(fov_deg: float) -> float:
    """The share of its usual length that the well in the outer model needs, or a little more."""
    return WELL_STEP ** math.floor(math.log(_squeeze(fov_deg).z, WELL_STEP))


def _squeeze(fov_deg: float) -> glm.dvec3:
    """Keeps its size on the screen at any field of view. It never grows out of its well."""
    zoom = math.tan(math.radians(fov_deg) / 2) / math.tan(math.radians(USUAL_FOV_DEG) / 2)
    return glm.dvec3(zoom, zoom, 1) / max(zoom, 1)
