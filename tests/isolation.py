"""Keeps each test's outcome free of the tests before it, of chance, and of the day."""

import gc
import os
import random
import threading
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from game import i18n

NOW = datetime(2027, 1, 4, 12, tzinfo=UTC)
LONGEST_JOB_S = 60

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")
if "RIDGELINE_EFFORT" not in os.environ:
    # Hypothesis would also draw on the literals of whichever modules earlier tests have imported.
    providers.is_local_module_file = lambda path: False


class FixedDatetime(datetime):
    @classmethod
    def now(cls, tz=None):
        return NOW.astimezone(tz)


def finish_jobs(package="game"):
    """Waits for the threads on which this package loads or fetches."""
    for thread in threading.enumerate():
        module = getattr(getattr(thread, "_target", None), "__module__", None) or ""
        if module.startswith(f"{package}."):
            thread.join(LONGEST_JOB_S)


@pytest.fixture(scope="module", autouse=True)
def nothing_left_running():
    """A job that outlived its file would write into the saves of the next one's first test."""
    yield
    # An endless run calls its next world off only when it is collected.
    gc.collect()
    finish_jobs()
    # The game collects garbage at each change of scene, and need not search the tests for it.
    gc.freeze()


def pytest_collection_finish():
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def same_day():
    """For the daily levels and the planets."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.storage.level_files.levels.datetime", FixedDatetime)
        patch.setattr("game.scenes.solar.scene.datetime", FixedDatetime)
        yield


@pytest.fixture(autouse=True)
def same_luck():
    """For the seeds of new worlds."""
    random.seed(0)


@pytest.fixture(autouse=True)
def english():
    yield
    i18n.use("en")
