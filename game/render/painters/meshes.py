"""Paints lit meshes, and their shadows on the land."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from weakref import WeakKeyDictionary, finalize

from pyglet import gl
from pyglm import glm

from game.frame import Frame, Item, Picture
from game.geometry.mesh import Mesh
from game.render.opengl import gl_state
from game.render.opengl.buffers import Geometry
from game.render.opengl.programs import Program, linear_light, use_program
from game.render.opengl.sharp_pictures import sharper_texture
from game.render.opengl.textures import Sampler, Texture
from game.render.shadows.light_shadows import light_defines
from game.render.tiers import Tier
from game.render.uniforms import material_rows
from game.storage.mapped_pickles import page_out

SHADINGS = {"flat": ("FLAT",), "vertex": (), "pixel": ("PER_PIXEL",), "wireframe": ()}
PICTURE_UNIFORMS = ("picture", "second_picture")

# OpenGL's copies. All renderers share them, and each goes when its original does.
_geometries: dict[int, Geometry] = {}
_textures: WeakKeyDictionary[Picture, Texture] = WeakKeyDictionary()


class MeshPainter:
    def __init__(self, tier: Tier) -> None:
        self._tier_define, self._coarse_models = tier.define, tier.coarse_models
        self._usual_shading = "pixel" if tier.lights_each_pixel else "vertex"
        self._own_defines = ("GPU",) if tier.lights_each_pixel else ()
        # A still picture waits for sharper textures, and a moving one does not.
        self.waits = False

    def draw(self, items: Sequence[Item], frame: Frame, eye: glm.dvec3) -> None:
        if not items:
            return
        fronts, culling = gl_state.clockwise_fronts, gl_state.back_face_culling
        is_mirrored, to_eye = fronts.value, _to_eye(eye)
        is_thrifty = self._coarse_models and frame.land is not None
        culls = frame.style.cull_back_faces
        with fronts(is_mirrored), culling(culling.value):
            for item in map(_coarse, items) if self._coarse_models else items:
                if not len(item.mesh.triangles):
                    continue
                shader = self._use_program(item, frame)
                _set_transform(shader, item, to_eye)
                _set_appearance(shader, item, is_thrifty)
                if item.pictures and item.pictures[0].sharper:
                    self._bind_sharper(item.pictures[0])
                # A mirror turns a mesh inside out, and a second one turns it back.
                fronts.change((glm.determinant(item.transform) < 0) != is_mirrored)
                culling.change(culls and not (item.see_through or item.mesh.two_sided))
                if item.blend:
                    with gl_state.blend_factors(item.blend):
                        _geometry(item.mesh).draw()
                else:
                    _geometry(item.mesh).draw()

    def draw_shadows(self, items: Sequence[Item], eye: glm.dvec3) -> None:
        with gl_state.once_per_pixel(True):
            for item in items:
                if item.shadow:
                    _set_transform(shader := use_program("shadow"), item, _to_eye(eye))
                    floor_m = item.shadow_floor_m
                    shader.set("platform", floor_m or 0, floor_m is not None)
                    _geometry(item.shadow).draw()

    def cast_shadows(self, casters: Iterable[tuple[Item, range]], eye: glm.dvec3) -> None:
        """Into the shadow maps, each item into its own range of cascades."""
        to_eye = _to_eye(eye)
        for item, cascades in casters:
            if item.joints is None:
                shader = use_program("mesh_caster")
            else:
                shader = use_program("mesh_caster", "JOINTS")
                shader.set_rows("joints", item.joints.tobytes())
            _set_transform(shader, item, to_eye)
            shader.set("first_cascade", cascades.start)
            _geometry(item.mesh).draw(len(cascades))

    def draw_depth(self, item: Item, to_clip: glm.dmat4) -> None:
        """Into a light's shadow map. What is seen through fills every other texel."""
        shader = use_program("light_caster", *(() if item.is_solid else ("CHEQUERED",)))
        shader.set_matrix("to_clip", glm.mat4(whole := to_clip * item.transform))
        mesh = (item.coarse if self._coarse_models and item.coarse else item).mesh
        # An ordinary lens has a negative determinant.
        with (
            gl_state.clockwise_fronts(glm.determinant(whole) > 0),
            gl_state.back_face_culling(not (mesh.two_sided or item.see_through)),
        ):
            _geometry(mesh).draw()

    def _bind_sharper(self, picture: Picture) -> None:
        if texture := sharper_texture(picture, self.waits):
            texture.bind("picture", _sampler("linear_mipmap_linear", picture.wraps))

    def _use_program(self, item: Item, frame: Frame) -> Program:
        if item.shader.name != "mesh":
            return use_program(item.shader.name, *item.shader.defines, *self._own_defines)
        defines = []
        if item.joints is not None:
            defines.append("JOINTS")
        if item.pictures:
            defines.append("TEXTURED")
            if item.alpha_cutoff:
                defines.append("CUT_OUT")
            elif item.see_through:
                defines.append("CLEAR_TEXTURE")
        if item.mesh.two_sided:
            defines.append("TWO_SIDED")
        if linear_light.value:
            return use_program("lit_mesh", self._tier_define, *defines)
        style = frame.style
        defines += SHADINGS[self._usual_shading if style.shading == "auto" else style.shading]
        if frame.land:
            # A flight's lights are always the same kind and number, so its shader can be simpler.
            defines.append(f"DISTANT_LIGHTS {len(frame.lights)}")
        else:
            defines += light_defines(frame.lights, item.takes_shadows)
            if item.blend:
                defines.append("STRAIGHT_ALPHA")
        if not style.tone_mapping:
            defines.append("UNTONED")
        return use_program("mesh", *defines)


