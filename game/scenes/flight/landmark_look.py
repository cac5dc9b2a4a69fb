"""Chooses which pieces of the landmarks to draw, and in how much detail."""

import math
from collections.abc import Sequence

import numpy as np
from pyglm import glm

from game.frame import Frame, Item, Material, Shape, View
from game.geometry import transforms
from game.geometry.mesh import Array
from game.geometry.transforms import FORWARD
from game.world.landmarks.index import PieceIndex, shifted
from game.world.landmarks.landmark import Landmark, Piece
from game.world.landmarks.placing import wrapped

MATT = Material(specular=(0.25, 0.25, 0.25), shininess=30)
# The pieces in reach are looked up again when the eye has moved this far, or after this time.
SLACK_M, SLACK_S = 150, 1.0
# Half the angle of a cone that holds the widest view, for each degree of its height.
CONE_PER_FOV = 1.05
LAMPS_SEEN_WITHIN_M = 6000
FLASH_S = 0.35
# Shrunk toward the eye a thing looks the same, but the far, coarse ground cannot bury it.
DECAL_SHRINK = 0.985


class LandmarkLook:
    def __init__(self, landmarks: Sequence[Landmark], span_m: float, lamps_lit: bool) -> None:
        pieces = [piece for landmark in landmarks for piece in landmark.pieces]
        self._index, self._span_m, self._lamps_lit = PieceIndex(pieces, span_m), span_m, lamps_lit
        self._reaches_m = np.array([piece.seen_within_m + SLACK_M for piece in pieces])
        self._in_reach: list[tuple[Piece, glm.dvec3]] = []
        self._looked_from, self._looked_at_s = glm.dvec3(math.inf), 0.0
        lamps = [lamp for landmark in landmarks for lamp in landmark.lamps if lamps_lit]
        self._flash_periods_s = np.array([lamp.flash_every_s or FLASH_S for lamp in lamps])
        self._lamps = np.array(
            [(*lamp.position, -lamp.pixels, 0, 0, 0, Shape.STAR, *lamp.colour, 0) for lamp in lamps]
        )

    def add_to(self, frame: Frame, time_s: float) -> None:
        view, eye = frame.view, frame.view.eye
        if (
            glm.distance(eye, self._looked_from) > SLACK_M
            or abs(time_s - self._looked_at_s) > SLACK_S
        ):
            self._looked_from, self._looked_at_s = eye, time_s
            self._in_reach = list(self._index.near(eye, self._reaches_m, time_s))
        for piece, shift in self._in_reach:
            position, attitude = shifted(piece, shift, time_s)
            away_m = glm.distance(position, eye) - piece.radius_m
            if away_m < piece.seen_within_m and _in_cone(view, position, piece.radius_m):
                frame.items += self._items(piece, transforms.pose(position, attitude), away_m, eye)
        if len(self._lamps):
            frame.sprites = np.concatenate([self._lit_lamps(eye, time_s), frame.sprites])

    def _items(
        self, piece: Piece, transform: glm.dmat4, away_m: float, eye: glm.dvec3
    ) -> list[Item]:
        if piece.is_decal:
            nearer = glm.scale(glm.translate(eye), glm.dvec3(DECAL_SHRINK))
            transform = glm.translate(nearer, -eye) * transform
        is_far = away_m > piece.detail_within_m
        meshes = [(is_far and piece.far_mesh) or piece.mesh, self._lamps_lit and piece.night_mesh]
        return [Item(mesh, transform, MATT) for mesh in meshes if mesh]

    def _lit_lamps(self, eye: glm.dvec3, time_s: float) -> Array:
        lamps = self._lamps[time_s % self._flash_periods_s < FLASH_S]
        offsets = wrapped(lamps[:, 0:3:2] - eye.xz.to_tuple(), self._span_m)
        lamps[:, 0:3:2] = offsets + eye.xz.to_tuple()
        return np.asarray(lamps[np.linalg.norm(offsets, axis=1) < LAMPS_SEEN_WITHIN_M])


def _in_cone(view: View, centre: glm.dvec3, radius_m: float) -> bool:
    offset = centre - view.eye
    distance = glm.length(offset)
    if distance <= radius_m:
        return True
    off_axis = math.acos(
        transforms.clamp(glm.dot(offset, view.rotation * FORWARD) / distance, -1, 1)
    )
    return off_axis - math.asin(radius_m / distance) < math.radians(view.fov_deg) * CONE_PER_FOV
