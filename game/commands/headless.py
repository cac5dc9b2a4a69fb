"""The commands that need no OpenGL."""

import sys
from pathlib import Path

from game import alerts, loading
from game.commands import outputs
from game.commands.check import contents_of, notices_of
from game.commands.report import Report
from game.errors import PlayerError
from game.i18n import _
from game.loading import sharing
from game.loading.loaded import Loaded
from game.options import Options
from game.session import Session
from game.storage import opening, replays, versioned
from game.storage.level_files import levels
from game.storage.saves.bests import Bests
from game.storage.saves.saver import Saver
from game.storage.shared import bundle as bundles
from game.storage.syntax.text import readable


def load(level: str, options: Options, output: Path | None = None) -> Loaded:
    """A replay is set to play back. An `output` is checked against all that was read."""
    return _opened(level, options, output)[0]


def _opened(
    level: str, options: Options, output: Path | None
) -> tuple[Loaded, replays.Replay | None]:
    entry, replay = options.find(level)
    if options.pilot and (replay or entry.level.scene != "flight"):
        raise PlayerError(_("{level} takes no pilot: only a flight does").format(level=level))
    first, *others = opening.aircraft_of(replay, entry) if replay and replay.recording else [""]
    loading.fetch(entry)
    loaded = loading.load(entry, options.aircraft or first, options.date, others=others)
    if replay and replay.recording:
        loaded.scene.watch(replay.result())
    if output:
        named = [Path(name) for name in (level, options.pilot) if name]
        outputs.check(output, [*named, *loaded.files])
    for notice in notices_of(loaded):
        print("ridgeline:", notice, file=sys.stderr)
    return loaded, replay


def start(level: str, options: Options, output: Path | None = None) -> Session:
    return Session(load(level, options, output).scene, options.pilot_choice)


def catalogue() -> tuple[list[Report], list[str]]:
    entries, faults = levels.catalogue()
    return [
        {
            "id": e.id,
            "title": e.level.title,
            "scene": e.level.scene,
            "mode": e.level.mode if e.level.scene == "flight" else None,
        }
        for e in entries
    ], faults


def share(level: str, output: Path, options: Options) -> Report:
    if not bundles.is_bundle(output):
        raise PlayerError(
            _("{output}: a shared file's name must end in .ridge").format(output=output)
        )
    loaded, stored = _opened(level, options, output)
    bests = Bests(Saver(alerts.report), alerts.report)
    bundle = sharing.write(loaded, stored or sharing.best_run(loaded, bests), output)
    return {"file": readable(str(output)), "bytes": output.stat().st_size, **contents_of(bundle)}


def simulate(
    level: str, seconds: float | None, replay_path: Path | None, options: Options
) -> Report:
    if replay_path and replay_path.suffix.lower() != replays.SUFFIX:
        # The game tells a replay by its ending.
        replay_path = Path(f"{replay_path}{replays.SUFFIX}")
    loaded, stored = _opened(level, options, replay_path)
    scene = loaded.scene
    if not stored:
        seconds = scene.usual_length_s if seconds is None else seconds
        Session(scene, options.pilot_choice).play_out(seconds)
    result = stored.result() if stored else scene.result()
    if replay_path:
        if not result.recording:
            raise PlayerError(
                _("{level} has no replays: only scored flights do").format(level=level)
            )
        # A replay that is saved again keeps its own conditions.
        versioned.write(replay_path, stored or loaded.replay_of(result))
    goals = {goal.key: goal.key in result.goals_met for goal in result.goals}
    return {
        "outcome": result.outcome,
        "time_s": round(result.time_s, 3),
        "score": result.score,
        "medal": result.medal,
        "crashes": result.crashes,
        **({"goals": goals} if goals else {}),
        **result.extras,
    }
