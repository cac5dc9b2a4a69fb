"""Slow work on a thread that leaves most of the time to the frames.

A frame gives the GIL up at each of its hundreds of OpenGL calls, and a thread that runs Python
keeps it for a whole switch interval each time. So this thread rests between short spells of work.
Python's profiling hook brings the rests, which the work itself need know nothing of.
"""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from game.world.terrain.generators import Progress

WORK_S, REST_S = 0.0015, 0.012


class _AbandonedError(Exception):
    pass


def _stop_if(abandoned: threading.Event, share: float) -> None:
    if abandoned.is_set():
        raise _AbandonedError


class PacedJob[Made]:
    def __init__(self, work: Callable[[Progress], Made]) -> None:
        self._made: Future[Made] = Future()
        self._is_hurried, self._abandoned = False, threading.Event()
        self._rests_at = 0.0
        # A daemon, so that closing the window does not wait for it.
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def is_done(self) -> bool:
        return self._made.done()

    def peek(self) -> Made | None:
        """What was made, if the work has come to a good end."""
        return self._made.result() if self.is_done and not self._made.exception() else None

    def result(self) -> Made:
        """Waits for it, and raises what the work raised."""
        self.hurry()
        return self._made.result()

    def hurry(self) -> None:
        self._is_hurried = True

    def abandon(self) -> None:
        """The work stops when it next reports its progress."""
        self._abandoned.set()

    def wind_up(self) -> None:
        """Abandons it at full speed. At its pace, the next report can be many seconds off."""
        self.abandon()
        self.hurry()

    def _run(self, work: Callable[[Progress], Made]) -> None:
        sys.setprofile(self._pace)
        try:
            # No method, for what is made may keep it, and the two would then keep each other.
            made = work(partial(_stop_if, self._abandoned))
        except _AbandonedError:
            # Kept, its traceback would hold all that was made so far.
            return
        except Exception as error:
            sys.setprofile(None)
            self._made.set_exception(error)
        else:
            sys.setprofile(None)
            self._made.set_result(made)

    def _pace(self, frame: object, event: str, argument: object) -> None:
        if time.perf_counter() < self._rests_at:
            return
        if self._is_hurried:
            sys.setprofile(None)
        else:
            time.sleep(REST_S)
            self._rests_at = time.perf_counter() + WORK_S
