"""Gives the solar system its maps and stars, and ways to find a place and to be saved."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path

import numpy as np
from msgspec import structs
from PIL import Image

from game import paths
from game.frame import Picture
from game.i18n import _
from game.scenes.level import Level
from game.scenes.solar.globes import Globes
from game.scenes.solar.presenter import Presenter
from game.scenes.solar.recipe import Shot, SolarRecipe
from game.scenes.solar.scene import SolarScene
from game.scenes.solar.sky_stage import star_brightness
from game.storage import level_writing
from game.storage.places import coordinates, famous
from game.world.globe import Location
from game.world.space import ephemeris
from game.world.space.names import CITIES

FOLDER = paths.RESOURCES / "space"


def _picture(path: Path) -> Picture:
    with Image.open(path) as image:
        return Picture(np.asarray(image.convert("RGBA")), wraps=(image.height > 1, False))


def _on_demand(path: Path) -> Callable[[], Future[Picture]]:
    """It is read on a thread, and only once a GPU tier draws that body large."""

    @cache
    def start() -> Future[Picture]:
        pool = ThreadPoolExecutor(1)
        coming = pool.submit(_picture, path)
        pool.shutdown(wait=False)
        return coming

    return start


def find_place(text: str) -> Location:
    try:
        return coordinates.parse(text)
    except coordinates.NoCoordinatesError:
        asked = text.strip().casefold()
        found = [
            at for name, at in CITIES.items() if asked in (name.casefold(), _(name).casefold())
        ]
        if asked and (found := found or [place.at for place in famous.search(text)]):
            return found[0]
        raise


def load_solar(level: Level, start: datetime | None) -> SolarScene:
    def save(shot: Shot) -> Path:
        recipe = SolarRecipe(**structs.asdict(shot))
        return level_writing.save_new(
            "my-sky", _("My sky {number}"), structs.replace(level, solar=recipe)
        )

    files = sorted(FOLDER.glob("*.webp"))
    with ThreadPoolExecutor(2) as pool:
        pictures = dict(zip((path.stem for path in files), pool.map(_picture, files), strict=True))
    close_ups = {
        path.stem: replace(pictures[path.stem], sharper=_on_demand(path))
        for path in FOLDER.glob("sharp/*.webp")
    }
    right_ascensions, declinations, magnitudes = np.load(FOLDER / "stars.npy").T
    ways = ephemeris.star_directions(right_ascensions, declinations)
    stars = np.column_stack([ways, star_brightness(magnitudes)])
    presenter = Presenter(Globes(pictures, close_ups), stars)
    return SolarScene(presenter, level.solar.shots(), start, find_place, save)
