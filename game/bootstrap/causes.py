"""Says why an install failed, and what to do about it on this system."""

import platform
import re
import shutil
import sys
from typing import NamedTuple

from game.bootstrap.requirements import name_in


class Cause(NamedTuple):
    fault: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.fault}. {self.remedy}"


VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
FULL_DISK = Cause("the disk is full", "Free 500 MB, then start again")
LONG_PATH = Cause("a path is too long for Windows", "Move Ridgeline to a folder such as C:\\Games")
LOCKED = Cause(
    "a file may not be written",
    "Close any other copy of Ridgeline, or move it to a folder that you may write to",
)
UNTRUSTED = Cause(
    "the package index's certificate was refused",
    "Check the computer's date, and any proxy or virus scanner",
)
OFFLINE = Cause(
    "the package index cannot be reached", "Check the internet connection, then start again"
)
# Error numbers where there are any, because the system words its errors in the player's language.
DISK_FAULTS = {
    r"\[(Errno (28|122)|WinError 112)\]|No space left on device|disk is full": FULL_DISK,
    r"Windows Long Path support|\[WinError 206\]": LONG_PATH,
    r"\[(Errno (13|30)|WinError (5|32))\]|unable to open database|readonly database": LOCKED,
}
NETWORK_FAULTS = {
    r"(Could not fetch URL|ERROR).*CERTIFICATE_VERIFY_FAILED": UNTRUSTED,
    # A 404 is an answer: the index is there, and lacks the package.
    r"Could not fetch URL http\S+ (?!404)|Max retries exceeded|ERROR: HTTP error": OFFLINE,
    r"^\S*(ReadTimeout|Protocol|Connection)Error: |incomplete-download": OFFLINE,
}


def _known(faults: dict[str, Cause], output: str) -> Cause | None:
    return next((c for sign, c in faults.items() if re.search(sign, output, re.MULTILINE)), None)


def of_pip(output: str) -> Cause:
    if cause := _known(DISK_FAULTS | NETWORK_FAULTS, output):
        return cause
    python = f"Python {VERSION} on {platform.system()} {platform.machine()}"
    other_python = (
        "Delete the .venv folder and start Ridgeline with another 64-bit Python, 3.11 or later"
    )
    if found := re.search(r"^ERROR: No matching distribution found for (\S+)", output, re.M):
        return Cause(f"{name_in(found[1])} has no wheel for {python}", other_python)
    # Whether pip is reading a source archive or building it, it has just named it.
    sources = re.findall(
        r"Failed building wheel for (\S+)|([\w.-]+)-\d[\w.]*\.(?:tar\.gz|zip)\b", output
    )
    if sources and re.search("subprocess-exited-with-error|did not run successfully", output):
        return Cause(
            f"{name_in(''.join(sources[-1]))} has no wheel for {python}, and could not be compiled",
            other_python,
        )
    errors = re.findall(r"^(?:ERROR|error): (.+)", output, re.MULTILINE)
    last = (errors or output.strip().splitlines() or ["it gave no reason"])[-1]
    return Cause(f"pip failed ({last.strip()[:200]})", "Delete the .venv folder, then start again")


def of_venv(output: str) -> Cause:
    if cause := _known(DISK_FAULTS, output):
        return cause
    if platform.system() == "Windows":
        remedy = "Run Python's installer from https://www.python.org, and choose Repair or Install"
    elif platform.system() == "Darwin":
        remedy = "Install Python from https://www.python.org, then open Ridgeline.command"
    elif shutil.which("apt"):
        remedy = f"Run: sudo apt install python{VERSION}-venv"
    else:
        remedy = "Install Python's venv and pip modules with the system's package manager"
    return Cause("this Python cannot make a virtual environment", remedy)


def of_folder(error: Exception) -> Cause:
    return _known(DISK_FAULTS, str(error)) or Cause(str(error), LOCKED.remedy)
