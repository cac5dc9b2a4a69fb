"""Prepares a glTF file for Assimp, which does not hand over the pictures that are embedded."""

import base64
import json
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

HEADER, CHUNK_HEADER = 20, 8


class Document:
    def __init__(self, data: bytes, folder: Path) -> None:
        self._folder, self._chunks = folder, b""
        self.is_binary = data.startswith(b"glTF")
        if self.is_binary:
            whole, length = struct.unpack_from("<2I", data, 8)
            if whole > len(data):
                raise ValueError("it is cut off")
            data, self._chunks = data[HEADER : HEADER + length], data[HEADER + length : whole]
        self._json = json.loads(data)
        # The first version of glTF has tables where the second has lists.
        self.is_modern = isinstance(self._json.get("meshes"), list)
        for extension in self._json.get("extensionsRequired", ()):
            if "draco" in extension or "meshopt" in extension:
                raise ValueError(
                    f"it is compressed with {extension}; export it without compression"
                )

    def triangles(self) -> int:
        def corners(primitive: dict[str, Any]) -> int:
            accessor = primitive.get("indices", primitive["attributes"].get("POSITION", 0))
            return int(self._json["accessors"][accessor]["count"])

        sizes = [sum(map(corners, mesh["primitives"])) for mesh in self._json["meshes"]]
        return (
            sum(sizes[node["mesh"]] for node in self._json.get("nodes", ()) if "mesh" in node) // 3
        )

    def pictures(self) -> dict[str, bytes]:
        """By material. Each material is given a name of its own, by which it is known again."""
        pictures = {}
        for index, material in enumerate(self._json.get("materials", ())):
            material["name"] = f"material {index}"
            glossy = material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness", {})
            metal = material.get("pbrMetallicRoughness", {})
            if used := metal.get("baseColorTexture") or glossy.get("diffuseTexture"):
                texture = self._json["textures"][used["index"]]
                source = texture.get("extensions", {}).get("EXT_texture_webp", texture)["source"]
                image = self._json["images"][source]
                if "bufferView" in image:
                    view = self._json["bufferViews"][image["bufferView"]]
                    buffer = self._content(self._json["buffers"][view["buffer"]].get("uri", ""))
                    pictures[material["name"]] = buffer[view.get("byteOffset", 0) :][
                        : view["byteLength"]
                    ]
                elif image["uri"].startswith("data:"):
                    pictures[material["name"]] = self._content(image["uri"])
        return pictures

    def self_contained(self) -> bytes:
        """With its buffers inside it, so that Assimp has no other file to open."""
        buffers = self._json.get("buffers", ())
        for buffer in buffers.values() if isinstance(buffers, dict) else buffers:
            if not buffer.get("uri", "data:").startswith("data:"):
                # Assimp lets a file be longer than its stated length, but not a data URI.
                content = self._content(buffer["uri"])[: buffer.get("byteLength") or None]
                encoded = base64.b64encode(content).decode()
                buffer["uri"] = f"data:application/octet-stream;base64,{encoded}"
        text = json.dumps(self._json).encode()
        if not self.is_binary:
            return text
        text += b" " * (-len(text) % 4)
        whole = HEADER + len(text) + len(self._chunks)
        return struct.pack("<4s3I4s", b"glTF", 2, whole, len(text), b"JSON") + text + self._chunks

    def _content(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        return (self._folder / unquote(uri)).read_bytes() if uri else self._chunks[CHUNK_HEADER:]
