"""How the endless course looks besides its rings: gateways, trail, portal and flash."""

import math
from functools import cache, lru_cache
from itertools import compress

import numpy as np
from pyglm import glm

from game.frame import Frame, Item, Material, Shader, Shape, View
from game.geometry import shapes
from game.geometry.eye_cache import EyeCache
from game.geometry.mesh import Array, Mesh, joined, rgb
from game.geometry.solids import Box
from game.geometry.transforms import FORWARD, RIGHT, clamp, facing, pose, turn, xyz
from game.scenes.flight.look.occlusion import SLACK_M, Hills
from game.scenes.level import Level
from game.world.course.gauntlet import RUN_OUT, Gauntlet
from game.world.course.route import GAP_M
from game.world.flight.rings import Ring
from game.world.landmarks.landmark import Piece
from game.world.sky import daylight

STONE, GOLD, LIGHT = rgb("#232a44"), rgb("#ffc24a"), rgb("#7fe9ff")
STONES, SHARDS = 12, 18
# How far the shards reach from the portal's centre, in its radii.
PORTAL_RADII = 1.8
# In radians a second.
STONES_TURN, SHARDS_TURN = 0.12, -0.3
BEACON_M, BEACON_PIXELS, BEACON_POINTS = 2600, 5, 8
# The beacon fades as the portal itself grows plain to see.
BEACON_FROM_M, BEACON_FULL_M = 250, 1200
# The trail is laid this far ahead, and this far below the course, where it hides no gate.
TRAIL_M, TRAIL_BELOW_M, TRAIL_LIGHT_M = 1100, 5, 1.5
PULSE_M, PULSE_MPS = 300, 520
GATEWAYS_WITHIN_M, PILLAR = 1800, rgb("#4a5684")
FLASH = rgb("#e8fbff")


def _upright(mesh: Mesh) -> Mesh:
    """From lying flat to facing along z."""
    return mesh.transformed(glm.rotate(math.pi / 2, RIGHT))


def _around(part: Mesh, count: int) -> list[Mesh]:
    return [part.transformed(glm.rotate(n * math.tau / count, FORWARD)) for n in range(count)]


@cache
def _rim() -> Mesh:
    """A bright hoop in a ring of dark stones, each with a golden fin and a lit groove."""
    hoop = _upright(shapes.torus(0.028, 48, 5)).painted(LIGHT, gloss=0, glow=1)
    band = _upright(shapes.torus(0.05, 48, 5)).placed((0, 0, 0), (1.09, 1.09, 1))
    stone = shapes.box().placed((0, 1.15, 0), (0.2, 0.1, 0.1)).painted(STONE, gloss=1.5)
    groove = shapes.box().placed((0, 1.15, 0), (0.13, 0.018, 0.106)).painted(LIGHT, glow=1)
    fin = shapes.cone(4).placed((0, 1.4, 0), (0.09, 0.15, 0.06)).painted(GOLD, gloss=2, glow=0.55)
    stones = _around(joined([stone, groove, fin]), STONES)
    return joined([hoop, band.painted(GOLD, gloss=2, glow=0.35), *stones])


@cache
def _shards() -> Mesh:
    half = shapes.cone(4).placed((0, 1, 0))
    shard = joined([half, half.placed((0, 0, 0), (1, -1, 1))])
    shard = shard.placed((0, 1.72, 0), (0.03, 0.045, 0.03)).painted(LIGHT, gloss=1, glow=0.9)
    return joined(_around(shard, SHARDS))


@cache
def _disc() -> Mesh:
    return _upright(shapes.lathe([(0, 0), (1, 0)], 48))


@cache
def _veil() -> Mesh:
    return _upright(shapes.square()).painted(FLASH, gloss=0, glow=1)


@cache
def _two_faces() -> Mesh:
    """A box's front and back. Long, thin sides are slow to draw without a GPU, and hardly show."""
    front = _upright(shapes.square()).placed((0, 0, 1))
    return joined([front, front.placed((0, 0, 0), (1, 1, -1))])


@lru_cache(16)
def _gateway(piece: Piece) -> Mesh:
    """Each block has a lit groove and a golden cap, so that it shows at night and against rock."""
    parts = []
    for box in piece.solids:
        assert isinstance(box, Box)
        (x, y, z), (wide, tall, deep) = box.centre, box.half_size
        groove = (wide - 1, 0.6) if wide > tall else (0.6, tall - 3)
        parts += [
            shapes.box().placed((x, y, z), (wide, tall, deep)).painted(PILLAR, gloss=1, glow=0.15),
            _two_faces().placed((x, y, z), (*groove, deep + 0.3)).painted(LIGHT, glow=1),
            shapes.box()
            .placed((x, y + tall - 0.8, z), (wide + 0.3, 1, deep + 0.3))
            .painted(GOLD, gloss=2, glow=0.5),
        ]
    return joined(parts)