def by_state(items: Sequence[Item]) -> list[Item]:
    """State sorting: those with the same program stand together, as a switch is dear."""
    return sorted(items, key=lambda item: (item.joints is None, bool(item.pictures)))


def _coarse(item: Item) -> Item:
    if not item.coarse:
        return item
    return replace(item, mesh=item.coarse.mesh, pictures=item.coarse.pictures)


def _to_eye(eye: glm.dvec3) -> glm.dmat4:
    """The eye is taken away in double precision, so nothing trembles far from the origin."""
    return glm.translate(-eye)


def _set_transform(shader: Program, item: Item, to_eye: glm.dmat4) -> None:
    shader.set_matrix("model", glm.mat4(to_eye * item.transform))


def _set_appearance(shader: Program, item: Item, is_thrifty: bool) -> None:
    if shader.material is not item.material:
        shader.material = item.material
        shader.set_rows("material_rows", material_rows(item.material))
    if item.alpha_cutoff:
        shader.set("alpha_cutoff", item.alpha_cutoff)
    if item.joints is not None:
        shader.set_rows("joints", item.joints.tobytes())
    for uniform, values in item.shader.values.items():
        shader.set(uniform, *values)
    if item.pictures:
        _bind_pictures(item, is_thrifty)


def _bind_pictures(item: Item, is_thrifty: bool) -> None:
    """`is_thrifty` reads one mipmap where the item asks for a blend of two."""
    for uniform, picture in zip(PICTURE_UNIFORMS, item.pictures, strict=False):
        if (texture := _textures.get(picture)) is None:
            texture = _textures[picture] = Texture.of(picture.pixels)
            page_out(picture.pixels)
        texture.bind(uniform, _sampler(item.filter, picture.wraps, is_thrifty))


def _geometry(mesh: Mesh) -> Geometry:
    # By its id, for a WeakKeyDictionary takes several times as long to ask.
    geometry = _geometries.get(id(mesh))
    if geometry is None:
        geometry = Geometry((3, 3, 4, 4), mesh.triangles).holding(mesh.vertices)
        _geometries[id(mesh)] = geometry
        finalize(mesh, _geometries.pop, id(mesh))
    return geometry


@cache
def _sampler(filtering: str, wraps: tuple[bool, bool], is_thrifty: bool = False) -> Sampler:
    """A filter is named as OpenGL's constant is. Its first word also serves for magnifying."""
    name = f"GL_{filtering.upper()}"
    if is_thrifty:
        name = name.replace("MIPMAP_LINEAR", "MIPMAP_NEAREST")
    return Sampler(getattr(gl, name), getattr(gl, name.partition("_MIPMAP")[0]), wraps)
