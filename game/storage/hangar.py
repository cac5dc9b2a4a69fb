"""Finding and reading aircraft, and remembering which way the player has turned a model."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msgspec import Struct

from game import paths
from game.errors import PlayerError
from game.storage import models, versioned
from game.storage.files import checked, read_toml
from game.storage.levels import named, toml_files
from game.world.plane import airframe, borrowed
from game.world.plane.aircraft import Aircraft
from game.world.plane.airframe import Airframe

TURNS_VERSION = 1
Turn = Literal["turn", "tip"]


class Turns(Struct):
    """For each model, by its file's name and size, the quarter turns that the player gave it."""

    version: int = TURNS_VERSION
    models: dict[str, list[Turn]] = {}


@dataclass(frozen=True)
class Craft:
    aircraft: Aircraft
    airframe: Airframe
    path: Path
    # For a model: gives it a quarter turn, and remembers that.
    turned: Callable[[Turn, versioned.Notify], tuple[Aircraft, Airframe]] | None = None


def aircraft_files() -> dict[str, Path]:
    return toml_files(paths.RESOURCES / "aircraft", paths.saves() / "aircraft")


def load(name: str, beside: Path = Path()) -> Craft:
    path = named(name, aircraft_files(), "aircraft", beside)
    if path.suffix.lower() != ".toml":
        return _borrowed(Aircraft(name=path.stem), path, path)
    aircraft = checked(read_toml(path), Aircraft, path)
    if aircraft.model:
        return _borrowed(aircraft, path.parent / aircraft.model, path)
    if not aircraft.hull and not aircraft.wing:
        raise PlayerError(f"{path}: an aircraft needs a `model`, a [[hull]] or a [[wing]]")
    return Craft(aircraft, airframe.build(aircraft), path)


def blurbs() -> str:
    shipped = toml_files(paths.RESOURCES / "aircraft").values()
    return " ".join("{name}: {blurb}.".format_map(read_toml(path)) for path in shipped)


def if_known(name: str) -> str | None:
    """A friend's replay may name an aircraft that is not here."""
    return name if name in aircraft_files() else None


def _borrowed(aircraft: Aircraft, model: Path, path: Path) -> Craft:
    parts, store = borrowed.drawable(models.read(model)), paths.saves() / "turns.json"
    key = f"{model.name} {model.stat().st_size}"
    try:
        turns = versioned.decode(store.read_bytes(), Turns, TURNS_VERSION, store).models.get(
            key, []
        )
    except (OSError, PlayerError):
        # A damaged file is set aside, and the player told, when it is next written.
        turns = []

    def turned(turn: Turn, notify: versioned.Notify) -> tuple[Aircraft, Airframe]:
        turns.append(turn)
        try:
            stored = versioned.read_own(store, Turns, TURNS_VERSION, notify) or Turns()
            versioned.write(store, Turns(models=stored.models | {key: turns}))
        except PlayerError as error:
            notify(f"The turn was not saved. {error}")
        return borrowed.as_aircraft(parts, aircraft, turns)

    return Craft(*borrowed.as_aircraft(parts, aircraft, turns), path, turned)
