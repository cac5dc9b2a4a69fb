"""Autodesk's FBX, as text or binary."""

import base64
import re

import numpy as np

from game.geometry.mesh import Array
from game.storage.models import limits, names
from game.storage.models.formats import fbx_tree
from game.storage.models.formats.base import MARK_WITHIN, Format, require
from game.storage.models.formats.fbx_tree import STRING, Node
from game.storage.models.sources import Source

# A picture's name, and in a text file its content, which is cut into quoted pieces.
PICTURE = re.compile(rb'RelativeFilename:\s*"([^"]*)"(?:\s*Content:((?:[\s,]*"[^"]*")+))?')
LINE_GEOMETRY = re.compile(rb'(Geometry:.*,\s*)"Line"')


def fbx(data: bytes, source: Source) -> Format:
    return BinaryFbx(data, source) if data.startswith(fbx_tree.MARK) else TextFbx(data, source)


class TextFbx(Format):
    def inspect(self) -> None:
        require(b"FBX" in self.data[:MARK_WITHIN], "FBX")
        require(self.data.count(b"{") == self.data.count(b"}") > 0, "FBX")
        self.data = names.ascii_text(self.data)
        for name, pieces in PICTURE.findall(self.data):
            self.pictures.append(name.decode())
            if content := b"".join(map(base64.b64decode, pieces.split(b'"')[1::2])):
                self.embedded[name.decode()] = content

    def for_assimp(self) -> dict[str, bytes]:
        # Assimp passes over a kind of geometry that it does not know.
        return {"model.fbx": LINE_GEOMETRY.sub(rb'\1"Unknown"', self.data)}


class BinaryFbx(Format):
    def inspect(self) -> None:
        self._tree = fbx_tree.Tree(self.data)
        require(self._tree.root.all(b"Objects"), "FBX")
        self._objects = self._tree.root.all(b"Objects")[0]
        for picture in (*self._objects.all(b"Texture"), *self._objects.all(b"Video")):
            name = names.escaped(picture.text(b"RelativeFilename")).decode()
            self.pictures.append(name)
            if content := picture.text(b"Content"):
                self.embedded[name] = content

    def for_assimp(self) -> dict[str, bytes]:
        meshes = self._objects.all(b"Geometry")
        indices = [node for mesh in meshes for node in mesh.all(b"PolygonVertexIndex")]
        limits.check_triangles(sum(int((node.array < 0).sum()) for node in indices))
        for mesh in meshes:
            if mesh.values[-1] == (STRING, b"Line"):
                # Assimp passes over a kind of geometry that it does not know.
                mesh.values[-1] = (STRING, b"Unknown")
            for corners in mesh.all(b"PolygonVertexIndex"):
                _drop_edges(mesh, corners)
        _escape(self._tree.root)
        return {"model.fbx": self._tree.written()}


def _escape(node: Node) -> None:
    node.values = [(t, names.escaped(value) if t == STRING else value) for t, value in node.values]
    for child in node.children or ():
        _escape(child)


def _drop_edges(mesh: Node, corners: Node) -> None:
    """Leaves out the polygons of fewer than three corners, and their normals, UVs and so on."""
    # The last index of each polygon is negative.
    counts = np.diff(np.flatnonzero(corners.array < 0), prepend=-1)
    is_face = counts >= 3
    if is_face.all():
        return
    kept = {b"ByPolygon": is_face, b"ByPolygonVertex": is_face.repeat(counts)}
    _keep_rows(corners, kept[b"ByPolygonVertex"])
    for layer in mesh.children or ():
        mapping = layer.text(b"MappingInformationType")
        if mapping in kept:
            arrays = [node for node in layer.children or () if node.is_array]
            # Where values are reached through indices, only those follow the polygons.
            for node in [node for node in arrays if node.name.endswith(b"Index")] or arrays:
                _keep_rows(node, kept[mapping])


def _keep_rows(node: Node, kept: Array) -> None:
    items = node.array
    # Some programs write no values for the edges.
    if items.size % len(kept) == 0:
        node.array = items.reshape(len(kept), -1)[kept]
