"""glTF and GLB, versions 1 and 2."""

import base64
import json
import struct
from collections.abc import Iterable
from typing import Any

import numpy as np

from game.i18n import _
from game.storage.models import limits, names, sources
from game.storage.models.formats.base import (
    MARK_WITHIN,
    Format,
    Skin,
    no_triangles,
    require,
    uv_transform,
)

Json = dict[str, Any]
HEADER, CHUNK_HEADER = 20, 8
# The modes below this one are points and lines.
TRIANGLES = 4
CLAMP_TO_EDGE = 33071
# Glass that lets all light through still mirrors a little, so it is drawn only this clear.
CLEAREST_GLASS = 0.75
COMPRESSIONS = {
    "draco": "Draco",
    "meshopt": "meshopt",
    "mesh_quantization": "KHR_mesh_quantization",
}
# glTF counts v from the top.
FLIP_V = np.array([[1, 0, 0], [0, -1, 1], [0, 0, 1]])


class Gltf(Format):
    ALPHA_IS_OPACITY = LINEAR_COLOURS = True

    def inspect(self) -> None:
        self._json, self._body = _parsed(self.data)
        # Version 1 has tables where version 2 has lists.
        self._is_modern = not isinstance(self._json.get("meshes"), dict)
        self._refuse_compression()
        self._drop_lines()
        if self._is_modern:
            limits.check_triangles(self._triangles())
        self._buffers = {key: self._buffer(key, buffer) for key, buffer in self._table("buffers")}
        for key, material in self._table("materials"):
            # By this name it is known again when Assimp has read it.
            material["name"] = f"material {key}" if self._is_modern else key
            try:
                self._take_skin(material)
            except LookupError, TypeError, ValueError, AttributeError:
                text = _("The texture of material {name} is left out: its entry is damaged")
                self.source.notices.append(text.format(name=key))

    def for_assimp(self) -> dict[str, bytes]:
        """Without the textures, so that nothing wrong with one can cost the model."""
        files = {}
        for number, (key, buffer) in enumerate(self._table("buffers")):
            buffer["uri"] = f"{number}.bin"
            files[buffer["uri"]] = data = bytes(self._bytes(key))
            require(len(data) >= buffer.get("byteLength", 0), "glTF")
            buffer["byteLength"] = len(data)
        unwanted = ("images", "textures", "samplers", "extensionsRequired", "animations")
        document = {key: value for key, value in self._json.items() if key not in unwanted}
        used = document.get("extensionsUsed", ())
        document["extensionsUsed"] = [n for n in used if "binary" not in n and "draco" not in n]
        return {"model.gltf": json.dumps(document).encode(), **files}

    def _table(self, name: str) -> Iterable[tuple[Any, Json]]:
        table = self._json.get(name, ())
        return table.items() if isinstance(table, dict) else enumerate(table)

    def _refuse_compression(self) -> None:
        for extension in self._json.get("extensionsRequired", ()):
            for word, name in COMPRESSIONS.items():
                if word in extension:
                    text = _("it is compressed with {name}; export it without compression")
                    raise ValueError(text.format(name=name))

    def _drop_lines(self) -> None:
        meshes = [mesh for _key, mesh in self._table("meshes")]
        for mesh in meshes:
            primitives = mesh["primitives"]
            mesh["primitives"] = [p for p in primitives if p.get("mode", TRIANGLES) >= TRIANGLES]
        if not any(mesh["primitives"] for mesh in meshes):
            raise no_triangles()

    def _triangles(self) -> int:
        def count(primitive: Json) -> int:
            accessor = primitive.get("indices", primitive["attributes"].get("POSITION", 0))
            corners = int(self._json["accessors"][accessor]["count"])
            return corners // 3 if primitive.get("mode", TRIANGLES) == TRIANGLES else corners

        sizes = [sum(map(count, mesh["primitives"])) for mesh in self._json["meshes"]]
        return sum(sizes[node["mesh"]] for node in self._json.get("nodes", ()) if "mesh" in node)

    def _buffer(self, key: object, buffer: Json) -> memoryview | sources.File:
        """A file is only found here, and is read when it is needed."""
        uri = buffer.get("uri", "")
        if not uri or key in ("binary_glTF", "KHR_binary_glTF"):
            return self._body
        if uri.startswith("data:"):
            return memoryview(_decoded(uri))
        if file := self.source.find(uri):
            return file
        raise ValueError(_("its file {name} is missing").format(name=sources.shown_name(uri)))

    def _bytes(self, key: object) -> memoryview:
        buffer = self._buffers[key]
        if not isinstance(buffer, memoryview):
            buffer = self._buffers[key] = memoryview(sources.content(buffer, limits.LARGEST_BYTES))
        return buffer

    def _take_skin(self, material: Json) -> None:
        alpha_mode = material.get("alphaMode", "OPAQUE")
        used = _strip_version_2(material) if self._is_modern else _strip_version_1(material)
        if not used:
            return
        texture = self._json["textures"][used["index"]]
        sampler = self._json["samplers"][texture["sampler"]] if "sampler" in texture else {}
        moved = used.get("extensions", {}).get("KHR_texture_transform", {})
        offset, scale = moved.get("offset", [0, 0]), moved.get("scale", [1, 1])
        cutoffs = {"OPAQUE": 0, "MASK": float(material.get("alphaCutoff", 0.5)), "BLEND": None}
        self.skins[material["name"]] = Skin(
            self._picture(texture),
            uv_set=int(moved.get("texCoord", used.get("texCoord", 0))),
            transform=FLIP_V @ uv_transform(offset, scale, -moved.get("rotation", 0)) @ FLIP_V,
            wraps=(sampler.get("wrapS") != CLAMP_TO_EDGE, sampler.get("wrapT") != CLAMP_TO_EDGE),
            alpha_cutoff=cutoffs[alpha_mode],
        )

    def _picture(self, texture: Json) -> str:
        """The plain picture where there is one, or else that of an extension such as WebP."""
        choices = (texture, *texture.get("extensions", {}).values())
        key, *_others = (choice["source"] for choice in choices if "source" in choice)
        image = self._json["images"][key]
        stored = image.get("extensions", {}).get("KHR_binary_glTF", image)
        name = f"{image.get('name', '')} #{key}".strip()
        if name in self.embedded:
            return name
        if "bufferView" in stored:
            view = self._json["bufferViews"][stored["bufferView"]]
            data = self._bytes(view["buffer"])[view.get("byteOffset", 0) :][: view["byteLength"]]
            self.embedded[name] = bytes(data)
        elif image["uri"].startswith("data:"):
            self.embedded[name] = _decoded(image["uri"])
        else:
            name = image["uri"]
        self.pictures.append(name)
        return name


