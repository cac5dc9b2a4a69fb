"""What is parked on aprons and decks."""

from game.geometry.mesh import Point, Rgb, rgb
from game.memory import cache_until_collected
from game.world.landmarks.settlements.model import GLASS, WHITE, Model, Rect

TYRE, TANK = rgb("#1e1e20"), rgb("#e9b81c")


def _section(z: float, y: float, radius_m: float) -> list[Point]:
    return [(0, y - radius_m, z), (radius_m, y, z), (0, y + radius_m, z), (-radius_m, y, z)]


@cache_until_collected
def parked_plane(body: Rgb, trim: Rgb, sweep_m: float) -> Model:
    """Its nose is toward -z."""
    model, y = Model(), 1.9
    waist = _section(-2, y, 1.2)
    model.loft(waist, _section(7, y + 0.4, 0.3), body)
    model.loft(waist[::-1], _section(-7, y - 0.2, 0), body)
    canopy = Rect(0, -2.4, 0.6, 1.9)
    model.loft(canopy.ring(y + 0.5), Rect(0, -2.2, 0, 0.6).ring(y + 1.7), GLASS)
    for side in (-1, 1):
        tip, tail = 7 * side, 2.8 * side
        wing = [(0, y, -2.6), (0, y, 1.4), (tip, y + 0.3, sweep_m), (tip, y + 0.3, sweep_m - 1.6)]
        model.sheet(wing, body)
        model.sheet([(0, y + 0.4, 4.6), (0, y + 0.4, 7), (tail, y + 0.4, 7.2)], trim)
    model.sheet([(0, y, 3.8), (0, y, 7), (0, y + 3, 7.4), (0, y + 3, 6.4)], trim)
    for x, z in ((-1.6, 0.4), (1.6, 0.4), (0, -4.4)):
        model.sheet([(x, 0, z - 0.5), (x, 0, z + 0.5), (x, y, z)], TYRE)
    model.solids += [Rect(0, 0, 1, 7).box(0, 3.4), Rect(0, sweep_m / 2 - 0.6, 7, 1.6).box(1.7, 2.3)]
    return model


def fuel_truck() -> Model:
    model, cab, tank = Model(), Rect(0, -4, 1.5, 1.2), Rect(0, 1.2, 1.6, 3.7)
    model.block(Rect(0, 0, 1.4, 4.6), 0, 1, TYRE)
    model.block(cab, 0.7, 3.3, WHITE, WHITE)
    model.panes(cab, 2, [0.5], heights=(2, 3), width_m=2.6)
    model.block(tank, 1, 2.8, TANK)
    model.loft(tank.ring(2.8), tank._replace(half_width_m=0.7).ring(3.6), TANK, TANK)
    model.solids.append(Rect(0, 0, 1.6, 5).box(0, 3.5))
    return model
