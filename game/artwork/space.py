"""Makes resources/space: `python -m game.artwork.space /usr/share`.

It reads Debian's xplanet and xplanet-images, for NASA's pictures of the Earth and the Bright Star
Catalogue, and stellarium-data for the other real maps. resources/space/CREDITS.md has their terms.
"""

import shlex
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from game import paths
from game.artwork import planets
from game.geometry.mesh import Array
from game.world.grids import smoothstep

FOLDER = paths.RESOURCES / "space"
FAINTEST_MAGNITUDE = 5.5
# Only those whose terms suit the game's licence, each with a gain for its brightness.
REAL_MAPS = {
    "moon_4k.jpg": 1.08,
    "mars.png": 1.2,
    "jupiter.png": 1.1,
    "ganymede.png": 1.35,
    "saturn.png": 0.95,
    "uranus.png": 1.25,
    "neptune.png": 1.3,
}
SHARP_SIZE, SHARP_QUALITY = (4096, 2048), 72


def earth(source: Path) -> Array:
    day, night = (
        np.asarray(Image.open(source / "images" / f"{n}.jpg")) / 255 for n in ("earth", "night")
    )
    ocean = smoothstep(0.02, 0.08, day[..., 2] - day[..., :2].max(-1)) * (day[..., 0] < 0.4)
    towns = smoothstep(0.12, 0.7, night[..., 0] * 1.6 - night[..., 2] * 0.8)
    colour = day**0.82 + ocean[..., None] * (0, 0.07, 0.1)
    return np.dstack([colour, np.maximum(0.5 - ocean * 0.49 + towns * 0.5, towns)])


def real_map(path: Path, size: tuple[int, int]) -> Array:
    """Three copies side by side are resampled, so that the middle one has no seam."""
    with Image.open(path) as image:
        tiled = Image.fromarray(np.tile(np.asarray(image.convert("RGB")), (1, 3, 1)))
    width, height = size
    resized = tiled.resize((3 * width, height), Image.Resampling.LANCZOS)
    if resized.width > tiled.width:
        resized = resized.filter(ImageFilter.UnsharpMask(radius=2, percent=60, threshold=0))
    return np.asarray(np.asarray(resized)[:, width : 2 * width] / 255 * REAL_MAPS[path.name])


def stars(source: Path) -> Array:
    """Rows of right ascension in hours, declination in degrees, and magnitude."""
    lines = (source / "stars" / "BSC").read_text("latin-1").splitlines()
    rows = [words for line in lines if (words := shlex.split(line, comments=True))]
    table = np.array([words[:3] for words in rows], np.float32)[:, [1, 0, 2]]
    return np.asarray(table[table[:, 2] <= FAINTEST_MAGNITUDE])


def save(name: str, pixels: Array, quality: int = 90) -> None:
    image = Image.fromarray(np.round(pixels.clip(0, 1) * 255).astype(np.uint8))
    image.save(FOLDER / f"{name}.webp", quality=quality, lossless=len(pixels) == 1, exact=True)


if __name__ == "__main__":
    xplanet, textures = (Path(sys.argv[1]) / name for name in ("xplanet", "stellarium/textures"))
    save("earth", earth(xplanet))
    np.save(FOLDER / "stars.npy", stars(xplanet))
    for file in REAL_MAPS:
        body = Path(file).stem.removesuffix("_4k")
        save(body, real_map(textures / file, (planets.WIDTH, planets.HEIGHT)))
    save("sharp/moon", real_map(textures / "moon_4k.jpg", SHARP_SIZE), SHARP_QUALITY)
    for paint in planets.PAINTERS:
        save(paint.__name__.replace("_", "-"), paint())
