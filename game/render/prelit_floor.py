"""Lights a floor in a small picture. Without a GPU, its shadows would take most of the frame."""

import math
from dataclasses import replace
from functools import lru_cache

from pyglet import gl

from game.frame import BLACK, Frame, Shader
from game.geometry import shapes
from game.geometry.mesh import Mesh
from game.render.framebuffers import RenderTarget, scaled
from game.render.meshes import MeshPainter
from game.render.textures import Size

# A pixel of it is then about as large as a shadow map's texel.
SCALE = 0.4
OUTLINE_SIDES = 12
SHARP, BLURRED = Shader("prelit"), Shader("prelit", ("BLURRED",))


@lru_cache(2)
def _outline(floor: Mesh) -> Mesh:
    """A few triangles that cover it. The small picture has the sky's colour beyond its rim."""
    radius = floor.bounding_sphere[1] / math.cos(math.pi / OUTLINE_SIDES)
    return shapes.lathe([(0, 0), (radius, 0)], OUTLINE_SIDES)


class PrelitFloor:
    def __init__(self, meshes: MeshPainter) -> None:
        self._meshes = meshes
        self._target: RenderTarget | None = None

    def applied_to(self, frame: Frame, size: Size) -> Frame:
        """Draws the small picture, and gives the frame with a floor that shows it."""
        small = scaled(size, SCALE)
        if not self._target or self._target.size != small:
            self._target = RenderTarget(small)
        with self._target.bound():
            gl.glClearColor(*(frame.sky.horizon if frame.sky else BLACK), 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            self._meshes.draw(
                [item for item in frame.items if item.is_floor], frame, frame.view.eye
            )
        self._target.texture.bind("mirror")
        # An area light's shadows have a grain, which would be enlarged.
        shader = BLURRED if any(light.half_size[0] for light in frame.lights) else SHARP
        items = [replace(item, mesh=_outline(item.mesh), shader=shader) if item.is_floor else item for item in frame.items]
        return replace(frame, items=items)
