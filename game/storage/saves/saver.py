"""Writes the player's files on a thread of its own, and tries again when that fails."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from game.errors import PlayerError
from game.storage.versioned import Notify

RETRY_EVERY_S = 10
Job = Callable[[], None]


class Failure(NamedTuple):
    complaint: str
    cause: str


class Saver:
    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._thread = ThreadPoolExecutor(1)
        # Only the saving thread changes this.
        self._failed: dict[Job, Failure] = {}
        self._tried_at = 0.0

    def save(self, job: Job, complaint: str = "{error}") -> None:
        """If the job fails the player is told once. `complaint` has an `{error}`."""
        self._thread.submit(self._run, job, complaint)

    def retry_when_due(self) -> None:
        if self._failed and time.monotonic() > self._tried_at + RETRY_EVERY_S:
            self._tried_at = time.monotonic()
            self._thread.submit(self._retry)

    def flush(self) -> list[str]:
        """Gives what has failed one more try, waits for it all, and says why any is unsaved."""
        self._thread.submit(self._retry).result()
        return [failure.cause for failure in self._failed.values()]

    def _retry(self) -> None:
        for job, failure in list(self._failed.items()):
            self._run(job, failure.complaint)

    def _run(self, job: Job, complaint: str) -> None:
        try:
            job()
            self._failed.pop(job, None)
        # Any error, for the executor would keep it to itself, and the save be lost unnoticed.
        except Exception as error:
            cause = str(error) if isinstance(error, PlayerError) else repr(error)
            if job not in self._failed:
                self._notify(complaint.format(error=cause))
            self._failed[job], self._tried_at = Failure(complaint, cause), time.monotonic()
