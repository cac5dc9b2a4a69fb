"""Reads the maps and the stars for the solar system."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import numpy as np
from PIL import Image

from game import paths
from game.frame import Picture
from game.scenes.solar.scene import SolarScene
from game.scenes.solar.stage import SpaceStage
from game.world.space import ephemeris

FOLDER = paths.RESOURCES / "space"


def _picture(path: Path) -> Picture:
    with Image.open(path) as image:
        return Picture(np.asarray(image.convert("RGBA")), wraps=(image.height > 1, False))


def load_solar(start: datetime | None) -> SolarScene:
    files = sorted(FOLDER.glob("*.webp"))
    with ThreadPoolExecutor(2) as pool:
        pictures = dict(zip((path.stem for path in files), pool.map(_picture, files), strict=True))
    right_ascensions, declinations, magnitudes = np.load(FOLDER / "stars.npy").T
    brightness = 1.45 * 0.68**magnitudes
    stars = np.column_stack([ephemeris.star_directions(right_ascensions, declinations), brightness])
    return SolarScene(SpaceStage(pictures, stars), start)
