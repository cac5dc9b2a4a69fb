"""The list beside the world map: what the typed text finds, and which of that is chosen."""

from typing import NamedTuple

from game.errors import PlayerError
from game.geometry.transforms import clamp
from game.i18n import _
from game.storage.places import cache, coordinates, famous
from game.storage.places.coordinates import NoCoordinatesError
from game.world.globe import Location


class Choice(NamedTuple):
    """Its words are translated."""

    location: Location
    title: str
    note: str
    is_flown: bool


def choice_at(location: Location, is_flown: bool) -> Choice:
    title, place = _(famous.title_of(location)), famous.near(location)
    if place and place.at == location:
        note = f"{_(place.kind)} · {_(place.country)}"
    else:
        note = coordinates.shown(location) if place else famous.way_to(location)
    return Choice(location, title, note, is_flown)


class Choices:
    def __init__(self) -> None:
        flown = cache.flown()
        locations = dict.fromkeys([*flown, *(place.at for place in famous.places())])
        self.known = {each: choice_at(each, each in flown) for each in locations}
        # The first row that is in view, and how many there is room for.
        self.top, self.room = 0, 1
        self.chosen: Choice | None = None
        self.search("")

    def search(self, text: str) -> None:
        self.text, self.fault, self.top = text[: coordinates.LONGEST], "", 0
        self.rows = self._found() if text.strip() else list(self.known.values())
        self.chosen = self.rows[0] if self.rows else None

    def pick(self, location: Location) -> None:
        self.chosen = self._at(location.tidied())
        if self.chosen in self.rows:
            self.step(0)

    def step(self, rows: int) -> None:
        if self.rows:
            index = self.rows.index(self.chosen) + rows if self.chosen in self.rows else self.top
            index = int(clamp(index, 0, len(self.rows) - 1))
            self.chosen = self.rows[index]
            self.top = int(clamp(self.top, index - self.room + 1, index))

    def scroll(self, rows: int) -> None:
        self.top = int(clamp(self.top + rows, 0, max(len(self.rows) - self.room, 0)))

    def _at(self, location: Location) -> Choice:
        return self.known.get(location) or choice_at(location, is_flown=False)

    def _found(self) -> list[Choice]:
        try:
            return [self._at(coordinates.parse(self.text))]
        except NoCoordinatesError:
            rows = [self.known[place.at] for place in famous.search(self.text)]
            self.fault = _(
                "No famous place has that name. Click the map, or paste coordinates such as "
                "45.98, 7.66, or a link from any map"
            )
            return rows
        except PlayerError as error:
            self.fault = str(error)[:1].upper() + str(error)[1:]
            return []
