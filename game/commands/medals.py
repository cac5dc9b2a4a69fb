"""Flies levels with each pilot, and prints their medals: `python -m game.commands.medals LEVEL...`.

With no level it flies the whole career.
"""

import sys
from collections.abc import Mapping, Sequence

from game.commands import headless
from game.geometry.transforms import UP
from game.options import Options
from game.scenes.flight.par import LONGEST_TRY_S
from game.scenes.flight.scene import FlightScene
from game.scenes.scene import Result
from game.scenes.scoring import MEDAL_NAMES, MedalScores, Scoring
from game.session import Session
from game.storage import career_plan

PILOTS = ("novice", "auto", "flat-out", "ace")
# A fight is chaotic: a start that is a metre higher makes it another one.
FIGHT_TRIES = 5
Runs = Mapping[str, Sequence[Result]]


def load(level: str) -> FlightScene:
    scene = headless.load(level, Options()).scene
    assert isinstance(scene, FlightScene)
    return scene


def fly(scene: FlightScene, pilot: str, higher_m: float = 0) -> Result:
    """One try, from the start."""
    scene.hand_over(pilot)
    scene.restart()
    scene.player.flyer.plane.position += UP * higher_m
    Session(scene, pilot).play_out(LONGEST_TRY_S)
    return scene.result()


def runs_of(scene: FlightScene) -> Runs:
    tries = range(FIGHT_TRIES if scene.is_fight else 1)
    pilots = [pilot for pilot in PILOTS if not (scene.is_fight and pilot == "flat-out")]
    return {pilot: [fly(scene, pilot, higher_m) for higher_m in tries] for pilot in pilots}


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
        scene = load(level)
        if not scene.scoring:
            print(f"# {level} is not scored\n")
            continue
        runs = runs_of(scene)
        print(f"# {level}")
        for pilot, results in runs.items():
            scores = (f"{r.score:g}" if r.outcome == "finished" else r.outcome for r in results)
            met = sorted({key for run in results for key in run.goals_met})
            print(f"# {pilot:9}{' '.join(scores)}  {', '.join(met)}".rstrip())
        if found := figures(scene.scoring, runs):
            print("[medals]", *map("{} = {:g}".format, MEDAL_NAMES, found), sep="\n")
        print(flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
