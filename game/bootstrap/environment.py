"""The private virtual environment, and what state it is in."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from game import OLDEST_PYTHON
from game.bootstrap.requirements import Requirement, name_in

PROBE = (
    "import json, sysconfig as s; "
    "print(json.dumps([s.get_python_version(), s.get_path('purelib')]))"
)


class Environment:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        # Every package that it should have. A first install that was cut short leaves no list.
        self._installed = home / "installed.txt"
        # Optional requirements that could not be installed, and are not tried again.
        self._skipped = home / "skipped.txt"
        self._site_packages: Path | None = None

    def is_running(self) -> bool:
        return Path(sys.prefix).resolve() == self.home.resolve()

    def was_installed(self) -> bool:
        return self._installed.exists()

    def python_works(self) -> bool:
        """An environment outlives the Python that it was made from, so that is run to see."""
        self._site_packages = None
        try:
            done = subprocess.run(
                [self.python, "-I", "-c", PROBE],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=True,
            )
            version, folder = json.loads(done.stdout.strip().rpartition(b"\n")[2])
            settings = (self.home / "pyvenv.cfg").read_bytes()
        except OSError, ValueError, subprocess.CalledProcessError:
            return False
        if tuple(map(int, version.split("."))) < OLDEST_PYTHON:
            return False
        # A system upgrade puts a new Python under the old name, and the packages do not fit it.
        made_with = re.search(rb"^version\w* = (\d+\.\d+)", settings, re.MULTILINE)
        if made_with and made_with[1].decode() == version:
            self._site_packages = Path(folder)
        return self._site_packages is not None

    def is_ready(self, wanted: list[Requirement], asked_for: list[Requirement]) -> bool:
        if not (self.was_installed() and self.python_works()):
            return False
        versions = self.versions()
        if set(map(name_in, _lines(self._installed))) - versions.keys():
            return False
        return all(each.allows(versions.get(each.name)) for each in self.to_try(wanted) + asked_for)

    def to_try(self, wanted: list[Requirement]) -> list[Requirement]:
        skipped = _lines(self._skipped)
        return [each for each in wanted if not (each.is_optional and each.text in skipped)]

    def has(self, wanted: Iterable[Requirement]) -> bool:
        versions = self.versions()
        return all(each.allows(versions.get(each.name)) for each in wanted)

    def versions(self) -> dict[str, str]:
        """Of the packages that have all of their files."""
        named = (folder.stem.rpartition("-") for folder in self._records() if _is_whole(folder))
        return {name_in(name): version for name, _, version in named}

    def forget_damaged(self) -> None:
        """pip trusts a package's record, and installs it again only when that has gone."""
        for folder in self._records():
            if not _is_whole(folder):
                shutil.rmtree(folder)

    def note_installed(self) -> None:
        self._installed.write_text("\n".join(sorted(self.versions())), "utf-8")

    def note_skipped(self, requirement: Requirement) -> None:
        lines = {*_lines(self._skipped), requirement.text}
        self._skipped.write_text("\n".join(sorted(lines)), "utf-8")

    def _records(self) -> list[Path]:
        return list(self._site_packages.glob("*.dist-info")) if self._site_packages else []


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8", "replace").splitlines() if path.exists() else []


def _is_whole(record_folder: Path) -> bool:
    """Virus scanners and disk cleaners take single files, so each one is looked for."""
    rows = list(csv.reader(_lines(record_folder / "RECORD")))
    site = str(record_folder.parent)
    # Python makes bytecode again, and the game runs none of the scripts outside the folder.
    names = (row[0] for row in rows if row and not row[0].endswith(".pyc"))
    return bool(rows) and all(
        name.startswith("..") or os.access(f"{site}/{name}", os.F_OK) for name in names
    )
