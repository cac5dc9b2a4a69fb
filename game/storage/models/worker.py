"""Runs Assimp in a process of its own, as a damaged file can crash native code.

Its arguments are a file and the memory that it may take. It pickles the meshes to stdout.
"""

import pickle
import sys
from typing import Any

STEPS = ("Triangulate", "PreTransformVertices", "SortByPType", "ValidateDataStructure")
# Exit statuses. The first is EX_UNAVAILABLE of sysexits.h: Assimp cannot be imported.
UNAVAILABLE, HAS_LINES, OUT_OF_MEMORY = 69, 70, 71


def meshes_of(path: str) -> list[dict[str, Any]]:
    import assimp_py

    steps = sum(getattr(assimp_py, f"Process_{step}") for step in STEPS)
    scene = assimp_py.import_file(path, steps)
    return [
        {
            "points": bytes(mesh.vertices),
            "triangles": bytes(mesh.indices),
            "normals": bytes(mesh.normals or b""),
            "colours": bytes(mesh.colors[0] if mesh.colors else b""),
            "uv_sets": [bytes(uv) for uv in mesh.texcoords or ()],
            "material": scene.materials[mesh.material_index],
        }
        for mesh in scene.meshes
        if mesh.num_faces
    ]


def limit_memory(most_bytes: int) -> None:
    """A small file can repeat one part a billion times. Only Linux enforces such a limit."""
    if sys.platform == "linux":
        import resource

        _soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if hard == resource.RLIM_INFINITY or most_bytes < hard:
            resource.setrlimit(resource.RLIMIT_AS, (most_bytes, hard))


def main(path: str, most_bytes: str) -> int | str:
    limit_memory(int(most_bytes))
    try:
        pickle.dump(meshes_of(path), sys.stdout.buffer)
    except ImportError as error:
        print(error, file=sys.stderr)
        return UNAVAILABLE
    except Exception as error:
        if isinstance(error, MemoryError) or "bad_alloc" in str(error):
            return OUT_OF_MEMORY
        return HAS_LINES if "triangulated" in str(error) else str(error)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
