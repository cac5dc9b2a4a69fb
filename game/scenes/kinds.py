"""What can be said of a level's scene without loading it."""

from game.scenes.bounce import scene as bounce
from game.scenes.flight.modes import MODES
from game.scenes.level import Level
from game.scenes.scoring import Scoring


def scoring_of(level: Level) -> Scoring | None:
    return {"flight": MODES[level.variant].SCORING, "bounce": bounce.SCORING}.get(level.scene)
