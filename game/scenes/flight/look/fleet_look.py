"""How all the planes look: in full near the eye, plainer farther off, and smoking when hurt."""

from collections.abc import Sequence

from pyglm import glm

from game.frame import Item, Lamp, Material, Part, Shape, Sky, Wake
from game.geometry import transforms
from game.geometry.mesh import scaled
from game.geometry.transforms import clamp
from game.scenes.flight.effects import bursts, emitters
from game.scenes.flight.look.draw_list import DrawList, Emit
from game.scenes.flight.look.plane_look import PlaneLook, plane_items
from game.world.flight import gear
from game.world.flight.flyer import Flyer
from game.world.flight.world import FlightWorld
from game.world.particles import Burst
from game.world.plane.airframe import PlaneModel

# These are for a plane of the usual size. A larger one keeps its detail farther.
FULL_WITHIN_M, DRAWN_WITHIN_M = 170, 4000
# Beyond this the software tiers draw its plainer mesh, though it keeps its shadow and its trails.
COARSE_FROM_M = 105
# Beyond the first distance a plane is drawn larger than life, so that it does not shrink to a dot.
TRUE_SIZE_WITHIN_M, MOST_MAGNIFIED = 400, 3
# Its shadow and its trails may be in sight while it is not.
SURROUNDINGS_M = 30
FAR_PAINT = Material(ambient=(1.5, 1.5, 1.4), specular=(0.3, 0.3, 0.3))
FAR_FLAME_M, FAR_FLAME_ABOVE = 3, 0.2
SPRAY_BELOW_M = 16
WAKE_BELOW_M, WAKE_GAIN = 24, 1.4
# The afterburner's light, which lies this many times as far aft as the tail.
FLAME_LIGHT, FLAME_REACH_M, FLAME_AFT = (1.3, 0.5, 0.16), 38, 1.4
# The afterburner dies away for ever, and below this its light changes no pixel.
FLAME_LIGHTS_FROM = 0.002
# As shares of full health.
SMOKES_BELOW, BURNS_BELOW = 0.6, 0.3


class FleetLook:
    def __init__(
        self, world: FlightWorld, models: Sequence[PlaneModel], sky: Sky, emit: Emit
    ) -> None:
        self._world, self._sky, self._emit = world, sky, emit
        self._looks = [PlaneLook(models[flyer.index], sky, flyer.pose) for flyer in world.flyers]

    def renew(self, flyer: Flyer, model: PlaneModel) -> None:
        """With no trail from where it was."""
        self._looks[flyer.index] = PlaneLook(model, self._sky, flyer.pose)

    def relight(self, sky: Sky) -> None:
        self._sky = sky
        for look in self._looks:
            look.relight(sky)

    def step(self) -> None:
        if self._world.is_on_beat:
            for flyer in self._world.flyers:
                if flyer.wreck is None:
                    self._leave_wake(flyer)

    def draw(self, drawn: DrawList, viewer: Flyer, streaks: bool, dial_units: str) -> None:
        """With `dial_units`, the view is from the viewer's cockpit."""
        for flyer, look in zip(self._world.flyers, self._looks, strict=True):
            if flyer.wreck is not None:
                continue
            if flyer is viewer:
                _draw_in_full(drawn, flyer, look, streaks, dial_units)
                continue
            away_m = drawn.sight.distance_m(flyer.pose.position, flyer.radius_m + SURROUNDINGS_M)
            away_m /= look.model.airframe.chase_scale
            if away_m < FULL_WITHIN_M:
                _draw_in_full(drawn, flyer, look, is_coarse=away_m > COARSE_FROM_M)
            elif away_m < DRAWN_WITHIN_M:
                _draw_from_afar(drawn, flyer, look.model, away_m)

    def _leave_wake(self, flyer: Flyer) -> None:
        plane, place, look = flyer.plane, flyer.plane.position, self._looks[flyer.index]
        look.record(flyer.pose, plane.load_g)
        if (health := flyer.health_share) < SMOKES_BELOW:
            size, velocity = look.model.airframe.chase_scale**0.7, plane.ground_velocity
            self._emit(Burst(emitters.SMOKE, place, velocity * 0.6, size))
            if health < BURNS_BELOW:
                self._emit(Burst(emitters.FLAMES, place, velocity * 0.8, size))
        is_skimming = place.y < SPRAY_BELOW_M and self._world.terrain.is_water(place.x, place.z)
        if is_skimming and gear.platform_under(flyer, self._world.time_s) is None:
            self._emit(bursts.spray(place, plane.ground_velocity))


def _draw_in_full(
    drawn: DrawList,
    flyer: Flyer,
    look: PlaneLook,
    streaks: bool = False,
    dial_units: str = "",
    is_coarse: bool = False,
) -> None:
    pose, time_s = flyer.before.toward(flyer.pose, drawn.alpha), drawn.frame.time_s
    if dial_units:
        items = look.items_from_cockpit(flyer, pose, time_s, drawn.frame.view, dial_units)
    else:
        items = look.items(flyer, pose, time_s)
    for item in items:
        if item.shadow:
            item.shadow_floor_m = gear.platform_under(flyer, drawn.world_time_s)
    if is_coarse and (far := look.model.airframe.far):
        items[0].coarse = Part(far)
    drawn.items += items
    look.draw_effects(drawn, pose, streaks)
    if (heat := pose.afterburner) > FLAME_LIGHTS_FROM and look.model.aircraft.engine == "jet":
        flame = pose.position + pose.attitude * flyer.outline.tail * FLAME_AFT
        drawn.frame.lamps.append(Lamp(flame, scaled(FLAME_LIGHT, heat), FLAME_REACH_M))
    if pose.position.y < WAKE_BELOW_M:
        strength = min(WAKE_GAIN * (1 - pose.position.y / WAKE_BELOW_M), 1)
        drawn.frame.wakes.append(Wake(pose.position, flyer.velocity, strength))


def _draw_from_afar(drawn: DrawList, flyer: Flyer, model: PlaneModel, away_m: float) -> None:
    """With no joints, shadow, propellers or trails, and one sprite for its afterburner."""
    pose, far = flyer.pose, model.airframe.far
    place = glm.mix(flyer.before.position, pose.position, drawn.alpha)
    size = clamp(away_m / TRUE_SIZE_WITHIN_M, 1, MOST_MAGNIFIED)
    if far:
        transform = glm.scale(transforms.pose(place, pose.attitude), glm.dvec3(size))
        drawn.items.append(Item(far, transform, FAR_PAINT, casts_shadow=False))
    else:
        drawn.items += plane_items(model, pose._replace(position=place))
    if (heat := pose.afterburner) > FAR_FLAME_ABOVE and model.aircraft.engine == "jet":
        aft = pose.attitude * flyer.outline.tail * size
        colour = (heat, heat * 0.55, heat * 0.2, heat * 0.3)
        drawn.add_light(Shape.GLOW, place + aft * 1.4, FAR_FLAME_M * size / 2, colour, aft * 0.6)
