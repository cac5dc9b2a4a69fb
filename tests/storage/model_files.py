"""Writes small models in each format. Unless it is told otherwise, each holds the same box."""

import base64
import io
import json
import struct
import zlib

import numpy as np
from PIL import Image

from game.geometry import shapes
from game.geometry.mesh import COLOUR, UV

BOX = shapes.box().placed((5, 5, 5), (1, 2, 3))
CORNERS = BOX.points[BOX.triangles]
POINTS = CORNERS.reshape(-1, 3)
RED, GREEN, BLUE, WHITE = [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]
# Every corner's UV, counted from the bottom left. In `png()` it is red.
SPOT = (0.25, 0.75)
TRIANGLE = "v 0 0 0\nv 3 0 1\nv -3 0 1\nvt 0.25 0.75\nf 1/1 2/1 3/1\n"


def png(alpha=255):
    """Red and green above, and blue and white below."""
    file = io.BytesIO()
    image = Image.fromarray(np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8) * 255)
    image.putalpha(alpha)
    image.save(file, "PNG")
    return file.getvalue()


def colour_of(part):
    """As it is drawn at its first vertex."""
    vertex = part.mesh.vertices[0]
    if not part.pictures:
        return vertex[COLOUR].tolist()
    column, row = (vertex[UV] % 1 * 2).astype(int)
    return (vertex[COLOUR] * part.pictures[0].pixels[row, column, :3] / 255).tolist()


def spaced(values, gap=" "):
    return gap.join(map(str, np.ravel(values)))


def obj(path, loose=False):
    (path.parent / "Skin.PNG").write_bytes(png())
    (path.parent / "Paint Job.mtl").write_text(
        "\ufeffnewmtl a\r\nKd 1 1 1\r\nmap_Kd C:\\art\\skin.png\r\n", "utf-8"
    )
    faces = (
        "".join(f"v {x} {y} {z}\n" for x, y, z in face) + "f -3/1 -2/1 -1/1\n" for face in CORNERS
    )
    text = f"\ufeffmtllib paint job.MTL\nusemtl a\nvt {spaced(SPOT)}\n" + "".join(faces)
    text += "v 99 99 99\nl 1 37\n  p 37\nf 1/1 37/1 # an edge\nl 1 \\\n 2\nf 37/1\n" * loose
    path.write_bytes(text.replace("\n", "\r", 3).replace("\n", "\r\n").encode())


def stl(path):
    facets = (struct.pack("<12fH", 0, 0, 0, *face.ravel(), 0) for face in CORNERS)
    path.write_bytes(
        b"solid facet, but binary".ljust(80) + struct.pack("<I", 12) + b"".join(facets)
    )


def text_stl(path):
    loops = ("".join(f"vertex {spaced(point)}\n" for point in face) for face in CORNERS)
    facets = "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
    path.write_text(f"solid empty\nendsolid\nsolid Flügel\n{facets}endsolid\n", "cp1252")


def ply(path, loose=False):
    fields = [f"property float {n}" for n in "xyz"]
    fields += [f"property uchar {n}" for n in ("red", "green", "blue")]
    header = ["ply", "format ascii 1.0", "element vertex 24", *fields, f"element face {12 + loose}"]
    lines = [*header, "property list uchar int vertex_indices", "end_header"]
    lines += [f"{spaced(point)} 255 0 0" for point in BOX.points]
    lines += [f"3 {spaced(face)}" for face in BOX.triangles] + ["2 0 1"] * loose
    path.write_text("\n".join(lines) + "\n")


