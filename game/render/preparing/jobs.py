"""Work that is written as a generator, so that `TimeSlices` can spread it over many frames."""

from collections.abc import Generator

from game.render.preparing.time_slices import checkpoint

# It yields after each job, and returns what they have made.
type Steps[T] = Generator[None, None, T]


class Jobs[T]:
    _made: T

    def __init__(self, name: str, steps: Steps[T]) -> None:
        self._name, self._done = name, 0
        self._steps: Steps[T] | None = steps

    def complete(self, in_slices: bool = True) -> T:
        """If it is broken off, the next call goes on from there."""
        while self._steps:
            if in_slices:
                checkpoint(self._name, self._done)
            self._done += 1
            try:
                next(self._steps)
            except StopIteration as end:
                self._steps, self._made = None, end.value
        return self._made
