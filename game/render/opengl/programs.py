"""Shader programs. One .glsl file holds both stages, and `#define`s make its variants."""

import builtins
import ctypes
import hashlib
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any
from weakref import WeakValueDictionary

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderException
from pyglm import glm

from game import memory, paths
from game.errors import PlayerError
from game.i18n import _
from game.render.opengl import gl_state, objects
from game.render.preparing.time_slices import TimeSlices, checkpoint

SHADERS = paths.RESOURCES / "shaders"
SAMPLER_UNIFORMS = (
    *("heights", "survey", "cover", "detail", "grains", "baked", "plants", "clouds", "sprites"),
    *("atlas", "mirror", "narrow_blur", "wide_blur", "picture", "second_picture"),
    *("cloud_deck", "cloud_shadows", "cloud_shapes", "cloud_noise", "cloud_light"),
    *("cloud_depths", "light_shafts", "dome", "shadow_heights", "landmark_shadows"),
    *("scene_depth", "shadow_map", "stone", "turf", "waves"),
)
# Each has the same texture unit in all programs, so that a texture can stay where it is bound.
# Unit 0 is for making and changing textures.
TEXTURE_UNITS = {uniform: unit for unit, uniform in enumerate(SAMPLER_UNIFORMS, 1)}
# pyglet keeps binding 0 for itself.
BLOCK_BINDINGS = {"Frame": 1, "Lights": 2, "Look": 3, "Weather": 4, "Shadows": 8, "Nearby": 9}
INCLUDE = re.compile(r'#include "(.+)"')
LOG_BYTES = 4096
MATRIX = gl.GLfloat * 16
SETTERS: dict[int, Callable[..., Any]] = {
    1: gl.glUniform1f,
    2: gl.glUniform2f,
    3: gl.glUniform3f,
    4: gl.glUniform4f,
}


@cache
def _file_text(file_name: str) -> str:
    return (SHADERS / file_name).read_text("utf-8")


@lru_cache(2)
def _with_includes(name: str) -> str:
    included: set[str] = set()

    def text(file_name: str) -> str:
        if file_name in included:
            return ""
        included.add(file_name)
        return INCLUDE.sub(lambda match: text(match[1]), _file_text(file_name))

    return text(f"{name}.glsl")


def source(name: str, stage: str, defines: tuple[str, ...]) -> str:
    varying = "VARYING out" if stage == "vertex" else "VARYING in"
    header = "".join(f"#define {line}\n" for line in (stage.upper(), varying, *defines))
    return f"#version 330 core\n{header}{_with_includes(name)}"


def _linked(vertex: str, fragment: str) -> int:
    """Linked here, because pyglet's own programs refuse a shadow sampler."""
    # Mesa takes large blocks, and fills little of them. On fresh pages the rest takes no memory.
    memory.trim()
    stages = [Shader(vertex, "vertex"), Shader(fragment, "fragment")]
    linked: int = gl.glCreateProgram()
    for stage in stages:
        gl.glAttachShader(linked, stage.id)
    gl.glLinkProgram(linked)
    succeeded = gl.GLint()
    gl.glGetProgramiv(linked, gl.GL_LINK_STATUS, succeeded)
    if not succeeded.value:
        log = ctypes.create_string_buffer(LOG_BYTES)
        gl.glGetProgramInfoLog(linked, LOG_BYTES, None, log)
        raise ShaderException(log.value.decode(errors="replace"))
    for stage in stages:
        gl.glDetachShader(linked, stage.id)
        stage.delete()
    return linked


def _location_in(linked: int, uniform: str) -> int:
    location: int = gl.glGetUniformLocation(linked, uniform.encode())
    return location


@dataclass(slots=True)
class Context:
    """These are no class attributes, as a write to one undoes Python's caches for its class."""

    program: Program | None = None
    # For the frame-rate read-out and the benchmark.
    triangles_drawn: int = 0


context = Context()


class Program:
    """It leaves out calls that would change nothing, as each makes the driver check its state."""

    def __init__(self, name: str, defines: tuple[str, ...], is_hdr: bool = False) -> None:
        self.key = (name, defines, is_hdr)
        defines = (*defines, "HDR") if is_hdr else defines
        vertex, fragment = (source(name, stage, defines) for stage in ("vertex", "fragment"))
        self.digest = hashlib.sha256(vertex.encode()).digest()
        try:
            self._id = _linked(vertex, fragment)
        except ShaderException as error:
            cause = " ".join(str(error).split())[-300:]
            text = _("the graphics driver refused {name}.glsl; updating it may help ({cause})")
            raise PlayerError(text.format(name=name, cause=cause)) from None
        objects.delete_with(self, partial(gl.glDeleteProgram, self._id))
        self._values: dict[str, object] = {}
        # What its uniforms were last set from.
        self.material: object = None
        # The ways of drawing with it that need no more compiling.
        self.uses: builtins.set[Hashable] = set()
        # A uniform that the compiler removed is at -1, where OpenGL ignores it.
        self._location = cache(partial(_location_in, self._id))
        self.use()
        self.samplers = [uniform for uniform in TEXTURE_UNITS if self._location(uniform) >= 0]
        for uniform in self.samplers:
            gl.glUniform1i(self._location(uniform), TEXTURE_UNITS[uniform])
        for block, binding in BLOCK_BINDINGS.items():
            index = gl.glGetUniformBlockIndex(self._id, block.encode())
            if index != gl.GL_INVALID_INDEX:
                gl.glUniformBlockBinding(self._id, index, binding)

    def use(self) -> Program:
        if context.program is not self:
            context.program = self
            gl.glUseProgram(self._id)
        return self

    def set(self, uniform: str, *values: float) -> None:
        if self._values.get(uniform) != values:
            self._values[uniform] = values
            SETTERS[len(values)](self._location(uniform), *values)

    def set_matrix(self, uniform: str, matrix: glm.mat4) -> None:
        values = MATRIX.from_buffer_copy(matrix.to_bytes())
        gl.glUniformMatrix4fv(self._location(uniform), 1, False, values)

    def set_rows(self, uniform: str, rows: bytes) -> None:
        """An array of vec4."""
        if self._values.get(uniform) != rows:
            self._values[uniform] = rows
            values = (gl.GLfloat * (len(rows) // 4)).from_buffer_copy(rows)
            gl.glUniform4fv(self._location(uniform), len(rows) // 16, values)


# While it is on, the framebuffer holds linear light, and every program is the variant with HDR.
linear_light = gl_state.Setting(False, lambda _on: None)
_alive: WeakValueDictionary[object, Program] = WeakValueDictionary()


@cache
def compiled(name: str, defines: tuple[str, ...], is_hdr: bool) -> Program:
    key = (name, defines, is_hdr)
    return _alive.get(key) or _alive.setdefault(key, Program(*key))


def release() -> list[Program]:
    """Gives them all. Those that are not asked for again go when this list is dropped."""
    released = list(_alive.values())
    compiled.cache_clear()
    return released


def program(name: str, *defines: str) -> Program:
    return compiled(name, defines, linear_light.value)


def use_program(name: str, *defines: str) -> Program:
    """Makes it the program of the next draw."""
    if TimeSlices.running:
        checkpoint("link", name, defines, linear_light.value)
        program(name, *defines)
        # A driver finishes compiling at the first draw, and again for another kind of framebuffer.
        checkpoint("first draw", name, defines, gl_state.framebuffer.value)
    return compiled(name, defines, linear_light.value).use()
