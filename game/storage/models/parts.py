"""Turns Assimp's surfaces into parts, with their colours, textures and opacity."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.frame import Part, Picture
from game.geometry.mesh import UV, Array, Mesh
from game.i18n import _
from game.storage.models.assimp import Surface
from game.storage.models.formats.base import Format, Skin, uv_transform
from game.storage.models.textures import Textures

# Assimp's kinds of texture.
DIFFUSE, OPACITY, BASE_COLOUR = 1, 8, 12
PLAIN_COLOUR, GLOSS = (0.8, 0.8, 0.8), 0.6
FARTHEST_POINT = 1e15
# A file's own normals are used if at least this share of them are not zero.
USABLE_NORMALS = 0.9


def parts_of(surfaces: Sequence[Surface], model: Format, spare_picture: str) -> list[Part]:
    """`spare_picture` is for a model of one surface that names no texture."""
    skins = [_skin(surface, model) if surface.uv_sets else None for surface in surfaces]
    if spare_picture and len(surfaces) == 1 and surfaces[0].uv_sets:
        skins = [Skin(spare_picture, alpha_cutoff=0)]
    textures = Textures(model, len({skin.picture for skin in skins if skin}))
    parts = []
    for surface, skin, opacity in zip(surfaces, skins, _opacities(surfaces), strict=True):
        picture = textures.picture(skin) if skin else None
        part = Part(_painted(surface, model, picture is not None), opacity=opacity)
        parts.append(_textured(part, surface, skin, picture) if skin and picture else part)
    return parts


def _skin(surface: Surface, model: Format) -> Skin | None:
    material = surface.material
    skin = model.skins.get(material.get("NAME", "")) or _assimps_skin(surface, model)
    if skin and not (model.ALPHA_IS_OPACITY or skin.opacity_map):
        # Games keep other things in the alpha, such as gloss.
        return replace(skin, alpha_cutoff=0)
    return skin


def _assimps_skin(surface: Surface, model: Format) -> Skin | None:
    material, maps = surface.material, surface.material["TEXTURES"]
    if not (pictures := maps.get(DIFFUSE) or maps.get(BASE_COLOUR)):
        return None
    skin = Skin(pictures[0], maps.get(OPACITY, [""])[0])
    # assimp-py keeps the placing of only a material's last texture, which may be a light map.
    if material.get("TEXTURE_BASE") not in (skin.picture, skin.opacity_map):
        return skin
    u, v, *scale, angle = material.get("UVTRANSFORM_BASE", (0, 0, 1, 1, 0))
    to_pivot = uv_transform([model.UV_PIVOT] * 2, [1, 1])
    transform = to_pivot @ uv_transform([u, v], scale, angle) @ np.linalg.inv(to_pivot)
    return replace(skin, uv_set=int(material.get("UVWSRC_BASE") or 0), transform=transform)


def _opacities(surfaces: Sequence[Surface]) -> list[float]:
    written = np.array([surface.material.get("OPACITY", 1) for surface in surfaces], float)
    opacities = np.nan_to_num(written, nan=1).clip(0, 1)
    # Some programs write the transparency in its place. Nobody means most of a model to be unseen.
    unseen = np.average(opacities == 0, weights=[len(surface.triangles) for surface in surfaces])
    is_inverted = unseen > 0.5 and opacities.max() < 1
    return [float(each) for each in (1 - opacities if is_inverted else opacities)]


def _painted(surface: Surface, model: Format, is_textured: bool) -> Mesh:
    if not np.isfinite(surface.points).all() or np.abs(surface.points).max() > FARTHEST_POINT:
        raise ValueError(_("some of its points are NaN or out of range"))
    normals = surface.normals
    is_usable = normals is not None and normals.any(1).mean() > USABLE_NORMALS
    mesh = Mesh.of(surface.points, surface.triangles, normals if is_usable else None)
    colour: Array = np.array(surface.material.get("COLOR_DIFFUSE", PLAIN_COLOUR)[:3])
    # Only glTF tints a texture or vertex colours. Elsewhere they take the colour's place.
    if not model.LINEAR_COLOURS and (is_textured or surface.colours is not None):
        colour = np.ones(3)
    if surface.colours is not None:
        colour = colour * surface.colours
    # Our colours are as the screen shows them.
    shown = np.nan_to_num(colour).clip(0, 1) ** (0.5 if model.LINEAR_COLOURS else 1)
    return mesh.painted(shown, GLOSS)


def _textured(part: Part, surface: Surface, skin: Skin, picture: Picture) -> Part:
    uv = surface.uv_sets[skin.uv_set if 0 <= skin.uv_set < len(surface.uv_sets) else 0]
    if skin.transform is not None:
        uv = uv @ skin.transform[:2, :2].T + skin.transform[:2, 2]
    # A picture's rows are counted from the top.
    part = part._replace(mesh=part.mesh.filled(UV, uv * (1, -1) + (0, 1)), pictures=(picture,))
    if skin.alpha_cutoff == 0 or picture.pixels[..., 3].min() == 255:
        return part
    if skin.alpha_cutoff is None:
        return part._replace(see_through=True)
    return part._replace(alpha_cutoff=skin.alpha_cutoff)
