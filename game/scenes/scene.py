"""What every scene offers to the states that run it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

from game.frame import Frame
from game.i18n import N_, _
from game.scenes.breakdown import Comparison, Source
from game.scenes.free_camera import FreeCamera
from game.scenes.goals import GoalStatus
from game.scenes.readouts import Banner, Map, Plot, Readouts
from game.scenes.rows import Row
from game.scenes.scoring import Medal, MedalScores, Scoring
from game.scenes.soundscape import MENU_MUSIC, Origin, Soundscape
from game.world.controls import Controls
from game.world.flight.recording import Recording
from game.world.globe import Location

Outcome = Literal["running", "finished", "failed"]
# A pilot file's `fly`, which takes a cockpit, or the name of one of the game's own pilots.
PilotScript = Callable[[Any], Controls]
PilotChoice = str | PilotScript
PLAYER_NAMES = (N_("Player 1"), N_("Player 2"))
# Of their tags and their halves of the screen. The second one's plane is painted to match.
PLAYER_PAINTS = ("#ff701f", "#4d8dff")


def of_player(player: int | None, action: str) -> str:
    """An action's name where two play, which says whose it is. With None it is for both."""
    return f"both {action}" if player is None else f"player {player + 1} {action}"


class Binding(NamedTuple):
    """An action's default keys, by pyglet's names for them. The first is the one that is shown."""

    action: str
    keys: tuple[str, ...]
    label: str
    # With this shorter label it shows for the first seconds of a scene, and not only on F1.
    essential: str = ""


class Prompt(NamedTuple):
    title: str
    hint: str
    # Raises PlayerError if the text will not do.
    answer: Callable[[str], None]


class SidePanel(NamedTuple):
    """Rows that are worked beside the paused picture. The title is marked with `N_`."""

    title: str
    # Only those that apply just now.
    rows: Callable[[], Sequence[Row]]
    note: Callable[[], str] = str
    plot: Callable[[], Plot | None] = lambda: None


class Cue(NamedTuple):
    """Something to hear, to read, or both."""

    sound: str = ""
    text: str = ""
    strength: float = 1
    # A text takes the place of an earlier one on the same topic.
    topic: str = ""
    prompt: Prompt | None = None
    # One of the actions that work everywhere.
    request: str = ""
    # A level file to go on to.
    opens: Path | None = None
    # A real place to fly over.
    flies_to: Location | None = None
    # Without an origin, a sound has this pan: -1 is left, and 1 right.
    origin: Origin | None = None
    pan: float = 0
    # A chime's number in a streak, from 1, which sets its note.
    streak: int = 0


class PlayerResult(NamedTuple):
    """How it went for one of two players."""

    outcome: Outcome
    score: float
    details: Sequence[tuple[str, str]]
    is_winner: bool


@dataclass(frozen=True)
class Result:
    outcome: Outcome = "running"
    time_s: float = 0
    score: float = 0
    medal: Medal | None = None
    crashes: int = 0
    # More keys for `simulate` to report.
    extras: Mapping[str, object] = field(default_factory=dict)
    details: Sequence[tuple[str, str]] = ()
    # An assisted run sets no best, and the player gets no medal for it.
    is_assisted: bool = False
    # A run with any earns at most gold, and gives way to every best without.
    rewinds: int = 0
    recording: Recording | None = None
    splits: Sequence[float] = ()
    map: Map | None = None
    # How a fight ended, or which of two players won.
    ending: Banner | None = None
    # Where two play. Their run sets no best.
    players: Sequence[PlayerResult] = ()
    goals: Sequence[GoalStatus] = ()
    sources: Sequence[Source] = ()
    comparison: Comparison | None = None

    @property
    def goals_met(self) -> tuple[str, ...]:
        """Their keys. A goal counts only in a run that is finished."""
        is_finished = self.outcome == "finished"
        return tuple(goal.key for goal in self.goals if is_finished and goal.state == "met")


@dataclass
class Comfort:
    """The player's wishes about the camera. Scenes read it live."""

    fov_deg: float = 62
    reduced_motion: bool = False
    units: str = "metric"


