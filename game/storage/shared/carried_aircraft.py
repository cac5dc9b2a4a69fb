"""An aircraft inside a shared file.

A model goes as bare triangles and pixels, and never as the player's own files. So none of their
names, comments or authors go along, and no model reader runs on what a stranger has sent.
"""

import io
import zlib
from collections.abc import Collection, Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from PIL import Image

from game.frame import Part, Picture
from game.geometry.mesh import COLUMNS, JOINT, Array, Mesh
from game.geometry.simplify import simplified
from game.i18n import _
from game.storage.files import undamaged
from game.storage.models.textures import KEPT_SIDE
from game.storage.saves.turns import Turn
from game.world.plane import airframe, imported_model
from game.world.plane.aircraft import Aircraft
from game.world.plane.airframe import PlaneModel
from game.world.plane.detail import FULL_TRIANGLES
from game.world.recipes import Share

MOST_PARTS, MOST_TRIANGLES = 4096, 2 * FULL_TRIANGLES
LARGEST_VALUE, PICTURE_QUALITY = 1e9, 90
Count = Annotated[int, Meta(ge=1, le=3 * MOST_TRIANGLES)]
Side = Annotated[int, Meta(ge=1, le=KEPT_SIDE)]


class CarriedPicture(Struct, frozen=True):
    webp: bytes
    size: tuple[Side, Side]
    wraps: tuple[bool, bool]

    @classmethod
    def of(cls, picture: Picture) -> CarriedPicture:
        image, file = Image.fromarray(picture.pixels), io.BytesIO()
        # `exact` keeps the colours where the alpha is 0, for it may not be meant as clearness.
        image.save(file, "WEBP", quality=PICTURE_QUALITY, exact=True, method=2)
        return cls(file.getvalue(), image.size, picture.wraps)

    def unpacked(self) -> Picture:
        try:
            with undamaged(), Image.open(io.BytesIO(self.webp), formats=["WEBP"]) as image:
                if image.size == self.size:
                    return Picture(np.asarray(image.convert("RGBA")), self.wraps)
        except OSError, ValueError:
            pass
        raise _damaged()


class CarriedPart(Struct, frozen=True):
    vertex_count: Count
    triangle_count: Count
    # Little-endian float32 column by column, and rows of uint32. Both are compressed by zlib.
    vertices: bytes
    triangles: bytes
    picture: Annotated[int, Meta(ge=0)] | None
    opacity: Share
    see_through: bool
    alpha_cutoff: Share

    @classmethod
    def of(cls, part: Part, pictures: Sequence[Picture]) -> CarriedPart:
        mesh = part.mesh
        return cls(
            vertex_count=len(mesh.vertices),
            triangle_count=len(mesh.triangles),
            vertices=zlib.compress(np.nan_to_num(mesh.vertices.T).astype("<f4").tobytes()),
            triangles=zlib.compress(mesh.triangles.astype("<u4").tobytes()),
            picture=pictures.index(part.pictures[0]) if part.pictures else None,
            opacity=float(part.opacity),
            see_through=part.see_through,
            alpha_cutoff=min(max(float(part.alpha_cutoff), 0), 1),
        )

    def unpacked(self, pictures: Sequence[Picture]) -> Part:
        vertices = _array(self.vertices, "<f4", (COLUMNS, self.vertex_count)).T.copy()
        triangles = _array(self.triangles, "<u4", (self.triangle_count, 3)).copy()
        own = () if self.picture is None else tuple(pictures[self.picture : self.picture + 1])
        if triangles.max() >= len(vertices) or not np.abs(vertices).max() < LARGEST_VALUE:
            raise _damaged()
        vertices[:, JOINT] = 0
        return Part(
            Mesh(vertices, triangles), own, self.opacity, self.see_through, self.alpha_cutoff
        )


class CarriedAircraft(Struct, frozen=True):
    aircraft: Aircraft
    # The rest is of an imported model.
    parts: Annotated[tuple[CarriedPart, ...], Meta(max_length=MOST_PARTS)] = ()
    pictures: Annotated[tuple[CarriedPicture, ...], Meta(max_length=MOST_PARTS)] = ()
    # The keys that its file sets, and the quarter turns that its owner gave it.
    written: tuple[str, ...] = ()
    turns: Annotated[tuple[Turn, ...], Meta(max_length=1000)] = ()

    def __post_init__(self) -> None:
        if not (self.parts or self.aircraft.hull or self.aircraft.wing):
            raise _damaged()
        if sum(part.triangle_count for part in self.parts) > MOST_TRIANGLES:
            text = _("an aircraft in it has more than {limit:,} triangles")
            raise ValueError(text.format(limit=MOST_TRIANGLES))

    @classmethod
    def with_model(
        cls,
        aircraft: Aircraft,
        parts: Sequence[Part],
        written: Collection[str],
        turns: Sequence[Turn],
    ) -> CarriedAircraft:
        """With no more detail than the game draws."""
        parts = imported_model.fitted(parts, 2)
        meshes = simplified([part.mesh for part in parts], FULL_TRIANGLES)
        pairs = zip(parts, meshes, strict=True)
        parts = [part._replace(mesh=mesh.welded()) for part, mesh in pairs if len(mesh.triangles)]
        pictures = list(dict.fromkeys(picture for part in parts for picture in part.pictures))
        return cls(
            replace(aircraft, model=""),
            tuple(CarriedPart.of(part, pictures) for part in parts),
            tuple(map(CarriedPicture.of, pictures)),
            tuple(sorted(written)),
            tuple(turns),
        )

    @property
    def unpacked_bytes(self) -> int:
        values = sum(part.vertex_count * COLUMNS + part.triangle_count * 3 for part in self.parts)
        return 4 * (values + sum(each.size[0] * each.size[1] for each in self.pictures))

    def model(self) -> PlaneModel:
        aircraft = replace(self.aircraft, model="")
        if not self.parts:
            return PlaneModel(aircraft, airframe.build(aircraft))
        pictures = [picture.unpacked() for picture in self.pictures]
        parts = [part.unpacked(pictures) for part in self.parts]
        if not sum(part.mesh.area for part in parts):
            raise _damaged()
        parts = imported_model.drawable(parts)
        return imported_model.as_aircraft(parts, aircraft, self.written, self.turns)


def _array(packed: bytes, kind: str, shape: tuple[int, int]) -> Array:
    """It unpacks no more than the shape holds."""
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(packed, 4 * shape[0] * shape[1] + 1)
        if unpacker.eof:
            return np.frombuffer(data, kind).reshape(shape)
    except zlib.error, ValueError:
        pass
    raise _damaged()


def _damaged() -> ValueError:
    return ValueError(_("an aircraft in it is damaged"))
