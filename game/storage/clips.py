"""Writes pictures to a GIF or an MP4 as they come, so that a clip of any length fits in memory."""

import importlib.util
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from PIL import GifImagePlugin, Image

from game import optional
from game.i18n import _
from game.storage.files import blamed_on, replacing

FRAME_RATES = {".gif": 20, ".mp4": 30}
VIDEO_PACKAGE = "imageio-ffmpeg"
# In the form that all players take, whose sides must be even.
H264 = "-vf scale=ceil(iw/2)*2:ceil(ih/2)*2 -c:v libx264 -crf 15 -pix_fmt yuv420p -f mp4"
GIF_TRAILER = b";"
# Median cut is slow, so it is shown only a sample of the picture.
SAMPLE_SIZE, BROAD_COLOURS = (160, 90), 144
AddPicture = Callable[[Image.Image], object]


def can_write_video() -> bool:
    return importlib.util.find_spec(optional.PACKAGES[VIDEO_PACKAGE].module) is not None


@contextmanager
def writing(path: Path, size: tuple[int, int]) -> Iterator[AddPicture]:
    """The file appears when the block ends, and not at all if that raises."""
    suffix = path.suffix.lower()
    encoding = _gif if suffix == ".gif" else _video
    with blamed_on(path), replacing(path) as file, encoding(file, size, FRAME_RATES[suffix]) as add:
        yield add


@contextmanager
def _gif(file: IO[bytes], size: tuple[int, int], rate: int) -> Iterator[AddPicture]:
    def add(picture: Image.Image) -> None:
        frame = _in_256_colours(picture)
        if not file.tell():
            file.writelines(GifImagePlugin.getheader(frame, info={"loop": 0})[0])
        data = GifImagePlugin.getdata(frame, duration=1000 // rate, include_color_table=True)
        file.writelines(data)

    yield add
    file.write(GIF_TRAILER)


def _in_256_colours(picture: Image.Image) -> Image.Image:
    """Median cut keeps the sky smooth, and the octree keeps the colours of small, bright things."""
    sample = picture.resize(SAMPLE_SIZE, Image.Resampling.NEAREST)
    broad = sample.quantize(BROAD_COLOURS, Image.Quantize.MEDIANCUT)
    vivid = picture.quantize(256 - BROAD_COLOURS, Image.Quantize.FASTOCTREE)
    colours = (broad.getpalette() or [])[: 3 * BROAD_COLOURS] + (vivid.getpalette() or [])
    broad.putpalette(colours[: 3 * 256])
    return picture.quantize(palette=broad, dither=Image.Dither.NONE)


@contextmanager
def _video(file: IO[bytes], size: tuple[int, int], rate: int) -> Iterator[AddPicture]:
    optional.require(VIDEO_PACKAGE)
    import imageio_ffmpeg

    # The library's own writer does not notice when FFmpeg fails at the end, as on a full disk.
    source = f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {rate} -i -"
    arguments = [*f"-v error -y {source} {H264}".split(), f"file:{file.name}"]
    encoder = subprocess.Popen(
        [imageio_ffmpeg.get_ffmpeg_exe(), *arguments],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )

    def finish() -> None:
        complaints = encoder.communicate()[1].decode(errors="replace")
        if encoder.returncode:
            cause = complaints.strip().rpartition(": ")[2]
            raise OSError(cause or _("the video encoder stopped"))

    def add(picture: Image.Image) -> None:
        assert encoder.stdin
        try:
            encoder.stdin.write(picture.tobytes())
        except OSError:
            finish()
            raise

    try:
        yield add
        finish()
    finally:
        if encoder.returncode is None:
            encoder.kill()
            encoder.communicate()
