"""What a plane carries besides its cannon. It all comes back slowly, so no fight runs dry."""

from game.world.plane.aircraft import Arms

MISSILE_S, ROCKET_S, FLARE_S = 14, 2.5, 7


class Stores:
    """A part of one is being reloaded."""

    def __init__(self, arms: Arms) -> None:
        self._full = arms
        self.missiles, self.rockets = float(arms.missiles), float(arms.rockets)
        self.flares = float(arms.flares)

    def refill(self, seconds: float) -> None:
        self.missiles = min(self._full.missiles, self.missiles + seconds / MISSILE_S)
        self.rockets = min(self._full.rockets, self.rockets + seconds / ROCKET_S)
        self.flares = min(self._full.flares, self.flares + seconds / FLARE_S)
