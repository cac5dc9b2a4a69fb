"""Finding and reading aircraft, and remembering which way the player has turned a model."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from game import paths
from game.errors import PlayerError
from game.i18n import _
from game.storage import models, versioned
from game.storage.conditions import handling_digest
from game.storage.files import checked, read_toml
from game.storage.levels import Entry, named, toml_files
from game.world.plane import airframe, borrowed
from game.world.plane.aircraft import Aircraft
from game.world.plane.airframe import PlaneModel

TURNS_VERSION = 1
Turn = Literal["turn", "tip"]
TURNS: tuple[Turn, ...] = get_args(Turn)


class Turns(Struct):
    """For each model, by its file's name and size, the quarter turns that the player gave it."""

    version: int = TURNS_VERSION
    models: dict[str, list[Turn]] = {}


class Craft(NamedTuple):
    model: PlaneModel
    path: Path
    # For an imported model: gives it a quarter turn, and remembers that.
    turned: Callable[[Turn, versioned.Notify], PlaneModel] | None = None


class Handling(NamedTuple):
    digest: str
    path: Path


def aircraft_files() -> dict[str, Path]:
    return toml_files(paths.RESOURCES / "aircraft", paths.saves() / "aircraft")


def load(name: str, beside: Path = Path()) -> Craft:
    path = named(name, aircraft_files(), "aircraft", beside)
    aircraft = _read(path)
    if aircraft.model:
        return _imported(aircraft, path)
    if not aircraft.hull and not aircraft.wing:
        text = _("{path}: an aircraft needs a `model`, a [[hull]] or a [[wing]]")
        raise PlayerError(text.format(path=path))
    return Craft(PlaneModel(aircraft, airframe.build(aircraft)), path)


def blurbs() -> str:
    shipped = map(_read, toml_files(paths.RESOURCES / "aircraft").values())
    line = _("{name}: {blurb}.")
    return " ".join(line.format(name=_(each.name), blurb=_(each.blurb)) for each in shipped)


def exists(name: str, beside: Path = Path()) -> bool:
    return name in aircraft_files() or os.path.isfile(beside / name)


def name_or_path(path: Path) -> str:
    return path.stem if aircraft_files().get(path.stem) == path else str(path.resolve())


def file_of(name: str, entry: Entry) -> Path | None:
    """Of the aircraft that a run on this level names, if it is on this computer."""
    own, known = entry.path.parent / entry.level.aircraft, aircraft_files()
    is_own = own.stem == name and entry.level.aircraft not in known and os.path.isfile(own)
    return own if is_own else known.get(name)


def handling_now(name: str, entry: Entry) -> Handling | None:
    with suppress(PlayerError):
        if path := file_of(name, entry):
            return Handling(handling_digest(_read(path), entry.level), path)
    return None


def _read(path: Path) -> Aircraft:
    if path.suffix.lower() == ".toml":
        return checked(read_toml(path), Aircraft, path)
    return Aircraft(name=path.stem, model=path.name)


def _decode_turns(data: bytes, path: Path) -> Turns:
    return versioned.decode(data, Turns, TURNS_VERSION, path)


def _imported(aircraft: Aircraft, path: Path) -> Craft:
    model, store = path.parent / aircraft.model, paths.saves() / "turns.json"
    parts = borrowed.drawable(models.read(model))
    key = f"{model.name} {model.stat().st_size}"
    try:
        turns = _decode_turns(versioned.read_bytes(store), store).models.get(key, [])
    except PlayerError:
        # A damaged file is set aside, and the player told, when it is next written.
        turns = []

    def turned(turn: Turn, notify: versioned.Notify) -> PlaneModel:
        turns.append(turn)
        try:
            with versioned.locked(store):
                stored = versioned.read_own(store, _decode_turns, notify) or Turns()
                versioned.write(store, Turns(models=stored.models | {key: turns}))
        except PlayerError as error:
            notify(_("The turn was not saved. {error}").format(error=error))
        return borrowed.as_aircraft(parts, aircraft, turns)

    return Craft(borrowed.as_aircraft(parts, aircraft, turns), path, turned)
