"""Without a GPU, looking up shadows all over a floor would take most of the frame.

One hard shadow is looked up only where it can fall. With more, the floor is lit in a small picture.
"""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
from pyglet import gl
from pyglm import glm

from game.frame import BLACK, Frame, Item, Light, Shader
from game.geometry import shapes
from game.geometry.mesh import Array, Mesh
from game.render.opengl.framebuffers import RenderTarget, scaled
from game.render.opengl.textures import Size
from game.render.painters.meshes import MeshPainter
from game.render.shadows.light_shadows import casters_in

# A pixel of the small picture is then about as large as a shadow map's texel.
SCALE = 0.4
SHARP, BLURRED = Shader("prelit"), Shader("prelit", ("BLURRED",))
OUTLINE_SIDES = 12
# In the floor's radii. A shadow map's texels spread a shadow by less than this.
MARGIN = 0.012
# A shape is bounded by how far it reaches each way along these level directions, given as x and z.
AXES = np.array([(math.cos(angle), math.sin(angle)) for angle in np.radians(range(0, 180, 30))])


@lru_cache(2)
def _outline(floor: Mesh) -> Mesh:
    """A few triangles that cover it. The small picture has the sky's colour beyond its rim."""
    radius = floor.bounding_sphere[1] / math.cos(math.pi / OUTLINE_SIDES)
    return shapes.lathe([(0, 0), (radius, 0)], OUTLINE_SIDES)


@lru_cache(2)
def _triangle_bounds(floor: Mesh) -> tuple[Array, Array]:
    """A row of the least for each axis, with a column for each triangle, and then the most."""
    corners = floor.points[floor.triangles][..., ::2] @ AXES.T
    least, most = corners.min(1).T - MARGIN, corners.max(1).T + MARGIN
    return least.copy(), most.copy()


def _under_shadow(floor: Mesh, caster: Mesh, to_floor: glm.dmat4, light: glm.dvec4) -> Array:
    """Which triangles touch the bounds of a shadow. `light` is in the floor's own axes."""
    least, most = _triangle_bounds(floor)
    rows = np.frombuffer(to_floor.to_bytes()).reshape(4, 4).T
    points = rows[:3, :3] @ caster.points.T + rows[:3, 3:]
    to_light = np.array(light)[:3, None] - points * light.w
    if to_light[1].min(initial=1) <= 0:
        # What is as high as the light has a shadow with no end.
        return np.ones(len(floor.triangles), bool)
    spots = AXES @ (points[::2] - to_light[::2] * (points[1] / to_light[1]))
    low, high = spots.min(1, initial=math.inf), spots.max(1, initial=-math.inf)
    return np.asarray(((most > low[:, None]) & (least < high[:, None])).all(0))


@lru_cache(2)
def _parted(floor: Mesh, is_shaded: bytes) -> tuple[Mesh, Mesh]:
    chosen = np.frombuffer(is_shaded, bool)
    shaded, clear = floor.triangles[chosen], floor.triangles[~chosen]
    return replace(floor, triangles=shaded), replace(floor, triangles=clear)


def _split_by_shadows(floor: Item, light: Light, casters: list[Item]) -> list[Item]:
    to_floor = glm.inverse(floor.transform)
    place = to_floor * glm.dvec4(*light.position)
    is_shaded = np.zeros(len(floor.mesh.triangles), bool)
    for item in casters:
        mesh = (item.coarse or item).mesh
        is_shaded |= _under_shadow(floor.mesh, mesh, to_floor * item.transform, place)
    shaded, clear = _parted(floor.mesh, is_shaded.tobytes())
    return [replace(floor, mesh=shaded), replace(floor, mesh=clear, takes_shadows=False)]


class FloorShadows:
    def __init__(self, meshes: MeshPainter) -> None:
        self._meshes = meshes
        self._target: RenderTarget | None = None

    def applied_to(self, frame: Frame, size: Size) -> Frame:
        """The frame with a floor that is quicker to draw."""
        items: list[Item] = []
        for item in frame.items:
            items += self._in_place_of(item, frame, size) if item.is_floor else [item]
        return replace(frame, items=items)

    def _in_place_of(self, floor: Item, frame: Frame, size: Size) -> list[Item]:
        lights = [light for light in frame.lights if light.casts_shadows]
        is_soft = any(light.half_size[0] for light in lights)
        if len(lights) == 1 and not is_soft and frame.style.shading != "pixel":
            return _split_by_shadows(floor, lights[0], casters_in(frame))
        self._light_small_picture(floor, frame, scaled(size, SCALE))
        # A soft shadow has a grain, which would be enlarged.
        return [replace(floor, mesh=_outline(floor.mesh), shader=BLURRED if is_soft else SHARP)]

    def _light_small_picture(self, floor: Item, frame: Frame, size: Size) -> None:
        if not self._target or self._target.size != size:
            self._target = RenderTarget(size)
        with self._target.bound():
            gl.glClearColor(*(frame.sky.horizon if frame.sky else BLACK), 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            self._meshes.draw([floor], frame, frame.view.eye)
        self._target.texture.bind("mirror")