def gltf(path, loose=False, texture=(), material=(), image=None, **changes):
    """Its first UV set lies on the red texel, and its second on the white one."""
    uv_sets = [np.full((36, 2), at, "<f4").tobytes() for at in (0.25, 0.75)]
    pieces = [(CORNERS / 2).astype("<f4").tobytes(), *uv_sets, image or png()]
    blob = b"".join(pieces).ljust(1200, b"\0")
    box = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "material": 0}
    lines = [box | {"mode": mode} for mode in range(4) if loose]
    base = {"baseColorTexture": {"index": 0, **dict(texture)}}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1] if loose else [0]}],
        "nodes": [{"mesh": 0, "scale": [2, 2, 2]}, *[{"mesh": 1}] * loose],
        "meshes": [{"primitives": [*lines, box]}, *[{"primitives": lines}] * loose],
        "materials": [{"pbrMetallicRoughness": base, **dict(material)}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": 3, "mimeType": "image/png", "name": "livery"}],
        "accessors": [
            {"bufferView": n, "componentType": 5126, "count": 36, "type": t}
            for n, t in enumerate(("VEC3", "VEC2", "VEC2"))
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": sum(map(len, pieces[:n])), "byteLength": len(p)}
            for n, p in enumerate(pieces)
        ],
        "buffers": [{"byteLength": len(blob)}],
    } | changes
    if path.suffix == ".gltf":
        (path.parent / "a b.bin").write_bytes(blob)
        document["buffers"][0]["uri"] = "a%20b.bin"
        path.write_text(json.dumps(document, indent=1))
    else:
        text = json.dumps(document).encode().ljust(3000)
        chunks = (
            struct.pack("<I4s", 3000, b"JSON") + text + struct.pack("<I4s", 1200, b"BIN") + blob
        )
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def gltf_1(path):
    blob = CORNERS.astype("<f4").tobytes() + np.full(72, 0.25, "<f4").tobytes()
    view = {"bufferView": "v", "componentType": 5126, "count": 36}
    box = {"attributes": {"POSITION": "p", "TEXCOORD_0": "uv"}, "mode": 4, "material": "paint"}
    buffer = "binary_glTF" if path.suffix == ".glb" else "b"
    document = {
        "asset": {"version": "1.0"},
        "scene": "s",
        "scenes": {"s": {"nodes": ["n"]}},
        "nodes": {"n": {"meshes": ["m"]}},
        "meshes": {"m": {"primitives": [box]}},
        "materials": {"paint": {"values": {"diffuse": "t"}}},
        "textures": {"t": {"source": "i"}},
        "images": {"i": {"uri": f"data:image/png;base64,{base64.b64encode(png()).decode()}"}},
        "accessors": {
            "p": view | {"byteOffset": 0, "type": "VEC3"},
            "uv": view | {"byteOffset": 432, "type": "VEC2"},
        },
        "bufferViews": {"v": {"buffer": buffer, "byteOffset": 0, "byteLength": len(blob)}},
        "buffers": {buffer: {"uri": "机翼%201.bin", "byteLength": len(blob)}},
    }
    if path.suffix == ".gltf":
        (path.parent / "机翼 1.bin").write_bytes(blob + b"spare")
        path.write_text(json.dumps(document, ensure_ascii=False), "utf-8")
    else:
        stored = {"KHR_binary_glTF": {"bufferView": "png"}}
        document["images"]["i"] = {"uri": "data:,", "extensions": stored}
        document["bufferViews"]["png"] = {"buffer": buffer, "byteOffset": 720, "byteLength": 200}
        document["extensionsUsed"] = ["KHR_binary_glTF"]
        text, blob = json.dumps(document).encode().ljust(2000), blob + png().ljust(200)
        path.write_bytes(struct.pack("<4s4I", b"glTF", 1, 2020 + len(blob), 2000, 0) + text + blob)


def three_ds(path):
    def chunk(kind, *body):
        return struct.pack("<HI", kind, 6 + sum(map(len, body))) + b"".join(body)

    def table(rows, kind):
        return struct.pack("<H", len(rows)) + np.array(rows, kind).tobytes()

    (path.parent / "Flügel.png").write_bytes(png())
    texture = chunk(0xA200, chunk(0xA300, b"FL\xdcGEL.PNG\0"))
    material = chunk(0xAFFF, chunk(0xA000, b"gr\xfcn\0"), texture)
    painted = chunk(0x4130, b"gr\xfcn\0", table(range(12), "<u2"))
    mesh = chunk(
        0x4100,
        chunk(0x4110, table(BOX.points, "<f4")),
        chunk(0x4140, table([SPOT] * 24, "<f4")),
        chunk(0x4120, table(np.pad(BOX.triangles, ((0, 0), (0, 1))), "<u2"), painted),
    )
    path.write_bytes(chunk(0x4D4D, chunk(0x3D3D, material, chunk(0x4000, b"K\xf6rper\0", mesh))))


