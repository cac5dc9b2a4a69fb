"""Which files make up a heightmap, and private copies of them for the readers.

GDAL opens whatever it finds beside a file, some of it with any driver, and so could be led to other
files or the network. It is therefore shown a folder with only the files that are listed here.
"""

import gzip
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, NamedTuple

from game.i18n import _
from game.storage.heightmaps.bare import RAW_TYPES
from game.storage.heightmaps.tile import MOST_CELLS

PICTURES = (".png", ".pngraw", ".webp", ".jpg", ".jpeg", ".bmp", ".pgm")
# None of these GDAL drivers reads a file that another one names.
DRIVERS = {
    **dict.fromkeys((".tif", ".tiff"), ("GTiff",)),
    ".asc": ("AAIGrid",),
    ".xyz": ("XYZ",),
    **dict.fromkeys((".bil", ".flt"), ("EHdr", "ENVI")),
    **dict.fromkeys(PICTURES, ("PNG", "JPEG", "WEBP", "BMP", "PNM")),
}
GRIDS = (".hgt", *RAW_TYPES, *DRIVERS)
SUFFIXES = (*GRIDS, ".zip", ".gz")
WORLD_FILES = (".tfw", ".tifw", ".pgw", ".pngw", ".jgw", ".jpgw", ".bpw", ".blw", ".wld")
SIDECARS = (".prj", ".hdr", *WORLD_FILES, ".aux.xml", ".msk")
MASK = "mask.tif"
MOST_ENTRIES, MOST_GRIDS = 2000, 200
LARGEST_UNPACKED, LARGEST_SIDECAR = 4 * MOST_CELLS + 2**24, 50_000_000
# Words in the names of the layers that come along with heights, and in those of heights.
OTHER_LAYERS = re.compile(
    r"(?<![a-z])(masks?|msk|num|stk|wbm|edm|flm|hem|hillshade|shade|slope|aspect|textures?|diffuse"
    r"|albedo|colou?r|normals?|splat|ortho|preview|thumb|thumbnail|browse|ao)(map)?(?![a-z])"
)
HEIGHT_LAYERS = re.compile(r"height|elev|(?<![a-z])(dem|dsm|dtm|hgt)(?![a-z])")


class Source(NamedTuple):
    # With its folders, which may give a tile's place.
    name: str
    file: Path | zipfile.Path
    sidecars: dict[str, Path | zipfile.Path]

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix


def is_sidecar(path: Path) -> bool:
    return path.name.lower().endswith(SIDECARS)


def _sidecars(file: PurePath, names: Iterable[str]) -> dict[str, str]:
    """Of these names in the file's folder, by their endings."""
    known = {name.lower(): name for name in names}
    whole = file.name.lower().removesuffix(".gz")
    stems = (PurePath(whole).stem, whole)
    return {end: known[stem + end] for end in SIDECARS for stem in stems if stem + end in known}


def _is_heightmap(name: PurePath) -> bool:
    inner = PurePath(name.name.lower().removesuffix(".gz"))
    return inner.suffix in (*GRIDS, ".zip") and not any(p.startswith(".") for p in name.parts)


def _on_disk(path: Path) -> list[Source]:
    files = [path]
    if path.is_dir():
        entries = list(islice(path.rglob("*"), MOST_ENTRIES + 1))
        if len(entries) > MOST_ENTRIES:
            raise ValueError(
                _("this folder holds more than {most:,} files").format(most=MOST_ENTRIES)
            )
        files = sorted(f for f in entries if _is_heightmap(f.relative_to(path)) and f.is_file())
    listed = {folder: os.listdir(folder) for folder in {file.parent for file in files}}
    return [
        Source(
            file.as_posix(),
            file,
            {end: file.parent / name for end, name in _sidecars(file, listed[file.parent]).items()},
        )
        for file in files
    ]


def files_of(path: Path) -> list[Path]:
    """Every file that is read for a heightmap, or for a folder of them."""
    found = _on_disk(path) if path.exists() else [Source(path.name, path, {})]
    files = (file for source in found for file in (source.file, *source.sidecars.values()))
    return list(dict.fromkeys(file for file in files if isinstance(file, Path)))


