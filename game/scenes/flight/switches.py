"""The keys that switch a flight's autopilot, camera, fog and water, or move its plane."""

from typing import TYPE_CHECKING

from pyglm import glm

from game.geometry.transforms import direction, heading_of
from game.i18n import _
from game.scenes.flight.modes.free import Free
from game.scenes.flight.modes.mode import CLEAR_RUN_M, start_speed_mps
from game.scenes.flight.player.cameras import CAMERA_NAMES
from game.scenes.flight.player.player import Player
from game.scenes.flight.sky.fog_control import NAMES
from game.scenes.scene import Cue

if TYPE_CHECKING:
    from game.scenes.flight.scene import FlightScene

FOG_PLOT_S = 8
# Lower than this, the water would come back over the plane.
ABOVE_WATERLINE_M = 5
CLEARANCE_M = 30


def toggle_autopilot(scene: FlightScene, player: Player) -> None:
    seat = player.seat
    if not scene.replaying:
        seat.toggle()
        text = _("Autopilot: on") if seat.is_engaged else _("Autopilot: off. You have control")
        scene.tell({player: [Cue(text=text, topic="autopilot")]})


def cycle_camera(scene: FlightScene, player: Player) -> None:
    text = _("Camera: {name}").format(name=_(CAMERA_NAMES[player.cameras.cycle()]))
    scene.tell({player: [Cue(text=text, topic="camera")]})


def hop(scene: FlightScene) -> None:
    mode = scene.player.mode
    if isinstance(mode, Free):
        scene.say(mode.park_at_next_base(), topic="hop")
        scene.player.seat.brief_anew()


def cycle_fog(scene: FlightScene) -> None:
    """Where there is a score, the fog may be part of the task, and is never thinned."""
    control = scene.stage.fog_control
    control.cycle(scene.player.view(1), may_clear=not scene.scoring)
    text = _("Fog: off") if control.choice == "off" else _("Fog: {name}. {summary}")
    scene.say(text.format(name=_(NAMES[control.choice]), summary=control.summary()), topic="fog")
    scene.fog_plot_until_s = scene.time_s + FOG_PLOT_S


def carry_on(scene: FlightScene, older: FlightScene) -> None:
    """Over other land, each plane keeps its place, and is lifted if that is no longer safe."""
    stage, before, world = scene.stage, older.stage, scene.flight.world
    stage.clock, stage.fog_control = before.clock, before.fog_control
    stage.wireframe, scene.terrain.water = before.wireframe, older.terrain.water
    stage.fog_control.terrain = scene.terrain
    stage.weather.change(before.weather.kind)
    for player, earlier in zip(scene.players, older.players, strict=True):
        flyer, plane = player.flyer, earlier.flyer.plane
        way, velocity = direction(heading_of(earlier.flyer.nose)), plane.velocity
        safe_m = scene.terrain.highest_along(plane.position, way, CLEAR_RUN_M) + CLEARANCE_M
        place = glm.dvec3(plane.position.x, max(plane.position.y, safe_m), plane.position.z)
        if plane.on_wheels or earlier.flyer.wreck is not None:
            velocity = way * start_speed_mps(scene.venue, flyer.aircraft)
        world.relaunch(flyer, place, way * glm.length(velocity))
        player.cameras.choose(earlier.cameras.kind)
        player.cameras.cut_to(flyer.pose)
        if earlier.seat.is_engaged and not player.seat.is_engaged:
            player.seat.toggle()


def toggle_water(scene: FlightScene) -> None:
    flyer, terrain = scene.player.flyer, scene.terrain
    if scene.scoring:
        text = _("Water: it drains only in free flight")
    elif not terrain.water and flyer.wreck is None and flyer.pose.position.y < ABOVE_WATERLINE_M:
        text = _("Water: climb above the waterline first")
    else:
        terrain.water = not terrain.water
        text = _("Water: back") if terrain.water else _("Water: drained")
    scene.say(text, topic="water")
