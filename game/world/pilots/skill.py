"""What the three difficulties mean. The computer's planes are the same in all of them."""

from typing import Literal, NamedTuple

from game.i18n import N_

Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTY_NAMES: dict[Difficulty, str] = {
    "easy": N_("Easy"),
    "normal": N_("Normal"),
    "hard": N_("Hard"),
}
# Times a battery's own scatter.
GUNNERS_SCATTER: dict[Difficulty, float] = {"easy": 1.7, "normal": 1, "hard": 0.7}


class Skill(NamedTuple):
    """A fighter pilot's."""

    # It acts on what it saw this long ago.
    reaction_s: float
    # How far its aim wanders.
    aim_error_deg: float
    # It notices a foe on its tail, or a missile, after this long.
    alertness_s: float
    # It holds a lock this long before it fires.
    hesitation_s: float
    # The share of the hardest turn that it dares.
    nerve: float = 1
    # The share of the time that it holds the trigger, when it has a shot.
    burst: float = 1
    # Per second: how quickly it brings the nose round.
    response: float = 3.2
    clearance_m: float = 24
    boosts: bool = True
    # It keeps firing through a head-on pass.
    jousts: bool = False
    # It never hides, fires all that it has at full range, and goes for the spoils too.
    is_bold: bool = False


SKILLS: dict[Difficulty, Skill] = {
    "easy": Skill(
        reaction_s=0.7, aim_error_deg=7, alertness_s=4, hesitation_s=5, nerve=0.55, burst=0.3
    ),
    "normal": Skill(
        reaction_s=0.4, aim_error_deg=4.5, alertness_s=2, hesitation_s=2, nerve=0.8, burst=0.45
    ),
    "hard": Skill(reaction_s=0.2, aim_error_deg=2.5, alertness_s=0.9, hesitation_s=0.5, burst=0.6),
}
# A wingman helps, but leaves most of the work to the player.
WINGMAN = Skill(
    reaction_s=0.5, aim_error_deg=6, alertness_s=1.5, hesitation_s=6, nerve=0.8, burst=0.35
)
# Of the autopilot, when it stands in for a player.
STAND_IN = Skill(reaction_s=0.15, aim_error_deg=1, alertness_s=0.4, hesitation_s=0.1, jousts=True)


def sharper(skill: Skill) -> Skill:
    """An enemy ace's."""
    return skill._replace(
        reaction_s=skill.reaction_s / 2,
        aim_error_deg=skill.aim_error_deg * 0.7,
        alertness_s=skill.alertness_s / 2,
        nerve=min(1, skill.nerve + 0.2),
    )
