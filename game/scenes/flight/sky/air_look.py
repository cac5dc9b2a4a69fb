"""What shows the air: windsocks, chimney smoke, and birds that circle in the thermals."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from pyglm import glm

from game.frame import Item, Shape
from game.geometry import shapes, transforms
from game.geometry.eye_cache import EyeCache
from game.geometry.mesh import Array, Mesh, Rgb, joined, rgb
from game.geometry.transforms import RIGHT, UP, facing
from game.scenes.flight.look.draw_list import DrawList
from game.world.flight.air import THERMAL_RADIUS_M, Air
from game.world.landmarks.landmark import Landmark
from game.world.terrain.ground import Terrain

SOCKS_WITHIN_M, SMOKE_WITHIN_M, BIRDS_WITHIN_M = 1200, 2200, 2200
# What is in sight is looked up again when the eye has moved this far.
SLACK_M = 200
# A sock stands straight out in this wind.
SOCK_M, SOCK_FULL_MPS = 7, 9
PUFFS, PUFF_LIFE_S, SMOKE_RISE_MPS, MOST_CHIMNEYS = 7, 14, 3.2, 6
# Larger than life, or a jet would be past before they could be seen.
BIRDS, BIRD_SPAN_M, BIRD_MPS, FLOCK_HEIGHTS_M = 22, 19, 17, (70, 480)
FLOCK_MIDDLE = UP * (sum(FLOCK_HEIGHTS_M) / 2)
# Beyond this a bird is a few pixels, and is drawn as its wings alone.
WHOLE_BIRDS_WITHIN_M = 700
# The radians that the wings swing each way, and their beats a second.
FLAP_RAD, FLAPS_PER_S, FLAP_FRAMES = 0.3, 0.8, 8


class Surroundings(NamedTuple):
    """What is in sight from about here."""

    socks: Sequence[glm.dvec3]
    thermals: Sequence[glm.dvec3]
    chimneys: Sequence[glm.dvec3]


@cache
def _sock() -> Mesh:
    """From its mouth along -z."""
    radii = np.linspace(0.9, 0.4, 6)
    bands = (
        shapes.lathe(
            [(radii[n], -n / 5 * SOCK_M), (radii[n + 1], -(n + 1) / 5 * SOCK_M)], 6
        ).painted(rgb("#f4f4f0" if n % 2 else "#ff5a14"), gloss=0, glow=0.3)
        for n in range(5)
    )
    return joined(bands).transformed(glm.rotate(math.pi / 2, RIGHT))


def _bird(beat: float, is_far: bool) -> Mesh:
    """A stork: white, with black flight feathers, so that it shows against both land and sky."""

    def sheet(outline: list[tuple[float, float]], colour: str) -> Mesh:
        points = np.array([(x, x * (0.15 + FLAP_RAD * beat), z) for x, z in outline]) * BIRD_SPAN_M
        fan = [(0, corner - 1, corner) for corner in range(2, len(outline))]
        mesh = Mesh.of(points, fan + [face[::-1] for face in fan], np.eye(3)[[1] * len(outline)])
        return mesh.painted(rgb(colour), gloss=0, glow=0.25)

    if is_far:
        white = sheet([(0, -0.2), (0, 0.08), (0.29, -0.1)], "#f6f2e8")
        half = joined([white, sheet([(0, 0.12), (0.52, 0.04), (0.29, -0.1)], "#1c1816")])
        return joined([half, half.mirrored()])
    half = joined(
        [
            sheet([(0, -0.09), (0, 0.04), (0.3, 0), (0.27, -0.14)], "#f6f2e8"),
            sheet([(0, 0.04), (0, 0.12), (0.32, 0.08), (0.3, 0)], "#1c1816"),
            sheet([(0.27, -0.14), (0.32, 0.08), (0.48, 0.08), (0.52, -0.03)], "#1c1816"),
        ]
    )
    body = shapes.lathe([(0, 0.32), (0.02, 0.15), (0.05, -0.05), (0, -0.3)], 3)
    body = body.transformed(glm.rotate(-math.pi / 2, RIGHT)).placed((0, 0, 0), (BIRD_SPAN_M,) * 3)
    return joined([half, half.mirrored(), body.painted(rgb("#f6f2e8"), gloss=0, glow=0.25)])


@cache
def _flock(is_far: bool) -> list[Mesh]:
    """The frames of birds at many heights, banked into one circle about the y axis."""
    arounds, outs = np.random.default_rng(1).random((BIRDS, 2)).T
    heights_m = np.linspace(*FLOCK_HEIGHTS_M, BIRDS)
    places = [
        glm.rotate(around * math.tau, UP)
        * glm.translate(glm.dvec3(THERMAL_RADIUS_M * (0.2 + 0.3 * out), height_m, 0))
        * glm.rotate(0.6, glm.dvec3(0, 0, 1))
        for around, out, height_m in np.stack([arounds, outs, heights_m], 1).tolist()
    ]
    level, raised = (joined(map(_bird(beat, is_far).transformed, places)) for beat in (0, 1))
    # Each bird has its own beat.
    phases = (outs * 5).repeat(len(level.vertices) // BIRDS)[:, None]
    beats = (np.sin((frame / FLAP_FRAMES + phases) * math.tau) for frame in range(FLAP_FRAMES))
    swing = raised.vertices - level.vertices
    return [Mesh(level.vertices + swing * beat.astype("f4"), level.triangles) for beat in beats]


class AirLook:
    def __init__(
        self, air: Air, landmarks: Sequence[Landmark], terrain: Terrain, light: Rgb
    ) -> None:
        self._air, self._terrain, self.light = air, terrain, light
        self._all_socks = [place for landmark in landmarks for place in landmark.windsocks]
        self._all_chimneys = [place for landmark in landmarks for place in landmark.chimneys]
        self._surroundings: EyeCache[Surroundings] = EyeCache(SLACK_M)
        self._smokes: EyeCache[Array] = EyeCache(SLACK_M)
        # Made now, and not in the midst of the flight.
        self._flocks = list(zip(_flock(False), _flock(True), strict=True)) if air.thermals else []

    def add_to(self, drawn: DrawList) -> None:
        eye, time_s, sight = drawn.sight.eye, drawn.world_time_s, drawn.sight
        socks, thermals, chimneys = self._surroundings.around(eye, self._look_around)
        for place in socks:
            if sight.sees(place, SOCK_M):
                wind = self._air.wind_at(place, time_s) * glm.dvec3(1, 0, 1) + RIGHT * 1e-3
                droop = UP * -max(0, SOCK_FULL_MPS - glm.length(wind))
                drawn.items.append(Item(_sock(), transforms.pose(place, facing(wind + droop))))
        circled = transforms.turn(time_s * BIRD_MPS / (THERMAL_RADIUS_M * 0.4), UP)
        for foot in thermals:
            is_far = glm.distance(foot.xz, eye.xz) > WHOLE_BIRDS_WITHIN_M
            if not is_far or sight.sees(foot + FLOCK_MIDDLE, THERMAL_RADIUS_M):
                flock = self._flocks[int(time_s * FLAPS_PER_S * FLAP_FRAMES) % FLAP_FRAMES][is_far]
                pose = transforms.pose(foot, circled)
                drawn.items.append(Item(flock, pose, casts_shadow=not is_far))
        if chimneys:
            # It moves less than half a metre in a beat.
            moment = drawn.beat, self.light
            smoke = self._smokes.around(eye, lambda _: self._smoke(chimneys, time_s), moment=moment)
            drawn.sprites.insert(0, smoke)

    def _look_around(self, eye: glm.dvec3) -> Surroundings:
        socks = self._near(self._all_socks, eye, SOCKS_WITHIN_M)
        thermals = self._near(self._air.thermals.values(), eye, BIRDS_WITHIN_M)
        chimneys = self._near(self._all_chimneys, eye, SMOKE_WITHIN_M)[:MOST_CHIMNEYS]
        return Surroundings(socks, thermals, chimneys)

    def _near(self, places: Iterable[glm.dvec3], eye: glm.dvec3, reach_m: float) -> list[glm.dvec3]:
        copies = (self._terrain.nearest_copy(place, eye) for place in places)
        near = (place for place in copies if glm.distance(place.xz, eye.xz) < reach_m)
        return sorted(near, key=lambda place: glm.distance2(place, eye))

    def _smoke(self, chimneys: Sequence[glm.dvec3], time_s: float) -> Array:
        wind = self._air.level_wind_at(chimneys[0], 0)
        age = ((np.arange(PUFFS) / PUFFS + time_s / PUFF_LIFE_S) % 1)[:, None]
        puffs = np.zeros((len(chimneys), PUFFS, 12))
        drift = age * PUFF_LIFE_S * (wind.x * 0.6, SMOKE_RISE_MPS, wind.z * 0.6)
        puffs[..., :3] = np.array([tuple(place) for place in chimneys])[:, None] + drift
        puffs[..., 3:4], puffs[..., 7] = 2.5 + age * 11, Shape.SMOKE
        puffs[..., 8:] = np.minimum(age * 8, 1 - age) * 0.5 * np.array((*self.light, 1.15)) * 0.85
        return puffs.reshape(-1, 12)
