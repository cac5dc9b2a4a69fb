"""PLY, as text or binary."""

import re

from game.storage.models import limits, names
from game.storage.models.formats.base import MARK_WITHIN, Format, no_triangles, require

# The least that a binary vertex and face can take.
VERTEX_BYTES, FACE_BYTES = 12, 4


class Ply(Format):
    def inspect(self) -> None:
        self._body_at = self.data.find(b"end_header", 0, MARK_WITHIN)
        require(self._body_at > 0, "PLY")
        self._header = header = names.ascii_text(self.data[: self._body_at])
        counts = {name: int(n) for name, n in re.findall(rb"element\s+(\w+)\s+(\d+)", header)}
        vertices, faces = counts.get(b"vertex", 0), counts.get(b"face", 0)
        limits.check_triangles(max(faces, vertices // 3))
        if not faces and b"tristrips" not in counts:
            raise no_triangles()
        if re.search(rb"format\s+ascii", header):
            lines = self.data.count(b"\n", self._body_at) + (not self.data.endswith(b"\n")) - 1
            require(lines >= sum(counts.values()), "PLY")
        else:
            least = VERTEX_BYTES * vertices + FACE_BYTES * faces
            require(len(self.data) - self._body_at >= least, "PLY")
        self.pictures += (name.decode() for name in re.findall(rb"TextureFile +(.+)", header))

    def for_assimp(self) -> dict[str, bytes]:
        return {"model.ply": self._header + self.data[self._body_at :]}
