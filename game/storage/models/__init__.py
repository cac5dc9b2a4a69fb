"""Reads models, with their colours and textures."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.errors import PlayerError
from game.frame import Part
from game.i18n import _
from game.storage.files import blamed_on, undamaged
from game.storage.models import assimp, limits, sources
from game.storage.models.formats.ac3d import Ac3d
from game.storage.models.formats.base import Format, no_triangles
from game.storage.models.formats.collada import Collada
from game.storage.models.formats.fbx import fbx
from game.storage.models.formats.gltf import Gltf
from game.storage.models.formats.obj import Obj
from game.storage.models.formats.ply import Ply
from game.storage.models.formats.stl import Stl
from game.storage.models.formats.three_ds import ThreeDs
from game.storage.models.parts import parts_of
from game.storage.models.sources import Source

# Of a zip with several formats, the first is read: they are in the order of how much they keep.
FORMATS: dict[str, Callable[[bytes, Source], Format]] = {
    ".glb": Gltf,
    ".gltf": Gltf,
    ".obj": Obj,
    ".fbx": fbx,
    ".dae": Collada,
    ".ac": Ac3d,
    ".3ds": ThreeDs,
    ".ply": Ply,
    ".stl": Stl,
}
SUFFIXES = tuple(FORMATS)
SKIN_WORDS = ("diffuse", "albedo", "color", "colour", "texture")
SKIN_ENDINGS = [
    word + suffix
    for word in ("", *(gap + word for word in SKIN_WORDS for gap in "_ -"))
    for suffix in sources.PICTURES
]


class Model(NamedTuple):
    parts: list[Part]
    # For the player: what is left out, and why.
    notices: tuple[str, ...]


def read(path: Path) -> Model:
    """As the file has it: any size, any axes."""
    if path.suffix.lower() not in (*SUFFIXES, ".zip"):
        text = _("{path}: a model's name ends in one of {suffixes} .zip")
        raise PlayerError(text.format(path=path, suffixes=" ".join(SUFFIXES)))
    with blamed_on(path), undamaged(path), sources.opened(path, SUFFIXES) as source:
        model = _inspected(source)
        surfaces = assimp.surfaces(model.for_assimp())
        if not surfaces:
            raise no_triangles()
        limits.check_triangles(sum(len(surface.triangles) for surface in surfaces))
        parts = parts_of(surfaces, model, _spare_picture(model))
        if not np.ptp(np.concatenate([part.mesh.points for part in parts]), axis=0).any():
            raise ValueError(_("all of its points lie in one place"))
    line = _("{name}: {notice}")
    return Model(parts, tuple(line.format(name=path.name, notice=n) for n in source.notices))


def is_model_archive(path: Path) -> bool:
    """Whether it is a zip that holds a model and no heights. Only its list of names is read."""
    return path.suffix.lower() == ".zip" and sources.holds_model(path, SUFFIXES)


def is_model(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or is_model_archive(path)


def files_of(path: Path) -> list[Path]:
    """The model, and then the materials, buffers and textures that it names and that are there."""
    if path.suffix.lower() == ".zip":
        return [path]
    source = sources.Folder(path)
    # What is wrong with a model is told when it is read.
    with suppress(OSError, ValueError), undamaged():
        model = _inspected(source)
        for name in dict.fromkeys(model.pictures):
            if name not in model.embedded:
                source.find(name)
        _spare_picture(model)
    return [*dict.fromkeys([path, *(file for file in source.found if isinstance(file, Path))])]


def _inspected(source: Source) -> Format:
    data = sources.content(source.model, limits.LARGEST_BYTES)
    return FORMATS[sources.suffix_of(source.model)](data, source)


def _spare_picture(model: Format) -> str:
    """With no material to say so, a picture named after the model is most likely its skin."""
    has_no_uvs = isinstance(model, Stl)
    file = None if model.pictures or has_no_uvs else model.source.namesake(SKIN_ENDINGS)
    return file.name if file else ""
