"""Fires what pilots and batteries ask for, and flies it to its end."""

import math
from typing import TYPE_CHECKING

from pyglm import glm

from game.geometry.transforms import UP
from game.world.controls import STEP_S, Controls
from game.world.flight import aiming, damage, defences, targeting
from game.world.flight.defences import Battery
from game.world.flight.events import NOBODY, Event, Ordnance, Weapon, What
from game.world.flight.flyer import Flyer, Target
from game.world.flight.projectiles import MOTORS, Missile, Shell

if TYPE_CHECKING:
    from game.world.flight.world import FlightWorld

BETWEEN_S = {"missile": 1.0, "rocket": 0.22, "bomb": 0.3, "flare": 0.8}
# How far a plane can get while a shell is on its way.
DODGE_M = 350
FLAK_BURST_M = 11
# A flare draws off the missiles within this distance, unless the afterburner outshines it.
DECOYS_WITHIN_M, OUTSHONE_ABOVE, FLARE_FALLS_M = 750, 0.5, 30
ROCKET_HELP = math.radians(4)
# Under the wings, right and left in turn.
PYLON = glm.dvec3(2.4, -1.2, 0)
# A launcher throws its missile up, to clear the land around it.
LOFT = 0.35


class Weapons:
    def __init__(self, world: FlightWorld) -> None:
        self._world = world
        self._cycling: set[int] = set()

    def step(self) -> None:
        world = self._world
        if world.projectiles:
            world.projectiles = [shell for shell in world.projectiles if self._fly_shell(shell)]
        for missile in list(world.missiles.values()):
            self._fly_missile(missile)
        period = defences.STEPS_PER_LOOK
        for battery in world.batteries[world.steps % period :: period]:
            if (place := battery.look(world.flyers, world.terrain)) is not None:
                self._fire_battery(battery, place)

    def obey(self, flyer: Flyer, controls: Controls) -> None:
        world = self._world
        if controls.fire and self._is_ready(flyer, "shell", 1 / flyer.aircraft.cannon.rounds_per_s):
            self._fire_cannon(flyer)
        if not world.is_armed:
            return
        if controls.next_target and flyer.index not in self._cycling:
            targeting.cycle(flyer, world.foes_of(flyer))
        (self._cycling.add if controls.next_target else self._cycling.discard)(flyer.index)
        if world.steps % targeting.STEPS_PER_SWEEP == 0:
            targeting.sweep(flyer, world.foes_of(flyer), world.terrain)
            flyer.stores.refill(targeting.STEPS_PER_SWEEP * STEP_S)
        stores, heavy = flyer.stores, flyer.aircraft.arms.heavy
        if controls.missile and flyer.lock >= 1 and self._is_ready(flyer, "missile"):
            stores.missiles, flyer.lock = stores.missiles - 1, 0
            self._release(flyer, "missile", flyer.nose, stores.missiles).target = flyer.target
        if controls.rocket and stores.rockets >= 1 and self._is_ready(flyer, heavy):
            stores.rockets -= 1
            way = self._rocket_way(flyer) if heavy == "rocket" else glm.normalize(flyer.velocity)
            self._release(flyer, heavy, way, stores.rockets)
        if controls.flare and stores.flares >= 1 and self._is_ready(flyer, "flare"):
            stores.flares -= 1
            self._drop_flare(flyer)

    def _is_ready(self, flyer: Flyer, weapon: Weapon, between_s: float = 0) -> bool:
        """If it is, it is taken to be fired now."""
        now_s = self._world.time_s
        if is_ready := now_s >= flyer.ready_at_s.get(weapon, 0):
            flyer.ready_at_s[weapon] = now_s + (between_s or BETWEEN_S[weapon]) - STEP_S / 2
        return is_ready

    def _in_reach(self, team: int, place: glm.dvec3, range_m: float) -> list[Target]:
        foes = (each for each in self._world.targets if each.team != team)
        return [f for f in foes if f.is_alive and glm.distance(f.position, place) < range_m]

    def _fire_cannon(self, flyer: Flyer) -> None:
        cannon, here = flyer.aircraft.cannon, flyer.position
        near = self._in_reach(flyer.team, here, cannon.range_m + DODGE_M)
        ahead = [each for each in near if glm.dot(each.position - here, flyer.nose) > -DODGE_M / 4]
        target = aiming.in_sight(flyer, (each for each in ahead if each.is_exposed))
        way = glm.normalize(aiming.cannon_point(flyer, target) - here) if target else flyer.nose
        self._add(
            Shell(
                weapon="shell",
                shooter=flyer.index,
                position=here,
                velocity=way * cannon.shell_mps,
                damage=cannon.damage,
                range_left_m=cannon.range_m,
                in_reach=ahead,
                homes_on=target if target and target.is_practice else None,
            )
        )

    def _fire_battery(self, battery: Battery, place: glm.dvec3) -> None:
        mount, kind = battery.mount, battery.type
        shooter = mount.index if isinstance(mount, Flyer) else NOBODY
        here, way = mount.position, glm.normalize(place - mount.position)
        if kind.weapon == "missile":
            velocity = glm.normalize(way + UP * LOFT) * kind.shot_mps
            self._launch("missile", shooter, mount.team, here, velocity).target = battery.quarry
            return
        near = self._in_reach(mount.team, here, kind.range_m + DODGE_M)
        self._add(
            Shell(
                weapon=kind.weapon,
                shooter=shooter,
                position=here,
                velocity=way * kind.shot_mps,
                damage=kind.damage,
                # Flak is fused to burst where its quarry should be.
                range_left_m=glm.distance(place, here) if kind.weapon == "flak" else kind.range_m,
                in_reach=[each for each in near if isinstance(each, Flyer)],
            )
        )

    def _add(self, shell: Shell) -> None:
        self._world.projectiles.append(shell)
        shot = Event("shot", shell.position, shell.shooter, shell.velocity, weapon=shell.weapon)
        self._world.happen(shot._replace(amount=shell.range_left_m))

    def _fly_shell(self, shell: Shell) -> bool:
        """Gives whether it flies on."""
        world, start = self._world, shell.position
        shell.step()
        end = shell.position
        if victim := damage.first_met(start, end, shell.in_reach):
            world.happen(*damage.harm(victim, shell.damage, shell.weapon, shell.shooter))
            if not victim.is_exposed and victim.is_alive:
                world.happen(Event("burst", start, shell.shooter, weapon="shell", what=victim.kind))
        elif (burst := self._on_land(start, end, shell.shooter, shell.weapon)) is not None:
            world.happen(burst)
        elif shell.range_left_m > 0:
            return True
        elif shell.weapon == "flak":
            self._blast(Event("burst", end, NOBODY, weapon="flak"), FLAK_BURST_M, shell)
        return False

    def _on_land(
        self, start: glm.dvec3, end: glm.dvec3, shooter: int, weapon: Weapon
    ) -> Event | None:
        terrain = self._world.terrain
        if (share := terrain.first_hit(start, end)) is None:
            return None
        place = glm.mix(start, end, share)
        is_wet = terrain.is_water(place.x, place.z)
        return Event("burst", place, shooter, what="water" if is_wet else "ground", weapon=weapon)

    def _blast(self, burst: Event, radius_m: float, shot: Shell | Missile) -> None:
        amount = shot.damage if isinstance(shot, Shell) else shot.motor.damage
        self._world.happen(burst)
        for victim in damage.in_blast(burst.place, radius_m, shot.in_reach):
            self._world.happen(*damage.harm(victim, amount, shot.weapon, shot.shooter))

    def _rocket_way(self, flyer: Flyer) -> glm.dvec3:
        if flyer.target:
            place = aiming.lead_point(flyer.position, MOTORS["rocket"].top_mps, flyer.target)
            if aiming.angle_off(flyer, place) < ROCKET_HELP:
                return glm.normalize(place - flyer.position)
        return flyer.nose

    def _release(self, flyer: Flyer, weapon: Ordnance, way: glm.dvec3, left: float) -> Missile:
        pylon = flyer.pose.place(PYLON * glm.dvec3(-1 if int(left) % 2 else 1, 1, 1))
        velocity = way * max(glm.length(flyer.velocity), 1)
        return self._launch(weapon, flyer.index, flyer.team, pylon, velocity)

    def _launch(
        self, weapon: Ordnance, shooter: int, team: int, place: glm.dvec3, velocity: glm.dvec3
    ) -> Missile:
        world, number = self._world, self._world.missiles_fired
        world.happen(Event("shot", place, shooter, velocity, subject=number, weapon=weapon))
        world.missiles[number].in_reach = self._in_reach(team, place, math.inf)
        return world.missiles[number]

    def _fly_missile(self, missile: Missile) -> None:
        missile.step()
        start, end, target = missile.before, missile.position, missile.target
        looks = missile.steps % targeting.STEPS_PER_SWEEP == 0
        if target and looks and self._world.terrain.hides(end, target.position):
            self._lose_target(missile, what="ground")
        burst = self._on_land(start, end, missile.shooter, missile.weapon)
        is_spent = missile.age_s >= missile.motor.life_s
        if is_spent or damage.first_met(start, end, missile.in_reach, missile.motor.fuse_m):
            burst = Event("burst", end, missile.shooter, weapon=missile.weapon)
        if burst:
            self._blast(burst._replace(subject=missile.number), missile.motor.blast_m, missile)

    def _lose_target(
        self, missile: Missile, what: What | None = None, weapon: Weapon | None = None
    ) -> None:
        """To the land in between, or to a flare."""
        missile.target = None
        evade = Event("evade", missile.position, missile.shooter, what=what, weapon=weapon)
        self._world.happen(evade._replace(subject=missile.number))

    def _drop_flare(self, flyer: Flyer) -> None:
        world = self._world
        world.happen(Event("shot", flyer.position, flyer.index, flyer.velocity, weapon="flare"))
        for missile in world.missiles_after(flyer):
            is_near = glm.distance(missile.position, flyer.position) < DECOYS_WITHIN_M
            if is_near and flyer.plane.afterburner < OUTSHONE_ABOVE:
                # It goes for the flare, which falls away below.
                decoy = flyer.position - UP * FLARE_FALLS_M - missile.position
                missile.velocity = glm.normalize(decoy) * glm.length(missile.velocity)
                self._lose_target(missile, weapon="flare")
                missile.in_reach = [each for each in missile.in_reach if each is not flyer]
