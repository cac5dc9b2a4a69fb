"""The frame around two players' halves of the screen."""

from collections.abc import Sequence

from game.i18n import _
from game.scenes.scene import PLAYER_NAMES
from game.ui import theme
from game.ui.drawing.canvas import CENTRE, Canvas

DIVIDER_WIDTH, EDGE_HEIGHT, TAB_WIDTH, TAB_HEIGHT = 4, 4, 92, 20
# The halves' top corners meet in the middle, where notices would otherwise go.
CORNERS_HEIGHT = 236


def parts(canvas: Canvas, players: int) -> Sequence[Canvas]:
    """A canvas for each player. Halves are parted by a line, and say whose they are."""
    if players == 1:
        return [canvas]
    canvas.rect((canvas.width - DIVIDER_WIDTH) / 2, 0, DIVIDER_WIDTH, canvas.height, theme.INK)
    canvas.claimed.append((0, CORNERS_HEIGHT))
    halves = canvas.split()
    for half, name, colour in zip(halves, PLAYER_NAMES, theme.PLAYERS, strict=True):
        centre, bottom = half.width / 2, half.height - EDGE_HEIGHT
        half.rect(0, bottom, half.width, EDGE_HEIGHT, colour)
        half.rect(centre - TAB_WIDTH / 2, bottom - TAB_HEIGHT, TAB_WIDTH, TAB_HEIGHT, theme.PANEL)
        half.text(
            _(name).upper(),
            centre,
            bottom - 4,
            theme.legible(14, half.scale),
            colour,
            align=CENTRE,
            room=TAB_WIDTH,
        )
    return halves
