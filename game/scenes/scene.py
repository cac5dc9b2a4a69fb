"""What every scene offers to the states that run it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from game.frame import Frame
from game.scenes.readouts import Hum, Map, Readouts
from game.world.controls import Controls
from game.world.plane.track import Track

Outcome = Literal["running", "finished", "failed"]
Medal = Literal["gold", "silver", "bronze"]
MEDALS: tuple[Medal, ...] = ("gold", "silver", "bronze")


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


class Event(NamedTuple):
    """Something to hear, to read, or both."""

    sound: str = ""
    text: str = ""
    strength: float = 1
    prompt: Prompt | None = None
    # One of the actions that work everywhere.
    request: str = ""
    # A level file to go on to.
    opens: Path | None = None


def clock(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def points(score: float) -> str:
    return f"{score:,.0f}"


class Scoring(NamedTuple):
    shown: Callable[[float], str]
    lower_wins: bool
    # Gold, silver and bronze, as shares of the autopilot's score.
    shares: tuple[float, float, float]

    def rank(self, score: float) -> float:
        """The better score has the lower rank."""
        return score if self.lower_wins else -score

    def marks(self, par: float) -> list[float]:
        return [round(par * share, 2 if self.shown is clock else 0) for share in self.shares]


@dataclass(frozen=True)
class Result:
    outcome: Outcome = "running"
    time_s: float = 0
    score: float = 0
    crashes: int = 0
    # More keys for `simulate` to report.
    extras: Mapping[str, object] = field(default_factory=dict)
    details: Sequence[tuple[str, str]] = ()
    # Only a run without the autopilot can be a best.
    unaided: bool = True
    track: Track | None = None
    splits: Sequence[float] = ()
    map: Map | None = None


@dataclass
class Comfort:
    """The player's wishes about the camera. Scenes read it live."""

    fov_deg: float = 62
    reduced_motion: bool = False


class Scene(ABC):
    BINDINGS: ClassVar[tuple[Binding, ...]] = ()
    # For the help screen: what the mouse does, and keys that cannot be moved.
    OTHER_CONTROLS: ClassVar[tuple[tuple[str, str], ...]] = ()
    # Whether the player's steering settings and own keys apply.
    PILOTED: ClassVar[bool] = False
    PANEL_TAKES_ARROWS: ClassVar[bool] = False
    # How long the autopilot plays it when nobody says.
    usual_length_s = 60.0

    def __init__(self) -> None:
        self.time_s = 0.0
        self.autopilot = self.replaying = False
        self.comfort = Comfort()
        # Files besides the level's own that it was made from.
        self.sources: list[Path] = []
        self.scoring: Scoring | None = None
        # The autopilot's score, from which the medals are set.
        self.par: float | None = None
        self.actions: dict[str, Callable[[], object]] = {}
        # The session takes these away after each step.
        self.events: list[Event] = []

    @abstractmethod
    def step(self, controls: Controls) -> None:
        """Advance by STEP_S."""

    @abstractmethod
    def frame(self, alpha: float) -> Frame:
        """What is seen this share of the way from the step before to the latest one."""

    def rehearsal(self) -> Frame | None:
        """A frame of all that may come into view later, for the renderer to get ready for."""
        return None

    @abstractmethod
    def readouts(self) -> Readouts: ...

    @property
    def outcome(self) -> Outcome:
        return "running"

    def hum(self) -> Hum:
        return Hum()

    def race(self, ghost: Track | None, splits: Sequence[float]) -> None:
        """Show this run beside the player's, in a scene that can."""
        return

    def watch(self, flown: Track) -> None:
        """Play this run back, in a scene that can."""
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

    def medal(self, result: Result) -> Medal | None:
        if not self.scoring or self.par is None or result.outcome != "finished":
            return None
        rank, marks = self.scoring.rank, self.scoring.marks(self.par)
        won = (m for m, mark in zip(MEDALS, marks, strict=True) if rank(result.score) <= rank(mark))
        return next(won, None)

    def result(self) -> Result:
        return Result(time_s=self.time_s)

    def say(self, text: str, sound: str = "") -> None:
        self.events.append(Event(sound, text))
