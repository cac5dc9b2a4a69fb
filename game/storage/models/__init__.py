"""Reads models, with their colours and textures."""

import io
import locale
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

import numpy as np
from PIL import Image

from game import optional
from game.errors import PlayerError
from game.frame import Part, Picture
from game.geometry.mesh import UV, Array, Mesh
from game.storage.files import blamed_on, undamaged
from game.storage.models import preflight, worker

SUFFIXES = (".obj", ".gltf", ".glb", ".stl", ".ply", ".3ds")
PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".tga", ".webp")
LARGEST_PICTURE = 2048
PATIENCE_S = 120


def read(path: Path) -> list[Part]:
    """As the file has it: any size, any axes."""
    if path.suffix.lower() not in SUFFIXES:
        raise PlayerError(f"{path}: a model's name ends in one of {' '.join(SUFFIXES)}")
    with blamed_on(path), undamaged(path):
        data, embedded = preflight.inspect(path)
        meshes = _imported(data, path)
        if not meshes:
            raise ValueError("there are no triangles in it")
        preflight.check_count(sum(len(mesh["triangles"]) for mesh in meshes) // 3)
        picture = cache(_picture)
        parts = []
        for mesh in meshes:
            source = embedded.get(str(mesh["material"])) or _texture_file(
                str(mesh["texture"]), path, len(meshes)
            )
            parts.append(_part(mesh, picture(source) if source and "uv" in mesh else None, path))
        points = np.concatenate([part.mesh.points for part in parts])
        if not np.ptp(points, axis=0).any():
            raise ValueError("all of its points lie in one place")
        return parts


def _beside(path: Path, written: str) -> Path | None:
    """Files name each other with other systems' paths, and in any case."""
    parts = PureWindowsPath(unquote(written.strip().strip('"'))).parts
    if not parts:
        return None
    if (exact := path.parent.joinpath(*parts)).is_file():
        return exact
    folders = [
        path.parent,
        *(
            p
            for p in path.parent.iterdir()
            if p.name.lower() in ("textures", *map(str.lower, parts[:-1])) and p.is_dir()
        ),
    ]
    return next(
        (p for f in folders for p in f.iterdir() if p.name.lower() == parts[-1].lower()), None
    )


def _as_utf8(text: bytes) -> bytes:
    """Windows programs write names in the system's code page, and assimp-py takes only UTF-8."""
    if text.isascii():
        return text
    for encoding in ("utf-8-sig", locale.getencoding()):
        with suppress(UnicodeDecodeError):
            return text.decode(encoding).encode()
    return text.decode("latin-1").encode()


def _imported(data: bytes, path: Path) -> list[dict[str, Array]]:
    """Assimp gets a copy under a plain name, with the material files that it will look for."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Path(folder) / f"model{path.suffix.lower()}"
        if copy.suffix == ".obj":
            data = _as_utf8(data)
            names = [name.decode() for name in re.findall(rb"mtllib\s+(.+)", data)]
            libraries = {_beside(path, name) for name in (*names, f"{path.stem}.mtl")} - {None}
            texts = (_as_utf8(file.read_bytes()) for file in libraries if file)
            copy.with_suffix(".mtl").write_bytes(b"\n".join(texts))
            data = b"mtllib model.mtl\n" + re.sub(rb"mtllib\s.+", b"", data) + b"\n"
        copy.write_bytes(data)
        try:
            # On Windows, Assimp cannot open every path that has letters outside ASCII, and the
            # temporary folder is named after the account. So it is given no folder at all.
            done = subprocess.run(
                [sys.executable, "-P", "-X", "utf8", worker.__file__, copy.name],
                cwd=folder,
                capture_output=True,
                timeout=PATIENCE_S,
            )
        except subprocess.TimeoutExpired:
            raise ValueError(f"reading it took more than {PATIENCE_S} seconds") from None
    cause = done.stderr.decode(errors="replace").replace(copy.name, path.name).strip()[-200:]
    if done.returncode == worker.UNAVAILABLE:
        raise optional.unavailable("assimp-py", cause)
    if done.returncode:
        raise ValueError(f"it is damaged, or not a model ({cause or 'the reader crashed'})")
    meshes: dict[str, dict[str, Array]] = {}
    for key, values in np.load(io.BytesIO(done.stdout)).items():
        index, name = key.split()
        meshes.setdefault(index, {})[name] = values
    return list(meshes.values())


def _texture_file(written: str, path: Path, meshes: int) -> Path | None:
    if written or meshes > 1:
        return _beside(path, written)
    # With no material to say so, a picture named after the model is most likely its skin.
    skin = re.compile(
        rf"{re.escape(path.stem)}([_ -](diffuse|albedo|colou?r|texture))?", re.IGNORECASE
    )
    return next(
        (
            p
            for p in path.parent.iterdir()
            if p.suffix.lower() in PICTURES and skin.fullmatch(p.stem)
        ),
        None,
    )


def _picture(source: bytes | Path) -> Picture:
    with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source) as image:
        if image.width * image.height > (8 * LARGEST_PICTURE) ** 2:
            raise ValueError(f"a texture of {image.width} by {image.height} pixels is too large")
        image.thumbnail((LARGEST_PICTURE, LARGEST_PICTURE))
        return Picture(np.asarray(image.convert("RGBA")))


def _part(found: Mapping[str, Array], picture: Picture | None, path: Path) -> Part:
    points = found["points"].reshape(-1, 3)
    if not np.isfinite(points).all() or np.abs(points).max() > 1e15:
        raise ValueError("some of its points are NaN or out of range")
    normals = np.nan_to_num(found["normals"].reshape(-1, 3)) if "normals" in found else None
    mesh = Mesh.of(
        points,
        found["triangles"],
        normals if normals is not None and normals.any(1).mean() > 0.9 else None,
    )
    is_gltf = path.suffix.lower() in (".gltf", ".glb")
    colour = found["colour"] if is_gltf or not (picture or "colours" in found) else np.ones(3)
    if "colours" in found:
        colour = colour * found["colours"].reshape(len(points), -1)[:, :3]
    # glTF's colours are linear, and ours are as the screen shows them.
    mesh = mesh.painted(np.nan_to_num(colour).clip(0, 1) ** (0.5 if is_gltf else 1), 0.6)
    if picture:
        mesh = mesh.filled(UV, found["uv"].reshape(len(points), -1)[:, :2] * (1, -1) + (0, 1))
    return Part(mesh, (picture,) if picture else ())
