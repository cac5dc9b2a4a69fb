"""What one player of a flight sees: the picture and its read-outs."""

from typing import TYPE_CHECKING

from game.frame import Frame
from game.scenes.flight.player.player import Player
from game.scenes.flight.scores import pace
from game.scenes.readouts import Readouts
from game.world.controls import STEP_S

if TYPE_CHECKING:
    from game.scenes.flight.scene import FlightScene


def frame_for(scene: FlightScene, player: Player, alpha: float) -> Frame:
    # A flight that stands still has nothing to blend.
    alpha = 1 if scene.guide and scene.guide.holds else alpha
    view = scene.photo_camera.view if scene.photo_camera else player.view(alpha)
    scene.hearing.look(player.flyer, view, alpha)
    is_inside = player.cameras.kind == "cockpit" and not scene.photo_camera
    units = scene.comfort.units if is_inside else ""
    frame = scene.stage.frame(view, alpha, player.flyer, not scene.comfort.reduced_motion, units)
    if scene.workshop:
        frame.items += scene.workshop.items()
    if player.ghost and player.mode.SCORING and not scene.replaying:
        time_s = scene.flight.world.time_s - (1 - alpha) * STEP_S
        player.ghost.add_to(frame, time_s)
    return frame


def readouts_for(scene: FlightScene, player: Player) -> Readouts:
    readouts, scores = player.readouts(scene.chart), scene.medal_scores
    if scores and player.mode.SCORING and not (scene.replaying or player.seat.is_assisted):
        readouts.medal = pace.next_medal(player.mode, scores, scene.medal_held, not scene.rewinds)
    return readouts
