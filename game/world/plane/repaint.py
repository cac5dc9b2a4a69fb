"""A plane in a racer's own colour."""

from dataclasses import replace

import numpy as np

from game.frame import Part
from game.geometry.mesh import COLOUR, GLOW, rgb
from game.world.plane.airframe import PlaneModel

# Paint darker than this, such as glass and soot, stays as it is.
DARK = 0.45
# Paint whose channels differ by more than this is trim, and turns white.
VIVID = 0.4


def repainted(model: PlaneModel, paint: str) -> PlaneModel:
    parts = [_repainted(part, paint) for part in model.airframe.parts]
    far = model.airframe.far and _repainted(Part(model.airframe.far), paint).mesh
    return model._replace(airframe=replace(model.airframe, parts=parts, far=far))


def _repainted(part: Part, paint: str) -> Part:
    colours = part.mesh.vertices[:, COLOUR].copy()
    is_paint = (colours.max(1) > DARK) & (part.mesh.vertices[:, GLOW] == 0)
    is_trim = is_paint & (np.ptp(colours, axis=1) > VIVID)
    colours[is_paint] = rgb(paint)
    # On a plane that is vivid nearly all over, that is its main colour.
    if is_trim.sum() < is_paint.sum() / 2:
        colours[is_trim] = 1
    mesh = part.mesh.filled(COLOUR, colours)
    return part._replace(mesh=mesh, coarse=part.coarse and _repainted(part.coarse, paint))
