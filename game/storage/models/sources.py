"""Where a model and the files that it names lie: in a folder, or in a zip."""

import io
import os
import zipfile
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from game.i18n import _
from game.storage.models import limits, names

PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".tga", ".webp", ".dds", ".rgb", ".tif", ".tiff")
TEXTURE_FOLDERS = ("textures", "texture", "images", "maps")
# A zip of one of these is a model too, so that the player is told why it cannot be read.
UNREAD_MODELS = (".blend", ".max", ".c4d", ".skp", ".ma", ".mb", ".lwo", ".usdz", ".usdc", ".3mf")
HEIGHTS = (".hgt", ".asc", ".bil", ".dem", ".tfw", ".prj")
# Sketchfab wraps the author's own archive in this folder.
WRAPPED_IN = "source"
ZIP_IS_ENCRYPTED, ZIP_NAME_IS_UTF8 = 0x1, 0x800


class Member(NamedTuple):
    archive: zipfile.ZipFile
    entry: zipfile.ZipInfo

    @property
    def place(self) -> PurePosixPath:
        return PurePosixPath(self.entry.filename.replace("\\", "/"))

    @property
    def name(self) -> str:
        return self.place.name


File = Path | Member


def suffix_of(file: File) -> str:
    return PurePosixPath(file.name).suffix.lower()


def content(file: File, limit: int = limits.LARGEST_SIDE_FILE_BYTES) -> bytes:
    if isinstance(file, Path):
        limits.check_bytes(file.stat().st_size, limit)
        return file.read_bytes()
    entry = file.entry
    limits.check_bytes(entry.file_size, limit)
    limits.check_packing(entry.file_size, entry.compress_size)
    if entry.flag_bits & ZIP_IS_ENCRYPTED:
        raise ValueError(_("it is locked with a password; unzip it first"))
    # Python unpacks the other methods with no bound on the memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(_("it is packed in an unusual way; unzip it first"))
    unpacked = io.BytesIO()
    with file.archive.open(entry) as stream:
        while block := stream.read(limits.BLOCK_BYTES):
            unpacked.write(block)
    return unpacked.getvalue()


class Source(ABC):
    def __init__(self, model: File) -> None:
        self.model = model
        self.found: list[File] = []
        # For the player: what is left out, and why.
        self.notices: list[str] = []

    def find(self, written: str) -> File | None:
        """Files name each other with other systems' paths, and in any case and encoding."""
        raw = names.unescaped(written.strip().strip('"'))
        places = [place for place in map(_relative, names.readings(raw)) if place.name]
        wanted = [PurePosixPath(names.folded(place.name)) for place in places]
        # Downloads often hold their textures in another format than the model says.
        others = [w.with_suffix(s) for w in wanted if w.suffix in PICTURES for s in PICTURES]
        return self._first(map(str, (*wanted, *others)), places)

    def namesake(self, endings: Sequence[str]) -> File | None:
        """A file near the model that is called like it, but for one of these endings."""
        own = PurePosixPath(self.model.name)
        return self._first((names.folded(own.stem + ending) for ending in endings), [own])

    def _first(self, wanted: Iterable[str], places: Sequence[PurePosixPath]) -> File | None:
        by_name: dict[str, list[File]] = defaultdict(list)
        for file in dict.fromkeys(file for place in places for file in self._near(place)):
            for spelling in _spellings(file):
                by_name[spelling].append(file)
        for name in wanted:
            for file in by_name[name]:
                if isinstance(file, Member) or os.path.isfile(file):
                    self.found.append(file)
                    return file
        return None

    @abstractmethod
    def _near(self, place: PurePosixPath) -> list[File]:
        """The files that this path may mean, the likeliest first."""


