"""Makes the noise tiles, the sky's tables and resources/textures: `python -m game.artwork`."""

from game import paths
from game.artwork import clouds, detail, grain, plants, sky, sprites, surfaces
from game.artwork.pixels import to_image
from game.world import noise_tiles

PAINTERS = {
    "detail": detail.paint,
    "grain": grain.paint,
    "sprites": sprites.paint,
    "plants": plants.paint,
    "stone": surfaces.stone,
    "turf": surfaces.turf,
    "waves": surfaces.waves,
    "moon": sky.paint_moon,
    "milky_way": sky.paint_milky_way,
    "clouds": clouds.puffs,
    "cloud_deck": clouds.deck,
    "cloud_noise": clouds.volume_noise,
}

if __name__ == "__main__":
    noise_tiles.write_tiles()
    sky.write_tables()
    for name, paint in PAINTERS.items():
        to_image(paint()).save(paths.RESOURCES / "textures" / f"{name}.png", optimize=True)
