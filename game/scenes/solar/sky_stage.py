"""How the sky looks from a body or from the ground: discs, dots, daylight and the horizon."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Frame, Item, Light, Shader, Shape, View
from game.geometry import shapes
from game.geometry.mesh import Array, Mesh, rgb
from game.geometry.transforms import FORWARD, clamp
from game.scenes.solar import globes, sight
from game.scenes.solar.globes import MATT, SMALLEST_GLOBE, UNLIT_SUN, Globes
from game.scenes.solar.guides import Guide, lines_of
from game.scenes.solar.recipe import Shot
from game.scenes.solar.scale import SkySystem
from game.scenes.solar.stage import lit_frame, shown_bodies
from game.scenes.vertex_rows import light_sprite
from game.world.space.bodies import Body
from game.world.space.observer import Sky

# The ground is nearest, then the air, then the Sun's glare, and all the bodies lie beyond.
GROUND_AT, AIR_AT, GLARE_AT = 6, 7, 8
HILLS_DEG, GLARE_PX = 0.7, 46
# By the Sun's altitude in degrees: the faintest magnitude that the eye sees, and the colours of
# the zenith, the horizon, the glow on the Sun's side, and the ground.
DAYLIGHT = {
    -18: (6.0, "#010207 #0b1120 #000000 #060907"),
    -12: (4.5, "#030713 #121c36 #140d0c #080c09"),
    -6: (1.8, "#0c1838 #35406a #8a4418 #10160f"),
    0: (-3.0, "#27467f #a79aa0 #e0701c #27301b"),
    6: (-3.8, "#2f60ad #aebfd6 #70481c #3c4f27"),
    20: (-4.0, "#2c68c4 #a9c9ec #201c10 #4a6630"),
}
# A total eclipse is as dark as this altitude, with a sunset's glow all round the horizon.
TOTALITY_DEG, TOTALITY_HORIZON = -6, "#b98452"
SKY_SUNLIGHT = (1.2, 1.17, 1.12)
CORONA_FROM = 0.99
# Here the stars are the map that all else is read against.
STAR_GAIN, BRIGHTEST_STAR = 2.4, 3.2
DAYLIGHT_TABLE = np.array(
    [
        [faintest, *(part for code in colours.split() for part in rgb(code))]
        for faintest, colours in DAYLIGHT.values()
    ]
)


class Air(NamedTuple):
    faintest_magnitude: float
    # Rows of the zenith, the horizon, the glow and the ground.
    colours: Array


def star_brightness(magnitude: Array | float) -> Array | float:
    return 1.45 * 0.68**magnitude


def air_of(sky: Sky, shown: Shot) -> Air:
    def at(altitude_deg: float) -> Array:
        return np.array([np.interp(altitude_deg, [*DAYLIGHT], row) for row in DAYLIGHT_TABLE.T])

    row = DAYLIGHT_TABLE[0]
    if sky.observer.location and shown.daylight and shown.sunlight:
        altitude_deg = math.degrees(sky.altitude(sky.offsets["Sun"]))
        row = at(altitude_deg)
        if altitude_deg > TOTALITY_DEG and (covered := sky.sun_covered()):
            dark = at(TOTALITY_DEG)
            dark[4:10] = (*np.minimum(rgb(TOTALITY_HORIZON), row[4:7]), 0, 0, 0)
            # The eye adapts, so the day hardly dims until the Sun is nearly gone.
            row = dark + (row - dark) * max(1 - covered, 0) ** 0.3
    return Air(row[0], row[1:].reshape(4, 3))


def visibility(body: Body, system: SkySystem, view: View, air: Air) -> float:
    """By how many magnitudes it is brighter than the faintest that shows. Zooming helps."""
    gain = 2.5 * math.log10(max(sight.magnification(view), 1))
    return air.faintest_magnitude + gain - system.sky.magnitude(body.name)


@cache
def _dome() -> Mesh:
    altitudes = np.radians((90, 65, 48, 36, 27, 20, 14, 10, 7, 4, 2, 0, -2))
    return shapes.lathe(np.stack([np.cos(altitudes), np.sin(altitudes)], 1), 40)


@cache
def _bowl() -> Mesh:
    """The ground, seen from inside. Low hills stand on its rim."""
    altitudes = np.radians((-90, -40, -15, -5, -1, 0))
    bowl = shapes.lathe(np.stack([np.cos(altitudes), np.sin(altitudes)], 1), 180)
    x, y, z = bowl.points.T
    around = np.arctan2(x, z)
    hills = sum(np.sin(waves * around + waves**2) for waves in (3, 7, 13, 29)) / 8 + 0.5
    vertices = bowl.vertices.copy()
    vertices[:, 1] += (y > -1e-6) * hills * math.radians(HILLS_DEG)
    return Mesh(vertices, bowl.triangles)


class SkyStage:
    def __init__(self, painter: Globes, stars: Array) -> None:
        self._globes, self._stars = painter, stars
        # The renderer uploads the stars whenever it is given another array.
        self._stars_to = lru_cache(2)(self._brighter_than)

    def frame(
        self,
        system: SkySystem,
        view: View,
        shown: Shot,
        guides: list[Guide],
        days: float,
        time_s: float,
    ) -> Frame:
        sky, air = system.sky, air_of(system.sky, shown)
        # Each globe knows the way to its own sunlight.
        sun = Light(position=(0, 1, 0, 0), diffuse=SKY_SUNLIGHT)
        stars = self._stars_to(round(air.faintest_magnitude * 4) / 4)
        frame, items, dots = lit_frame(view, time_s, sun, shown, stars), [], []
        darkness = clamp((air.faintest_magnitude - 4) / 2, 0, 1)
        if shown.sunlight:
            # A bright sky drowns the Moon's dark side.
            red, green, blue = (part * darkness for part in frame.ambient)
            frame.ambient = (red, green, blue)
        if darkness:
            items.append(self._globes.milky_way(view, darkness * min(view.fov_deg / 20, 1)))
        bodies = [body for body in shown_bodies(shown) if body.name in system.places]
        for body in sorted(bodies, key=lambda body: -glm.length(system.places[body.name])):
            place, size = system.places[body.name], system.size(body.name, view)
            if not (sight.may_be_seen(place, size, view) and system.is_resolved(body, view)):
                continue
            size *= sight.magnification(view)
            if not body.parent:
                items += self._sun(system, view, shown, sky.sun_covered())
                dots += [_glare(system, view, size)] * shown.sunlight
                continue
            if size > SMALLEST_GLOBE:
                items += self._globes.items(body, system, view, size, shown, days)
            if size < 1.8 * SMALLEST_GLOBE and (margin := visibility(body, system, view, air)) > 0:
                colour = np.array(rgb(body.colour)) * 0.6 + 0.4
                tint = tuple(colour * min(0.4 + margin / 2, 1.8))
                dots.append(light_sprite(place, -clamp(3 + margin, 4, 10), Shape.GLOW, tint))
        if sky.observer.location:
            items += _horizon(sky, air)
        frame.items, frame.sprites = globes.in_order(items), np.reshape(dots, (-1, 12))
        frame.lines = lines_of(guides)
        return frame

    def every_kind(self, system: SkySystem, view: View) -> list[Item]:
        """Those that a view from outside does not have."""
        air = air_of(system.sky, Shot())
        return [*self._sun(system, view, Shot(), covered=1), *_horizon(system.sky, air)]

    def _brighter_than(self, magnitude: float) -> Array:
        drowned = star_brightness(magnitude) - star_brightness(DAYLIGHT_TABLE[0, 0])
        stars = self._stars.copy()
        stars[:, 3] = np.minimum((stars[:, 3] - drowned) * STAR_GAIN, BRIGHTEST_STAR)
        return stars

    def _sun(self, system: SkySystem, view: View, shown: Shot, covered: float) -> list[Item]:
        strength, placed = 1 if shown.sunlight else UNLIT_SUN, globes.upright("Sun", system)
        size = sight.zoomed_size("Sun", system, view)
        items = [self._globes.sun_ball(size, placed, "DISC", strength)]
        if covered > CORONA_FROM:
            strength *= (covered - CORONA_FROM) / (1 - CORONA_FROM)
            rings, edge = globes.annulus(0.98, 4), globes.outline("Sun", system, view)
            items.append(self._globes.glow(rings, edge, "STREAMERS", (strength,) * 3, "plasma"))
        return items


def _glare(system: SkySystem, view: View, size: float) -> tuple[float, ...]:
    """It gives way as the disc grows, as if a filter came with the telescope."""
    # In totality, a little is left of it in place of a corona that is too small to see.
    left = max(math.sqrt(max(1 - system.sky.sun_covered(), 0)), clamp(0.5 - size * 50, 0, 0.35))
    strength = left * clamp(1.2 - size * 40, 0, 1)
    place, colour = glm.normalize(system.places["Sun"]) * GLARE_AT, (1.5, 1.35, 1)
    red, green, blue = (part * strength for part in colour)
    # A wide view stretches what is near its edge.
    radius = GLARE_PX * left * (glm.dot(place, view.rotation * FORWARD) / GLARE_AT) ** 2
    return light_sprite(place, -radius, Shape.GLOW, (red, green, blue))


def _horizon(sky: Sky, air: Air) -> list[Item]:
    names = ("overhead", "skyline", "sunset", "soil")
    values = {name: tuple(colour) for name, colour in zip(names, air.colours, strict=True)}
    values["sunward"] = tuple(glm.normalize(glm.transpose(sky.axes) * sky.offsets["Sun"]))
    return [
        Item(
            mesh,
            glm.scale(glm.mat4_cast(glm.dquat(sky.axes)), glm.dvec3(distance)),
            MATT,
            shader=Shader("horizon", (kind,), values),
            see_through=kind == "AIR",
        )
        for kind, mesh, distance in (("AIR", _dome(), AIR_AT), ("GROUND", _bowl(), GROUND_AT))
    ]
