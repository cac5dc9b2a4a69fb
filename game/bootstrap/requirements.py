"""The requirements in setup.cfg. It is read by hand, as `packaging` is not installed yet."""

import configparser
import importlib.metadata
import operator
import platform
import re
from pathlib import Path
from typing import NamedTuple

from game import optional
from game.errors import PlayerError
from game.i18n import _

COMPARE = {">=": operator.ge, "<": operator.lt}
# An extra only for pip's sake: unlike the game's installer, pip cannot go on without a package.
ALWAYS_TRIED = "noise"


def name_in(text: str) -> str:
    """The package that a requirement starts with, spelt as PyPI normalises it."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", text.strip())[0]).lower()


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)[:3]]


class Requirement(NamedTuple):
    text: str

    @property
    def name(self) -> str:
        return name_in(self.text)

    @property
    def is_optional(self) -> bool:
        return self.name in optional.PACKAGES

    def allows(self, version: str | None) -> bool:
        if version is None:
            return False
        limits = re.findall(r"(>=|<)([\d.]+)", self.text)
        return all(COMPARE[sign](_numbers(version), _numbers(limit)) for sign, limit in limits)

    def is_installed(self) -> bool:
        """In the Python that is running."""
        try:
            return self.allows(importlib.metadata.version(self.name))
        except importlib.metadata.PackageNotFoundError:
            return False


def read(root: Path, extra: str = "") -> list[Requirement]:
    """The game's requirements on this system, or those of one extra."""
    config = configparser.ConfigParser()
    if not config.read(root / "setup.cfg", "utf-8"):
        raise PlayerError(
            _("{path} is missing. Unpack the whole Ridgeline folder").format(
                path=root / "setup.cfg"
            )
        )
    text = config.get("options.extras_require", extra or ALWAYS_TRIED, fallback="")
    if not extra:
        text = f"{config['options']['install_requires']}\n{text}"
    not_here = f'platform_system != "{platform.system()}"'
    return [Requirement(line) for line in text.splitlines() if line and not_here not in line]
