"""What a pilot file is shown. docs/pilots.md describes it."""

import math
from dataclasses import dataclass

from game.geometry.transforms import FORWARD, UP, heading_of, xyz
from game.scenes.flight.modes.mode import Mode
from game.scenes.readouts import Readouts
from game.scenes.scene import PilotScript
from game.world.controls import Controls
from game.world.flight import aiming

Vector = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Cockpit:
    time_s: float
    position_m: Vector
    velocity_mps: Vector
    forward: Vector
    up: Vector
    height_m: float
    speed_mps: float
    heading_deg: float
    throttle: float
    boost: float
    stalled: bool
    on_wheels: bool
    score: float
    goal_m: Vector | None
    locked: bool
    health: float
    missile_locked: bool
    foes_m: tuple[Vector, ...]
    missiles_m: tuple[Vector, ...]


class ScriptedPilot:
    def __init__(self, script: PilotScript, mode: Mode) -> None:
        self._script, self._mode = script, mode

    def controls(self) -> Controls:
        mode, flyer, hud = self._mode, self._mode.flyer, Readouts()
        plane, nose = flyer.plane, flyer.plane.attitude * FORWARD
        mode.describe(hud)
        mode.mark(hud)
        world, foes = mode.world, mode.world.foes_of(flyer)
        goals = [marker.place for marker in hud.markers if marker.is_goal]
        goals += [aiming.cannon_point(flyer, flyer.target)] if flyer.target else []
        return self._script(
            Cockpit(
                time_s=mode.world.time_s,
                position_m=xyz(plane.position),
                velocity_mps=xyz(plane.ground_velocity),
                forward=xyz(nose),
                up=xyz(plane.attitude * UP),
                height_m=flyer.height_m,
                speed_mps=plane.speed_mps,
                heading_deg=math.degrees(heading_of(nose)) % 360,
                throttle=plane.throttle,
                boost=flyer.boost_left,
                stalled=plane.stalled,
                on_wheels=plane.on_wheels,
                score=mode.score,
                goal_m=xyz(goals[0]) if goals else None,
                locked=aiming.in_sight(flyer, foes) is not None,
                health=flyer.health_share,
                missile_locked=flyer.lock >= 1,
                foes_m=tuple(xyz(foe.position) for foe in foes),
                missiles_m=tuple(xyz(each.position) for each in world.missiles_after(flyer)),
            )
        )
