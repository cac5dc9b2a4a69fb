"""A small map of a place's heights, for the menu."""

from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image

from game.geometry.mesh import rgb
from game.storage.files import replacing
from game.world.grids import Grid

SIDE, SUFFIX = 440, ".jpg"
# From the water up, as shares of the land's height.
TINTS = {0: "#4f8a4a", 0.25: "#9db060", 0.5: "#cdb377", 0.75: "#a58466", 1: "#f6f4f0"}
SEA = "#1f5c8f"
# Lower land is not tinted all the way up to white.
LEAST_RELIEF_M = 1500


def write_beside(path: Path, heights: Grid, cell_m: float, sea_level_m: float) -> None:
    with replacing(path.with_suffix(SUFFIX)) as file:
        shaded(heights, cell_m, sea_level_m).save(file, "JPEG")


def beside(path: Path) -> Path | None:
    """The picture of this file's land, if it is there and whole."""
    picture = path.with_suffix(SUFFIX)
    with suppress(OSError, ValueError), Image.open(picture, formats=["JPEG"]) as image:
        image.load()
        return picture
    return None


def shaded(heights: Grid, cell_m: float, sea_level_m: float) -> Image.Image:
    """Hypsometric tints, lit from the north-west."""
    skip = max(round(len(heights) / SIDE), 1)
    land = np.fmax(heights[::skip, ::skip], sea_level_m)
    share = (land - land.min()) / max(np.ptp(land), LEAST_RELIEF_M)
    inks = np.array([rgb(tint) for tint in TINTS.values()])
    colours = np.dstack([np.interp(share, list(TINTS), channel) for channel in inks.T])
    south, east = np.gradient(land, cell_m * skip)
    colours *= 0.85 + 0.5 * np.tanh(east + south)[..., None]
    colours[land <= sea_level_m] = rgb(SEA)
    return Image.fromarray((colours.clip(0, 1) * 255).astype(np.uint8))
