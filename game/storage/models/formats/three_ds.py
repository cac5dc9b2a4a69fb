"""3D Studio's 3DS: a tree of chunks, each with a kind and a length."""

import struct

from game.storage.models import names
from game.storage.models.formats.base import Format, require

HEADER = struct.Struct("<HI")
MAIN, EDITOR, OBJECT, MESH, FACES, FACE_MATERIAL = 0x4D4D, 0x3D3D, 0x4000, 0x4100, 0x4120, 0x4130
MATERIAL, MATERIAL_NAME, DIFFUSE_MAP, OPACITY_MAP, MAP_FILE = 0xAFFF, 0xA000, 0xA200, 0xA210, 0xA300
OTHER_MAPS = (0xA204, 0xA220, 0xA230, 0xA33A, 0xA33C, 0xA33D)
KEYFRAMES, NODES, NODE_NAME, INSTANCE_NAME = 0xB000, range(0xB002, 0xB008), 0xB010, 0xB011
USED_MAPS = (DIFFUSE_MAP, OPACITY_MAP)
WITH_CHILDREN = {MAIN, EDITOR, OBJECT, MESH, FACES, MATERIAL, KEYFRAMES, *NODES, *USED_MAPS}
WITH_NAME = {OBJECT, FACE_MATERIAL, MATERIAL_NAME, MAP_FILE, NODE_NAME, INSTANCE_NAME}
FACE_BYTES = 8


class ThreeDs(Format):
    UV_PIVOT = 0.5

    def inspect(self) -> None:
        require(len(self.data) > HEADER.size, "3DS")
        kind, length = HEADER.unpack_from(self.data)
        require(kind == MAIN and HEADER.size < length <= len(self.data), "3DS")
        self.data = self._escaped(self.data[:length])

    def for_assimp(self) -> dict[str, bytes]:
        return {"model.3ds": self.data}

    def _escaped(self, data: bytes) -> bytes:
        """These chunks with their names escaped, and without the maps that are not drawn."""
        chunks: list[bytes] = []
        at = 0
        while at + HEADER.size <= len(data):
            kind, length = HEADER.unpack_from(data, at)
            if length < HEADER.size:
                break
            body, start, at = data[at + HEADER.size : at + length], b"", at + length
            if kind in WITH_NAME:
                name, _end, body = body.partition(b"\0")
                start = names.escaped(name) + b"\0"
                if kind == MAP_FILE:
                    self.pictures.append(start[:-1].decode())
            elif kind == FACES:
                end = 2 + FACE_BYTES * int.from_bytes(body[:2], "little")
                start, body = body[:end], body[end:]
            if kind not in OTHER_MAPS:
                body = start + (self._escaped(body) if kind in WITH_CHILDREN else body)
                chunks += HEADER.pack(kind, HEADER.size + len(body)), body
        return b"".join(chunks)