class Scene(ABC):
    BINDINGS: ClassVar[tuple[Binding, ...]] = ()
    # For the help screen: what the mouse does, and keys that cannot be moved.
    OTHER_CONTROLS: ClassVar[tuple[tuple[str, str], ...]] = ()
    # A gamepad layout of its own, by button. The stick then leaves the panel alone.
    BUTTONS: ClassVar[Mapping[str, str]] = {}
    # With such a layout, for the help: what the stick and the direction pad do.
    STICKS: ClassVar[tuple[tuple[str, str], ...]] = (
        (N_("Stick"), N_("Orbit")),
        (N_("D-pad, A"), N_("Work the panel")),
    )
    # Whether the player's steering settings and own keys apply.
    PILOTED: ClassVar[bool] = False
    PANEL_TAKES_ARROWS: ClassVar[bool] = False
    HAS_PHOTO_MODE: ClassVar[bool] = False
    # How long the autopilot plays it when nobody says.
    usual_length_s = 60.0
    player_count = 1
    # A fight has its own gamepad layout, and a result even when it is lost.
    is_fight = False

    def __init__(self) -> None:
        self.time_s = 0.0
        self.replaying = False
        self.comfort = Comfort()
        self.scoring: Scoring | None = None
        self.medal_scores: MedalScores | None = None
        # Of the player's best.
        self.medal_held: Medal | None = None
        # In a level with a top ten, its scores from the best down.
        self.scores_to_beat: Sequence[float] = ()
        self.actions: dict[str, Callable[[], object]] = {}
        # The session takes these away after each step.
        self.cues: list[Cue] = []

    @abstractmethod
    def step(self, controls: Controls) -> None:
        """Advance by STEP_S."""

    def step_together(self, hands: Sequence[Controls]) -> None:
        """With each player's controls."""
        self.step(hands[0])

    @abstractmethod
    def frame(self, alpha: float) -> Frame:
        """What is seen this share of the way from the step before to the latest one."""

    def warm_up_frame(self) -> Frame | None:
        """A frame of all that may come into view later, for the renderer to get ready for."""
        return None

    @abstractmethod
    def readouts(self) -> Readouts: ...

    def readouts_of(self, player: int) -> Readouts:
        return self.readouts()

    def track(self, readouts: Readouts, player: int) -> bool:
        """Moves the marks of the last frame's read-outs on. False if all must be made anew."""
        return False

    @property
    def bindings(self) -> Sequence[Binding]:
        return self.BINDINGS

    @property
    def outcome(self) -> Outcome:
        return "running"

    @property
    def has_result(self) -> bool:
        """Whether it has ended in a way that leads to the results screen."""
        return self.outcome == "finished"

    def ending(self, player: int) -> Banner | None:
        """What a player is shown when the run is over for them."""
        return Banner(_("Finished")) if self.has_result else None

    def soundscape(self) -> Soundscape:
        return Soundscape(MENU_MUSIC)

    def hand_over(self, pilot: PilotChoice) -> None:
        """Let this pilot play, in a scene that has pilots."""
        return

    def attend(self, teaches: bool, counts_down: bool) -> None:
        """A human is about to play, and may be helped."""
        return

    @property
    def can_rewind(self) -> bool:
        return False

    def guide_rows(self) -> list[Row]:
        """The help that can be had just now, for the pause menu. Each resumes the scene."""
        return []

    def watch(self, run: Result) -> None:
        """Play this run back, in a scene that can."""
        return

    def recall(self, done: set[str], keep: Callable[[str], None]) -> None:
        """What the player has discovered here before, and how to keep what is new."""
        return

    def sky_rows(self) -> list[Row]:
        """The choices of hour and weather that the player has just now."""
        return []

    def side_panels(self) -> list[SidePanel]:
        """The pause menu has a row for each."""
        return []

    def begin_photo(self) -> FreeCamera:
        """In a scene that HAS_PHOTO_MODE. Its frames are from this camera until `end_photo`."""
        raise NotImplementedError

    def end_photo(self) -> None:
        return

    def succeed(self, older: Scene) -> None:
        """Keep the player's unsaved work from the scene that this one is a reload of."""
        return

    def carry_on_from(self, older: Scene) -> None:
        """Go on where the player was, in the scene that this one is with other land."""
        return

    def drag(self, right: float, down: float) -> None:
        return

    def let_go(self) -> None:
        """A drag has ended."""
        return

    def scroll(self, notches: float) -> None:
        return

    def take_model(self, path: Path) -> bool:
        """Gives whether the scene had a use of its own for a dropped model."""
        return False

    def medal(self, outcome: Outcome, score: float) -> Medal | None:
        if self.scoring and self.medal_scores and outcome == "finished":
            return self.scoring.medal(score, self.medal_scores)
        return None

    def goals(self) -> Sequence[GoalStatus]:
        """The level's side goals, as they stand."""
        return ()

    def result(self) -> Result:
        return Result(time_s=self.time_s)

    def say(self, text: str, sound: str = "", topic: str = "") -> None:
        self.cues.append(Cue(sound, text, topic=topic))
