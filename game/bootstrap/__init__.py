"""Starts the game in a Python that has its packages. Standard library only."""

import os
import subprocess
import sys
from pathlib import Path

from game import alerts, failures, interrupts
from game.bootstrap import requirements
from game.bootstrap.environment import Environment
from game.i18n import _

# Windows' STATUS_CONTROL_C_EXIT.
WINDOWS_INTERRUPTED = 0xC000013A
# The statuses with which the game has given its own message.
REPORTED = (1, 2)


def start(root: str) -> int:
    return failures.reported(lambda: _start(Path(root)))


def _start(root: Path) -> int:
    if alerts.RESTARTED not in os.environ:
        clip = "record" in sys.argv and any(word.lower().endswith(".mp4") for word in sys.argv)
        python = ready_python(root, "video" if clip else "")
        if python or alerts.console_will_close():
            return _restart([str(python or sys.executable), str(root / "main.py"), *sys.argv[1:]])
    from game import cli

    return cli.main()


def ready_python(root: Path, extra: str = "") -> Path | None:
    """The Python to start again with, or None if this one has all that is needed."""
    wanted = requirements.read(root)
    asked_for = requirements.read(root, extra) if extra else []
    environment = Environment(root / ".venv")
    in_ours = environment.is_running() and environment.was_installed()
    needed = [each for each in wanted if not each.is_optional]
    if not in_ours and all(each.is_installed() for each in needed + asked_for):
        return None
    if not environment.is_ready(wanted, asked_for):
        # Few starts need it, and it is slow to import.
        from game.bootstrap import installer

        installer.install(environment, wanted, asked_for)
    return environment.python


def _restart(command: list[str]) -> int:
    variables = os.environ | {alerts.RESTARTED: "1"}
    if not alerts.WINDOWS:
        interrupts.defer()
        os.execve(command[0], command, variables)
    # Windows has no exec. So this process waits, and keeps the console open after any failure.
    with interrupts.ignored():
        status = subprocess.run(command, env=variables).returncode
    if status in (interrupts.STATUS, WINDOWS_INTERRUPTED):
        return interrupts.STATUS
    if status in REPORTED:
        alerts.hold_console()
    elif status:
        alerts.report(
            _(
                "the game crashed (status {status:#x}). Updating the graphics driver may help"
            ).format(status=status & 0xFFFFFFFF)
        )
        return 1
    return status
