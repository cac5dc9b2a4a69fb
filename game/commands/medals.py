"""Flies levels with each pilot, and prints their medals: `python -m game.commands.medals LEVEL...`.

With no level it flies the whole career.
"""

import sys
from collections.abc import Mapping, Sequence

from game.commands import headless
from game.geometry.transforms import UP
from game.options import Options
from game.scenes.flight.modes import MODES
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.scores.par import LONGEST_TRY_S
from game.scenes.scene import Result
from game.scenes.scoring import MEDAL_NAMES, MedalScores, Scoring
from game.storage.level_files import career_plan, levels

TRIES = {"novice": 1, "auto": 1, "flat-out": 1, "ace": 1}
# A fight is chaotic: a start that is a metre higher makes it another one.
FIGHT_TRIES = {"auto": 3, "ace": 3}
Runs = Mapping[str, Sequence[Result]]


def fly(level: str, pilot: str, higher_m: float = 0) -> FlightScene:
    """One try, from its start to its end."""
    session = headless.start(level, Options(pilot=pilot))
    assert isinstance(session.scene, FlightScene)
    session.scene.player.flyer.plane.position += UP * higher_m
    session.play_out(LONGEST_TRY_S)
    return session.scene


def runs_of(level: str) -> Runs:
    is_fight = levels.find(level).level.mode == "combat"
    return {
        pilot: [fly(level, pilot, higher_m).result() for higher_m in range(tries)]
        for pilot, tries in (FIGHT_TRIES if is_fight else TRIES).items()
    }


def figures(scoring: Scoring, runs: Runs) -> MedalScores | None:
    """Gold lies beyond both the autopilot and flying flat out."""

    def best(*pilots: str) -> float | None:
        flown = (run for pilot in pilots for run in runs.get(pilot, ()))
        scores = (run.score for run in flown if run.outcome == "finished")
        return min(scores, key=scoring.rank, default=None)

    ace = best("ace")
    return scoring.from_pilots(best("novice"), best("auto", "flat-out"), ace) if ace else None


def main(level_ids: Sequence[str]) -> None:
    for level in level_ids or career_plan.level_ids():
        read = levels.find(level).level
        if read.scene != "flight" or not (scoring := MODES[read.variant].SCORING):
            print(f"# {level} is not scored\n")
            continue
        runs = runs_of(level)
        print(f"# {level}")
        for pilot, results in runs.items():
            scores = (f"{r.score:g}" if r.outcome == "finished" else r.outcome for r in results)
            met = sorted({key for run in results for key in run.goals_met})
            print(f"# {pilot:9}{' '.join(scores)}  {', '.join(met)}".rstrip())
        if found := figures(scoring, runs):
            print("[medals]", *map("{} = {:g}".format, MEDAL_NAMES, found, strict=True), sep="\n")
        print(flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
