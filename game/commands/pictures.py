"""The commands that draw into files, with no window to be seen."""

from functools import cache
from pathlib import Path

from PIL import Image

from game.commands.headless import start
from game.errors import PlayerError
from game.frame import Frame
from game.options import Options
from game.render.context import open_window
from game.render.tiers import TIERS
from game.storage.files import blamed_on, replacing

hidden_window = cache(lambda: open_window((64, 64), visible=False))


class Darkroom:
    """Turns frames into pictures."""

    def __init__(self, options: Options) -> None:
        hidden_window()
        from game.render.renderer import Renderer
        from game.render.textures import Target

        self.renderer = Renderer(TIERS.get(options.quality or "", TIERS["high"]))
        self._target = Target(options.size, depth=True)

    def develop(self, frame: Frame) -> Image.Image:
        self.renderer.draw(frame, self._target, patient=True)
        return self._target.picture()


def shot(level: str, output: Path, at_s: float, options: Options) -> None:
    kind = Image.registered_extensions().get(output.suffix.lower())
    if kind not in ("PNG", "JPEG", "WEBP", "BMP", "TIFF"):
        raise PlayerError(f"{output}: a picture's name must end in .png, .jpg or .webp")
    session = start(level, options)
    session.play_out(at_s)
    picture = Darkroom(options).develop(session.frame())
    with blamed_on(output), replacing(output) as file:
        picture.save(file, kind, quality=90)
