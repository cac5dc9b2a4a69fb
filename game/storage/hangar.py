"""Finding and reading aircraft."""

from pathlib import Path

from game import paths
from game.errors import PlayerError
from game.storage.files import checked, read_toml
from game.storage.levels import named, toml_files
from game.world.plane import airframe
from game.world.plane.aircraft import Aircraft


def aircraft_files() -> dict[str, Path]:
    return toml_files(paths.RESOURCES / "aircraft", paths.saves() / "aircraft")


def load(name: str, beside: Path = Path()) -> tuple[Aircraft, airframe.Airframe]:
    path = named(name, aircraft_files(), "aircraft", beside)
    aircraft = checked(read_toml(path), Aircraft, path)
    if not aircraft.hull and not aircraft.wing:
        raise PlayerError(f"{path}: an aircraft needs a [[hull]] or a [[wing]]")
    return aircraft, airframe.build(aircraft)


def blurbs() -> str:
    shipped = toml_files(paths.RESOURCES / "aircraft").values()
    return " ".join("{name}: {blurb}.".format_map(read_toml(path)) for path in shipped)


def if_known(name: str) -> str | None:
    """A friend's replay may name an aircraft that is not here."""
    return name if name in aircraft_files() else None
