"""Packs a loaded level, with its land, its aircraft and a ghost, into one file for a friend."""

from pathlib import Path

from msgspec.structs import replace

from game import paths
from game.errors import PlayerError
from game.i18n import _
from game.loading import unwatched
from game.loading.land import make_land, to_carry
from game.loading.loaded import Loaded
from game.scenes.flight.scene import FlightScene
from game.scenes.level import Level
from game.scenes.studio.recipe import StudioRecipe
from game.storage import hangar, versioned
from game.storage.carried_land import CarriedLand
from game.storage.conditions import handling_digest
from game.storage.files import blamed_on, write_whole
from game.storage.hangar import Craft
from game.storage.replays import Replay
from game.storage.saves.bests import Bests
from game.storage.shared import bundle as bundles
from game.storage.shared.bundle import LAND, Bundle
from game.storage.shared.carried_aircraft import CarriedAircraft
from game.storage.syntax.text import readable, to_json

LONGEST_NAME = 60


def can_be_shared(level: Level) -> bool:
    return level.scene in ("flight", "bounce")


def best_run(loaded: Loaded, bests: Bests) -> Replay | None:
    """The player's own, or else the one that the level came with."""
    own = loaded.conditions and bests.of(loaded.entry).ghost_for(loaded.conditions)
    return own or loaded.entry.shared_run


def write(loaded: Loaded, run: Replay | None, path: Path) -> Bundle:
    """With a `run` as its ghost. Nothing is written that the friend could not read."""
    if not can_be_shared(loaded.entry.level):
        raise PlayerError(_("Only a flight or a bounce can be shared"))
    with blamed_on(path):
        data = to_json(_packed(loaded, run if run and run.recording else None))
        if len(data) > versioned.LARGEST_MB * 10**6:
            text = _("it would have {size:.0f} MB, and the limit is {limit}. Use a smaller model")
            raise ValueError(text.format(size=len(data) / 10**6, limit=versioned.LARGEST_MB))
        bundle = bundles.decode(data, path)
        write_whole(path, data)
    return bundle


def _packed(loaded: Loaded, run: Replay | None) -> Bundle:
    level, hold = loaded.entry.level, _Hold(loaded)
    if run and level.new_seed:
        # The friend flies the worlds that this run went through.
        level = replace(level, terrain=run.conditions.level.terrain, new_seed=False)
    if loaded.craft:
        level = hold.with_aircraft(level, run)
    level = replace(
        level,
        aircraft=level.aircraft if loaded.craft else Level().aircraft,
        heightmap=level.heightmap and replace(level.heightmap, file=LAND),
        studio=StudioRecipe(),
        daily=False,
        order=Level().order,
    )
    land, digest = _land_of(loaded)
    if run:
        conditions = replace(run.conditions, level_id="", level=level, aircraft=level.aircraft)
        others = tuple(hold.names.get(name, level.aircraft) for name in run.other_aircraft)
        run = replace(run, conditions=conditions, other_aircraft=others, land=None)
    return Bundle(level=level, land_digest=digest, aircraft=hold.carried, land=land, ghost=run)


def _land_of(loaded: Loaded) -> tuple[CarriedLand | None, str]:
    """As it was loaded, whatever it came from. Land that a seed makes is left to the friend."""
    if loaded.conditions:
        return loaded.land, loaded.conditions.heights or ""
    assert isinstance(loaded.scene, FlightScene)
    land = make_land(loaded.entry, unwatched)
    return to_carry(loaded.entry, land, loaded.scene.venue), land.digest


class _Hold:
    """The aircraft that go along."""

    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded
        self.carried: dict[str, CarriedAircraft] = {}
        # What each is called in the shared file.
        self.names = {name: name for name in bundles.shipped_aircraft()}
        self._packed: dict[tuple[Path, str], str] = {}

    def with_aircraft(self, level: Level, run: Replay | None) -> Level:
        """The friend flies what the ghost flew, or else what the player is flying."""
        entry, flown = self._loaded.entry, self._loaded.craft
        assert flown
        if run and run.conditions.aircraft != flown.name:
            flown = hangar.flown_in(run.conditions.aircraft, entry) or flown
        own = flown if level.aircraft == flown.name else hangar.of_level(level.aircraft, entry)
        handlings = {handling_digest(each.model.aircraft, level) for each in (own, flown)}
        groups = (
            replace(each, aircraft=self._named(hangar.of_level(each.aircraft, entry)))
            if each.aircraft
            else each
            for each in level.unit
        )
        # The medals were set for the level's own aircraft.
        medals = level.medals if len(handlings) == 1 else None
        return replace(level, aircraft=self._named(flown), unit=tuple(groups), medals=medals)

    def _named(self, craft: Craft) -> str:
        if craft.path.is_relative_to(paths.RESOURCES):
            return craft.name
        key, bundle = (craft.path, craft.name), self._loaded.entry.bundle
        if key not in self._packed:
            if bundle and craft.carried_as:
                name, carried = craft.name, bundle.aircraft[craft.name]
            else:
                # Unlike the name of any aircraft of the friend's.
                name = f"{readable(craft.name)[:LONGEST_NAME]} (shared)"
                carried = hangar.to_carry(craft.path)
            name += f" {len(self.carried) + 1}" * (name in self.carried)
            self._packed[key] = self.names[craft.name] = name
            self.carried[name] = carried
        return self._packed[key]
