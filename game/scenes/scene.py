"""What every scene offers to the states that run it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from game.frame import Frame
from game.scenes.readouts import Readouts
from game.world.controls import Controls

Outcome = Literal["running", "finished", "failed"]
Medal = Literal["gold", "silver", "bronze"]


class Binding(NamedTuple):
    """An action's default keys, by pyglet's names for them. The first is the one that is shown."""

    action: str
    keys: tuple[str, ...]
    label: str
    # With this shorter label it shows for the first seconds of a scene, and not only on F1.
    essential: str = ""


class Event(NamedTuple):
    """Something to hear, to read, or both."""

    sound: str = ""
    text: str = ""
    strength: float = 1


@dataclass(frozen=True)
class Result:
    outcome: Outcome = "running"
    time_s: float = 0
    score: float = 0
    medal: Medal | None = None
    crashes: int = 0
    extras: Mapping[str, object] = field(default_factory=dict)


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
    # How long the autopilot plays it when nobody says.
    usual_length_s = 60.0

    def __init__(self) -> None:
        self.time_s = 0.0
        self.autopilot = False
        self.comfort = Comfort()
        self.actions: dict[str, Callable[[], None]] = {}
        # The session takes these away after each step.
        self.events: list[Event] = []

    @abstractmethod
    def step(self, controls: Controls) -> None:
        """Advance by STEP_S."""

    @abstractmethod
    def frame(self, alpha: float) -> Frame:
        """What is seen this share of the way from the step before to the latest one."""

    @abstractmethod
    def readouts(self) -> Readouts: ...

    def result(self) -> Result:
        return Result(time_s=self.time_s)

    def say(self, text: str, sound: str = "") -> None:
        self.events.append(Event(sound, text))
