"""The colours and type that every screen shares."""

from game.geometry.mesh import rgb
from game.scenes.scene import PLAYER_PAINTS

Colour = tuple[float, float, float, float]

WHITE: Colour = (1, 1, 1, 1)
MUTED: Colour = (0.74, 0.81, 0.9, 1)
ACCENT: Colour = (1, 0.44, 0.12, 1)
COOL: Colour = (0.4, 0.85, 1, 1)
GOOD: Colour = (0.45, 0.95, 0.55, 1)
ALERT: Colour = (1, 0.36, 0.3, 1)
FOE: Colour = (1, 0.17, 0.3, 1)
FRIEND: Colour = (0.3, 0.8, 1, 1)
OBJECTIVE: Colour = (1, 0.84, 0.15, 1)
WARNING: Colour = (1, 0.92, 0.3, 1)
DISH: Colour = (0.03, 0.07, 0.13, 0.72)
INK: Colour = (0.03, 0.05, 0.1, 1)
PANEL: Colour = (0.03, 0.055, 0.11, 0.84)
SHADE: Colour = (0.03, 0.055, 0.11, 0.55)
FAINT: Colour = (1, 1, 1, 0.16)
MEDALS: dict[str, Colour] = {
    "ace": (0.8, 0.55, 1, 1),
    "gold": (1, 0.8, 0.22, 1),
    "silver": (0.83, 0.87, 0.93, 1),
    "bronze": (0.85, 0.53, 0.3, 1),
}
PLAYERS: list[Colour] = [(*rgb(paint), 1) for paint in PLAYER_PAINTS]

BODY, STRONG, DISPLAY = "Regular", "Semibold", "BlackIt"
MARGIN = 26
SMALLEST_TYPE_PX = 10


def legible(size: float, scale: float) -> float:
    """A size of type, made larger on a canvas as small as half of a small window."""
    return max(size, min(SMALLEST_TYPE_PX / scale, size * 1.4))


def faded(colour: Colour, share: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * share
