"""The keys that turn a lesson's steps, which are the same in every scene."""

from collections.abc import Iterable, Sequence

from game.scenes.scene import Binding

# A presenter's remote control sends the page keys.
NEXT_KEYS, BACK_KEYS = ("N", "PAGEDOWN"), ("BACKSPACE", "B", "PAGEUP")


def with_step_keys(steps: Sequence[Binding], others: Iterable[Binding]) -> tuple[Binding, ...]:
    """The other bindings give up the keys that the steps take."""
    taken = {key for step in steps for key in step.keys}
    left = (each._replace(keys=tuple(k for k in each.keys if k not in taken)) for each in others)
    return (*steps, *(each for each in left if each.keys))
