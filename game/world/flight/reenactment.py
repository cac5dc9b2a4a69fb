"""Finds the events for a replay of version 1, which stored only poses and the trigger."""

from dataclasses import replace

import numpy as np

from game.world.controls import Controls
from game.world.flight.events import Event
from game.world.flight.recording import Recorder, Recording
from game.world.flight.track import SAMPLE_S, STEPS_PER_SAMPLE, Track
from game.world.flight.world import FlightWorld


def wrecks(track: Track) -> list[tuple[int, int]]:
    """The first and last sample of each stretch in which the plane lay still."""
    still = np.pad(~np.diff(track.rows[:, :3], axis=0).any(1), 1)
    edges = np.flatnonzero(np.diff(still)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def reenact(stored: Recording, world: FlightWorld) -> Recording:
    """Draws the flyer along its track through a fresh world. The scores stay unknown."""
    (flyer,), (track,) = world.flyers, stored.flyers
    stretches = wrecks(track)
    crashes = {first * STEPS_PER_SAMPLE for first, _ in stretches}
    launches = {(last + 1) * STEPS_PER_SAMPLE for _, last in stretches}
    recorder = Recorder(world, {"score": 0})
    while world.steps < stored.steps:
        world.advance_clock()
        pose = track.pose_at(world.time_s)
        if world.steps in launches:
            way = track.pose_at(world.time_s + SAMPLE_S).position - pose.position
            world.relaunch(flyer, pose.position, way / SAMPLE_S)
        elif world.steps in crashes:
            is_wet = world.terrain.is_water(pose.position.x, pose.position.z)
            world.happen(Event("crash", pose.position, 0, what="water" if is_wet else "ground"))
        elif flyer.wreck is None:
            flyer.take_pose(pose)
        world.interact([Controls(fire=track.at(world.time_s)["firing"] > 0)])
        recorder.note(world.take_events(), {"score": 0})
    return replace(recorder.recording(), flyers=stored.flyers, scores=None, is_reenacted=True)
