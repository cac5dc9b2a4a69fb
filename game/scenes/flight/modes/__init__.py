"""The modes. Each sets a world up, scores its events, and says when the try is over."""

from game.scenes.flight.modes.combat import Combat
from game.scenes.flight.modes.endless import Endless
from game.scenes.flight.modes.free import Free
from game.scenes.flight.modes.landing import Landing
from game.scenes.flight.modes.mode import Mode
from game.scenes.flight.modes.race import Race
from game.scenes.flight.modes.skim import Skim
from game.scenes.flight.modes.targets import Targets
from game.scenes.flight.modes.tour import Tour

# By `Level.variant`.
MODES: dict[str, type[Mode]] = {
    "free": Free,
    "tour": Tour,
    "race": Race,
    "skim": Skim,
    "landing": Landing,
    "targets": Targets,
    "endless": Endless,
    "combat": Combat,
}
