"""Looks over a model's bytes before Assimp does: its size, whether it is whole, and its pictures."""

import base64
import codecs
import json
import re
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

MOST_TRIANGLES = 4_000_000
LARGEST_BYTES = 600_000_000
STL_HEADER, STL_TRIANGLE = 84, 50


def check_count(triangles: int) -> None:
    if triangles > MOST_TRIANGLES:
        raise ValueError(f"it has {triangles:,} triangles, and the limit is {MOST_TRIANGLES:,}")


def inspect(path: Path) -> tuple[bytes, dict[str, bytes]]:
    """Gives the bytes for Assimp to read, and for each material any picture that is embedded."""
    if path.stat().st_size > LARGEST_BYTES:
        raise ValueError(f"it is larger than the limit of {LARGEST_BYTES:,} bytes")
    data, suffix = path.read_bytes().removeprefix(codecs.BOM_UTF8), path.suffix.lower()
    if suffix in (".gltf", ".glb"):
        return _gltf(data, path)
    if suffix == ".obj":
        check_count(data.count(b"\nf "))
    elif suffix == ".ply":
        _ply(data)
    elif suffix == ".stl" and b"facet" not in data[:1000].lower():
        (count,) = struct.unpack_from("<I", data, STL_HEADER - 4)
        check_count(count if len(data) > STL_HEADER + STL_TRIANGLE * MOST_TRIANGLES else 0)
        if len(data) < STL_HEADER + count * STL_TRIANGLE:
            raise ValueError("it is cut off, or not an STL file")
    elif suffix == ".stl" and b"endsolid" not in data[-1000:].lower():
        raise ValueError("it is cut off")
    elif suffix == ".3ds" and struct.unpack_from("<I", data, 2)[0] > len(data):
        raise ValueError("it is cut off, or not a 3DS file")
    return data, {}


def _ply(data: bytes) -> None:
    header, found, body = data.partition(b"end_header")
    counts = {name: int(count) for name, count in re.findall(rb"element\s+(\w+)\s+(\d+)", header)}
    check_count(max(counts.get(b"face", 0), counts.get(b"vertex", 0) // 3))
    if b"ascii" in header[:40]:
        short = body.strip().count(b"\n") + 1 < sum(counts.values())
    else:
        short = len(body) < 12 * counts.get(b"vertex", 0) + 4 * counts.get(b"face", 0)
    if not found or short:
        raise ValueError("it is cut off, or not a PLY file")


def _gltf(data: bytes, path: Path) -> tuple[bytes, dict[str, bytes]]:
    text, binary = data, b""
    if data.startswith(b"glTF"):
        version, whole, length = struct.unpack_from("<3I", data, 4)
        if whole > len(data):
            raise ValueError("it is cut off")
        text, binary = data[20 : 20 + length], data[20 + length + 8 * (version > 1) :]
    document = json.loads(text)
    if not isinstance(document.get("meshes"), list):
        return data, {}
    for extension in document.get("extensionsRequired", ()):
        if "draco" in extension or "meshopt" in extension:
            raise ValueError(f"it is compressed with {extension}; export it without compression")
    accessors = document.get("accessors", ())
    sizes = [
        sum(
            accessors[p.get("indices", p["attributes"].get("POSITION", 0))]["count"]
            for p in mesh["primitives"]
        )
        for mesh in document["meshes"]
    ]
    check_count(
        sum(sizes[node["mesh"]] for node in document.get("nodes", ()) if "mesh" in node) // 3
    )

    for buffer in document.get("buffers", ()):
        if not buffer.get("uri", "data:").startswith("data:"):
            beside = (path.parent / unquote(buffer["uri"])).read_bytes()
            buffer["uri"] = (
                f"data:application/octet-stream;base64,{base64.b64encode(beside).decode()}"
            )

    def content(uri: str) -> bytes:
        return base64.b64decode(uri.partition(",")[2]) if uri else binary

    def embedded(image: dict[str, Any]) -> bytes:
        if "bufferView" not in image:
            return content(image["uri"])
        view = document["bufferViews"][image["bufferView"]]
        buffer = content(document["buffers"][view["buffer"]].get("uri", ""))
        return buffer[view.get("byteOffset", 0) :][: view["byteLength"]]

    pictures = {}
    for index, material in enumerate(document.get("materials", ())):
        glossy = material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness", {})
        used = material.get("pbrMetallicRoughness", {}).get("baseColorTexture") or glossy.get(
            "diffuseTexture"
        )
        # Assimp does not hand over embedded pictures, so each material is named for its own.
        material["name"] = f"material {index}"
        if used:
            texture = document["textures"][used["index"]]
            image = document["images"][
                texture.get("extensions", {}).get("EXT_texture_webp", texture)["source"]
            ]
            if "bufferView" in image or image["uri"].startswith("data:"):
                pictures[material["name"]] = embedded(image)
    text = json.dumps(document).encode()
    if data.startswith(b"glTF"):
        text += b" " * (-len(text) % 4)
        rest = data[20 + length :]
        text = (
            struct.pack("<4s3I4s", b"glTF", 2, 20 + len(text) + len(rest), len(text), b"JSON")
            + text
            + rest
        )
    return text, pictures
