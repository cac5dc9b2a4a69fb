"""AC3D, in which FlightGear's aircraft come."""

import re

from game.storage.models import limits, names
from game.storage.models.formats.base import MARK_WITHIN, Format, no_triangles, require

TEXTURE = re.compile(rb'\ntexture\s+"([^"\n]+)"')
SURFACE = re.compile(rb"SURF\s+(\w+)\s*\n(?:mat\s.*\n)?refs\s+(\d+).*\n(?:[ \t]*\d.*\n)*+")
# The low four bits of a surface's flags give its type.
TYPE_BITS, LINE_TYPES = 0xF, (1, 2)
# More than this many rounds of subdivision are over the limit for any surface.
MOST_SUBDIVISIONS = 12


class Ac3d(Format):
    ALPHA_IS_OPACITY = True

    def inspect(self) -> None:
        require(names.ascii_text(self.data[:MARK_WITHIN]).startswith(b"AC3D"), "AC3D")
        # Every object ends with the number of its children.
        tail = self.data[-MARK_WITHIN:].replace(b"\0", b"")
        require(re.search(rb"kids\s+0\s*\Z", tail), "AC3D")
        limits.check_triangles(self.data.count(b"SURF"))
        self.data = names.ascii_text(self.data)
        self.pictures += (name.decode() for name in TEXTURE.findall(self.data))

    def for_assimp(self) -> dict[str, bytes]:
        header, *objects = re.split(rb"(?m)^(?=OBJECT\s)", re.sub(rb"\n\s+", b"\n", self.data))
        limits.check_triangles(sum(map(_subdivided_faces, objects)))
        text = header + b"".join(map(_without_lines, objects))
        if b"\nSURF" not in text:
            raise no_triangles()
        return {"model.ac": text + b"\n"}


def _subdivided_faces(text: bytes) -> int:
    rounds = re.search(rb"\nsubdiv\s+(\d+)", text)
    return text.count(b"SURF") << 2 * min(int(rounds[1]) if rounds else 0, MOST_SUBDIVISIONS)


def _without_lines(text: bytes) -> bytes:
    def if_face(surface: re.Match[bytes]) -> bytes:
        is_line = int(surface[1], 0) & TYPE_BITS in LINE_TYPES or int(surface[2]) < 3
        return b"" if is_line else surface[0]

    text = SURFACE.sub(if_face, text)
    if faces := text.count(b"\nSURF"):
        return re.sub(rb"\nnumsurf\s+\d+", b"\nnumsurf %d" % faces, text)
    # Assimp would make points of the vertices that are left.
    return re.sub(rb"(?s)\nnum(?:vert|surf)\s.*(?=\nkids\s)", b"", text)
