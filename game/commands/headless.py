"""The commands that need no OpenGL."""

from game.commands.report import Report
from game.options import Options
from game.session import Session
from game.storage import levels, loading


def start(level: str, options: Options) -> Session:
    entry = options.find(level)
    return Session(entry, loading.load_scene(entry, options.aircraft))


def catalogue() -> tuple[list[Report], list[str]]:
    entries, faults = levels.catalogue()
    return [
        {"id": e.id, "title": e.level.title, "scene": e.level.scene, "mode": e.level.mode}
        for e in entries
    ], faults


def simulate(level: str, seconds: float | None, options: Options) -> Report:
    session = start(level, options)
    session.play_out(session.scene.usual_length_s if seconds is None else seconds)
    result = session.scene.result()
    return {
        "outcome": result.outcome,
        "time_s": round(result.time_s, 3),
        "score": result.score,
        "medal": result.medal,
        "crashes": result.crashes,
        **result.extras,
    }
