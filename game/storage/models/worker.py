"""Runs Assimp in a process of its own, as a damaged file can crash native code.

It reads the file that is named, and writes the meshes to stdout as a numpy archive.
"""

import io
import sys
from typing import Any

import numpy as np

STEPS = ("Triangulate", "PreTransformVertices", "SortByPType", "ValidateDataStructure")
DIFFUSE, BASE_COLOUR = 1, 12
# The exit status when Assimp cannot be imported: EX_UNAVAILABLE of sysexits.h.
UNAVAILABLE = 69


def arrays_of(path: str) -> dict[str, Any]:
    import assimp_py

    scene = assimp_py.import_file(
        path, sum(getattr(assimp_py, f"Process_{step}") for step in STEPS)
    )
    arrays: dict[str, Any] = {}
    surfaces = [mesh for mesh in scene.meshes if mesh.num_indices == 3 * mesh.num_faces]
    for index, mesh in enumerate(surfaces):
        material: Any = scene.materials[mesh.material_index]
        textures = (
            material["TEXTURES"].get(DIFFUSE) or material["TEXTURES"].get(BASE_COLOUR) or [""]
        )
        found = {
            "points": mesh.vertices,
            "triangles": mesh.indices,
            "normals": mesh.normals,
            "colours": mesh.colors[0] if mesh.colors else None,
            "uv": mesh.texcoords[0] if mesh.texcoords else None,
            "colour": material.get("COLOR_DIFFUSE", (0.8,) * 3)[:3],
            "texture": textures[0],
            "material": material.get("NAME", ""),
        }
        # Copied, as the scene's memory is freed with it.
        arrays |= {f"{index} {name}": np.array(v) for name, v in found.items() if v is not None}
    return arrays


if __name__ == "__main__":
    archive = io.BytesIO()
    try:
        np.savez(archive, **arrays_of(sys.argv[1]))
    except ImportError as error:
        print(error, file=sys.stderr)
        sys.exit(UNAVAILABLE)
    except Exception as error:
        sys.exit(str(error))
    sys.stdout.buffer.write(archive.getvalue())
