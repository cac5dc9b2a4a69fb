"""All that Mesa builds into a shader's machine code, as plain data that another process can use.

Its software renderer compiles a program anew for each set of switches, formats and filters.
`current` reads them from OpenGL, and `imitate` draws once with the same. Both need OpenGL 4.5.
"""

import ctypes
from collections.abc import Callable
from typing import NamedTuple

from pyglet import gl

from game.render.opengl.programs import TEXTURE_UNITS, Program

BLEND_FACTORS = (
    gl.GL_BLEND_SRC_RGB,
    gl.GL_BLEND_DST_RGB,
    gl.GL_BLEND_SRC_ALPHA,
    gl.GL_BLEND_DST_ALPHA,
)
STENCIL_TEST = (gl.GL_STENCIL_FUNC, gl.GL_STENCIL_REF, gl.GL_STENCIL_VALUE_MASK)
STENCIL_ACTIONS = (gl.GL_STENCIL_FAIL, gl.GL_STENCIL_PASS_DEPTH_FAIL, gl.GL_STENCIL_PASS_DEPTH_PASS)
# With each, the calls that matter while it is on, and the names that their arguments are read by.
SWITCHES: dict[int, dict[str, tuple[int, ...]]] = {
    gl.GL_BLEND: {"glBlendFuncSeparate": BLEND_FACTORS},
    gl.GL_DEPTH_TEST: {"glDepthFunc": (gl.GL_DEPTH_FUNC,), "glDepthMask": (gl.GL_DEPTH_WRITEMASK,)},
    gl.GL_STENCIL_TEST: {"glStencilFunc": STENCIL_TEST, "glStencilOp": STENCIL_ACTIONS},
    gl.GL_SAMPLE_ALPHA_TO_COVERAGE: {},
    gl.GL_DEPTH_CLAMP: {},
    gl.GL_CLIP_DISTANCE0: {},
    gl.GL_CLIP_DISTANCE1: {},
}
TEXTURE_KINDS = {
    gl.GL_TEXTURE_2D: gl.GL_TEXTURE_BINDING_2D,
    gl.GL_TEXTURE_2D_ARRAY: gl.GL_TEXTURE_BINDING_2D_ARRAY,
    gl.GL_TEXTURE_3D: gl.GL_TEXTURE_BINDING_3D,
}
SIDES = (gl.GL_TEXTURE_WIDTH, gl.GL_TEXTURE_HEIGHT, gl.GL_TEXTURE_DEPTH)
FILTERING = (
    *(gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER, gl.GL_TEXTURE_LOD_BIAS),
    *(gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T, gl.GL_TEXTURE_WRAP_R, gl.GL_TEXTURE_COMPARE_MODE),
)
COLOURS = (gl.GL_COLOR_ATTACHMENT0, gl.GL_COLOR_ATTACHMENT1)
# Of a texture's side, it only matters whether it is a power of two.
EVEN_SIDE, ODD_SIDE = 4, 6
SPARE_BYTES = 1024


class BoundTexture(NamedTuple):
    unit: int
    kind: int
    stored: int
    size: tuple[int, ...]
    has_mipmaps: bool
    filtering: tuple[float, ...]


class Attribute(NamedTuple):
    width: int
    stride: int
    offset: int
    divisor: int


class DrawState(NamedTuple):
    program: tuple[str, tuple[str, ...], bool]
    # Those that are on, and the arguments of their calls.
    switches: list[int]
    calls: dict[str, list[int]]
    textures: tuple[BoundTexture, ...]
    attributes: tuple[Attribute, ...]
    # The format at each of the framebuffer's points. The window's has none.
    attachments: dict[int, int]
    samples: int


def _ask(query: Callable[..., None], *about: int) -> int:
    query(*about, answer := gl.GLint())
    return answer.value


def current(program: Program) -> DrawState:
    """That of the next draw."""
    switches = [switch for switch in SWITCHES if gl.glIsEnabled(switch)]
    calls = (call for switch in switches for call in SWITCHES[switch].items())
    return DrawState(
        program.key,
        switches,
        {call: [_ask(gl.glGetIntegerv, name) for name in names] for call, names in calls},
        tuple(filter(None, (_texture_in(TEXTURE_UNITS[name]) for name in program.samplers))),
        _attributes(),
        _attachments() if _ask(gl.glGetIntegerv, gl.GL_DRAW_FRAMEBUFFER_BINDING) else {},
        _ask(gl.glGetIntegerv, gl.GL_SAMPLES),
    )


def _texture_in(unit: int) -> BoundTexture | None:
    for kind, binding in TEXTURE_KINDS.items():
        if name := _ask(gl.glGetIntegeri_v, binding, unit):
            sides = [_ask(gl.glGetTextureLevelParameteriv, name, 0, side) for side in SIDES]
            return BoundTexture(
                unit,
                kind,
                _ask(gl.glGetTextureLevelParameteriv, name, 0, gl.GL_TEXTURE_INTERNAL_FORMAT),
                tuple(EVEN_SIDE if side.bit_count() == 1 else ODD_SIDE for side in sides),
                _ask(gl.glGetTextureLevelParameteriv, name, 1, gl.GL_TEXTURE_WIDTH) > 0,
                _filtering(name, _ask(gl.glGetIntegeri_v, gl.GL_SAMPLER_BINDING, unit)),
            )
    return None


