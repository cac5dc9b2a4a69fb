"""Hands a model's files to Assimp, and takes its meshes back."""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from game import optional
from game.geometry.mesh import Array
from game.i18n import _
from game.storage.models import worker

PATIENCE_S = 120
# Assimp may take this much memory, and this much more for each byte that it reads.
MEMORY_BYTES, MEMORY_PER_BYTE = 800_000_000, 60
LONGEST_CAUSE = 200


class Surface(NamedTuple):
    """The triangles of one material. All arrays but `triangles` have a row for each point."""

    points: Array
    triangles: Array
    normals: Array | None
    colours: Array | None
    uv_sets: list[Array]
    # Assimp's properties, by assimp-py's names for them.
    material: Mapping[str, Any]


def surfaces(files: Mapping[str, bytes]) -> list[Surface]:
    """The first file is the model."""
    model = next(iter(files))
    done = _run_worker(model, files)
    cause = done.stderr.decode(errors="replace").strip()
    cause = cause.removeprefix(f"Assimp error loading '{model}':").strip()[-LONGEST_CAUSE:]
    match done.returncode:
        case 0:
            return [_surface(**mesh) for mesh in pickle.loads(done.stdout)]
        case worker.UNAVAILABLE:
            raise optional.unavailable("assimp-py", cause)
        case worker.HAS_LINES:
            raise ValueError(_("it has faces of fewer than three corners; export it without them"))
        case worker.OUT_OF_MEMORY:
            raise ValueError(_("it takes far more memory than a model of its size should"))
    text = _("it is damaged, or not a model ({cause})")
    raise ValueError(text.format(cause=cause or _("the reader crashed")))


def _run_worker(model: str, files: Mapping[str, bytes]) -> subprocess.CompletedProcess[bytes]:
    memory = MEMORY_BYTES + MEMORY_PER_BYTE * sum(map(len, files.values()))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        try:
            # On Windows, Assimp cannot open every path that has letters outside ASCII, and the
            # temporary folder is named after the account. So it is given no folder at all.
            return subprocess.run(
                [sys.executable, "-P", "-X", "utf8", worker.__file__, model, str(memory)],
                cwd=folder,
                capture_output=True,
                timeout=PATIENCE_S,
            )
        except subprocess.TimeoutExpired:
            text = _("reading it took more than {seconds} seconds")
            raise ValueError(text.format(seconds=PATIENCE_S)) from None


def _surface(
    points: bytes,
    triangles: bytes,
    normals: bytes,
    colours: bytes,
    uv_sets: list[bytes],
    material: Mapping[str, Any],
) -> Surface:
    places = np.frombuffer(points, np.float32).reshape(-1, 3)

    def rows(data: bytes) -> Array:
        return np.nan_to_num(
            np.frombuffer(data, np.float32).reshape(len(places), -1), posinf=0, neginf=0
        )

    return Surface(
        places,
        np.frombuffer(triangles, np.uint32).reshape(-1, 3),
        rows(normals) if normals else None,
        rows(colours)[:, :3] if colours else None,
        [rows(uv)[:, :2] for uv in uv_sets],
        material,
    )
