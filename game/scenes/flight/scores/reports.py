"""Sums up a flight for the results screen and the stored replay."""

from typing import TYPE_CHECKING

from game.scenes.flight.flight import LiveFlight
from game.scenes.flight.scores import pace
from game.scenes.scene import Result

if TYPE_CHECKING:
    from game.scenes.flight.scene import FlightScene


def result_of(scene: FlightScene) -> Result:
    flight, mode = scene.flight, scene.flight.mode
    assert isinstance(flight, LiveFlight)
    recording = flight.recorder.recording() if flight.recorder else None
    splits = scene.player.ghost.splits if scene.player.ghost else ()
    comparison = pace.comparison(mode, recording, splits, scene.medal_scores)
    details = mode.details()
    if recording and comparison and not scene.venue.level.rivals:
        details += pace.speed_rows(recording.flyers[0])
    return Result(
        flight.outcome,
        max(each.clock_s for each in flight.player_modes) if scene.scoring else scene.time_s,
        mode.score,
        medal=scene.medal(mode.outcome, mode.score),
        crashes=scene.tallies[0].crashes,
        extras=scene.tallies[0].report(flight),
        details=details,
        is_assisted=scene.player.seat.is_assisted,
        rewinds=scene.rewinds,
        recording=recording,
        splits=mode.splits,
        goals=scene.goals(),
        sources=[each for each in mode.sources() if each.points or each.most],
        comparison=comparison,
        map=scene.chart.map_of(recording.flyers[0], comparison) if recording else None,
        ending=scene.ending(0) if scene.is_fight else None,
    )
