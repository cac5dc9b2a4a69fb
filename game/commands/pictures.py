"""The commands that draw into files, with no window to be seen."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO

from PIL import Image

from game import optional
from game.commands import report
from game.commands.headless import start
from game.commands.offscreen import OffscreenRenderer
from game.errors import PlayerError
from game.i18n import _
from game.options import Options
from game.storage.files import blamed_on, replacing
from game.window.opening import USUAL_SIZE

FRAME_RATES = {".gif": 20, ".mp4": 30}
USUAL_CLIP_S = 6


def shot(level: str, output: Path, at_s: float, options: Options) -> None:
    kind = Image.registered_extensions().get(output.suffix.lower())
    if kind not in ("PNG", "JPEG", "WEBP", "BMP", "TIFF"):
        raise PlayerError(
            _("{output}: a picture's name must end in .png, .jpg or .webp").format(output=output)
        )
    session = start(level, options, output)
    session.play_out(at_s)
    offscreen, frame = OffscreenRenderer(options), session.frame()
    picture = offscreen.render(frame)
    if options.hud:
        picture = offscreen.with_hud(session.scene, frame)
    with blamed_on(output), replacing(output) as file:
        picture.save(file, kind, quality=90)


def record(level: str, output: Path, seconds: float | None, options: Options) -> None:
    suffix = output.suffix.lower()
    if suffix not in FRAME_RATES:
        raise PlayerError(
            _("{output}: a clip's name must end in .gif or .mp4").format(output=output)
        )
    session, rate = start(level, options, output), FRAME_RATES[suffix]
    if seconds is None:
        seconds = session.scene.usual_length_s if session.scene.replaying else USUAL_CLIP_S
    offscreen, count = OffscreenRenderer(options), max(1, round(seconds * rate))
    session.hand_over()

    def pictures() -> Iterator[Image.Image]:
        for index in range(count):
            yield offscreen.render(session.frame(), bake_all=not index)
            report.progress(output.name, (index + 1) / count)
            session.advance(1 / rate)
            if session.scene.replaying and session.scene.outcome == "finished":
                report.progress(output.name, 1)
                return

    file = io.BytesIO()
    with blamed_on(output):
        if suffix == ".gif":
            frames = (p.quantize(256, Image.Quantize.MEDIANCUT) for p in pictures())
            next(frames).save(
                file, "GIF", save_all=True, append_images=frames, duration=1000 // rate, loop=0
            )
        else:
            _write_video(pictures(), file, options.size or USUAL_SIZE, rate)
        with replacing(output) as written:
            written.write(file.getbuffer())


def _write_video(
    pictures: Iterator[Image.Image], file: IO[bytes], size: tuple[int, int], rate: int
) -> None:
    optional.require("imageio-ffmpeg")
    import imageio_ffmpeg

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "clip.mp4"
        writer = imageio_ffmpeg.write_frames(
            str(path), size, fps=rate, quality=7, macro_block_size=2
        )
        with closing(writer):
            writer.send(None)
            for picture in pictures:
                writer.send(picture.tobytes())
        file.write(path.read_bytes())
