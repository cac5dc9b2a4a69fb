"""Paints lit meshes, and their shadows on the land."""

import math
import struct
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from pyglet import gl
from pyglm import glm

from game.frame import Frame, Item
from game.geometry.mesh import Mesh
from game.render.buffers import Block, Geometry
from game.render.programs import Program, program

MAX_LIGHTS = 8
LIGHT = struct.Struct("20f")


class MeshPainter:
    def __init__(self, per_pixel: bool) -> None:
        self._uploaded: WeakKeyDictionary[Mesh, Geometry] = WeakKeyDictionary()
        self._lights = Block("Lights")
        self._shadow = program("shadow")
        self._programs = {
            jointed: program("mesh", *["JOINTS"] * jointed, *["PER_PIXEL"] * per_pixel)
            for jointed in (0, 1)
        }

    def set_lights(self, frame: Frame) -> None:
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

    def draw(self, items: Sequence[Item], eye: glm.dvec3) -> None:
        for item in items:
            material = item.material
            shader = self._programs[item.joints is not None].use()
            _place(shader, item, eye)
            shader.set_matrix("model_normals", glm.mat4(glm.inverseTranspose(item.transform)))
            shader.set("material_ambient", *material.ambient)
            shader.set("material_diffuse", *material.diffuse, material.opacity)
            shader.set("material_specular", *material.specular, material.shininess)
            shader.set("material_emission", *material.emission)
            if item.joints is not None:
                shader.set_rows("joints", item.joints)
            self._geometry(item.mesh).draw()

    def draw_shadows(self, items: Sequence[Item], eye: glm.dvec3) -> None:
        # The stencil darkens each pixel once, however many of the plane's parts lie over it.
        gl.glEnable(gl.GL_STENCIL_TEST)
        gl.glStencilFunc(gl.GL_NOTEQUAL, 1, 1)
        gl.glStencilOp(gl.GL_KEEP, gl.GL_KEEP, gl.GL_REPLACE)
        for item in items:
            if item.shadow:
                _place(self._shadow.use(), item, eye)
                self._geometry(item.shadow).draw()
        gl.glDisable(gl.GL_STENCIL_TEST)

    def _geometry(self, mesh: Mesh) -> Geometry:
        if mesh not in self._uploaded:
            self._uploaded[mesh] = Geometry((3, 3, 4, 4), mesh.triangles).holding(mesh.vertices)
        return self._uploaded[mesh]


def _place(shader: Program, item: Item, eye: glm.dvec3) -> None:
    # The eye is taken away in double precision, so nothing trembles far from the origin.
    shader.set_matrix("model", glm.mat4(glm.translate(-eye) * item.transform))
