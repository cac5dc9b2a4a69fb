"""The commands that draw into files, with no window to be seen."""

import math
from pathlib import Path

from PIL import Image

from game.commands import report
from game.commands.headless import start
from game.commands.offscreen import OffscreenRenderer
from game.errors import PlayerError
from game.i18n import _
from game.options import Options
from game.scenes.flight.flight import LiveFlight
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.watching.viewing import DIRECTOR, Viewing
from game.session import Session
from game.storage import clips
from game.storage.files import blamed_on, replacing
from game.window.opening import USUAL_SIZE
from game.world.controls import HANDS_OFF

USUAL_CLIP_S = 6
# The director is shown this much of what comes after the clip.
FORESEEN_S = 4


def shot(level: str, output: Path, at_s: float, options: Options) -> None:
    kind = Image.registered_extensions().get(output.suffix.lower())
    if kind not in ("PNG", "JPEG", "WEBP", "BMP", "TIFF"):
        raise PlayerError(
            _("{output}: a picture's name must end in .png, .jpg or .webp").format(output=output)
        )
    session = start(level, options, output)
    session.play_out(at_s)
    hud_of = session.scene if options.hud else None
    picture = OffscreenRenderer(options).render(session.frame(), hud_of=hud_of)
    with blamed_on(output), replacing(output) as file:
        picture.save(file, kind, quality=90)


def record(
    level: str,
    output: Path,
    at_s: float,
    seconds: float | None,
    camera: str | None,
    options: Options,
) -> None:
    if not (rate := clips.FRAME_RATES.get(output.suffix.lower())):
        raise PlayerError(
            _("{output}: a clip's name must end in .gif or .mp4").format(output=output)
        )
    session = start(level, options, output)
    scene = session.scene
    if seconds is None:
        seconds = math.inf if scene.replaying else USUAL_CLIP_S
    if camera and not isinstance(scene, FlightScene):
        raise PlayerError(_("{level} takes no camera: only a flight does").format(level=level))
    if camera == DIRECTOR and not scene.replaying:
        _fly_for_a_replay(session, at_s + seconds + FORESEEN_S)
    source: Session | Viewing = session
    if scene.replaying and isinstance(scene, FlightScene):
        source = viewing = _viewing_from(at_s, scene, level)
        viewing.use_camera(camera or "chase")
        seconds = min(seconds, viewing.length_s - at_s)
    else:
        _play_up_to(at_s, session, level, camera)
    offscreen, count = OffscreenRenderer(options), max(1, round(seconds * rate))
    hud_of = scene if options.hud else None
    with clips.writing(output, options.size or USUAL_SIZE) as add:
        for index in range(count):
            add(offscreen.render(source.frame(), bake_all=index == 0, hud_of=hud_of))
            report.progress(output.name, (index + 1) / count)
            source.advance(1 / rate)


def _fly_for_a_replay(session: Session, seconds: float) -> None:
    """The director has to know what comes next."""
    scene = session.scene
    assert isinstance(scene, FlightScene) and isinstance(scene.flight, LiveFlight)
    scene.flight.record()
    session.play_out(seconds)
    scene.watch(scene.result())
    while scene.is_waiting:
        scene.step(HANDS_OFF)


def _play_up_to(at_s: float, session: Session, level: str, camera: str | None) -> None:
    scene = session.scene
    session.play_out(at_s)
    if scene.outcome != "running":
        raise _too_late(level, scene.time_s)
    if camera and isinstance(scene, FlightScene):
        for player in scene.players:
            player.cameras.choose(camera)


def _viewing_from(at_s: float, scene: FlightScene, level: str) -> Viewing:
    viewing = Viewing(scene)
    if at_s and at_s >= viewing.length_s:
        raise _too_late(level, viewing.length_s)
    viewing.seek(at_s)
    while viewing.is_seeking:
        viewing.advance(0)
    return viewing


def _too_late(level: str, length_s: float) -> PlayerError:
    text = _("{level} is over after {seconds:.1f} s, so --at must be less")
    return PlayerError(text.format(level=level, seconds=length_s))
