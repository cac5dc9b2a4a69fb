"""Installs the packages that setup.cfg names into a private environment. Standard library only."""

import configparser
import importlib.metadata
import operator
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from game import alerts
from game.errors import PlayerError

# It needs a C compiler, and the game plays without it.
OPTIONAL = "noise"
COMPARE = {">=": operator.ge, "<": operator.lt}


def requirements(root: Path, extra: str = "") -> list[str]:
    config = configparser.ConfigParser()
    config.read(root / "setup.cfg", "utf-8")
    text = (
        config["options.extras_require"][extra] if extra else config["options"]["install_requires"]
    )
    return text.strip().splitlines()


def is_installed(requirement: str) -> bool:
    def numbers(version: str) -> list[int]:
        return [int(part) for part in re.findall(r"\d+", version)[:3]]

    try:
        have = importlib.metadata.version(re.split(r"[<>;]", requirement)[0].strip())
    except importlib.metadata.PackageNotFoundError:
        return False
    limits = re.findall(r"(>=|<)([\d.]+)", requirement)
    return all(COMPARE[sign](numbers(have), numbers(limit)) for sign, limit in limits)


def ready_python(root: Path, extra: str = "") -> Path | None:
    """The Python to start again with, or None if this one has all that is needed."""
    wanted = requirements(root) + (requirements(root, extra) if extra else [])
    optional = [line for line in wanted if line.startswith(OPTIONAL)]
    needed = [line for line in wanted if line not in optional]
    if all(map(is_installed, needed)):
        return None
    home = root / ".venv"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    marker = home / "installed.txt"

    def is_ready() -> bool:
        lines = marker.read_text("utf-8").splitlines() if marker.exists() else []
        return python.exists() and set(needed) <= set(lines)

    restarted = Path(sys.prefix).resolve() == home.resolve()
    if is_ready() and not restarted:
        return python
    # Only an install needs it, and it would stay in memory for the whole game.
    import sqlite3

    try:
        # A lock that dies with its process, for players who double-click twice.
        with closing(sqlite3.connect(root / ".venv.lock", timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            if restarted or not is_ready():
                reuse = restarted or (marker.exists() and python.exists())
                marker.unlink(missing_ok=True)
                _install(home, python, needed, optional, reuse)
                # Written last, so that an interrupted run starts afresh.
                marker.write_text("\n".join(needed), "utf-8")
    except (OSError, sqlite3.Error) as error:
        raise PlayerError(
            f"cannot set up {home} ({error}). Move Ridgeline to a folder that you may write to"
        ) from None
    return python


def _install(home: Path, python: Path, needed: list[str], optional: list[str], reuse: bool) -> None:
    print(f"Ridgeline is installing its packages into {home}", file=sys.stderr, flush=True)
    box = alerts.pop_up("Ridgeline is installing its packages. It starts in about a minute.")
    pip = [str(python), "-m", "pip", "--disable-pip-version-check", "install"]
    try:
        if not reuse:
            shutil.rmtree(home, ignore_errors=True)
            if subprocess.run([sys.executable, "-m", "venv", home], stdout=sys.stderr).returncode:
                raise PlayerError(
                    "this Python cannot make a private environment. "
                    "On Debian and Ubuntu: sudo apt install python3-venv"
                )
        if subprocess.run([*pip, "--prefer-binary", *needed], stdout=sys.stderr).returncode:
            raise PlayerError(
                "the packages could not be installed. "
                "Check the internet connection and the free disk space, then start again"
            )
        if optional and subprocess.run([*pip, *optional], capture_output=True).returncode:
            print("Going on without `noise`, which only custom recipes need.", file=sys.stderr)
    finally:
        if box:
            box.terminate()


def start(root: Path) -> int:
    clip = "record" in sys.argv and any(word.lower().endswith(".mp4") for word in sys.argv)
    try:
        python = ready_python(root, "video" if clip else "")
    except PlayerError as error:
        alerts.report(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    if python is None:
        from game.cli import main

        return main()
    command = [str(python), str(root / "main.py"), *sys.argv[1:]]
    if os.name == "nt":
        return subprocess.run(command).returncode
    os.execv(python, command)