def ac(path, loose=False, clear=0, placing=""):
    def surface(flags, corners):
        refs = "".join(f"{corner} {spaced(SPOT)}\n" for corner in corners)
        return f"SURF {flags}\nmat 0\nrefs {len(corners)}\n{refs}"

    (path.parent / "Flügel.png").write_bytes(png(alpha=128))
    lines = [surface("0x02", [0, 1, 2]), surface("0x21", [0, 1, 2]), surface("0x0", [0, 1])] * loose
    faces = [*lines, *(surface("0x10", face) for face in BOX.triangles)]
    points = "numvert 24\n" + "".join(f"{spaced(point)}\n" for point in BOX.points)
    wire = f"OBJECT poly\n{points}numsurf 3\n{''.join(lines)}kids 0\nOBJECT poly\n{points}kids 0\n"
    path.write_text(
        'AC3Db\nMATERIAL "grün" rgb 1 1 1 amb 1 1 1 emis 0 0 0 spec 0 0 0 shi 10 '
        f"trans {clear}\nOBJECT world\nkids {1 + 2 * loose}\n{wire * loose}"
        f'OBJECT poly\nname "Körper"\ntexture "Flügel.png"\n{placing}{points}'
        f"numsurf {len(faces)}\n{''.join(faces)}kids 0\n",
        "cp1252",
    )


def dae(path, loose=False, effect=""):
    def source(name, values, axes):
        parameters = "".join(f'<param name="{axis}" type="float"/>' for axis in axes)
        return f"""<source id="{name}"><float_array id="{name}s" count="{np.size(values)}">
            {spaced(values)}</float_array><technique_common><accessor source="#{name}s"
            count="{len(values)}" stride="{len(axes)}">{parameters}</accessor></technique_common>
            </source>"""

    (path.parent / "Flügel 1.png").write_bytes(png())
    inputs = """<input semantic="VERTEX" source="#v" offset="0"/>
        <input semantic="TEXCOORD" source="#uv" offset="1" set="1"/>"""
    path.write_text(
        f"""<?xml version="1.0" encoding="windows-1252"?><COLLADA version="1.4.1">
        <library_images><image id="i"><init_from>file://Fl%FCgel%201.png</init_from></image>
        </library_images><library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong>
        <diffuse><texture texture="i" texcoord="CHANNEL1"/></diffuse>{effect}</phong></technique>
        </profile_COMMON></effect></library_effects><library_materials>
        <material id="m" name="grün"><instance_effect url="#e"/></material></library_materials>
        <library_geometries><geometry id="g"><mesh>
        {source("p", POINTS, "XYZ")}{source("uv", [SPOT], "ST")}
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        {f'<lines count="1">{inputs}<p>0 0 1 0</p></lines>' * loose}
        <polylist count="{12 + loose}" material="m">{inputs}
        <vcount>{"2 " * loose}{"3 " * 12}</vcount>
        <p>{"0 0 1 0 " * loose}{spaced([(n, 0) for n in range(36)])}</p></polylist>
        </mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">
        <node name="Körper"><instance_geometry url="#g"><bind_material><technique_common>
        <instance_material symbol="m" target="#m"/></technique_common></bind_material>
        </instance_geometry></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>""",
        "cp1252",
    )


