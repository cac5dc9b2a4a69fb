"""COLLADA, or DAE. It is edited as text, as much of it is not well-formed XML."""

import html
import re

import numpy as np

from game.storage.models import limits, names
from game.storage.models.formats.base import MARK_WITHIN, Format, no_triangles, require

IMAGE = re.compile(rb"<image\b.*?</image>", re.DOTALL)
IMAGE_FILE = re.compile(rb"<(?:init_from|ref)>\s*(?:file://)?([^<\s][^<]*)<")
COUNT = re.compile(rb"<(?:triangles|polylist|polygons)\b[^>]*?\bcount=\"(\d+)\"")
FACES = re.compile(rb"<(?:triangles|polylist|polygons|tristrips|trifans)\b")
LINES = re.compile(rb"<(lines|linestrips)\b[^>]*?(?:/>|>.*?</\1>)", re.DOTALL)
POLYLIST = re.compile(rb"(<polylist\b[^>]*(?<!/)>)(.*?)</polylist>", re.DOTALL)
CORNERS = re.compile(rb"<vcount>([^<]*)</vcount>\s*<p>([^<]*)</p>")
INPUTS = re.compile(rb"(?:<input\b[^>]*>(?:\s*</input>)?\s*)+")
UV_INPUT = re.compile(rb'(<input\b(?=[^>]*"TEXCOORD")[^>]*\sset=")(\d)("[^>]*?)/?>')
# Assimp would turn this back into a byte that may not be UTF-8.
QUOTED_BYTE = re.compile(rb"%([89A-Fa-f][0-9A-Fa-f])")


class Collada(Format):
    def inspect(self) -> None:
        require(b"<COLLADA" in names.ascii_text(self.data[:MARK_WITHIN]), "COLLADA")
        require(b"</COLLADA" in self.data[-MARK_WITHIN:].replace(b"\0", b""), "COLLADA")
        limits.check_triangles(sum(map(int, COUNT.findall(self.data))))
        text = names.ascii_text(self.data)
        self.data = QUOTED_BYTE.sub(lambda match: b"_x%s_" % match[1].upper(), text)
        for image in IMAGE.findall(self.data):
            self.pictures += (html.unescape(file.decode()) for file in IMAGE_FILE.findall(image))

    def for_assimp(self) -> dict[str, bytes]:
        text = POLYLIST.sub(_without_edges, LINES.sub(b"", self.data))
        text = INPUTS.sub(_with_every_uv_set, text)
        if not FACES.search(text):
            raise no_triangles()
        # The encoding that the declaration names is no longer true.
        return {"model.dae": re.sub(rb"\A\s*<\?xml[^>]*>", b'<?xml version="1.0"?>', text)}


def _with_every_uv_set(inputs: re.Match[bytes]) -> bytes:
    """3ds Max numbers UV sets from 1, and assimp-py stops at the first number that is missing."""
    sets = {int(number): (start, end) for start, number, end in UV_INPUT.findall(inputs[0])}
    if not sets:
        return inputs[0]
    start, end = sets[min(sets)]
    missing = (number for number in range(max(sets)) if number not in sets)
    return inputs[0] + b"".join(b"%s%d%s/>" % (start, number, end) for number in missing)


def _without_edges(polylist: re.Match[bytes]) -> bytes:
    """Leaves out the polygons that have fewer than three corners."""
    start, body = polylist.groups()
    found = CORNERS.search(body)
    if not found or not re.search(rb"\b[012]\b", found[1]):
        return polylist[0]
    counts = np.array(found[1].split(), int)
    is_face = counts >= 3
    if not is_face.any():
        return b""
    corners = np.array(found[2].split()).reshape(counts.sum(), -1)[is_face.repeat(counts)]
    return b"%s%s<vcount>%s</vcount><p>%s</p></polylist>" % (
        re.sub(rb"\bcount=\"\d+\"", b'count="%d"' % is_face.sum(), start),
        body[: found.start()],
        b" ".join(b"%d" % count for count in counts[is_face]),
        b" ".join(corners.ravel()),
    )
