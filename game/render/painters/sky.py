"""Paints the sky's dome, the stars, the Moon, and the sun with its flare."""

from functools import lru_cache

import numpy as np
from pyglm import glm

from game.frame import Dome, Frame, Sky, View
from game.geometry import shapes
from game.geometry.mesh import Array
from game.render.opengl import gl_state, textures
from game.render.opengl.buffers import Geometry
from game.render.opengl.programs import linear_light, use_program
from game.render.opengl.textures import Texture
from game.render.tiers import Tier
from game.world.sky import dome

# The rings crowd together at the horizon, where the colour changes fastest.
RING_ELEVATIONS_DEG = (90, 55, 36, 24, 15, 9, 5, 2, 0, -1)
DOME_SIDES = 28
# A row of quads lies between each two rings. An overcast hides all rows above 2 degrees.
ROWS, ROWS_BEHIND_DECK = len(RING_ELEVATIONS_DEG) - 1, RING_ELEVATIONS_DEG.index(2)
# The sun's and the Moon's glow is still seen when they are this far under the horizon.
SET_AT = -0.06
# In radians. Neither a disc's glow nor the flare shows from farther outside the view.
GLOW_REACH = 0.12
FLARE_PARTS = 7
# Stars of this brightness come out at sunset, and fainter ones as the night deepens.
DROWNED_BY_DUSK = 0.6
AROUND, MIPMAPPED = textures.Sampler(wraps=(True, False)), textures.Sampler(textures.TRILINEAR)


class StarField:
    def __init__(self, rows: Array) -> None:
        self.rows = rows
        by_brightness = rows[np.argsort(-rows[:, 3], kind="stable")]
        self._dimness = -by_brightness[:, 3]
        # Each corner has its own row, for a software driver is slow at many small instances.
        corners = np.arange(3 * len(rows)).reshape(-1, 3)
        self._mesh = Geometry((4,), corners).holding(by_brightness.repeat(3, 0))

    def draw_brighter_than(self, brightness: float) -> None:
        self._mesh.draw_part(0, int(self._dimness.searchsorted(-brightness)))


class SkyPainter:
    def __init__(self, tier: Tier) -> None:
        self._define = tier.define
        rings = np.radians(RING_ELEVATIONS_DEG)
        shell = shapes.lathe(np.stack([np.cos(rings), np.sin(rings)], 1), DOME_SIDES)
        self._dome = Geometry((3,), shell.triangles[:, ::-1]).holding(shell.points)
        self._table = Texture((dome.COLUMNS, dome.ROWS), pixel_format=textures.SHORTS)
        self._sky_held: Sky | None = None
        self._quad = Geometry()
        self._stars: StarField | None = None

    def upload(self, sky: Sky | None) -> None:
        """Gives the shaders the table that `sky_colour` reads."""
        if sky and sky is not self._sky_held:
            self._sky_held = sky
            pixels = np.zeros((dome.ROWS, dome.COLUMNS, 4), np.uint16)
            pixels[..., :3] = dome.colours(sky).clip(0, 1) * np.iinfo(np.uint16).max
            self._table.write(0, 0, (dome.COLUMNS, dome.ROWS), pixels.tobytes())
        self._table.bind("dome")

    def draw_dome(self, sky: Sky | None, is_under_deck: bool) -> None:
        shader = use_program("sky", self._define)
        if linear_light.value:
            textures.artwork("milky_way").bind("picture", AROUND)
            shader.set_matrix("turn", _celestial_axes(sky.dome) if sky and sky.dome else glm.mat4())
        with gl_state.back_face_culling(True):
            first = ROWS_BEHIND_DECK * is_under_deck
            self._dome.draw_part(2 * DOME_SIDES * first, 2 * DOME_SIDES * (ROWS - first))

    def draw_stars(self, stars: Array, sky: Sky | None) -> None:
        """Under a sky's dome they turn with it, and shine through its air."""
        if not self._stars or stars is not self._stars.rows:
            self._stars = StarField(stars)
        drowned = 0.0
        if sky and sky.dome:
            shader, drowned = use_program("stars", "THROUGH_AIR"), DROWNED_BY_DUSK * (1 - sky.night)
            shader.set_matrix("turn", _celestial_axes(sky.dome))
            shader.set("drowned_by_dusk", drowned)
        else:
            use_program("stars")
        self._stars.draw_brighter_than(drowned)

    def draw_discs(self, sky: Sky | None, view: View) -> None:
        """They lie as deep as the sky, so the land hides them pixel by pixel."""
        if not (sky and sky.dome):
            return
        for body, way in _risen(sky.dome):
            if _is_near_view(way, view):
                if body == "MOON":
                    textures.artwork("moon").bind("picture", MIPMAPPED)
                shader = use_program("sun", body)
                shader.set("toward", *way)
                shader.set("pole", *sky.dome.pole)
                self._quad.draw_strip(4)

    def draw_flare(self, frame: Frame) -> None:
        if frame.sky and not _is_near_view(glm.dvec3(*frame.sky.sun), frame.view):
            return
        use_program("flare").set("glare", frame.glare)
        with gl_state.blending(True):
            self._quad.draw_strip(4, FLARE_PARTS)


@lru_cache(2)
def _risen(overhead: Dome) -> list[tuple[str, glm.dvec3]]:
    sun = glm.dvec3(*overhead.sun)
    return [(body, way) for body, way in (("SUN", sun), ("MOON", -sun)) if way.y > SET_AT]


def _is_near_view(way: glm.dvec3, view: View) -> bool:
    """In a warm-up everything is, or its shader would be compiled in mid-flight."""
    if gl_state.rasterizer_discard.value or not gl_state.framebuffer.value:
        return True
    _name, viewport = gl_state.framebuffer.value
    wide, tall = view.tangents(viewport.width / viewport.height)
    x, y, z = glm.conjugate(view.rotation) * way
    return abs(x) + z * wide < GLOW_REACH * (1 + wide) and abs(y) + z * tall < GLOW_REACH * (
        1 + tall
    )


@lru_cache(2)
def _celestial_axes(overhead: Dome) -> glm.mat4:
    sun, pole = glm.dvec3(*overhead.sun), glm.dvec3(*overhead.pole)
    return glm.mat4(glm.mat4_cast(glm.quatLookAt(-pole, glm.cross(pole, sun))))
