"""What the three difficulties mean. The computer's planes are the same in all of them."""

from typing import Literal

from game.i18n import N_

Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTY_NAMES: dict[Difficulty, str] = {
    "easy": N_("Easy"),
    "normal": N_("Normal"),
    "hard": N_("Hard"),
}
