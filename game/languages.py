"""Which language to speak: that of the command line, else of the settings, else of the system.

Standard library only, and an old Python must be able to read it.
"""

from __future__ import annotations

import json
import locale
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from game import i18n

# In the order in which gettext asks them.
VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
MAC_COMMAND = ("defaults", "read", "-g", "AppleLanguages")
LARGEST_SETTINGS_BYTES = 2**20


def choose(words: Sequence[str]) -> None:
    """It comes before the command line is parsed, as that may have a message of its own."""
    use(_asked_for(words) or _saved())


def use(language: object) -> None:
    """Whatever is not one of the game's languages stands for the system's."""
    i18n.use(language if isinstance(language, str) and language in i18n.LANGUAGES else of_system())


def of_system() -> str:
    """The first that the game speaks, of those that the player prefers."""
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in _preferred())
    return next((code for code in codes if code in i18n.LANGUAGES), "en")


def _preferred() -> list[str]:
    """Names such as zh_CN.UTF-8 or zh-Hans-CN."""
    # A double-click sets no variables on Windows or macOS, and a terminal's LANG may be stale.
    if not os.environ.get("LANGUAGE"):
        with suppress(OSError, subprocess.SubprocessError):
            if sys.platform == "win32":
                import ctypes

                shown = ctypes.windll.kernel32.GetUserDefaultUILanguage()
                return [locale.windows_locale.get(shown, "")]
            if sys.platform == "darwin":
                listed = subprocess.run(MAC_COMMAND, capture_output=True, check=True, timeout=2)
                return re.findall(r"[\w-]+", listed.stdout.decode("ascii", "ignore"))
    return next(filter(None, map(os.environ.get, VARIABLES)), "").split(":")


def _asked_for(words: Sequence[str]) -> str | None:
    # argparse takes any start of an option's name.
    asked = re.findall(r"\0--l[a-z]*[\0=](\w+)", "\0".join(["", *words]))
    return asked[-1] if asked else None


def _saved() -> object:
    """What is wrong with the file is told later, by the settings."""
    # platformdirs may have still to be installed.
    with suppress(ImportError, OSError, ValueError, AttributeError, RecursionError):
        from game import paths

        if paths.settings().is_file():
            with paths.settings().open("rb") as file:
                return json.loads(file.read(LARGEST_SETTINGS_BYTES)).get("language")
    return None
