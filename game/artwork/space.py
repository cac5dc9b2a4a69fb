"""Makes resources/space: `python -m game.artwork.space /usr/share/xplanet`.

The folder is that of Debian's xplanet and xplanet-images, which carry NASA's pictures of the
Earth and the Bright Star Catalogue.
"""

import shlex
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from game import paths
from game.artwork import planets
from game.geometry.mesh import Array
from game.world.grids import smoothstep

FOLDER = paths.RESOURCES / "space"
FAINTEST_MAGNITUDE = 5.5


def earth(source: Path) -> Array:
    day, night = (
        np.asarray(Image.open(source / "images" / f"{n}.jpg")) / 255 for n in ("earth", "night")
    )
    ocean = smoothstep(0.02, 0.08, day[..., 2] - day[..., :2].max(-1)) * (day[..., 0] < 0.4)
    towns = smoothstep(0.12, 0.7, night[..., 0] * 1.6 - night[..., 2] * 0.8)
    colour = day**0.82 + ocean[..., None] * (0, 0.07, 0.1)
    return np.dstack([colour, np.maximum(0.5 - ocean * 0.49 + towns * 0.5, towns)])


def stars(source: Path) -> Array:
    """Rows of right ascension in hours, declination in degrees, and magnitude."""
    lines = (source / "stars" / "BSC").read_text("latin-1").splitlines()
    rows = [words for line in lines if (words := shlex.split(line, comments=True))]
    table = np.array([words[:3] for words in rows], np.float32)[:, [1, 0, 2]]
    return np.asarray(table[table[:, 2] <= FAINTEST_MAGNITUDE])


def save(name: str, pixels: Array) -> None:
    image = Image.fromarray(np.round(pixels.clip(0, 1) * 255).astype(np.uint8))
    image.save(FOLDER / f"{name}.webp", quality=90, lossless=len(pixels) == 1, exact=True)


if __name__ == "__main__":
    save("earth", earth(Path(sys.argv[1])))
    np.save(FOLDER / "stars.npy", stars(Path(sys.argv[1])))
    for paint in planets.PAINTERS:
        save(paint.__name__.replace("_", "-"), paint())
