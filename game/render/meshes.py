"""Paints lit meshes, and their shadows on the land."""

import math
import struct
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from pyglet import gl
from pyglm import glm

from game.frame import MAX_LIGHTS, Frame, Item, Picture, Style
from game.geometry.mesh import Mesh
from game.render.buffers import Block, Geometry
from game.render.programs import Program, program
from game.render.textures import Texture

LIGHT = struct.Struct("20f")
SHADINGS = {"flat": ("FLAT",), "vertex": (), "pixel": ("PER_PIXEL",), "wireframe": ()}


class MeshPainter:
    def __init__(self, per_pixel: bool) -> None:
        self._usual_shading = "pixel" if per_pixel else "vertex"
        self._geometries: WeakKeyDictionary[Mesh, Geometry] = WeakKeyDictionary()
        self._textures: WeakKeyDictionary[Picture, Texture] = WeakKeyDictionary()
        self._lights = Block("Lights")
        self._light_defines: tuple[str, ...] = ()

    def set_lights(self, frame: Frame) -> None:
        # A flight's lights are always the same kind and number, so its shader can be simpler.
        self._light_defines = (f"DISTANT_LIGHTS {len(frame.lights)}",) if frame.land else ()
        rows = [struct.pack("4f", *frame.ambient, len(frame.lights))]
        eye = frame.view.eye
        for light in frame.lights:
            x, y, z, w = light.position
            cone = math.cos(math.radians(light.cone_deg))
            place = (x - eye.x * w, y - eye.y * w, z - eye.z * w, w)
            colours = (*light.diffuse, 0, *light.specular, 0)
            shape = (*light.attenuation, light.exponent, *light.spot_direction, cone)
            rows.append(LIGHT.pack(*place, *colours, *shape))
        self._lights.fill(b"".join(rows).ljust(16 + MAX_LIGHTS * LIGHT.size, b"\0"))

    def draw(self, items: Sequence[Item], eye: glm.dvec3, style: Style, mirrored: bool) -> None:
        for item in items:
            shader, material = self._program(item, style).use(), item.material
            _place(shader, item, eye)
            normals = glm.inverseTranspose(item.transform)
            shader.set_matrix("model_normals", glm.mat4(normals))
            shader.set("material_ambient", *material.ambient)
            shader.set("material_diffuse", *material.diffuse, material.opacity)
            shader.set("material_specular", *material.specular, material.shininess)
            shader.set("material_emission", *material.emission)
            if item.joints is not None:
                shader.set_rows("joints", item.joints)
            for uniform, values in item.shader.values.items():
                shader.set(uniform, *values)
            for sampler, picture in zip(("picture", "second_picture"), item.pictures, strict=False):
                self._texture(picture, item.filter).bind(sampler)
            # A mirror turns a mesh inside out, and a second one turns it back.
            inside_out = (glm.determinant(item.transform) < 0) != mirrored
            if inside_out != mirrored:
                gl.glFrontFace(gl.GL_CW if inside_out else gl.GL_CCW)
            two_sided = item.see_through or item.mesh.two_sided or not style.cull_back_faces
            if two_sided:
                gl.glDisable(gl.GL_CULL_FACE)
            self._geometry(item.mesh).draw()
            if two_sided:
                gl.glEnable(gl.GL_CULL_FACE)
            if inside_out != mirrored:
                gl.glFrontFace(gl.GL_CW if mirrored else gl.GL_CCW)

    def draw_shadows(self, items: Sequence[Item], eye: glm.dvec3) -> None:
        # The stencil darkens each pixel once, however many of the plane's parts lie over it.
        gl.glEnable(gl.GL_STENCIL_TEST)
        gl.glStencilFunc(gl.GL_NOTEQUAL, 1, 1)
        gl.glStencilOp(gl.GL_KEEP, gl.GL_KEEP, gl.GL_REPLACE)
        for item in items:
            if item.shadow:
                _place(program("shadow").use(), item, eye)
                self._geometry(item.shadow).draw()
        gl.glDisable(gl.GL_STENCIL_TEST)

    def _program(self, item: Item, style: Style) -> Program:
        if item.shader.name != "mesh":
            return program(item.shader.name, *item.shader.defines)
        shading = self._usual_shading if style.shading == "auto" else style.shading
        switches = {
            "JOINTS": item.joints is not None,
            "TEXTURED": item.pictures,
            "TWO_SIDED": item.mesh.two_sided,
            "UNTONED": not style.tone_mapping,
        }
        switched_on = (name for name, on in switches.items() if on)
        return program("mesh", *SHADINGS[shading], *self._light_defines, *switched_on)

    def _geometry(self, mesh: Mesh) -> Geometry:
        if mesh not in self._geometries:
            self._geometries[mesh] = Geometry((3, 3, 4, 4), mesh.triangles).holding(mesh.vertices)
        return self._geometries[mesh]

    def _texture(self, picture: Picture, filtering: str) -> Texture:
        if picture not in self._textures:
            self._textures[picture] = Texture.of(picture.pixels).wrapping(*picture.wraps)
        texture, minify = self._textures[picture], getattr(gl, f"GL_{filtering.upper()}")
        if texture.minify != minify:
            texture.filtered(minify, magnify=getattr(gl, f"GL_{filtering.split('_')[0].upper()}"))
        return texture


def _place(shader: Program, item: Item, eye: glm.dvec3) -> None:
    # The eye is taken away in double precision, so nothing trembles far from the origin.
    shader.set_matrix("model", glm.mat4(glm.translate(-eye) * item.transform))
