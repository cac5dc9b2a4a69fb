"""The layout of a table of the sky, as `sky_colour` in fog.glsl reads it.

Rows go from the horizon to the zenith, and columns from the light's side to the opposite one. The
other half of the sky is its mirror image.
"""

from functools import cache

import numpy as np

from game.frame import Sky
from game.geometry.mesh import Array

ROWS, COLUMNS = 32, 48


@cache
def ways() -> Array:
    """Each entry's direction, with the light toward x."""
    up = np.linspace(0, 1, ROWS)[:, None] ** 2
    # The shader finds the column with two square roots, which cost less than an arc cosine.
    around = np.pi / 2 + 2 * np.arcsin(np.linspace(-1, 1, COLUMNS) / np.sqrt(2))
    level = np.sqrt(1 - up * up)
    return np.stack([level * np.cos(around), up + 0 * around, level * np.sin(around)], -1)


def to_display(light: Array) -> Array:
    """As in frame.glsl."""
    return np.asarray(np.sqrt(-np.expm1(-light)))


def colours(sky: Sky) -> Array:
    """The table as the screen shows it, in any weather."""
    table = _unveiled(sky)
    if not sky.veil:
        return table
    seen = np.exp(-sky.veil / np.maximum(ways()[..., 1:2], 1e-6))
    return np.asarray(sky.haze + (table - sky.haze) * seen)


def _unveiled(sky: Sky) -> Array:
    if sky.dome is None:
        return _gradient(sky)
    clear = sky.dome.colours
    return clear + (_gradient(sky) - clear) * sky.overcast if sky.overcast else clear


def _gradient(sky: Sky) -> Array:
    """A sky with no air to be seen through: only its three colours."""
    low = np.exp(-3.6 * ways()[..., 1:2])
    toward = (np.hypot(sky.sun[0], sky.sun[2]), sky.sun[1], 0)
    sunward = (ways() @ toward * 0.5 + 0.5)[..., None] ** 4
    plain = sky.zenith + np.subtract(sky.horizon, sky.zenith) * low
    glowing = np.minimum(sunward * low * 0.95 + sunward**8 * 0.42, 1)
    return np.asarray(plain + (sky.glow - plain) * glowing)
