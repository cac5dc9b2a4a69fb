"""A frame's numbers, packed as the shaders' uniform blocks declare them."""

import math
import struct
from functools import lru_cache

from pyglm import glm

from game.frame import MAX_LIGHTS, Frame, Material, Sky
from game.render.exposure import exposure
from game.render.opengl.textures import Size
from game.render.tiers import Tier

FOG_MODES = {"linear": 0, "exp": 1, "exp2": 2}
UPSIDE_DOWN = glm.scale(glm.vec3(1, -1, 1))
DRAINED_WATER_M = -1e9
# Without land nothing wraps.
ENDLESS_SPAN_M = 1e30
VEC4, NUMBERS, LIGHT = struct.Struct("4f"), struct.Struct("22f8x"), struct.Struct("24f")
MATERIAL = struct.Struct("19f4x")
SKY_ROWS = 10


def frame_block(frame: Frame, size: Size, aspect: float, tier: Tier, mirrored: bool) -> bytes:
    """`Frame` in frame.glsl. A mirrored view is from as far under the water as the eye is over."""
    view, fog, land = frame.view, frame.fog, frame.land
    matrix, (x, y, z) = view.matrix(aspect), view.eye
    if mirrored:
        matrix, y = matrix * UPSIDE_DOWN, -y
    cell_m, span_m = (land.cell_m, land.span_m) if land else (1, ENDLESS_SPAN_M)
    if land:
        x, z = x % span_m, z % span_m
    pixel_angle = 2 * view.tangents(aspect)[1] / size[1]
    adapted = exposure(frame.sky) if land and tier.lights_each_pixel else 1
    numbers = NUMBERS.pack(
        *(x, y, z, frame.time_s),
        *(*size, pixel_angle, mirrored),
        *(fog.density_per_m, fog.mist, fog.mist_height_m, fog.whiteout),
        *(FOG_MODES[fog.mode], cell_m, span_m, tier.view_cells * cell_m),
        *(0 if frame.water else DRAINED_WATER_M, view.orthographic_m, adapted, fog.flash),
        *(1 / (1 - fog.start_share), bool(frame.sky and frame.sky.veil)),
    )
    return matrix.to_bytes() + numbers + _sky_rows(frame.sky, frame.weather.snow_cover)


@lru_cache(4)
def _sky_rows(sky: Sky | None, snow_cover: float) -> bytes:
    if sky is None:
        return bytes(SKY_ROWS * VEC4.size)
    rows = ((*sky.sun, sky.night), (*sky.sunlight, sky.overcast), (*sky.skylight, snow_cover))
    colours = (sky.zenith, sky.horizon, sky.glow, sky.haze, sky.cloud_lit, sky.cloud_shade)
    rest = ((*colour, 0) for colour in (sky.groundlight, *colours))
    return b"".join(VEC4.pack(*row) for row in (*rows, *rest))


@lru_cache(64)
def material_rows(material: Material) -> bytes:
    """As material.glsl declares them."""
    return MATERIAL.pack(
        *(*material.ambient, material.is_stone, *material.diffuse, material.opacity),
        *(*material.specular, material.shininess, *material.emission, material.holds_snow),
        *material.more_sunlight,
    )


def lights_block(frame: Frame) -> bytes:
    """`Lights` in lighting.glsl."""
    rows = [VEC4.pack(*frame.ambient, len(frame.lights))]
    eye = frame.view.eye
    for light in frame.lights:
        x, y, z, w = light.position
        cone = math.cos(math.radians(light.cone_deg))
        place = (x - eye.x * w, y - eye.y * w, z - eye.z * w, w)
        half_width, half_height = light.half_size
        colours = (*light.ambient, 0, *light.diffuse, half_width, *light.specular, half_height)
        shape = (*light.attenuation, light.exponent, *light.spot_direction, cone)
        rows.append(LIGHT.pack(*place, *colours, *shape))
    return b"".join(rows).ljust(VEC4.size + MAX_LIGHTS * LIGHT.size, b"\0")
