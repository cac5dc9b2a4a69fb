"""Saving a clip of a replay: the choices, and then the work, one picture a tick."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

from game import paths
from game.errors import PlayerError
from game.i18n import N_, _
from game.scenes.flight.watching.clip import Clip
from game.scenes.flight.watching.viewing import CAMERAS
from game.scenes.readouts import Spot
from game.scenes.rows import Row, choice, toggle
from game.scenes.scoring import clock
from game.scenes.soundscape import Soundscape
from game.states.state import Game, MenuState, Overlay, State
from game.storage import clips
from game.storage.files import blamed_on
from game.ui import theme
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import panels, tiles
from game.ui.widgets.board import Box
from game.ui.widgets.menu import PAD, Menu
from game.ui.widgets.timeline import Timeline

Format = tuple[str, tuple[int, int]]
FORMATS: dict[Format, str] = {
    (".mp4", (1280, 720)): "MP4 1280×720",
    (".mp4", (1920, 1080)): "MP4 1920×1080",
    (".gif", (640, 360)): "GIF 640×360",
    (".gif", (960, 540)): "GIF 960×540",
    (".gif", (480, 270)): "GIF 480×270",
}
STEP_S, PANEL_WIDTH, SAVING_WIDTH = 0.5, 400, 420
# Drawing waits for the encoder when it is this many pictures ahead.
MOST_QUEUED = 4


class ClipScreen(Overlay):
    """The picture behind it shows the end of the clip that was moved last."""

    def __init__(
        self,
        game: Game,
        beneath: State,
        clip: Clip,
        timeline: Timeline,
        draw_hud: Callable[[Canvas], None],
    ) -> None:
        super().__init__(game, beneath)
        self._clip, self._timeline, self._draw_hud = clip, timeline, draw_hud
        viewing, self._was_marked = clip.viewing, clip.marked_s is not None
        clip.marked_s = self._first_span_s = clip.span_s
        can_video = clips.can_write_video()
        formats = {key: name for key, name in FORMATS.items() if can_video or key[0] == ".gif"}
        self._format = next(iter(formats))

        def end(label: str, index: int, move: Callable[[float], None]) -> Row:
            return Row(
                label,
                value=lambda: clock(clip.span_s[index])[:-1],
                adjust=lambda way: move(clip.span_s[index] + way * STEP_S),
                share=lambda: clip.span_s[index] / max(viewing.length_s, STEP_S),
                slide=lambda share: move(share * viewing.length_s),
            )

        def length() -> str:
            return _("{seconds:.1f} s").format(seconds=clip.span_s[1] - clip.span_s[0])

        self.menu = Menu(
            [
                Row(N_("Save a clip"), self._save, length),
                end(N_("Start"), 0, clip.drag_start),
                end(N_("End"), 1, clip.drag_end),
                choice(N_("Camera"), CAMERAS, lambda: viewing.camera, viewing.use_camera),
                toggle(N_("HUD"), lambda: clip.has_hud, lambda _is_on: clip.toggle_hud()),
                choice(N_("Format"), formats, lambda: self._format, self._use_format),
                Row(N_("Back"), self.back),
            ],
            row_height=32,
        )

    def back(self) -> None:
        # A span that was only offered is offered afresh next time.
        if not self._was_marked and self._clip.marked_s == self._first_span_s:
            self._clip.marked_s = None
        super().back()

    def update(self, seconds: float) -> None:
        self._clip.viewing.advance(0)

    def changes(self) -> object:
        return self._clip.viewing.is_settled

    def click(self, spot: Spot) -> None:
        if self.menu.contains(*spot):
            super().click(spot)
        else:
            self.back()

    def draw(self, canvas: Canvas) -> None:
        self._draw_hud(canvas)
        self._timeline.draw(canvas, self._clip.viewing.time_s, self._clip.span_s, ())
        height = self.menu.full_height
        top = self._timeline.panel.y - height - PAD
        canvas.rect(PAD, top, PANEL_WIDTH, height, theme.PANEL)
        self.menu.draw(canvas, PAD, top, PANEL_WIDTH, height)

    def _use_format(self, chosen: Format) -> None:
        self._format = chosen

    def _save(self) -> None:
        suffix, size = self._format
        path = paths.clips() / f"{datetime.now():%Y-%m-%d_%H-%M-%S-%f}{suffix}"
        try:
            saving = ClipSaving(self.game, self._clip, path, size)
        except PlayerError as error:
            _complain(self.game, error)
        else:
            self.back()
            self.game.push(saving)


class _CancelledError(Exception):
    pass


class ClipSaving(MenuState):
    """Pictures are drawn here and encoded on a thread, so the window goes on answering."""

    still = True

    def __init__(self, game: Game, clip: Clip, path: Path, size: tuple[int, int]) -> None:
        super().__init__(game)
        self._viewing, self._path, self._file = clip.viewing, path, ExitStack()
        self._hud_of = clip.viewing.scene if clip.has_hud else None
        self._add = self._file.enter_context(clips.writing(path, size))
        (start_s, end_s), self._rate = clip.span_s, clips.FRAME_RATES[path.suffix]
        self._count, self._drawn = max(round((end_s - start_s) * self._rate), 1), 0
        self._offscreen = game.display.offscreen(size)
        self._thread = ThreadPoolExecutor(1)
        self._queued: deque[Future[object]] = deque()
        self._is_closing = False
        self._viewing.seek(start_s)
        self.menu = Menu([Row(N_("Cancel"), self.back)], row_height=36)

    def update(self, seconds: float) -> None:
        try:
            while self._queued and self._queued[0].done():
                with blamed_on(self._path):
                    self._queued.popleft().result()
        except PlayerError as error:
            self._end()
            _complain(self.game, error)
            return
        if self._viewing.is_seeking:
            self._viewing.advance(0)
        elif self._drawn < self._count and len(self._queued) < MOST_QUEUED:
            self._draw_next()
        elif not (self._queued or self._is_closing):
            self._is_closing = True
            self._queued.append(self._thread.submit(self._file.close))
        elif not self._queued:
            self._end()
            self.game.notify(_("Clip: {path}").format(path=self._path), "clip")

    def back(self) -> None:
        self._end()
        if not self._path.exists():
            self.game.notify(_("The clip is cancelled"), "clip")

    def leave(self) -> None:
        """A clip that is not whole by now is thrown away."""
        self._thread.shutdown(cancel_futures=True)
        with suppress(_CancelledError, PlayerError), self._file:
            raise _CancelledError

    def changes(self) -> object:
        return self._drawn

    def soundscape(self) -> Soundscape | None:
        return None

    def draw(self, canvas: Canvas) -> None:
        if self._drawn:
            self.game.display.show(self._offscreen)
        x, y, _height = panels.dialog(canvas, _("Saving the clip"), SAVING_WIDTH, 76)
        bar = Box(x + PAD, y + 4, SAVING_WIDTH - 2 * PAD, 8)
        tiles.draw_bar(canvas, bar, self._drawn / self._count)
        self.menu.draw(canvas, x, y + 28, SAVING_WIDTH, self.menu.full_height)

    def _draw_next(self) -> None:
        picture = self._offscreen.picture(self._viewing.frame(), not self._drawn, self._hud_of)
        self._queued.append(self._thread.submit(self._add, picture))
        self._drawn += 1
        self._viewing.advance(1 / self._rate)

    def _end(self) -> None:
        self.leave()
        self.game.pop()


def _complain(game: Game, error: PlayerError) -> None:
    game.notify(_("The clip is not saved. {error}").format(error=error), "clip")
