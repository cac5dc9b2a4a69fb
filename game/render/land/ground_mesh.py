"""The software tiers' mesh of the land: renewed as the eye moves, and cut down to the view."""

from collections.abc import Iterator

import numpy as np
from pyglm import glm

from game.frame import Frame
from game.geometry.mesh import Array
from game.render.land.land_maps import LandMaps
from game.render.land.lod.frustum import PaddedFrustum
from game.render.land.triangulation import KINDS, Origin, Purpose, Sorted, Triangulator
from game.render.opengl.buffers import Geometry, floats
from game.render.tiers import Tier

# The mesh is made this much wider than the view, so that it lasts through a turn.
SPARE_RAD = 0.3
# A new mesh takes a few frames. It is begun when this much of that spare is left, and the old one
# serves meanwhile, unless the eye is this many times its slack away.
EARLY_RAD, OVERDUE = 0.08, 1.4


class Part:
    """A run of the mesh's triangles."""

    def __init__(self, mesh: Geometry) -> None:
        self._mesh, self.first, self.count = mesh, 0, 0

    def draw(self) -> None:
        """With none, as in a warm-up, one of no size is drawn."""
        self._mesh.draw_part(self.first if self.count else 0, self.count or 1)


def _purpose(frame: Frame, frustum: PaddedFrustum, origin: Origin) -> Purpose:
    return Purpose(frustum.cone(), origin, frame.water, frame.wireframe)


class GroundMesh:
    def __init__(self, maps: LandMaps, tier: Tier) -> None:
        self._triangulator = Triangulator(maps, tier)
        self._mesh = Geometry((3, 3, 1), np.zeros((1, 3)))
        self.parts = {kind: Part(self._mesh) for kind in KINDS}
        self._made_for: Purpose | None = None
        self._begun_for: Purpose | None = None
        self._steps_left: Iterator[Sorted | None] = iter(())

    @property
    def _is_busy(self) -> bool:
        return self._made_for is not self._begun_for

    def follow(self, frame: Frame, frustum: PaddedFrustum, origin: Origin, moved: bool) -> Array:
        """Gives squares that hold all the triangles in view, as `PatchTree.inside` does."""
        now = _purpose(frame, frustum, origin)
        if moved or not (self._begun_for and self._begun_for.serves(now.widened(EARLY_RAD))):
            self._begun_for = now.widened(SPARE_RAD)
            self._steps_left = self._triangulator.steps(self._begun_for, frustum.highest_eye)
        self._advance(now, frame.view.eye)
        return self._cull(frustum, origin)

    def go_on(self, frame: Frame, frustum: PaddedFrustum, origin: Origin) -> Array | None:
        """For a frame whose frustum is as before. Gives the squares only for a new mesh."""
        if not self._is_busy:
            return None
        self._advance(_purpose(frame, frustum, origin), frame.view.eye)
        return None if self._is_busy else self._cull(frustum, origin)

    def _cull(self, frustum: PaddedFrustum, origin: Origin) -> Array:
        _, corners, boxes, kinds, groups, squares = self._sorted
        planes = frustum.planes()
        planes[:, 6] += planes[:, 0] * origin[0] + planes[:, 2] * origin[1]
        seen = np.flatnonzero((planes.astype(np.float32) @ boxes).min(0) > 0)
        self._mesh.connect(np.concatenate([np.zeros((1, 3), np.uint32), corners.take(seen, 0)]))
        starts = kinds.take(seen).searchsorted(np.arange(len(KINDS) + 1)).tolist()
        for number, part in enumerate(self.parts.values()):
            part.first, part.count = starts[number] + 1, starts[number + 1] - starts[number]
        is_seen = np.zeros(len(squares), bool)
        is_seen[groups.take(seen)] = True
        return np.asarray(squares[is_seen])

    def _advance(self, now: Purpose, eye: glm.dvec3) -> None:
        self._take_step()
        while self._is_busy and not self._can_wait(now, eye):
            self._take_step()

    def _take_step(self) -> None:
        if made := next(self._steps_left, None):
            self._sorted, self._made_for = made, self._begun_for
            self._mesh.rows.fill(floats(made.vertices))

    def _can_wait(self, now: Purpose, eye: glm.dvec3) -> bool:
        old = self._made_for
        return bool(
            old and old.serves(now) and glm.distance(eye, old.cone.tip) < old.cone.slack_m * OVERDUE
        )