def _parsed(data: bytes) -> tuple[Json, memoryview]:
    """The document, and the binary body of a GLB."""
    if not data.startswith(b"glTF"):
        require(b"{" in data[:MARK_WITHIN] and b"}" in data[-MARK_WITHIN:], "glTF")
        return json.loads(names.ascii_text(data)), memoryview(b"")
    version, whole, length = struct.unpack_from("<3I", data, 4)
    require(whole <= len(data), "GLB")
    end = HEADER + length
    body = memoryview(data)[end + (CHUNK_HEADER if version > 1 else 0) : whole]
    return json.loads(names.escaped(data[HEADER:end].rstrip(b"\0"))), body


def _decoded(uri: str) -> bytes:
    return base64.b64decode(uri.partition(",")[2])


def _strip_version_1(material: Json) -> Json | None:
    """Leaves the material only its colour, and gives its base texture."""
    common = material.pop("extensions", {}).get("KHR_materials_common", {})
    diffuse = (material.pop("values", {}) | common.get("values", {})).get("diffuse")
    is_texture = isinstance(diffuse, str)
    material["values"] = {"diffuse": [1, 1, 1, 1] if is_texture or not diffuse else diffuse}
    return {"index": diffuse} if is_texture else None


def _strip_version_2(material: Json) -> Json | None:
    """Leaves the material only its colour and opacity, and gives its base texture."""
    extensions, metal = material.pop("extensions", {}), material.pop("pbrMetallicRoughness", {})
    for key in ("normalTexture", "occlusionTexture", "emissiveTexture"):
        material.pop(key, None)
    glossy = extensions.get("KHR_materials_pbrSpecularGlossiness", {})
    *colour, opacity = glossy.get("diffuseFactor") or metal.get("baseColorFactor", (1, 1, 1, 1))
    if material.get("alphaMode") != "BLEND":
        opacity = 1
    transmission = extensions.get("KHR_materials_transmission", {}).get("transmissionFactor", 0)
    opacity *= 1 - CLEAREST_GLASS * transmission
    material["pbrMetallicRoughness"] = {"baseColorFactor": [*colour, opacity]}
    used: Json | None = glossy.get("diffuseTexture") or metal.get("baseColorTexture")
    return used
