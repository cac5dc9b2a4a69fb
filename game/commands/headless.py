"""The commands that need no OpenGL."""

from pathlib import Path

from game.commands.report import Report
from game.errors import PlayerError
from game.options import Options
from game.session import Session
from game.storage import hangar, levels, loading, versioned
from game.storage.replays import Replay


def start(level: str, options: Options) -> Session:
    """A replay plays back. Anything else is left to the autopilot."""
    entry, replay = options.find(level)
    aircraft = options.aircraft or (replay and hangar.if_known(replay.aircraft))
    session = Session(loading.load_scene(entry, aircraft or None, options.date))
    if replay and replay.track:
        session.scene.watch(replay.track)
    return session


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


def simulate(
    level: str, seconds: float | None, replay_path: Path | None, options: Options
) -> Report:
    session = start(level, options)
    session.play_out(session.scene.usual_length_s if seconds is None else seconds)
    result = session.scene.result()
    medal = session.scene.medal(result)
    if replay_path:
        if not result.track:
            raise PlayerError(f"{level} has no replays: only scored flights do")
        entry, _ = options.find(level)
        versioned.write(replay_path, Replay.of(entry, options.aircraft, result, medal))
    return {
        "outcome": result.outcome,
        "time_s": round(result.time_s, 3),
        "score": result.score,
        "medal": medal,
        "crashes": result.crashes,
        **result.extras,
    }