def window_onto(level: Level) -> Shader:
    """The portal shows hills and a sky in the colours of the world beyond it."""
    sky, ground = daylight.sky(level.sky), level.ground
    brightness = 1 - 0.65 * sky.night
    colours = {
        "far_zenith": sky.zenith,
        "far_horizon": sky.horizon,
        "far_rock": tuple(brightness * share for share in rgb(ground.rock)),
        "far_grass": tuple(brightness * share for share in rgb(ground.grass)),
        "rim_light": LIGHT,
    }
    return Shader("portal", values=colours)


def portal_items(portal: Ring, window: Shader, time_s: float) -> list[Item]:
    def turned(angle: float) -> glm.dmat4:
        attitude = facing(portal.way) * turn(angle, FORWARD)
        return glm.scale(pose(portal.centre, attitude), glm.dvec3(portal.radius_m))

    return [
        Item(_rim(), turned(time_s * STONES_TURN)),
        Item(_shards(), turned(time_s * SHARDS_TURN)),
        Item(_disc(), turned(0), shader=window, see_through=True),
    ]


def flash(view: View, opacity: float) -> Item:
    """A veil just before the eye, wider than any view."""
    away_m = view.near_m * 1.2
    place = pose(view.eye + view.rotation * FORWARD * away_m, view.rotation)
    size = glm.dvec3(away_m * 4)
    return Item(_veil(), glm.scale(place, size), Material(opacity=opacity), see_through=True)


class CourseLook:
    def __init__(self, gauntlet: Gauntlet, window: Shader, hills: Hills) -> None:
        self.gauntlet, self._window, self._hills = gauntlet, window, hills
        self._pieces = [piece for gateway in gauntlet.gateways for piece in gateway.pieces]
        portal = gauntlet.portal
        self._spheres = np.array(
            [(*portal.centre, portal.radius_m * PORTAL_RADII)]
            + [(*piece.placement.position, piece.radius_m) for piece in self._pieces]
        )
        self._sightings: EyeCache[tuple[bool, list[Piece]]] = EyeCache(SLACK_M)

    def add_to(self, frame: Frame, plane: glm.dvec3) -> None:
        gauntlet, eye = self.gauntlet, frame.view.eye
        shows_portal, pieces = self._sightings.around(eye, self._sight)
        if shows_portal:
            frame.items += portal_items(gauntlet.portal, self._window, frame.time_s)
        for piece in pieces:
            if glm.distance(piece.placement.position, plane) < GATEWAYS_WITHIN_M:
                frame.items.append(Item(_gateway(piece), pose(*piece.placement)))
        frame.sprites = np.concatenate([frame.sprites, _trail(gauntlet, plane, frame.time_s)])
        frame.lines = np.concatenate([frame.lines, _beacon(gauntlet.portal, eye)])

    def _sight(self, eye: glm.dvec3) -> tuple[bool, list[Piece]]:
        shows_portal, *show = (~self._hills.hide(self._spheres, eye)).tolist()
        return shows_portal, list(compress(self._pieces, show))


def _trail(gauntlet: Gauntlet, plane: glm.dvec3, time_s: float) -> Array:
    """Lights along the course ahead of the plane, with a pulse that runs toward the portal."""
    points = gauntlet.route.points[:-RUN_OUT]
    away_m = np.linalg.norm(points - tuple(plane), axis=1)
    nearest = int(away_m.argmin())
    ahead = np.arange(nearest, min(nearest + TRAIL_M // GAP_M, len(points)))
    pulse = ((ahead * GAP_M - time_s * PULSE_MPS) / PULSE_M % 1) ** 3
    shows = (4 * (1 - away_m[ahead] / TRAIL_M)).clip(0, 1) * (0.6 + 0.4 * pulse)
    rows = np.zeros((len(ahead), 12))
    rows[:, :3] = points[ahead] - (0, TRAIL_BELOW_M, 0)
    # Far lights are larger, or they would fall between the pixels.
    rows[:, 3] = TRAIL_LIGHT_M * (1 + pulse) * (0.6 + away_m[ahead] / 400)
    rows[:, 7] = Shape.GLOW
    rows[:, 8:] = shows[:, None] * (*GOLD, 0.6)
    return rows


def _beacon(portal: Ring, eye: glm.dvec3) -> Array:
    """A pillar of light, which shows the portal from beyond the mountains."""
    away_m = glm.distance(portal.centre, eye)
    shows = clamp((away_m - BEACON_FROM_M) / (BEACON_FULL_M - BEACON_FROM_M), 0, 1)
    return _pillar(xyz(portal.centre), portal.radius_m, shows)


@lru_cache(2)
def _pillar(foot: tuple[float, float, float], radius_m: float, shows: float) -> Array:
    # Each end is there twice and unseen once, to part it from the other lines.
    shares = np.pad(np.linspace(0, 1, BEACON_POINTS), 1, "edge")
    rows = np.zeros((len(shares), 8))
    rows[:, :3] = foot
    rows[:, 1] += radius_m * 1.2 + shares * BEACON_M
    rows[:, 3] = -BEACON_PIXELS
    rows[1:-1, 4:] = (shows * (1 - shares[1:-1, None])) * (*LIGHT, 0.7)
    return rows
