"""The page of real places: the world map, those that ship, and those flown lately."""

from collections.abc import Callable

from game.i18n import N_, _
from game.states.pages import level_cards
from game.states.pages.level_cards import Card
from game.states.pages.page import MOST_TILES, Offer, Page, notice
from game.states.world_map.screen import WorldMapScreen
from game.storage import levels, opening
from game.storage.levels import Entry
from game.storage.places import cache, coordinates, fetching
from game.ui.tiles import Tile
from game.world.globe import Location

WORLD_MAP = N_("Anywhere on Earth")
WORLD_MAP_HINT = N_(
    "Click the world map, pick one of 100 famous places, or paste coordinates or a map link. A "
    "place is downloaded the first time that you fly it, and then works offline."
)
HEIGHTMAP_HINT = N_(
    "Fly heights of your own: drop a .hgt, GeoTIFF, .asc or picture of heights on this window. "
    "OpenTopography and USGS EarthExplorer have the whole Earth for free."
)


class RealPlacesPage(Page):
    def offers(self) -> list[Offer]:
        world_map = Offer(
            WORLD_MAP,
            lambda: Tile(_(WORLD_MAP), levels.picture_of("world-map"), note=_("World map")),
            lambda: Card(_(WORLD_MAP), _(WORLD_MAP_HINT)),
            self._open_map,
        )
        drop = notice(self, N_("Drop a heightmap"), "drop", HEIGHTMAP_HINT, self._told)
        shipped = super().offers()
        # The map lists them all.
        latest = cache.flown()[: max(MOST_TILES - len(shipped) - 2, 0)]
        return [world_map, *shipped, *map(self._flown, latest), drop]

    def show_played(self, entry: Entry) -> bool:
        """In any mode."""
        location = cache.location_of(entry.level.heightmap)
        return self.highlight(cache.id_of(location) if location else entry.id)

    def paste(self, read: Callable[[], str]) -> None:
        self._open_map().paste(read)

    def _open_map(self) -> WorldMapScreen:
        self.game.push(screen := WorldMapScreen(self.game))
        return screen

    def _flown(self, location: Location) -> Offer:
        entry = opening.real_place(location)

        def tile() -> Tile:
            return Tile(_(entry.level.title), cache.picture_of(location), "pin", _("Works offline"))

        def card() -> Card:
            text = f"{coordinates.shown(location)}. {_(fetching.CREDIT)}"
            return level_cards.card_of(self.game, entry)._replace(text=text)

        return self.offer_of(entry)._replace(tile=tile, card=card)

    def _told(self) -> str:
        return _("Drag the file from its folder onto this window")
