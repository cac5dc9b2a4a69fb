"""How the airship's hull looks. When it dies it burns from end to end, and blows up on landing."""

import math
import random

from pyglm import glm

from game.frame import Item, Material
from game.geometry.transforms import clamp, facing
from game.scenes.flight.look.battle import airship_model, blasts
from game.scenes.flight.look.battle.airship_model import FIRE_FROM_Z, FRAMES, STAGES
from game.scenes.flight.look.battle.unit_look import BREEZE_MPS, STEPS_PER_PUFF, UnitLook
from game.scenes.flight.look.draw_list import DrawList
from game.world.controls import STEP_S
from game.world.flight.track import Track
from game.world.particles import Burst

NOSE_Z, TAIL_Z = FRAMES[1][0], FRAMES[-2][0]
STAGE_S = 1.4
FIRES, FIRE_SIZE, SMOKE_SIZE = 5, 4.6, 4
# It has landed when its axis is this share of its radius above the ground. Then it caves in.
LANDS_AT, CAVES_IN_S, CAVED_HEIGHT = 0.6, 3, 0.4
LANDING_BLASTS_Z, BLAST_SIZE = (-130, -50, 30, 110), 3.6


class AirshipLook(UnitLook):
    BURNS_S, SMOULDERS_S = 45, 70
    _landed_at_s = math.inf

    def smoke(self, time_s: float) -> None:
        ship, dead_s = self.unit, time_s - self.destroyed_at_s
        if not 0 <= dead_s < self.SMOULDERS_S:
            return
        reach_m = airship_model.fire_reach_m(dead_s / STAGE_S + 1)
        fore, aft = max(FIRE_FROM_Z - reach_m, NOSE_Z), min(FIRE_FROM_Z + reach_m, TAIL_Z)
        has_landed = self._landed_at_s < math.inf
        carried = BREEZE_MPS if has_landed else ship.velocity
        for fire in range(FIRES):
            place = self._on_hull(fore + (aft - fore) * (fire + self._random.random()) / FIRES)
            self._emit(Burst(blasts.PLUME, place, BREEZE_MPS, SMOKE_SIZE))
            if dead_s < self.BURNS_S:
                self._emit(Burst(blasts.BLAZE, place, carried, FIRE_SIZE))
        if dead_s < STAGES * STAGE_S and self._random.random() < 0.4:
            place = self._on_hull(self._random.choice((fore, aft)))
            self._emit(Burst(blasts.FIREBALL, place, carried, BLAST_SIZE / 2, lasts=1.4))
        if not has_landed and self._is_down(ship.position):
            self._landed_at_s = time_s
            for z in LANDING_BLASTS_Z:
                self._emit(Burst(blasts.FIREBALL, self._on_hull(z), size=BLAST_SIZE, lasts=2.2))

    def recall_landing(self, track: Track, now_s: float) -> None:
        """For a replay that has skipped its fall."""
        time_s = self.destroyed_at_s
        while time_s < now_s and not self._is_down(track.position_at(time_s)):
            time_s += STEPS_PER_PUFF * STEP_S
        if time_s < now_s:
            self._landed_at_s = time_s

    def _is_down(self, place: glm.dvec3) -> bool:
        return self._terrain.clearance(place) < self.unit.hit_radius_m * LANDS_AT

    def _prepare(self) -> None:
        self._hulls = airship_model.hulls(self._side)
        self._random = random.Random(0)

    def _reach_m(self) -> float:
        return TAIL_Z

    def _on_hull(self, z: float) -> glm.dvec3:
        """Anywhere on the upper side of the frame there."""
        angle = self._random.uniform(-1.7, 1.7)
        around = glm.dvec3(math.sin(angle), math.cos(angle), 0) * airship_model.radius_at(z)
        return self.unit.position + facing(self.unit.way) * (around + glm.dvec3(0, 0, z))

    def _draw_at(self, drawn: DrawList, place: glm.dvec3, away_m: float, paint: Material) -> None:
        time_s = drawn.world_time_s
        stage = math.ceil(clamp((time_s - self.destroyed_at_s) / STAGE_S, 0, STAGES))
        caved = clamp((time_s - self._landed_at_s) / CAVES_IN_S, 0, 1)
        height = glm.dvec3(1, 1 - (1 - CAVED_HEIGHT) * caved, 1)
        transform = glm.scale(glm.translate(place), height) * glm.mat4_cast(facing(self.unit.way))
        drawn.items.append(Item(self._hulls[stage], transform, paint))
