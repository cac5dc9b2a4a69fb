"""Gives the solar system its maps and stars, and ways to find a place and to be saved."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import numpy as np
from msgspec import structs
from PIL import Image

from game import paths
from game.frame import Picture
from game.geometry.mesh import Array
from game.i18n import _
from game.scenes.level import Level
from game.scenes.solar.globes import Globes
from game.scenes.solar.presenter import Presenter
from game.scenes.solar.recipe import Shot, SolarRecipe
from game.scenes.solar.scene import SolarScene
from game.scenes.solar.sky_stage import star_brightness
from game.storage.level_files import level_writing
from game.storage.places import coordinates, famous
from game.storage.world_cache import cached
from game.world.globe import Location
from game.world.space import ephemeris
from game.world.space.names import CITIES

FOLDER = paths.RESOURCES / "space"
# An alpha of one half is neither sea nor town.
CLOUD = (222, 222, 222, 128)


def _pixels(path: Path) -> Array:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def _picture(path: Path) -> Picture:
    pixels = _pixels(path)
    return Picture(pixels, wraps=(len(pixels) > 1, False))


def _with_clouds(earth: Picture, clouds: Picture) -> Picture:
    """Without a GPU, a second map would cost a quarter of the frame."""
    image = Image.fromarray(earth.pixels).copy()
    cover = Image.fromarray(clouds.pixels[..., 0]).resize(image.size, Image.Resampling.BILINEAR)
    image.paste(CLOUD, mask=cover)
    return replace(earth, pixels=np.asarray(image))


def _pictures(files: list[Path]) -> dict[str, Picture]:
    with ThreadPoolExecutor(2) as pool:
        pictures = dict(zip((path.stem for path in files), pool.map(_picture, files), strict=True))
    return pictures | {"cloudy-earth": _with_clouds(pictures["earth"], pictures["clouds"])}


def _with_bands(picture: Picture, folder: Path) -> Picture:
    bands = sorted(folder.glob("*.webp"))
    return replace(picture, sharper=[partial(_pixels, band) for band in bands])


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
    stamps = [(path.name, path.stat().st_mtime_ns) for path in files]
    pictures = cached(stamps, partial(_pictures, files))
    close_ups = {
        folder.name: _with_bands(pictures[folder.name], folder)
        for folder in FOLDER.glob("sharp/*/")
    }
    right_ascensions, declinations, magnitudes = np.load(FOLDER / "stars.npy").T
    ways = ephemeris.star_directions(right_ascensions, declinations)
    stars = np.column_stack([ways, star_brightness(magnitudes)])
    presenter = Presenter(Globes(pictures, close_ups), stars)
    return SolarScene(presenter, level.solar.shots(), start, find_place, save)
