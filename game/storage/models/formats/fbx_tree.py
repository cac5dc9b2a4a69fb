"""Reads and writes binary FBX: a tree of named nodes, each with a list of typed values."""

import struct
import zlib
from dataclasses import dataclass

import numpy as np

from game.geometry.mesh import Array
from game.storage.models import limits
from game.storage.models.formats.base import require

MARK = b"Kaydara FBX Binary"
VERSION_AT, NODES_AT = 23, 27
# From this version on, a node's header has 64-bit numbers.
WIDE_VERSION = 7500
SCALAR_BYTES = {b"C": 1, b"Y": 2, b"I": 4, b"F": 4, b"D": 8, b"L": 8}
ARRAY_TYPES = {b"b": "u1", b"c": "u1", b"i": "<i4", b"f": "<f4", b"l": "<i8", b"d": "<f8"}
# The number of items, whether they are deflated, and their size in the file.
ARRAY_HEADER = struct.Struct("<3I")
STRING, RAW = b"S", b"R"


@dataclass
class Node:
    name: bytes
    # Each is its type's letter, and its bytes. Those of a string are without their length.
    values: list[tuple[bytes, bytes]]
    # None where it has no list of children, not even an empty one.
    children: list[Node] | None

    def all(self, name: bytes) -> list[Node]:
        return [child for child in self.children or () if child.name == name]

    def text(self, name: bytes) -> bytes:
        """The first value of the child with this name."""
        return next((child.values[0][1] for child in self.all(name) if child.values), b"")

    @property
    def is_array(self) -> bool:
        return bool(self.values) and self.values[0][0] in ARRAY_TYPES

    @property
    def array(self) -> Array:
        letter, data = self.values[0]
        count, is_deflated, size = ARRAY_HEADER.unpack_from(data)
        kind, items = np.dtype(ARRAY_TYPES[letter]), data[ARRAY_HEADER.size :]
        if is_deflated and count:
            limits.check_packing(count * kind.itemsize, size)
            items = zlib.decompressobj().decompress(items, count * kind.itemsize)
        return np.frombuffer(items, kind, count)

    @array.setter
    def array(self, items: Array) -> None:
        header = ARRAY_HEADER.pack(items.size, False, items.nbytes)
        self.values[0] = (self.values[0][0], header + items.tobytes())


class Tree:
    def __init__(self, data: bytes) -> None:
        require(len(data) > NODES_AT, "FBX")
        self._start = data[:NODES_AT]
        (version,) = struct.unpack_from("<I", data, VERSION_AT)
        # Where a node ends, the number and size of its values, and the length of its name.
        self._header = struct.Struct("<3QB" if version >= WIDE_VERSION else "<3IB")
        self.root = Node(b"", [], self._read(data, NODES_AT, len(data)))

    def written(self) -> bytes:
        data = bytearray(self._start)
        self._write(data, self.root.children or [])
        return bytes(data)

    def _read(self, data: bytes, at: int, limit: int) -> list[Node]:
        nodes = []
        while at + self._header.size <= limit:
            end, count, _size, name_length = self._header.unpack_from(data, at)
            if not end:
                break
            require(at < end <= limit, "FBX")
            at += self._header.size + name_length
            node = Node(data[at - name_length : at], [], None)
            for _number in range(count):
                letter, start, at = _value_span(data, at)
                node.values.append((letter, data[start:at]))
            if at < end:
                node.children = self._read(data, at, end)
            nodes.append(node)
            at = end
        return nodes

    def _write(self, data: bytearray, nodes: list[Node]) -> None:
        for node in nodes:
            header_at = len(data)
            data += bytes(self._header.size) + node.name
            values_at = len(data)
            for letter, value in node.values:
                length = struct.pack("<I", len(value)) if letter in (STRING, RAW) else b""
                data += letter + length + value
            sizes = len(node.values), len(data) - values_at, len(node.name)
            if node.children is not None:
                self._write(data, node.children)
            self._header.pack_into(data, header_at, len(data), *sizes)
        data += bytes(self._header.size)


def _value_span(data: bytes, at: int) -> tuple[bytes, int, int]:
    letter, start = data[at : at + 1], at + 1
    if letter in SCALAR_BYTES:
        return letter, start, start + SCALAR_BYTES[letter]
    if letter in ARRAY_TYPES:
        return letter, start, start + ARRAY_HEADER.size + ARRAY_HEADER.unpack_from(data, start)[2]
    require(letter in (STRING, RAW), "FBX")
    return letter, start + 4, start + 4 + struct.unpack_from("<I", data, start)[0]