def _filtering(texture: int, sampler: int) -> tuple[float, ...]:
    query = gl.glGetSamplerParameterfv if sampler else gl.glGetTextureParameterfv
    answers = [gl.GLfloat() for _ in FILTERING]
    for parameter, answer in zip(FILTERING, answers, strict=True):
        query(sampler or texture, parameter, answer)
    return tuple(answer.value for answer in answers)


def _attributes() -> tuple[Attribute, ...]:
    found: list[Attribute] = []
    while _ask(gl.glGetVertexAttribiv, place := len(found), gl.GL_VERTEX_ATTRIB_ARRAY_ENABLED):
        offset = ctypes.c_void_p()
        gl.glGetVertexAttribPointerv(place, gl.GL_VERTEX_ATTRIB_ARRAY_POINTER, ctypes.byref(offset))
        found.append(
            Attribute(
                _ask(gl.glGetVertexAttribiv, place, gl.GL_VERTEX_ATTRIB_ARRAY_SIZE),
                _ask(gl.glGetVertexAttribiv, place, gl.GL_VERTEX_ATTRIB_ARRAY_STRIDE),
                offset.value or 0,
                _ask(gl.glGetVertexAttribiv, place, gl.GL_VERTEX_ATTRIB_ARRAY_DIVISOR),
            )
        )
    return tuple(found)


def _attachments() -> dict[int, int]:
    formats = {}
    for point in (*COLOURS, gl.GL_DEPTH_ATTACHMENT):
        about = (gl.glGetFramebufferAttachmentParameteriv, gl.GL_DRAW_FRAMEBUFFER, point)
        kind = _ask(*about, gl.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)
        name = _ask(*about, gl.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
        if kind == gl.GL_TEXTURE:
            stored = gl.GL_TEXTURE_INTERNAL_FORMAT
            formats[point] = _ask(gl.glGetTextureLevelParameteriv, name, 0, stored)
        elif kind == gl.GL_RENDERBUFFER:
            stored = gl.GL_RENDERBUFFER_INTERNAL_FORMAT
            formats[point] = _ask(gl.glGetNamedRenderbufferParameteriv, name, stored)
    return formats


def _new(create: Callable[..., None], *kind: int) -> int:
    create(*kind, 1, name := gl.GLuint())
    return name.value


def imitate(state: DrawState) -> None:
    """For a context that draws nothing else, and soon ends: nothing is put back or deleted."""
    # A new one each time: compiling rewrites it, and later variants would be cached under that.
    Program(*state.program)
    for switch in SWITCHES:
        (gl.glEnable if switch in state.switches else gl.glDisable)(switch)
    for call, arguments in state.calls.items():
        getattr(gl, call)(*arguments)
    for texture in state.textures:
        _bind_one_like(texture)
    _bind_vertices(state.attributes)
    _bind_framebuffer(state.attachments, state.samples)
    gl.glEnable(gl.GL_RASTERIZER_DISCARD)
    gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)


def _bind_one_like(texture: BoundTexture) -> None:
    name, levels = _new(gl.glCreateTextures, texture.kind), 1 + texture.has_mipmaps
    if texture.kind == gl.GL_TEXTURE_2D:
        gl.glTextureStorage2D(name, levels, texture.stored, *texture.size[:2])
    else:
        gl.glTextureStorage3D(name, levels, texture.stored, *texture.size)
    for parameter, value in zip(FILTERING, texture.filtering, strict=True):
        gl.glTextureParameterf(name, parameter, value)
    gl.glBindTextureUnit(texture.unit, name)


def _bind_vertices(attributes: tuple[Attribute, ...]) -> None:
    gl.glBindVertexArray(_new(gl.glCreateVertexArrays))
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, _new(gl.glCreateBuffers))
    gl.glBufferData(gl.GL_ARRAY_BUFFER, SPARE_BYTES, bytes(SPARE_BYTES), gl.GL_STATIC_DRAW)
    for place, (width, stride, offset, divisor) in enumerate(attributes):
        gl.glEnableVertexAttribArray(place)
        gl.glVertexAttribPointer(place, width, gl.GL_FLOAT, False, stride, offset)
        gl.glVertexAttribDivisor(place, divisor)


def _bind_framebuffer(attachments: dict[int, int], samples: int) -> None:
    gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, _new(gl.glCreateFramebuffers) if attachments else 0)
    for point, stored in attachments.items():
        name = _new(gl.glCreateRenderbuffers)
        gl.glNamedRenderbufferStorageMultisample(name, samples, stored, EVEN_SIDE, EVEN_SIDE)
        points = gl.GL_DEPTH_STENCIL_ATTACHMENT if stored == gl.GL_DEPTH24_STENCIL8 else point
        gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, points, gl.GL_RENDERBUFFER, name)
    if attachments:
        colours = [point for point in COLOURS if point in attachments]
        gl.glDrawBuffers(len(colours), (gl.GLenum * len(colours))(*colours))
