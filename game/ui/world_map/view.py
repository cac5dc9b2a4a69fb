"""Which part of the world a map shows. It goes round from east to west."""

import math

from game.geometry.transforms import clamp
from game.scenes.readouts import Spot
from game.ui.widgets.board import Box
from game.world.globe import Location, wrapped

# In units of the canvas for a degree of latitude.
CLOSEST, CLOSE = 70.0, 20.0
# From this scale on, land has its true shape at the middle of the map.
TRUE_FROM = 16.0
NARROWEST = 0.35
GLIDE_PER_S = 9.0


class MapView:
    def __init__(self) -> None:
        self.box = Box(0, 0, 360, 180)
        self.centre, self.scale = Location(0, 10), 0.0
        self._goal: tuple[Location, float] | None = None
        self._settle()

    def place_in(self, box: Box) -> None:
        self.box = box
        self._settle()

    @property
    def middle(self) -> Spot:
        return self.box.x + self.box.width / 2, self.box.y + self.box.height / 2

    @property
    def scale_east(self) -> float:
        share = clamp((self.scale - self._widest) / max(TRUE_FROM - self._widest, 1), 0, 1)
        true = max(math.cos(math.radians(self.centre.latitude)), NARROWEST)
        return self.scale * (1 + (true - 1) * share)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """West, north, east and south. East may lie beyond 180°."""
        north, west = self.location_at(self.box[:2])
        across, down = self.box.width / self.scale_east, self.box.height / self.scale
        return west, north, west + across, north - down

    def spot_of(self, location: Location) -> Spot:
        (x, y), east = self.middle, wrapped(location.longitude - self.centre.longitude)
        south = self.centre.latitude - location.latitude
        return x + east * self.scale_east, y + south * self.scale

    def location_at(self, spot: Spot) -> Location:
        x, y = self.middle
        latitude = clamp(self.centre.latitude - (spot[1] - y) / self.scale, -90, 90)
        return Location(latitude, wrapped(self.centre.longitude + (spot[0] - x) / self.scale_east))

    def pan(self, moved: Spot) -> None:
        """The land moves by this much."""
        x, y = self.middle
        self.centre, self._goal = self.location_at((x - moved[0], y - moved[1])), None
        self._settle()

    def zoom(self, factor: float, about: Spot) -> None:
        held = self.location_at(about)
        self.scale *= factor
        self._settle()
        # North first, for the latitude sets the scale from east to west.
        self.pan((0, about[1] - self.spot_of(held)[1]))
        self.pan((about[0] - self.spot_of(held)[0], 0))

    def glide_to(self, location: Location, scale: float) -> None:
        self._goal = location, clamp(scale, self._widest, CLOSEST)

    def update(self, seconds: float) -> None:
        if not (self._goal and seconds):
            return
        (goal, scale), share = self._goal, 1 - math.exp(-GLIDE_PER_S * seconds)
        before, (north, east) = self.spot_of(goal), self.centre
        self.scale *= (scale / self.scale) ** (share * 0.6)
        north += (goal.latitude - north) * share
        self.centre = Location(north, wrapped(east + wrapped(goal.longitude - east) * share))
        self._settle()
        if math.dist(before, self.spot_of(goal)) < share and abs(scale / self.scale - 1) < 0.02:
            self._goal = None

    @property
    def _widest(self) -> float:
        """The scale at which the world just fills the box."""
        return max(self.box.width / 360, self.box.height / 180)

    def _settle(self) -> None:
        self.scale = clamp(self.scale, self._widest, CLOSEST)
        limit = max(90 - self.box.height / self.scale / 2, 0)
        self.centre = self.centre._replace(latitude=clamp(self.centre.latitude, -limit, limit))
