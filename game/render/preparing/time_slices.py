"""Spreads slow set-up work over several frames.

Shaders, mipmaps and baked ground are made when a frame first needs them, and are then kept. Each
such job begins with a `checkpoint`. Inside `TimeSlices.run` a checkpoint breaks the work off once
the time is up, and the next run gets further, since what was made is still there. So there is no
second list of what a frame needs, to be kept in step with the drawing.
"""

import time
from collections.abc import Callable, Hashable


class _TimeIsUpError(Exception):
    pass


class TimeSlices:
    running: TimeSlices | None = None

    def __init__(self) -> None:
        self._begun: set[Hashable] = set()
        self._deadline, self._has_progressed = 0.0, False
        self._must_wait: Callable[[], bool] | None = None
        self._is_out_of_time = False

    @property
    def is_held_up(self) -> bool:
        """Whether the last run did all that it could, short of jobs that are done elsewhere."""
        return bool(self._must_wait) and not self._is_out_of_time

    def run(self, work: Callable[[], None], seconds: float) -> bool:
        """Gives whether `work` came to its end. However short the time, one new job is done."""
        if self.is_held_up and self._must_wait and self._must_wait():
            return False
        self._deadline, self._has_progressed = time.perf_counter() + seconds, False
        self._must_wait, self._is_out_of_time = None, False
        TimeSlices.running = self
        try:
            work()
        except _TimeIsUpError:
            return False
        finally:
            TimeSlices.running = None
        return not self._must_wait

    def wait_while(self, is_busy: Callable[[], bool]) -> None:
        """A job is being done elsewhere. The work may go on without it, but must be run again."""
        self._must_wait = is_busy

    def break_off(self) -> None:
        raise _TimeIsUpError

    def begin(self, job: Hashable) -> None:
        if job not in self._begun:
            if self._has_progressed and time.perf_counter() >= self._deadline:
                self._is_out_of_time = True
                self.break_off()
            self._begun.add(job)
            self._has_progressed = True


def checkpoint(*job: Hashable) -> None:
    """Names the slow job that follows. The caller may be broken off here, so must be in order."""
    if TimeSlices.running:
        TimeSlices.running.begin(job)
