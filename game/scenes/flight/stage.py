"""How a flight looks: the plane and all that it gives off, in its world's light and weather."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

import numpy as np
from pyglm import glm

from game.frame import NO_LINES, FogMode, Frame, Item, Light, Material, Part, RenderStyle, View
from game.geometry import transforms
from game.geometry.mesh import scaled
from game.world import particles, weather
from game.world.landscape import Scenery
from game.world.particles import Puffs
from game.world.plane.aircraft import Aircraft
from game.world.plane.airframe import Airframe
from game.world.plane.dynamics import Plane
from game.world.plane.effects import Exhaust, Trails
from game.world.plane.pose import Pose
from game.world.recipes import WorldRecipe
from game.world.terrain.ground import Terrain

FOG_NAMES = {"linear": "linear", "exp": "exp(−d·z)", "exp2": "exp(−(d·z)²)"}
SPRAY_BELOW_M = 16
PAINT = Material(specular=(0.55, 0.55, 0.55))


class Stage:
    def __init__(
        self,
        world: WorldRecipe,
        terrain: Terrain,
        scenery: Scenery,
        aircraft: Aircraft,
        airframe: Airframe,
    ) -> None:
        self.world, self.terrain, self.scenery = world, terrain, scenery
        self.fog = weather.fog(world, world.fog.mode, terrain.top_m)
        self.wireframe = False
        self.wheels_down = False
        self.time_s = 0.0
        sky = scenery.sky
        self.refit(aircraft, airframe)
        # The sky and the ground light the plane as two broad lamps.
        self._fill = (
            Light((0, 1, 0, 0), scaled(sky.skylight, 0.6), scaled(sky.skylight, 0.5)),
            Light((0, -1, 0, 0), scaled(sky.groundlight, 0.5), (0, 0, 0)),
        )
        self._ambient = scaled(sky.skylight, 0.55 + sky.night)
        self.clear()

    def refit(self, aircraft: Aircraft, airframe: Airframe) -> None:
        self.aircraft, self.airframe = aircraft, airframe
        self._exhaust = Exhaust(aircraft, airframe.wingtip, self.scenery.sky.night)

    def clear(self) -> None:
        self.particles = particles.Particles(self.scenery.sky.cloud_lit)

    def start_trails(self, pose: Pose) -> None:
        self.trails = Trails(self.airframe.wingtip, self.scenery.sky.cloud_lit)
        self.trails.record(pose, 1)

    def toggle_wireframe(self) -> None:
        self.wireframe = not self.wireframe

    def burst(
        self, puffs: Iterable[Puffs], place: glm.dvec3, carried: glm.dvec3 = particles.STILL
    ) -> None:
        self.particles.emit(puffs, place, self.time_s, carried)

    def cycle_fog(self) -> str:
        modes = get_args(FogMode)
        mode = modes[(modes.index(self.fog.mode) + 1) % len(modes)]
        self.fog = weather.fog(self.world, mode, self.terrain.top_m)
        return FOG_NAMES[mode]

    def leave_wake(self, pose: Pose, plane: Plane) -> None:
        position, velocity = plane.position, plane.velocity
        self.trails.record(pose, plane.load_g)
        if position.y < SPRAY_BELOW_M and self.terrain.is_water(position.x, position.z):
            wake = glm.dvec3(position.x, 0, position.z) + velocity * 0.02
            self.burst(particles.SPRAY, wake, velocity * glm.dvec3(0.7, 0, 0.7))

    def plane_items(self, pose: Pose, material: Material = PAINT) -> list[Item]:
        airframe, transform = self.airframe, transforms.pose(pose.position, pose.attitude)
        joints = airframe.joints(pose.levers.z, pose.levers.w)
        parts = [*airframe.parts, *[Part(airframe.wheels)] * self.wheels_down]
        items = [
            Item(part.mesh, transform, material, joints, pictures=part.pictures) for part in parts
        ]
        items[0].shadow = airframe.shadow if material is PAINT else None
        return items

    def frame(self, view: View, time_s: float, pose: Pose | None, streaks: bool) -> Frame:
        """Without a pose the plane is gone."""
        scenery, sky, eye = self.scenery, self.scenery.sky, view.eye
        sunlight = scaled(sky.sunlight, 0.62 * scenery.sunshine(pose.position if pose else eye))
        sprites = self.particles.sprites(time_s)
        if pose:
            sprites = np.concatenate([sprites, self._exhaust.sprites(pose, time_s, streaks)])
        whiteout = weather.whiteout(scenery.land.clouds, eye.x, eye.y, eye.z, self.terrain.span_m)
        return Frame(
            view,
            time_s,
            self.plane_items(pose) if pose else [],
            (Light((*sky.sun, 0), sunlight, sunlight), *self._fill),
            self._ambient,
            replace(self.fog, whiteout=whiteout) if whiteout else self.fog,
            sky,
            scenery.land,
            self.terrain.water,
            scenery.sunshine(eye) * (1 - whiteout),
            sprites,
            self.trails.lines(pose) if pose else NO_LINES,
            weather.stars() if sky.night else None,
            RenderStyle("wireframe" if self.wireframe else "auto"),
        )
