"""Occlusion culling for what stands on the land: which things lie wholly behind hills."""

import numpy as np
from pyglm import glm

from game.geometry.mesh import Array, unit
from game.world.landmarks.structures.siting import bed_at
from game.world.landscape import Scenery
from game.world.terrain.ground import Terrain

# An answer holds while the eye stays this near to where it was.
SLACK_M = 60
# Where the land is sampled: along each line of sight, and across the fan.
SIGHT_SHARES, SIGHT_FAN = np.linspace(0.04, 0.88, 16), np.linspace(-1, 1, 5)[:, None]
# Nothing reaches higher above its origin.
TALLEST_M = 260
ALWAYS_DRAWN_WITHIN_M = 200


class Hills:
    def __init__(self, terrain: Terrain, scenery: Scenery) -> None:
        self._coarse = Terrain(scenery.land.coarse_heights, 2 * terrain.cell_m)

    def hide(self, spheres: Array, eye: glm.dvec3) -> Array:
        """Whether they block a fan of lines to the top of each row of x, y, z and radius."""
        offsets, radii_m = spheres[:, :3] - tuple(eye), spheres[:, 3:]
        aside = unit(offsets[:, ::-1] * (-1, 0, 1))
        widths_m = SLACK_M + radii_m * SIGHT_SHARES
        x, z = (
            (eye[axis] + offsets[:, axis, None] * SIGHT_SHARES)[:, None]
            + (aside[:, axis, None] * widths_m)[:, None] * SIGHT_FAN
            for axis in (0, 2)
        )
        rise_m = offsets[:, 1:2] + np.minimum(radii_m, TALLEST_M)
        sight_m = (eye.y + SLACK_M + rise_m * SIGHT_SHARES)[:, None]
        is_far = np.linalg.norm(offsets, axis=1) > 2 * radii_m[:, 0] + ALWAYS_DRAWN_WITHIN_M
        is_blocked = np.asarray((bed_at(self._coarse, x, z) > sight_m).any(2))
        return np.asarray(is_far & is_blocked.all(1))
