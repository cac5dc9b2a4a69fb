"""Says why an install failed, and what to do about it on this system."""

import platform
import re
import shutil
import sys
from typing import NamedTuple

from game.bootstrap.requirements import name_in
from game.i18n import N_, _


class Cause(NamedTuple):
    fault: str
    remedy: str

    def __str__(self) -> str:
        return _("{fault}. {remedy}").format(fault=_(self.fault), remedy=_(self.remedy))


VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
FULL_DISK = Cause(N_("the disk is full"), N_("Free 500 MB, then start again"))
LONG_PATH = Cause(
    N_("a path is too long for Windows"), N_("Move Ridgeline to a folder such as C:\\Games")
)
LOCKED = Cause(
    N_("a file may not be written"),
    N_("Close any other copy of Ridgeline, or move it to a folder that you may write to"),
)
UNTRUSTED = Cause(
    N_("the package index's certificate was refused"),
    N_("Check the computer's date, and any proxy or virus scanner"),
)
OFFLINE = Cause(
    N_("the package index cannot be reached"), N_("Check the internet connection, then start again")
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
    python = _("Python {version} on {system} {machine}").format(
        version=VERSION, system=platform.system(), machine=platform.machine()
    )
    other_python = N_(
        "Delete the .venv folder and start Ridgeline with another 64-bit Python, 3.14 or later"
    )
    if found := re.search(r"^ERROR: No matching distribution found for (\S+)", output, re.M):
        return Cause(
            _("{name} has no wheel for {python}").format(name=name_in(found[1]), python=python),
            other_python,
        )
    # Whether pip is reading a source archive or building it, it has just named it.
    sources = re.findall(
        r"Failed building wheel for (\S+)|([\w.-]+)-\d[\w.]*\.(?:tar\.gz|zip)\b", output
    )
    if sources and re.search("subprocess-exited-with-error|did not run successfully", output):
        return Cause(
            _("{name} has no wheel for {python}, and could not be compiled").format(
                name=name_in("".join(sources[-1])), python=python
            ),
            other_python,
        )
    errors = re.findall(r"^(?:ERROR|error): (.+)", output, re.MULTILINE)
    last = (errors or output.strip().splitlines() or [_("it gave no reason")])[-1]
    return Cause(
        _("pip failed ({reason})").format(reason=last.strip()[:200]),
        N_("Delete the .venv folder, then start again"),
    )


def of_venv(output: str) -> Cause:
    if cause := _known(DISK_FAULTS, output):
        return cause
    if platform.system() == "Windows":
        remedy = N_(
            "Run Python's installer from https://www.python.org, and choose Repair or Install"
        )
    elif platform.system() == "Darwin":
        remedy = N_("Install Python from https://www.python.org, then open Ridgeline.command")
    elif shutil.which("apt"):
        remedy = _("Run: {command}").format(command=f"sudo apt install python{VERSION}-venv")
    else:
        remedy = N_("Install Python's venv and pip modules with the system's package manager")
    return Cause(N_("this Python cannot make a virtual environment"), remedy)


def of_folder(error: Exception) -> Cause:
    return _known(DISK_FAULTS, str(error)) or Cause(str(error), LOCKED.remedy)
