"""Looks over a model's bytes before Assimp does: its size, and whether it is whole."""

import codecs
import re
import struct
from pathlib import Path

from game.storage.models import gltf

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
        data = re.sub(rb"\r\n?", b"\n", data)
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
    document = gltf.Document(data, path.parent)
    if not document.is_modern:
        return (data if document.is_binary else document.self_contained()), {}
    check_count(document.triangles())
    pictures = document.pictures()
    return document.self_contained(), pictures
