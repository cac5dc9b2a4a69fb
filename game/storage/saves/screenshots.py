"""Saves the player's screenshots."""

from datetime import datetime

from PIL import Image

from game import paths
from game.i18n import _
from game.storage.files import blamed_on, replacing
from game.storage.saves.saver import Saver
from game.storage.versioned import Notify


def save(picture: Image.Image, saver: Saver, notify: Notify) -> None:
    path = paths.screenshots() / f"{datetime.now():%Y-%m-%d_%H-%M-%S-%f}.png"

    def write() -> None:
        with blamed_on(path), replacing(path) as file:
            picture.save(file, "PNG", compress_level=3)
        notify(_("Screenshot: {path}").format(path=path))

    saver.save(write, _("The screenshot is not saved yet, and will be tried again. {error}"))
