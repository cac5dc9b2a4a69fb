"""Finding and reading aircraft."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from game import paths
from game.errors import PlayerError
from game.i18n import _
from game.storage import models, versioned
from game.storage.conditions import handling_digest
from game.storage.files import blamed_on, checked
from game.storage.finding import named, toml_files
from game.storage.level_files.levels import Entry
from game.storage.models.sources import in_any_case
from game.storage.saves.turns import ModelTurns, Turn
from game.storage.shared.bundle import is_bundle
from game.storage.shared.carried_aircraft import CarriedAircraft
from game.storage.shipped_tables import read_table
from game.storage.world_cache import cached
from game.world.plane import airframe, imported_model
from game.world.plane.aircraft import Aircraft
from game.world.plane.airframe import PlaneModel


class Craft(NamedTuple):
    model: PlaneModel
    path: Path
    # For an imported model: gives it a quarter turn, and remembers that.
    turned: Callable[[Turn, versioned.Notify], PlaneModel] | None = None
    # For the player: what is left out of an imported model, and why.
    notices: tuple[str, ...] = ()
    # Its name in the shared file that `path` then is.
    carried_as: str = ""

    @property
    def name(self) -> str:
        return self.carried_as or self.path.stem


def aircraft_files() -> dict[str, Path]:
    return toml_files(paths.RESOURCES / "aircraft", paths.saves() / "aircraft")


def _known_files() -> dict[str, Path]:
    """With the computer's own, which the menu does not offer."""
    return toml_files(paths.RESOURCES / "aircraft" / "computer") | aircraft_files()


def load(name: str, beside: Path = Path()) -> Craft:
    path = _find(name, beside) or named(name, aircraft_files(), "aircraft", beside)
    aircraft = _read(path)
    if aircraft.model:
        return _imported(aircraft, path, _written_in(path))
    if not aircraft.hull and not aircraft.wing:
        text = _("{path}: an aircraft needs a `model`, a [[hull]] or a [[wing]]")
        raise PlayerError(text.format(path=path))
    built = cached(aircraft, partial(airframe.build, aircraft))
    return Craft(PlaneModel(aircraft, built), path)


def names() -> dict[str, str]:
    """A shipped aircraft has its name in its file. A player's own goes by the file's name."""
    return {
        stem: _shipped_name(path) if path.is_relative_to(paths.RESOURCES) else stem
        for stem, path in aircraft_files().items()
    }


@cache
def _shipped_name(path: Path) -> str:
    return str(read_table(path)["name"])


def shipped() -> list[Aircraft]:
    return [_read(path) for path in toml_files(paths.RESOURCES / "aircraft").values()]


def exists(name: str, beside: Path = Path()) -> bool:
    return _find(name, beside) is not None


def name_or_path(path: Path) -> str:
    return path.stem if _known_files().get(path.stem) == path else str(path.resolve())


def of_level(name: str, entry: Entry) -> Craft:
    """One that this level names. A shared file holds its own."""
    if not (entry.bundle and name in entry.bundle.aircraft):
        # The folder of a shared file has nothing to do with it.
        return load(name, paths.RESOURCES if entry.bundle else entry.path.parent)
    with blamed_on(entry.path):
        return Craft(entry.bundle.aircraft[name].model(), entry.path, carried_as=name)


def source_of(name: str, entry: Entry) -> str | None:
    """What `of_level` takes for the aircraft that a run on this level names, if it is at hand."""
    if entry.bundle and name in entry.bundle.aircraft:
        return name
    return str(path.resolve()) if (path := _file_of(name, entry)) else None


def flown_in(name: str, entry: Entry) -> Craft | None:
    return of_level(source, entry) if (source := source_of(name, entry)) else None


def to_carry(path: Path) -> CarriedAircraft:
    aircraft = _read(path)
    if not aircraft.model:
        return CarriedAircraft(aircraft)
    model = in_any_case(path.parent / aircraft.model)
    parts, turns = models.read(model).parts, ModelTurns(model).given
    return CarriedAircraft.with_model(aircraft, parts, _written_in(path), turns)


def _file_of(name: str, entry: Entry) -> Path | None:
    """Of the aircraft that a run on this level names, if it is on this computer."""
    own = None if is_bundle(entry.path) else _find(entry.level.aircraft, entry.path.parent)
    return own if own and own.stem == name else _known_files().get(name)


def handling_now(name: str, entry: Entry) -> str | None:
    with suppress(PlayerError):
        if path := _file_of(name, entry):
            return handling_digest(_read(path), entry.level)
    return None


def _find(name: str, beside: Path) -> Path | None:
    """By its file, with or without the suffix, or else by the `name` in it. Case does not count."""
    known = _known_files()
    if name in known:
        return known[name]
    if os.path.isfile(path := in_any_case(beside / name)):
        return path
    wanted = name.strip().casefold()
    own_models = filter(models.is_model, sorted((paths.saves() / "aircraft").glob("[!.]*")))
    for path in (*known.values(), *own_models):
        if wanted in (path.stem.casefold(), path.name.casefold()):
            return path
    for path in known.values():
        # A mistake in one aircraft's file must not hide the others.
        with suppress(PlayerError):
            if str(read_table(path).get("name", path.stem)).casefold() == wanted:
                return path
    return None


def _is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def _read(path: Path) -> Aircraft:
    if _is_toml(path):
        return checked(read_table(path), Aircraft, path)
    return Aircraft(name=path.stem, model=path.name)


def _written_in(path: Path) -> Collection[str]:
    return read_table(path) if _is_toml(path) else ()


def _imported(aircraft: Aircraft, path: Path, written: Collection[str]) -> Craft:
    model = in_any_case(path.parent / aircraft.model)
    parts, notices = models.read(model)
    parts, turns = imported_model.drawable(parts), ModelTurns(model)

    def as_turned() -> PlaneModel:
        return imported_model.as_aircraft(parts, aircraft, written, turns.given)

    def turned(turn: Turn, notify: versioned.Notify) -> PlaneModel:
        turns.add(turn, notify)
        return as_turned()

    return Craft(as_turned(), path, turned, notices)
