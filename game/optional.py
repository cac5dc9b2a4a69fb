"""The packages that the game flies without. Standard library only."""

import importlib
import sys
from pathlib import Path
from typing import NamedTuple

from game.errors import PlayerError
from game.i18n import N_, _


class Package(NamedTuple):
    module: str
    feature: str
    # It has no wheels, and builds in seconds. No other optional package is ever built.
    from_source: bool = False


# Any other package in setup.cfg is one that flying needs.
PACKAGES = {
    "assimp-py": Package("assimp_py", N_("reading models")),
    "astronomy-engine": Package("astronomy", N_("the solar system")),
    "certifi": Package("certifi", N_("fetching real places")),
    "imageio-ffmpeg": Package("imageio_ffmpeg", N_("recording MP4")),
    "noise": Package("noise", N_("a noise recipe of your own"), from_source=True),
    "rasterio": Package("rasterio", N_("reading GeoTIFF and other map files")),
    "tomli-w": Package("tomli_w", N_("saving a level")),
    "tomlkit": Package("tomlkit", N_("the level editor")),
    "urllib3": Package("urllib3", N_("fetching real places")),
}
PRIVATE_ENVIRONMENT = Path(__file__).resolve().parents[1] / ".venv"


def require(name: str) -> None:
    """Call this before importing an optional package."""
    try:
        importlib.import_module(PACKAGES[name].module)
    except ImportError as error:
        raise unavailable(name, str(error)) from None


def unavailable(name: str, cause: str) -> PlayerError:
    package = PACKAGES[name]
    advice = _("Run: {command}").format(command=f'"{sys.executable}" -m pip install {name}')
    if package.from_source:
        advice = _("It needs a C compiler. {advice}").format(advice=advice)
    elif Path(sys.prefix).resolve() == PRIVATE_ENVIRONMENT.resolve():
        advice = retry_advice(PRIVATE_ENVIRONMENT)
    return PlayerError(
        _("{feature} needs the package {name} ({cause}). {advice}").format(
            feature=_(package.feature), name=name, cause=cause, advice=advice
        )
    )


def retry_advice(environment: Path) -> str:
    return _("To try the install again, delete the folder {folder} and start Ridgeline").format(
        folder=environment
    )
