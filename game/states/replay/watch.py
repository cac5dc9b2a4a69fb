"""Watching a replay: stopping it, winding it either way, and changing its speed and camera."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from game.frame import Frame
from game.geometry.transforms import clamp
from game.i18n import N_, _
from game.input.keymap import GLOBAL_ACTIONS, global_help
from game.input.scheme import Scheme
from game.scenes.flight.scene import FlightScene
from game.scenes.flight.watching.clip import Clip
from game.scenes.flight.watching.viewing import CAMERAS, Viewing
from game.scenes.readouts import Banner, Readouts, Spot
from game.scenes.rows import Row
from game.scenes.scene import Cue
from game.scenes.soundscape import Soundscape
from game.session import LONGEST_TICK_S
from game.states.paused.overlays import Help, Pause
from game.states.paused.photo import Photo
from game.states.replay import watch_controls as controls
from game.states.replay.clip import ClipScreen
from game.states.state import Game, State
from game.ui.drawing.canvas import Canvas
from game.ui.hud import split_screen
from game.ui.hud.hud import Hud
from game.ui.widgets.timeline import Timeline

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)
# Faster than this, the sounds would be only a din.
HEARD_UP_TO = 2
JUMP_S, NUDGE_S = 5, 0.05
# Winding starts at this speed, and gains this much each second that it is held.
WIND_SPEED, WIND_GAIN_PER_S, FASTEST_WIND = 3, 9, 40
# An event is gone to this long before it happens.
LEAD_IN_S = 2
FOLDS_AFTER_S, RESULTS_AFTER_S = 4, 1.5


class Host(Protocol):
    """The flight that the replay is shown in."""

    scheme: Scheme

    def soundscape(self) -> Soundscape: ...
    def handle(self, cue: Cue) -> None: ...
    def suit_comfort(self) -> None: ...


class Watch(State):
    def __init__(self, game: Game, host: Host, scene: FlightScene, results: State | None) -> None:
        """A replay from a file has no `results` to go back to. Any ghost is of that replay."""
        super().__init__(game)
        self._host, self._results, ghost = host, results, scene.player.ghost
        self.viewing = viewing = Viewing(scene, ghost.model if ghost and not results else None)
        self.timeline, self.clip = Timeline(viewing.length_s, viewing.marks), Clip(viewing)
        self.speed: float = 1
        self.is_held = False
        self._huds = [Hud() for _player in scene.players]
        # Left alone, it goes back to the results at its end.
        self._is_left_alone = True
        self._idle_s = self._over_s = self._wound_s = 0.0
        self._pointer: Spot | None = None
        # What a drag moves, and where to. It is moved once a tick, however many events come.
        self._dragged: Callable[[float], None] | None = None
        self._dragged_to_s: float | None = None
        self._actions: dict[str, Callable[[], object]] = {
            "hold": self._toggle_hold,
            "left": partial(self._jump, -1),
            "right": partial(self._jump, 1),
            "down": partial(self._change_speed, -1),
            "up": partial(self._change_speed, 1),
            "last mark": partial(self._go_to_mark, -1),
            "next mark": partial(self._go_to_mark, 1),
            "to start": lambda: viewing.seek(0),
            "to end": lambda: viewing.seek(viewing.length_s),
            "camera": viewing.cycle_camera,
            "hud": self.clip.toggle_hud,
            "clip start": lambda: self.clip.start_at(viewing.time_s),
            "clip end": lambda: self.clip.end_at(viewing.time_s),
            "clip": self._ask_for_clip,
            "leave": self._leave,
        }

    def update(self, seconds: float) -> None:
        viewing, seconds = self.viewing, min(seconds, LONGEST_TICK_S)
        self._idle_s += seconds
        self._wound_s = self._wound_s + seconds if (way := self._winding()) else 0
        if self._dragged and self._dragged_to_s is not None:
            self._dragged(self._dragged_to_s)
            self._dragged_to_s = None
        elif way:
            self._touch()
            speed = min(WIND_SPEED + WIND_GAIN_PER_S * self._wound_s, FASTEST_WIND)
            viewing.scrub(viewing.time_s + way * speed * seconds)
        elif not self._dragged:
            cues = viewing.advance(0 if self.is_held else seconds * self.speed)
            for cue in cues if self.speed <= HEARD_UP_TO else ():
                self._host.handle(cue)
            viewing.work_ahead()
        self._over_s = self._over_s + seconds if viewing.is_over else 0
        if self._is_left_alone and self._results and self._over_s > RESULTS_AFTER_S:
            self._leave()

    def soundscape(self) -> Soundscape | None:
        is_still = self.is_held or self._dragged or self._wound_s or self.viewing.is_seeking
        if is_still or self.viewing.is_over:
            return None
        return self._host.soundscape().at_speed(self.speed)

    def frame(self) -> Frame:
        self._host.suit_comfort()
        frame = self.viewing.frame()
        self._views = [each.view for each in (frame, frame.beside) if each]
        return frame

    def draw(self, canvas: Canvas) -> None:
        self.draw_hud(canvas)
        viewing, on_gamepad = self.viewing, self.game.devices.on_gamepad()
        is_pointed_at = self._pointer and self.timeline.panel.contains(self._pointer)
        if self._idle_s < FOLDS_AFTER_S or self.is_held or viewing.is_over or is_pointed_at:
            camera = _(CAMERAS[viewing.camera])
            buttons = controls.buttons(on_gamepad, self.is_held, self.speed, camera)
            self.timeline.draw(canvas, viewing.time_s, self.clip.marked_s, buttons, self._pointer)
        else:
            self.timeline.draw_folded(canvas, viewing.time_s)

    def draw_hud(self, canvas: Canvas) -> None:
        scene, legends = self.viewing.scene, self._host.scheme.legends()
        for player, part in enumerate(split_screen.parts(canvas, scene.player_count)):
            readouts = scene.readouts_of(player) if self.clip.has_hud else Readouts()
            if self.game.states[-1] is self and (banner := self._banner()):
                readouts.banner, readouts.status = banner, ""
            view, units = self._views[player], scene.comfort.units
            self._huds[player].draw(part, readouts, view, units, legends[player].caps)

    def key(self, name: str) -> None:
        if GLOBAL_ACTIONS.get(name) == "pause":
            self._pause(None)
        elif GLOBAL_ACTIONS.get(name) == "help":
            self._help()
        elif name in controls.KEY_ACTIONS:
            self.command(controls.KEY_ACTIONS[name])
        elif self._host.scheme.action_of(name) == "restart":
            self._close()
            self.viewing.scene.actions["restart"]()
        elif self._host.scheme.action_of(name) == "camera":
            self.command("camera")

    def button(self, name: str, player: int) -> None:
        if name == "start":
            self._pause(None)
        else:
            self.command(controls.BUTTON_ACTIONS.get(name, ""))

    def command(self, name: str) -> None:
        if act := self._actions.get(name):
            self._touch()
            act()

    def hover(self, spot: Spot) -> None:
        self._pointer, self._idle_s = spot, 0

    def click(self, spot: Spot) -> None:
        timeline = self.timeline
        if timeline.track.contains(spot):
            self._touch()
            mark = timeline.mark_at(spot)
            self.viewing.seek(mark.time_s - LEAD_IN_S if mark else timeline.time_at(spot[0]))
        elif timeline.panel.contains(spot):
            self.command(timeline.action_at(spot) or "")
        elif self.is_held:
            self.command("hold")
        else:
            self._pause(spot)

    def drag(self, start: Spot, spot: Spot, moved: Spot) -> None:
        if not self._dragged and self.timeline.track.contains(start):
            clip = self.clip
            ends = zip(clip.marked_s or (), (clip.drag_start, clip.drag_end), strict=False)
            grabbed = (move for at_s, move in ends if self.timeline.is_at(start[0], at_s))
            self._dragged = next(grabbed, self.viewing.scrub)
        if self._dragged:
            self._touch()
            self._pointer, self._dragged_to_s = spot, self.timeline.time_at(spot[0])

    def drop(self) -> None:
        if self._dragged and self._dragged_to_s is not None:
            self._dragged(self._dragged_to_s)
        self._dragged = self._dragged_to_s = None

    def scroll(self, spot: Spot, notches: float) -> None:
        self._touch()
        self.viewing.seek(self.viewing.time_s + notches)

    def interrupt(self) -> None:
        self.drop()
        self._pause(None)

    def _touch(self) -> None:
        self._idle_s, self._is_left_alone = 0, False

    def _winding(self) -> int:
        devices = self.game.devices
        held = {controls.KEY_ACTIONS.get(key) for key in devices.held}
        for pad in devices.pads.of_player(None):
            held |= {controls.BUTTON_ACTIONS.get(button) for button in pad.held}
        return ("wind on" in held) - ("wind back" in held)

    def _banner(self) -> Banner | None:
        if self.viewing.is_seeking:
            return Banner("", _("Making that world"))
        if not self.viewing.is_over or (self._is_left_alone and self._results):
            return None
        text = (
            _("{key} goes back to the results") if self._results else _("{key} flies it yourself")
        )
        leave = controls.cap_of("leave", self.game.devices.on_gamepad())
        return Banner(_("End of the replay"), text.format(key=leave))

    def _toggle_hold(self) -> None:
        if self.viewing.is_over:
            self.viewing.seek(0)
            self.is_held = False
        else:
            self.is_held = not self.is_held

    def _jump(self, way: int) -> None:
        self.viewing.seek(self.viewing.time_s + way * (NUDGE_S if self.is_held else JUMP_S))

    def _change_speed(self, way: int) -> None:
        self.speed = SPEEDS[int(clamp(SPEEDS.index(self.speed) + way, 0, len(SPEEDS) - 1))]

    def _go_to_mark(self, way: int) -> None:
        viewing = self.viewing
        # While it plays, going back must get past the event that it has just gone to.
        slack_s = 1 if way < 0 and not self.is_held else NUDGE_S
        gaps_s = ((mark.time_s - LEAD_IN_S - viewing.time_s) * way for mark in viewing.marks)
        gap_s = min((each for each in gaps_s if each > slack_s), default=viewing.length_s)
        viewing.seek(viewing.time_s + gap_s * way)

    def _ask_for_clip(self) -> None:
        self._touch()
        self.game.push(ClipScreen(self.game, self, self.clip, self.timeline, self.draw_hud))

    def _close(self) -> None:
        while self in self.game.states:
            self.game.pop()
        self.viewing.close()

    def _leave(self) -> None:
        self._close()
        if self._results:
            self.game.push(self._results)
        else:
            self.viewing.scene.actions["restart"]()

    def _pause(self, spot: Spot | None) -> None:
        game, scene = self.game, self.viewing.scene

        def clip() -> None:
            game.pop()
            self._ask_for_clip()

        rows = [
            Row(N_("Save a clip"), clip),
            Row(N_("Photo mode"), lambda: game.push(Photo(game, self, scene))),
            Row(N_("Back to the results") if self._results else N_("Fly it yourself"), self._leave),
        ]
        game.push(Pause(game, self, spot, partial(self.command, "to start"), self._help, rows))

    def _help(self) -> None:
        def keys() -> list[tuple[str, ...]]:
            on_gamepad = self.game.devices.on_gamepad()
            return [*controls.help_rows(on_gamepad), *([] if on_gamepad else global_help())]

        self.game.push(Help(self.game, self, keys))
