"""Runs venv and pip, with their output going to a log."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path

from game.bootstrap.progress import Progress
from game.bootstrap.requirements import Requirement
from game.i18n import N_, _

# Only at -vv does pip say why it could not read an index.
PIP_OPTIONS = ("-vv", "--disable-pip-version-check", "--no-input", "--no-user", "--retries=2")
# It then also prints a line for every file that a package has ever had.
CHATTER = re.compile(r"\s*(Skipping link|Found link|Link requires a different Python)")
STAGES = {
    r"(?:Collecting|Processing) (?:.*[/\\])?([\w.-]+?)(?:-\d|[^\w.-])": N_("fetching {name}"),
    r"\s*Building wheel for (\S+)": N_("building {name}"),
    r"Installing collected packages: (.*)": N_("unpacking {name}"),
}


class StepError(Exception):
    def __init__(self, output: str) -> None:
        self.output = output


class Runner:
    def __init__(self, log: Path, progress: Progress) -> None:
        self.log, self._progress = log, progress
        log.write_bytes(b"")

    def pip(self, python: Path, wanted: list[Requirement], may_build: bool) -> None:
        wheels = "--prefer-binary" if may_build else "--only-binary=:all:"
        self.run(python, "pip", "install", *PIP_OPTIONS, wheels, *(each.text for each in wanted))

    def run(self, python: Path | str, module: str, *words: str) -> None:
        command = [str(python), "-P", "-m", module, *words]
        # pip would take a package on PYTHONPATH for one that the environment has.
        variables = os.environ | {"PYTHONPATH": "", "PYTHONIOENCODING": "utf-8"}
        lines: list[str] = []
        with subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=variables,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                for line in process.stdout or ():
                    if not CHATTER.match(line):
                        lines.append(line)
                        self._show_stage(line)
            except BaseException:
                process.terminate()
                raise
            finally:
                # On a full disk the cause must still reach the player.
                with suppress(OSError), self.log.open("a", encoding="utf-8") as log:
                    log.writelines([f"\n> {' '.join(command)}\n", *lines])
        if process.returncode:
            raise StepError("".join(lines))

    def _show_stage(self, line: str) -> None:
        for pattern, stage in STAGES.items():
            if found := re.match(pattern, line):
                self._progress.show(_(stage).format(name=found[1]))
