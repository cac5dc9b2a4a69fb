"""Writes the player's files on a thread of its own, and tries again when that fails."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from game.errors import PlayerError
from game.storage.versioned import Notify

RETRY_EVERY_S = 10
Job = Callable[[], None]


class Saver:
    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._thread = ThreadPoolExecutor(1)
        # Only the saving thread changes this.
        self._failed: dict[Job, str] = {}
        self._tried_at = 0.0

    def save(self, job: Job, complaint: str) -> None:
        """If the job raises PlayerError the player is told once. `complaint` has an `{error}`."""
        self._thread.submit(self._run, job, complaint)

    def retry_when_due(self) -> None:
        if self._failed and time.monotonic() > self._tried_at + RETRY_EVERY_S:
            self._tried_at = time.monotonic()
            self._thread.submit(self._retry)

    def flush(self) -> None:
        """Gives what has failed one more try, and waits for all of it."""
        self._thread.submit(self._retry).result()

    def _retry(self) -> None:
        for job, complaint in list(self._failed.items()):
            self._run(job, complaint)

    def _run(self, job: Job, complaint: str) -> None:
        try:
            job()
            self._failed.pop(job, None)
        except PlayerError as error:
            if job not in self._failed:
                self._notify(complaint.format(error=error))
            self._failed[job], self._tried_at = complaint, time.monotonic()
