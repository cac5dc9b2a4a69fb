"""Makes or repairs the private environment. Only what flying needs can stop it."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from game import alerts, optional
from game.bootstrap import causes
from game.bootstrap.environment import Environment
from game.bootstrap.progress import Progress
from game.bootstrap.requirements import Requirement
from game.bootstrap.runner import Runner, StepError
from game.errors import PlayerError
from game.i18n import _


def install(
    environment: Environment, wanted: list[Requirement], asked_for: list[Requirement]
) -> None:
    """What is `asked_for` by this very command is tried even if it was skipped before."""
    needed = [each for each in wanted if not each.is_optional]
    try:
        with closing(Progress()) as progress, _locked(environment, progress):
            # Another copy of the game may have done it while this one waited.
            if environment.is_ready(wanted, asked_for):
                return
            runner = Runner(environment.home.with_suffix(".log"), progress)
            _prepare(environment, runner, progress)
            _install_needed(environment, needed, runner)
            extras = [each for each in environment.to_try(wanted) if each.is_optional] + asked_for
            lost = _install_optional(environment, extras, needed, runner)
    except (OSError, sqlite3.Error) as error:
        cause = causes.of_folder(error)
        if not (environment.was_installed() and environment.has(needed)):
            raise PlayerError(
                _("cannot set up {folder}: {cause}").format(folder=environment.home, cause=cause)
            ) from None
        alerts.notify(
            _("Going on without changing {folder}: {cause}.").format(
                folder=environment.home, cause=cause
            )
        )
        return
    if lost:
        advice = _("{advice}. The log is {log}").format(
            advice=optional.retry_advice(environment.home), log=runner.log
        )
        alerts.notify("\n".join([*lost, advice]))


@contextmanager
def _locked(environment: Environment, progress: Progress) -> Iterator[None]:
    """A lock that dies with its process, for players who double-click twice."""
    # The waits are short because Ctrl-C cannot interrupt one.
    with closing(sqlite3.connect(environment.home.with_suffix(".lock"), timeout=0.2)) as lock:
        while True:
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                progress.show(_("waiting for another copy of the game"))
        yield


def _prepare(environment: Environment, runner: Runner, progress: Progress) -> None:
    """Leaves an environment with a Python and a pip that work."""
    progress.show(_("preparing"))
    try:
        if environment.python_works() and (environment.was_installed() or environment.is_running()):
            environment.forget_damaged()
            if not environment.has([Requirement("pip")]):
                runner.run(environment.python, "ensurepip")
            return
        # The environment's own Python is among the files that are cleared.
        base = os.path.realpath(sys.executable) if environment.is_running() else sys.executable
        runner.run(base, "venv", "--clear", str(environment.home))
        if not environment.python_works():
            raise StepError("")
    except StepError as error:
        raise PlayerError(
            _("cannot set up {folder}: {cause}. The log is {log}").format(
                folder=environment.home, cause=causes.of_venv(error.output), log=runner.log
            )
        ) from None


def _install_needed(environment: Environment, needed: list[Requirement], runner: Runner) -> None:
    try:
        runner.pip(environment.python, needed, may_build=True)
        if not environment.has(needed):
            raise StepError("ERROR: " + _("pip's settings made it install somewhere else"))
    except StepError as error:
        cause = causes.of_pip(error.output)
        raise PlayerError(
            _("the packages could not be installed: {cause}. The log is {log}").format(
                cause=cause, log=runner.log
            )
        ) from None
    if not environment.was_installed():
        environment.note_installed()


def _install_optional(
    environment: Environment, extras: list[Requirement], needed: list[Requirement], runner: Runner
) -> list[str]:
    """Gives a line for each that is lost."""
    lost, cause = [], None
    # pip installs all or nothing. So if one run fails, they are tried one at a time.
    together = [each for each in extras if not optional.PACKAGES[each.name].from_source]
    if len(together) > 1:
        with suppress(StepError):
            runner.pip(environment.python, [*together, *needed], may_build=False)
            extras = [each for each in extras if each not in together]
    for extra in extras:
        package = optional.PACKAGES[extra.name]
        # Without a network, each further try would only wait for its own time-outs.
        if cause is not causes.OFFLINE:
            try:
                # Naming the needed ones keeps pip from changing them to suit this one.
                runner.pip(environment.python, [extra, *needed], may_build=package.from_source)
                cause = None
            except StepError as error:
                cause = causes.of_pip(error.output)
        if not environment.has([extra]):
            environment.note_skipped(extra)
            text = (
                _("Going on without {name}, which is for {feature}: {fault}.")
                if cause
                else _("Going on without {name}, which is for {feature}.")
            )
            fault = _(cause.fault) if cause else ""
            lost.append(text.format(name=extra.name, feature=_(package.feature), fault=fault))
    environment.note_installed()
    return lost
