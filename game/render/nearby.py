"""The lamps and wakes that matter most to one view, packed as daylight.glsl declares them."""

import struct

from pyglm import glm

from game.frame import Frame, Lamp
from game.geometry.mesh import scaled
from game.geometry.transforms import FORWARD

MOST_LAMPS, MOST_WAKES = 32, 4
# A lamp whose reach spans less than this angle lights nothing that shows.
LEAST_RAD = 0.02
# One that is about to give way to another fades first: it is at full strength only this far ahead.
FADE_RATIO = 1.5
WAKE_LASTS_S = 1.6
COUNTS, PAIR = struct.Struct("2f8x"), struct.Struct("8f")
NOTHING = bytes(COUNTS.size + (MOST_LAMPS + MOST_WAKES) * PAIR.size)


def _chosen_lamps(frame: Frame, most: int) -> list[tuple[Lamp, float]]:
    """Those that look largest, each with its share of its strength."""
    eye, ahead = frame.view.eye, frame.view.rotation * FORWARD
    sized = [
        (lamp.reach_m / (glm.distance(lamp.place, eye) + lamp.reach_m), lamp)
        for lamp in frame.lamps
        if glm.dot(lamp.place - eye, ahead) > -lamp.reach_m
    ]
    sized.sort(key=lambda pair: -pair[0])
    least = max(sized[most][0] if len(sized) > most else 0, LEAST_RAD)
    return [
        (lamp, min((size / least - 1) / (FADE_RATIO - 1), 1))
        for size, lamp in sized[:most]
        if size > least
    ]


def nearby_block(frame: Frame, most_lamps: int) -> bytes:
    if not (frame.lamps or frame.wakes):
        return NOTHING
    eye = frame.view.eye
    lamps = [
        PAIR.pack(*(lamp.place - eye), lamp.reach_m, *scaled(lamp.colour, share), 0)
        for lamp, share in _chosen_lamps(frame, most_lamps)
    ]
    wakes = []
    for wake in sorted(frame.wakes, key=lambda wake: glm.distance2(wake.place, eye))[:MOST_WAKES]:
        speed_mps = max(glm.length(wake.velocity.xz), 1)
        way, length_m = wake.velocity.xz / speed_mps, speed_mps * WAKE_LASTS_S
        wakes.append(PAIR.pack(*(wake.place - eye), wake.strength, *way, length_m, 0))
    return (
        COUNTS.pack(len(lamps), len(wakes))
        + b"".join(lamps).ljust(MOST_LAMPS * PAIR.size, b"\0")
        + b"".join(wakes).ljust(MOST_WAKES * PAIR.size, b"\0")
    )
