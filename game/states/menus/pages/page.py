"""A page of tiles, with a card below that tells of the highlighted one."""

import random
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from game.geometry.transforms import clamp
from game.i18n import N_, _
from game.loading.endless import NEW_SEEDS
from game.states.menus.pages import level_cards
from game.states.menus.pages.level_cards import Card
from game.states.state import Game, State
from game.storage.level_files.levels import Entry
from game.ui.drawing.canvas import Canvas
from game.ui.widgets import tiles
from game.ui.widgets.board import Box, Button
from game.ui.widgets.tiles import Tile

GROUP = "page"
MORE = "more"
NEW_LAND = N_("New land")


class Offer(NamedTuple):
    """Something to choose. What is shown of it is made as needed, in the language of the moment."""

    key: str
    tile: Callable[[], Tile]
    card: Callable[[], Card]
    press: Callable[[], object]
    entry: Entry | None = None


class Page:
    """The menu asks for its buttons after each input, and has it draw what lies beneath them."""

    # With more than this, the last tile turns to the next sheet.
    MOST_TILES = 12

    def __init__(self, game: Game, menu: State, own: Sequence[Entry], every: Sequence[Entry]):
        """`own` are the levels of its kind, out of `every` level that there is."""
        self.game, self.menu, self.own, self.every = game, menu, own, every
        self._offers = {offer.key: offer for offer in self.offers()}
        # The key of the highlighted offer.
        self.current = next(iter(self._offers), "")
        # They read the bests from their files, so each is made once.
        self._tile = cache(lambda key: self._offers[key].tile())
        self._card = cache(lambda key: self._offers[key].card())

    def offers(self) -> list[Offer]:
        return [self.offer_of(entry) for entry in self.own]

    def keys_set(self) -> dict[str, object]:
        """The level's keys that are set for each of its levels."""
        return self.game.opponents()

    def offer_of(self, entry: Entry) -> Offer:
        def chosen() -> Entry:
            return entry.with_keys(self.keys_set())

        return Offer(
            entry.id,
            lambda: level_cards.tile_of(self.game, entry),
            lambda: level_cards.card_of(self.game, chosen()),
            lambda: self._fly(chosen()),
            entry,
        )

    def highlight(self, key: str) -> bool:
        """Gives whether it offers such a thing."""
        self.current = key if key in self._offers else self.current
        return key in self._offers

    def show_played(self, entry: Entry) -> bool:
        """Highlights what the player has just flown, if that is on this page."""
        return self.highlight(entry.id)

    def forget(self) -> None:
        """What the tiles and cards say may have changed."""
        self._tile.cache_clear()
        self._card.cache_clear()

    def take_world(self, entry: Entry) -> bool:
        return False

    def paste(self, read: Callable[[], str]) -> None: ...

    @property
    def has_new_land(self) -> bool:
        return self.current in self._offers and _has_new_land(self._offers[self.current])

    def fly_new_land(self, key: str) -> None:
        entry = self._offers[key].entry
        assert entry
        self.game.play(entry.with_keys(self.keys_set()).with_seed(random.randrange(NEW_SEEDS)))

    def buttons(self, room: Box) -> list[Button]:
        keys, per_sheet = self._shown_keys(), self.MOST_TILES - 1
        if len(keys) <= self.MOST_TILES:
            return self._buttons_for(keys, tiles.grid(self._parts(room)[1], len(keys)))
        sheet, sheets = keys.index(self.current) // per_sheet, -(-len(keys) // per_sheet)
        boxes = tiles.grid(self._parts(room)[1], self.MOST_TILES)
        more = Tile(_("More"), icon="forward", note=f"{sheet + 1} / {sheets}")
        turn = partial(self.highlight, keys[(sheet + 1) % sheets * per_sheet])
        return [
            *self._buttons_for(keys[sheet * per_sheet :][:per_sheet], boxes),
            Button(MORE, GROUP, boxes[-1], partial(tiles.draw_tile, more), turn),
        ]

    def draw(self, canvas: Canvas, room: Box) -> None:
        level_cards.draw_card(canvas, self._card(self.current), self._parts(room)[0])

    def _shown_keys(self) -> list[str]:
        return list(self._offers)

    def _parts(self, room: Box) -> tuple[Box, Box]:
        """The card's, and the tiles'."""
        return room.cut_bottom(clamp(room.height * 0.25, 104, 124), tiles.GAP + 2)

    def _buttons_for(self, keys: Sequence[str], boxes: Sequence[Box]) -> list[Button]:
        buttons = []
        for key, box in zip(keys, boxes, strict=False):
            offer = self._offers[key]
            draw = partial(tiles.draw_tile, self._tile(key))
            buttons.append(Button(key, GROUP, box, draw, offer.press, key == self.current))
            if _has_new_land(offer) and key == self.current:
                corner = Box(box.right - 86, box.y + 6, 80, 26)
                chip, press = partial(tiles.draw_chip, _(NEW_LAND)), partial(self.fly_new_land, key)
                buttons.append(Button(NEW_LAND, GROUP, corner, chip, press, is_for_mouse=True))
        return buttons

    def _fly(self, entry: Entry) -> None:
        if lock := level_cards.lock_of(self.game, entry):
            self.game.notify(lock, "lock")
        else:
            self.game.brief(entry)


def notice(page: Page, title: str, icon: str, hint: str, told: Callable[[], str]) -> Offer:
    """A tile that only explains."""
    return Offer(
        title,
        lambda: Tile(_(title), icon=icon),
        lambda: Card(_(title), _(hint)),
        lambda: page.game.notify(told(), title),
    )


def _has_new_land(offer: Offer) -> bool:
    return bool(offer.entry and offer.entry.section == "free" and not offer.entry.level.heightmap)
