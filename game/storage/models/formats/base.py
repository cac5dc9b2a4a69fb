"""What all formats have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from game.geometry.mesh import Array
from game.i18n import _
from game.storage.models.sources import Source

# A format's mark is looked for in this much of the start or the end of a file.
MARK_WITHIN = 65_536


@dataclass(frozen=True, eq=False)
class Skin:
    """A material's base texture, and how it is laid on."""

    # The names of pictures.
    picture: str
    opacity_map: str = ""
    uv_set: int = 0
    # Three by three, for u and v with their origin at the bottom left.
    transform: Array | None = None
    wraps: tuple[bool, bool] = (True, True)
    # Texels are left out below this alpha. With none, the alpha says how clear they are.
    alpha_cutoff: float | None = None


class Format(ABC):
    """Making one is quick: it checks the file, and finds the names of its pictures."""

    # Whether a texture's alpha makes it clear even when the material does not ask for that.
    ALPHA_IS_OPACITY = False
    LINEAR_COLOURS = False
    # The point of a texture that it is scaled and turned about.
    UV_PIVOT = 0.0

    def __init__(self, data: bytes, source: Source) -> None:
        self.data, self.source = data, source
        self.pictures: list[str] = []
        # By the picture's name.
        self.embedded: dict[str, bytes] = {}
        # By the material's name, where Assimp does not tell enough.
        self.skins: dict[str, Skin] = {}
        self.inspect()

    @abstractmethod
    def inspect(self) -> None: ...

    @abstractmethod
    def for_assimp(self) -> dict[str, bytes]:
        """Files by their names, the model first."""


def require(is_whole: object, kind: str) -> None:
    if not is_whole:
        raise ValueError(_("it is cut off, or not in the {kind} format").format(kind=kind))


def no_triangles() -> ValueError:
    return ValueError(_("there are no triangles in it"))


def uv_transform(offset: list[float], scale: list[float], angle: float = 0) -> Array:
    """Scales, turns anticlockwise, and then moves."""
    cos, sin = np.cos(angle), np.sin(angle)
    turn_and_move = np.array([[cos, -sin, offset[0]], [sin, cos, offset[1]], [0, 0, 1]])
    return np.asarray(turn_and_move @ np.diag([scale[0], scale[1], 1]))
