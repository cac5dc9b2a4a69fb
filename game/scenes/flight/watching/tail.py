"""A recording stops with the last kill or crash. This draws it out, so that the blast is seen."""

from dataclasses import replace

import numpy as np
from pyglm import glm

from game.world.controls import STEP_S
from game.world.flight.recording import Recording
from game.world.flight.track import SAMPLE_S, STEPS_PER_SAMPLE, Track
from game.world.terrain.ground import Terrain

TAIL_SAMPLES = round(2.5 / SAMPLE_S)
ENDS_WITHIN_S = 1
CLEARANCE_M = 12


def with_tail(recording: Recording, terrain: Terrain) -> Recording:
    """All that still moves coasts on, and planes climb over any land in their way."""
    blasts = [*recording.steps_of("crash"), *recording.steps_of("kill")]
    if not blasts or (recording.steps - max(blasts)) * STEP_S > ENDS_WITHIN_S:
        return recording
    return replace(
        recording,
        steps=recording.steps + TAIL_SAMPLES * STEPS_PER_SAMPLE,
        flyers=[_coasting(track, terrain) for track in recording.flyers],
        units=[_coasting(track) for track in recording.units],
        missiles=[_coasting(track) for track in recording.missiles],
    )


def _coasting(track: Track, terrain: Terrain | None = None) -> Track:
    if len(track.rows) < 2:
        return track
    last, counts = track.rows[-1], np.arange(1, TAIL_SAMPLES + 1)
    rows = np.tile(last, (TAIL_SAMPLES, 1))
    rows[:, :3] += np.outer(counts, last[:3] - track.rows[-2, :3])
    if terrain:
        now_m, *later_m = (terrain.clearance(glm.dvec3(*row[:3].tolist())) for row in (last, *rows))
        lacking_m = min(now_m, CLEARANCE_M) - np.array(later_m)
        rows[:, 1] += max((lacking_m / counts**1.5).max(), 0) * counts**1.5
    return Track(track.columns, np.concatenate([track.rows, rows]))
