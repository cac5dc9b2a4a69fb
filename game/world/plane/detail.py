"""An imported model's two levels of detail: a full one for GPUs, and a coarse one for software."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.frame import NO_MESH, Part
from game.geometry.mesh import COLOUR, UV, Array, Mesh, joined
from game.geometry.simplify import clustered, simplified

FULL_TRIANGLES = 200_000
# More than the first figure is too slow without a GPU, and is reduced to the second.
MOST_IN_SOFTWARE, COARSE_TRIANGLES = 10_000, 5_000
# Texels with this much alpha hide what lies behind them.
SOLID_ALPHA = 0.9
# The coarse level has no textures. Triangles are left out of it where theirs has less alpha.
COARSE_ALPHA = 0.5


def with_levels_of_detail(parts: Sequence[Part]) -> list[Part]:
    """Parts that look alike become one, and the solid ones come first."""
    alike: dict[Part, list[Mesh]] = defaultdict(list)
    meshes = simplified([part.mesh for part in parts], FULL_TRIANGLES)
    for part, mesh in zip(parts, meshes, strict=True):
        if len(mesh.triangles):
            alike[part._replace(mesh=NO_MESH)].append(mesh)
    full = [look._replace(mesh=_two_sided(joined(each).welded())) for look, each in alike.items()]
    is_dense = sum(len(part.mesh.triangles) for part in full) > MOST_IN_SOFTWARE
    layers = [
        layer for part in (_with_coarse(full) if is_dense else full) for layer in _layers(part)
    ]
    return sorted(layers, key=lambda part: not part.is_solid)


def _layers(part: Part) -> list[Part]:
    """What is blended hides nothing, so a clear texture's solid texels are first drawn as solid."""
    if not part.see_through or part.opacity < 1:
        return [part]
    solid = part._replace(see_through=False, alpha_cutoff=SOLID_ALPHA)
    return [solid, part._replace(coarse=part.coarse and Part(NO_MESH))]


def _with_coarse(parts: Sequence[Part]) -> list[Part]:
    """The first part of each opacity carries the coarse mesh of them all, to be drawn at once."""
    groups: dict[float, list[Part]] = defaultdict(list)
    for part in parts:
        groups[part.opacity].append(part)
    baked = {opacity: joined(map(_with_texture_baked, group)) for opacity, group in groups.items()}
    triangles_left, carriers = COARSE_TRIANGLES, []
    # Each gets its share by area. The smallest go first, and leave to the others what they spare.
    for opacity in sorted(baked, key=lambda opacity: len(baked[opacity].triangles)):
        area_left = sum(mesh.area for mesh in baked.values())
        mesh, (first, *others) = baked.pop(opacity), groups[opacity]
        coarse = clustered(mesh, int(triangles_left * mesh.area / (area_left or 1)))
        triangles_left -= len(coarse.triangles)
        carriers.append(first._replace(coarse=Part(_two_sided(coarse))))
        carriers += [part._replace(coarse=Part(NO_MESH)) for part in others]
    return carriers


def _with_texture_baked(part: Part) -> Mesh:
    if not part.pictures:
        return part.mesh
    mesh, uv = part.mesh, part.mesh.vertices[:, UV]
    mesh = mesh.filled(COLOUR, mesh.vertices[:, COLOUR] * _texels(part, uv)[:, :3])
    if part.see_through or part.alpha_cutoff:
        alphas = _texels(part, uv[mesh.triangles].mean(1))[:, 3]
        return Mesh(mesh.vertices, mesh.triangles[alphas >= (part.alpha_cutoff or COARSE_ALPHA)])
    return mesh


def _texels(part: Part, uv: Array) -> Array:
    pixels, wraps = part.pictures[0].pixels, part.pictures[0].wraps
    size = np.array(pixels.shape[1::-1])
    within = np.where(wraps, np.nan_to_num(uv) % 1, np.nan_to_num(uv).clip(0, 1))
    column, row = np.minimum((within * size).astype(int), size - 1).T
    return np.asarray(pixels[row, column] / 255)


def _two_sided(mesh: Mesh) -> Mesh:
    return replace(mesh, two_sided=True)
