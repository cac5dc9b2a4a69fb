"""How a run stands against its medals and its ghost."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.i18n import _
from game.scenes.breakdown import Comparison, Section
from game.scenes.flight.modes.mode import Mode
from game.scenes.readouts import NextMedal
from game.scenes.scoring import MEDAL_NAMES, Medal, MedalScores
from game.world.controls import STEP_S
from game.world.flight.recording import Recording
from game.world.flight.track import SAMPLE_S, Track

# What is left of a race is taken to need at least this share of the time that ace allows for it.
FASTEST = 0.93
FASTEST_MPS = 1000


def next_medal(
    mode: Mode, scores: MedalScores, held: Medal | None, may_ace: bool
) -> NextMedal | None:
    """In a race the best that is still within reach. Otherwise the next above any that is held."""
    scoring = mode.SCORING
    assert scoring
    medals = list(zip(MEDAL_NAMES, scores, strict=True))[not may_ace :]
    if scoring.lower_wins:
        gates = mode.venue.route.gates
        coming = gates.item(min(mode.flyer.rings_passed, len(gates) - 1))
        soonest_s = mode.score + scores[0] * FASTEST * (1 - coming / gates.item(-1))
        chosen = next((each for each in medals if soonest_s <= each[1]), None)
    else:
        floor = max(mode.score_in_hand, dict(medals).get(held, scores[0]) if held else 0)
        chosen = next((each for each in reversed(medals) if each[1] > floor), medals[0])
    if not chosen:
        return None
    is_reached = not scoring.lower_wins and mode.score >= chosen[1]
    return NextMedal(chosen[0], scoring.shown(chosen[1]), is_reached)


def speed_rows(track: Track) -> list[tuple[str, str]]:
    """What a race's time is made of."""
    steps_m = np.linalg.norm(np.diff(track.rows[:, :3], axis=0), axis=1)
    # Being put back on the course is no flying.
    steps_m = steps_m[steps_m < FASTEST_MPS * SAMPLE_S]
    if not len(steps_m):
        return []
    boosting = track.rows[:, track.columns.index("afterburner")] > 0.5
    return [
        (_("Distance"), _("{km:.2f} km").format(km=steps_m.sum() / 1000)),
        (_("Mean speed"), _("{speed:.0f} km/h").format(speed=steps_m.mean() / SAMPLE_S * 3.6)),
        (_("On boost"), f"{boosting.mean():.0%}"),
    ]


def comparison(
    mode: Mode,
    recording: Recording | None,
    ghost_splits: Sequence[float],
    scores: MedalScores | None,
) -> Comparison | None:
    """Of a finished race, against the ghost, or else against the next medal at an even speed."""
    scoring, splits = mode.SCORING, mode.splits
    if not (scoring and recording and splits and mode.outcome == "finished"):
        return None
    if len(ghost_splits) == len(splits):
        against, others = _("Against the ghost"), ghost_splits
    elif scores:
        medal, time_s = scoring.next_up(mode.score, scores) or ("ace", scores[0])
        against = _("Against an even pace for {medal}").format(medal=_(MEDAL_NAMES[medal]))
        gates = mode.venue.route.gates[: len(splits)]
        others = (gates / gates[-1] * splits[-1] * time_s / mode.score).tolist()
    else:
        return None
    gaps_s = [0, *(own - other for own, other in zip(splits, others, strict=True))]
    rings = [
        (event.kind == "miss", step * STEP_S)
        for step, event in recording.events
        if event.kind in ("ring", "miss") and event.flyer == mode.flyer.index
    ]
    pairs = zip(pairwise(gaps_s), rings, strict=False)
    return Comparison(against, [Section(after - before, *ring) for (before, after), ring in pairs])
