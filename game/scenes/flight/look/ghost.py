"""An earlier run, flown beside the player's."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Frame, Material
from game.geometry.mesh import Array
from game.geometry.transforms import clamp
from game.i18n import _
from game.scenes.flight.look.plane_look import plane_items
from game.scenes.readouts import Racer
from game.world.flight.track import SAMPLE_S, Track
from game.world.plane.airframe import PlaneModel

COLOUR = (0.1, 0.85, 1.0)
MATERIAL = Material(ambient=(0, 0.2, 0.4), diffuse=(0.05, 0.3, 0.5), emission=(0.05, 0.6, 0.9))
# It fades as it comes near, so that it never blocks the view.
GONE_WITHIN_M, FADES_OVER_M, MOST_OPACITY = 22, 22, 0.85
# The trail is a bright line on a wider dark one, which shows on snow. Half widths are in pixels.
TRAIL_SAMPLES, TRAIL_STROKES = 50, ((4.0, (0, 0.03, 0.1, 0.6)), (2.2, (*COLOUR, 1)))
TRAIL_FADES_OVER_M = 60
# The player's place on its track is looked for within this many samples of its own.
GAP_SAMPLES = 600


class Ghost(NamedTuple):
    track: Track
    splits: Sequence[float]
    model: PlaneModel

    def add_to(self, frame: Frame, time_s: float) -> None:
        if time_s >= self.track.length_s:
            return
        pose, eye = self.track.pose_at(time_s), frame.view.eye
        beyond_m = glm.distance(pose.position, eye) - GONE_WITHIN_M
        if opacity := clamp(beyond_m / FADES_OVER_M, 0, MOST_OPACITY):
            material = replace(MATERIAL, opacity=opacity)
            frame.items += plane_items(self.model, pose, material=material)
        frame.lines = np.concatenate([frame.lines, self._trail(pose.position, time_s, eye)])

    def tag(self, time_s: float, player: glm.dvec3, is_race: bool) -> Racer | None:
        place = self.track.pose_at(time_s).position
        if time_s >= self.track.length_s or glm.distance(place, player) < GONE_WITHIN_M:
            return None
        return Racer(_("Ghost"), COLOUR, self._gap_s(time_s, player) if is_race else None, place)

    def _gap_s(self, time_s: float, player: glm.dvec3) -> float:
        """How much later than the player it comes to where the player is."""
        now = int(time_s / SAMPLE_S)
        first = max(0, now - GAP_SAMPLES)
        offsets = self.track.rows[first : now + GAP_SAMPLES, :3] - tuple(player)
        nearest = first + int(np.einsum("ij,ij->i", offsets, offsets).argmin())
        return nearest * SAMPLE_S - time_s

    def _trail(self, place: glm.dvec3, time_s: float, eye: glm.dvec3) -> Array:
        now = int(time_s / SAMPLE_S)
        flown = self.track.rows[max(0, now - TRAIL_SAMPLES) : now + 1, :3][::-1]
        points = np.vstack([[tuple(place)] * 2, flown])
        beyond_m = np.linalg.norm(points - tuple(eye), axis=1) - GONE_WITHIN_M
        strength = np.linspace(1, 0, len(points)) * (beyond_m / TRAIL_FADES_OVER_M).clip(0, 1)
        # Both ends are clear, which hides the stretch that joins one line to the next.
        strength[0] = 0
        lines = np.empty((len(TRAIL_STROKES), len(points), 8), np.float32)
        for line, (half_width, colour) in zip(lines, TRAIL_STROKES, strict=True):
            line[:, :3], line[:, 3], line[:, 4:] = points, -half_width, np.outer(strength, colour)
        return lines.reshape(-1, 8)