def _fbx_nodes(loose, edge, called):
    """Each node is its name, its values and its children."""

    def leaf(name, *values):
        return name, values, ()

    indices = np.arange(36, dtype="<i4")
    indices[2::3] ^= -1
    # The edge's UVs lie on another texel, so that any that are left behind show.
    uv_layer = [
        leaf("MappingInformationType", "ByPolygonVertex"),
        leaf("ReferenceInformationType", "IndexToDirect"),
        leaf("UV", np.array([*SPOT, 0.75, 0.25])),
        leaf("UVIndex", np.array([1, 1] * edge + [0] * 36, "<i4")),
    ]
    layer = [("LayerElement", (), [leaf("Type", "LayerElementUV"), leaf("TypedIndex", 0)])]
    paint = [
        leaf("MappingInformationType", "AllSame"),
        leaf("ReferenceInformationType", "IndexToDirect"),
        leaf("Materials", np.zeros(1, "<i4")),
    ]
    layer += [("LayerElement", (), [leaf("Type", "LayerElementMaterial"), leaf("TypedIndex", 0)])]
    mesh = [
        leaf("Vertices", POINTS.astype(float).ravel()),
        leaf("PolygonVertexIndex", np.array([0, ~1] * edge + [*indices], "<i4")),
        ("LayerElementUV", (0,), uv_layer),
        ("LayerElementMaterial", (0,), paint),
        ("Layer", (0,), layer),
    ]
    line = [leaf("Points", np.arange(6.0)), leaf("PointsIndex", np.array([0, ~1], "<i4"))]
    file, version = leaf("RelativeFilename", "..\\Flügel.png"), [leaf("Version", 232)]
    objects = [
        ("Geometry", (1, called("Geometry", "Körper"), "Mesh"), mesh),
        ("Model", (2, called("Model", "Körper"), "Mesh"), version),
        ("Material", (3, called("Material", "grün"), ""), [leaf("ShadingModel", "phong")]),
        ("Texture", (4, called("Texture", "t"), ""), [file]),
        (
            "Video",
            (5, called("Video", "v"), "Clip"),
            [leaf("Type", "Clip"), file, leaf("Content", png())],
        ),
        *[("Geometry", (6, called("Geometry", "wire"), "Line"), line)] * loose,
        *[("Model", (7, called("Model", "wire"), "Line"), version)] * loose,
    ]
    pairs = [(2, 0), (1, 2), (3, 2), (5, 4), *[(7, 0), (6, 7)] * loose]
    links = [*(leaf("C", "OO", *pair) for pair in pairs), leaf("C", "OP", 4, 3, "DiffuseColor")]
    return [
        ("FBXHeaderExtension", (), [leaf("FBXVersion", 7400)]),
        ("Objects", (), objects),
        ("Connections", (), links),
    ]


def fbx(path, loose=False):
    def value(each, is_id):
        if isinstance(each, int):
            return b"L" + struct.pack("<q", each) if is_id else b"I" + struct.pack("<i", each)
        if isinstance(each, np.ndarray):
            packed, letter = zlib.compress(each.tobytes()), b"d" if each.dtype == float else b"i"
            return letter + struct.pack("<3I", len(each), 1, len(packed)) + packed
        letter, data = (b"S", each.encode("cp1252")) if isinstance(each, str) else (b"R", each)
        return letter + struct.pack("<I", len(data)) + data

    def written(nodes, at):
        data = b""
        for name, values, children in nodes:
            own = b"".join(value(each, len(values) > 2) for each in values)
            body = name.encode() + own
            body += written(children, at + len(data) + 13 + len(body)) if children else b""
            end = at + len(data) + 13 + len(body)
            data += struct.pack("<3IB", end, len(values), len(own), len(name)) + body
        return data + bytes(13)

    nodes = _fbx_nodes(loose, loose, lambda kind, name: f"{name}\0\1{kind}")
    path.write_bytes(b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400) + written(nodes, 27))


def text_fbx(path, loose=False):
    def value(each):
        if isinstance(each, np.ndarray):
            return f"*{len(each)} {{\na: {spaced(each, ',')}\n}}"
        each = base64.b64encode(each).decode() if isinstance(each, bytes) else each
        return f'"{each}"' if isinstance(each, str) else str(each)

    def written(nodes):
        return "".join(
            f"{name}: {', '.join(map(value, values))}"
            + (f" {{\n{written(children)}}}\n" if children else "\n")
            for name, values, children in nodes
        )

    nodes = _fbx_nodes(loose, False, lambda kind, name: f"{kind}::{name}")
    path.write_text("; FBX 7.4.0 project file\n" + written(nodes), "cp1252")