class Folder(Source):
    def __init__(self, model: Path) -> None:
        super().__init__(model)
        self._folder = model.parent
        self._listings: dict[Path, list[Path]] = {}

    def _near(self, place: PurePosixPath) -> list[File]:
        named = self._folder
        for part in place.parts[:-1]:
            named = in_any_case(named / part)
        wanted = {*TEXTURE_FOLDERS, *map(names.folded, place.parts[:-1])}
        below = [p for p in self._listing(self._folder) if names.folded(p.name) in wanted]
        folders = [named, self._folder, *below]
        if self._folder.resolve().name == WRAPPED_IN:
            folders.append(self._folder / ".." / "textures")
        files = [file for folder in folders for file in self._listing(folder)]
        return [named / place.name, *files]

    def _listing(self, folder: Path) -> list[Path]:
        if folder not in self._listings:
            self._listings[folder] = _listing(folder)
        return self._listings[folder]


class Archive(Source):
    def __init__(self, archive: zipfile.ZipFile, suffixes: Sequence[str]) -> None:
        """The model is the largest file of the first of these kinds that the zip holds."""
        self._members = _members(archive)
        for wrapped in [member for member in self._members if _is_wrapped(member)][:1]:
            if suffix_of(wrapped) == ".zip":
                self._members += _members(zipfile.ZipFile(io.BytesIO(content(wrapped))))
        kinds = ([m for m in self._members if suffix_of(m) == suffix] for suffix in suffixes)
        models = next(filter(None, kinds), None)
        if not models:
            text = _("it holds no model whose name ends in one of {suffixes}")
            raise ValueError(text.format(suffixes=" ".join(suffixes)))
        model = max(models, key=lambda member: member.entry.file_size)
        super().__init__(model)
        self._folder = model.place.parent
        if len(models) > 1:
            text = _("Of its {count} models, the largest is used: {name}. For another, unzip it")
            self.notices.append(text.format(count=len(models), name=model.name))

    def _near(self, place: PurePosixPath) -> list[File]:
        exact = names.folded(os.path.normpath(self._folder / place))

        def distance(member: Member) -> tuple[bool, bool]:
            is_exact = names.folded(os.path.normpath(member.place)) == exact
            return not is_exact, not member.place.is_relative_to(self._folder)

        return [*sorted(self._members, key=distance)]


@contextmanager
def opened(path: Path, suffixes: Sequence[str]) -> Iterator[Source]:
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            yield Archive(archive, suffixes)
    else:
        yield Folder(path)


def holds_model(path: Path, suffixes: Collection[str]) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            members = _members(archive)
    except OSError, ValueError, NotImplementedError, zipfile.BadZipFile:
        return False
    held = set(map(suffix_of, members))
    is_model = held & {*suffixes, *UNREAD_MODELS} or any(map(_is_wrapped, members))
    return bool(is_model) and held.isdisjoint(HEIGHTS)


def in_any_case(path: Path) -> Path:
    """The file whose name differs from this one's only in case, or else this one."""
    if os.path.exists(path):
        return path
    wanted = names.folded(path.name)
    return next((p for p in _listing(path.parent) if names.folded(p.name) == wanted), path)


def shown_name(written: str) -> str:
    return PureWindowsPath(unquote_to_bytes(names.unescaped(written)).decode(errors="replace")).name


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError, ValueError:
        return []


def _relative(written: str) -> PurePosixPath:
    """Without its drive or server: an absolute path tells of the author's computer, not of ours."""
    path = PureWindowsPath(written)
    return PurePosixPath(*path.parts[bool(path.anchor) :])


def _members(archive: zipfile.ZipFile) -> list[Member]:
    members = (Member(archive, entry) for entry in archive.infolist() if not entry.is_dir())
    # macOS adds a hidden twin of each file.
    return [member for member in members if not member.name.startswith("._")]


def _is_wrapped(member: Member) -> bool:
    return member.place.parent.name == WRAPPED_IN and suffix_of(member) in (".zip", ".rar", ".7z")


def _spellings(file: File) -> set[str]:
    if isinstance(file, Path) or file.entry.flag_bits & ZIP_NAME_IS_UTF8 or file.name.isascii():
        return {names.folded(file.name)}
    # Such a name is in its author's encoding, and zipfile has read it as code page 437.
    return set(map(names.folded, (file.name, *names.readings(file.name.encode("cp437")))))
