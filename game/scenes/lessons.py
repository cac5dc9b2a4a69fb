"""The `[[lesson]]` tables of a level file."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta

from game.i18n import _
from game.world.recipes import Table

# These are named after the action that does them.
Control = Literal[
    "left", "right", "up", "down", "boost", "brake", "barrel", "fire", "missile", "rocket", "flare"
]
Feat = Literal["slower", "faster", "low", "ring", "lock", "kill"]
Moment = Literal["lock", "in sight", "missile near", "runway near", "on wheels"]
Words = Annotated[str, Meta(max_length=200)]
MOST_LESSONS = 30
IN_FIGHTS = ("lock", "missile", "rocket", "flare", "missile near")
# What only some modes have.
MODES_OF = {
    **dict.fromkeys(IN_FIGHTS, ("combat",)),
    **dict.fromkeys(("kill", "in sight"), ("targets", "combat")),
    "ring": ("race",),
    "runway near": ("landing",),
}


class Lesson(Table, frozen=True):
    # `{action}` stands for that action's key or button.
    say: Words
    until: Literal[Control, Feat]
    praise: Words = ""
    # It comes at this moment and not in its turn, and the flight stands still until it is done.
    when: Moment | None = None
    # It is flown before the run, with no course and no clock.
    practice: bool = False

    def __post_init__(self) -> None:
        if self.when and self.until not in get_args(Control):
            text = _("a lesson with `when` stops the flight, so `until` must be one of {controls}")
            raise ValueError(text.format(controls=", ".join(get_args(Control))))
        if self.practice and (self.when or self.until in MODES_OF):
            raise ValueError(_("a practice flight has no course, no foes and no `when`"))


def check(lessons: Sequence[Lesson], mode: str) -> None:
    """A lesson must not wait for what cannot happen."""
    for name in (name for each in lessons for name in (each.until, each.when) if name):
        if mode not in (modes := MODES_OF.get(name, (mode,))):
            text = _('a lesson waits for "{name}", which needs the mode {modes}')
            raise ValueError(text.format(name=name, modes=" / ".join(modes)))
