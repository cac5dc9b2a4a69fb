"""Wavefront OBJ, with its MTL files."""

import re

from game.i18n import _
from game.storage.models import limits, names, sources
from game.storage.models.formats.base import Format, Skin, no_triangles, require, uv_transform

LIBRARY = re.compile(rb"mtllib[ \t]+(.+)")
# The second form is that of UTF-16.
FACE = re.compile(rb"f[ \t]+-?\d|f\0+ \0+[-\d]")
# Lines, points, and faces of fewer than three corners.
LOOSE = re.compile(rb"\n[ \t]*+(?:[lp][ \t].*|f(?:[ \t]++[^\s#]++){0,2}+[ \t]*+(?:#.*)?(?=\n|\Z))")
# An option of a texture map, with its numbers or its one word.
OPTION = re.compile(r"-(?:(o|s|t|mm|bm|boost|texres)((?:\s+[-+.\deE]+)+)|(\w+)\s+(\S+))\s+")


class Obj(Format):
    def inspect(self) -> None:
        limits.check_triangles(self.data.count(b"\nf "))
        if not FACE.search(self.data):
            raise no_triangles()
        self.data = names.ascii_text(self.data)
        last_line = self.data[self.data.rfind(b"\n") + 1 :].split()
        require(last_line[:1] != [b"f"] or len(last_line) > 3, "OBJ")
        written = dict.fromkeys(name.decode().strip() for name in LIBRARY.findall(self.data))
        files = [file for line in written for file in self._libraries(line)]
        if not files and (namesake := self.source.namesake([".mtl"])):
            files = [namesake]
        if written and not files:
            text = _("It has no colours, as its material file {name} is missing")
            self.source.notices.append(text.format(name=sources.shown_name(next(iter(written)))))
        texts = (names.ascii_text(sources.content(file)).decode() for file in dict.fromkeys(files))
        materials = re.split(r"(?m)^[ \t]*newmtl\b", "\n".join(texts))[1:]
        self._materials = "".join(map(self._material, materials))

    def for_assimp(self) -> dict[str, bytes]:
        text = b"\n" + LIBRARY.sub(b"", self.data).replace(b"\\\n", b" ")
        return {
            "model.obj": b"mtllib model.mtl" + LOOSE.sub(b"", text) + b"\n",
            "model.mtl": self._materials.encode(),
        }

    def _libraries(self, line: str) -> list[sources.File]:
        """A line names one file with spaces in its name, or else several."""
        if file := self.source.find(line):
            return [file]
        return [file for name in line.split() if (file := self.source.find(name))]

    def _material(self, text: str) -> str:
        """Notes its skin, and gives its colour and opacity for Assimp to read."""
        name, *lines = (line.strip() for line in text.split("\n"))
        keys = {words[0].lower(): words[1] for line in lines if (words := line.split(None, 1))[1:]}
        if "map_kd" in keys:
            picture, options = _texture_map(keys["map_kd"])
            opacity_map = _texture_map(keys.get("map_d", ""))[0]
            offset = [*map(float, options.get("o", "0").split()), 0]
            scale = [*map(float, options.get("s", "1").split()), 1]
            wraps = options.get("clamp") != "on"
            transform = uv_transform(offset, scale)
            self.skins[name] = Skin(picture, opacity_map, 0, transform, (wraps, wraps))
            self.pictures += filter(None, (picture, opacity_map))
        # Programs disagree about which way round `Tr` is, so it counts only where there is no `d`.
        wanted = ("Kd", "d" if "d" in keys else "Tr")
        kept = (f"{key} {keys[key.lower()]}\n" for key in wanted if key.lower() in keys)
        return f"newmtl {name}\n{''.join(kept)}"


def _texture_map(line: str) -> tuple[str, dict[str, str]]:
    """The picture's name, and the options before it."""
    options = {}
    while option := OPTION.match(line):
        options[option[1] or option[3]] = option[2] or option[4]
        line = line[option.end() :]
    return line, options
