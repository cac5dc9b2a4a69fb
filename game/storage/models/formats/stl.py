"""STL, as text or binary."""

import re
import struct

from game.storage.models import limits, names
from game.storage.models.formats.base import MARK_WITHIN, Format, no_triangles, require

HEADER, TRIANGLE_BYTES = 84, 50
EMPTY_SOLID = re.compile(rb"(?m)^solid.*\s+endsolid.*")


class Stl(Format):
    def inspect(self) -> None:
        require(len(self.data) >= HEADER, "STL")
        (count,) = struct.unpack_from("<I", self.data, HEADER - 4)
        self._length = HEADER + count * TRIANGLE_BYTES
        # A binary file's header may hold any words, so its length tells more than they do.
        self._is_binary = self._length <= len(self.data)
        if not self._is_binary:
            tail = self.data[-MARK_WITHIN:].replace(b"\0", b"").lower()
            require(tail.rfind(b"endsolid") > tail.rfind(b"vertex "), "STL")
            limits.check_triangles(self.data.count(b"endfacet"))
        elif not count:
            raise no_triangles()
        else:
            limits.check_triangles(count)

    def for_assimp(self) -> dict[str, bytes]:
        if self._is_binary:
            return {"model.stl": self.data[: self._length]}
        return {"model.stl": EMPTY_SOLID.sub(b"", names.ascii_text(self.data).lower()).lstrip()}
