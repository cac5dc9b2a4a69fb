"""Saves the player's screenshots."""

from datetime import datetime

from PIL import Image

from game import paths
from game.errors import PlayerError
from game.storage.files import blamed_on, replacing
from game.storage.versioned import Notify


def save(picture: Image.Image, notify: Notify) -> None:
    path = paths.screenshots() / f"{datetime.now():%Y-%m-%d_%H-%M-%S-%f}.png"
    try:
        with blamed_on(path), replacing(path) as file:
            picture.save(file, "PNG", compress_level=3)
        notify(f"Screenshot: {path}")
    except PlayerError as error:
        notify(f"The screenshot was not saved. {error}")