def _unzipped(source: Source, stack: ExitStack, is_inner: bool = False) -> Iterator[Source]:
    if source.suffix != ".zip":
        yield source
        return
    archive = stack.enter_context(zipfile.ZipFile(stack.enter_context(source.file.open("rb"))))
    members = archive.infolist()
    if len(members) > MOST_ENTRIES:
        raise ValueError(_("this zip holds more than {most:,} files").format(most=MOST_ENTRIES))
    for member in members:
        name = PurePath(member.filename)
        if _is_heightmap(name) and not (is_inner and name.suffix.lower() == ".zip"):
            folder = member.filename.removesuffix(name.name)
            beside = (m.filename[len(folder) :] for m in members if m.filename.startswith(folder))
            sidecars: dict[str, Path | zipfile.Path] = {
                end: zipfile.Path(archive, folder + each)
                for end, each in _sidecars(name, beside).items()
            }
            inner = Source(
                f"{source.name}/{member.filename}", zipfile.Path(archive, member.filename), sidecars
            )
            yield from _unzipped(inner, stack, isinstance(source.file, zipfile.Path))


def find(paths: list[Path], stack: ExitStack) -> list[Source]:
    """The files that may hold the heights, going by their names."""
    on_disk = [source for path in paths for source in _on_disk(path)]
    found = list(islice((s for each in on_disk for s in _unzipped(each, stack)), MOST_ENTRIES))
    # A file that is named by itself is meant, whatever it is called.
    if len(paths) > 1 or [source.file for source in found] != paths:
        found = [s for s in found if not OTHER_LAYERS.search(PurePath(s.name).name.lower())]
    if not found:
        raise ValueError(_("there is no heightmap in it"))
    if len(found) > MOST_GRIDS:
        text = _("it holds {count} heightmaps, and the limit is {most}")
        raise ValueError(text.format(count=len(found), most=MOST_GRIDS))
    _check_unpacked(sum(_unpacked_size(source) for source in found))
    return found


def _size(file: Path | zipfile.Path) -> int:
    return file.stat().st_size if isinstance(file, Path) else file.root.getinfo(file.at).file_size


def _unpacked_size(source: Source) -> int:
    return 0 if isinstance(source.file, Path) else _size(source.file)


def _check_unpacked(size: int) -> None:
    if size > LARGEST_UNPACKED:
        text = _("it unpacks to more than the limit of {most:,} bytes")
        raise ValueError(text.format(most=LARGEST_UNPACKED))


def staged(source: Source, stack: ExitStack) -> Path:
    """The file, unpacked, in a folder with nothing else but its sidecars."""
    if source.suffix not in GRIDS:
        raise ValueError(
            _("a heightmap's name ends in one of {ends}").format(ends=" ".join(SUFFIXES))
        )
    if not _size(source.file):
        raise ValueError(_("the file is empty"))
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
    path = folder / f"heights{source.suffix}"
    for end, file in source.sidecars.items():
        if _size(file) > LARGEST_SIDECAR:
            raise ValueError(_("{name} beside it is too large").format(name=file.name))
        names = {".msk": MASK, ".aux.xml": path.name + end}
        ending = ".wld" if end in WORLD_FILES else end
        (folder / names.get(end, path.stem + ending)).write_bytes(file.read_bytes())
    if source.name.lower().endswith(".gz"):
        with source.file.open("rb") as packed, gzip.open(packed) as unpacked:
            _copy(unpacked, path)
    elif isinstance(source.file, Path):
        with suppress(OSError):
            path.symlink_to(source.file.resolve())
        # Windows lets few accounts make links, and Wine makes none but says that it has.
        if not path.exists():
            shutil.copyfile(source.file, path)
    else:
        with source.file.open("rb") as unpacked:
            _copy(unpacked, path)
    return path


def _copy(unpacked: IO[bytes] | gzip.GzipFile, path: Path) -> None:
    with path.open("wb") as copy:
        while chunk := unpacked.read(2**22):
            copy.write(chunk)
            _check_unpacked(copy.tell())
