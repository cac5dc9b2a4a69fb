"""Runs pyglet's Windows drivers over a simulated sound card and clock, and prints what was heard.

The arguments are the driver and the mishap. The mixer counts from 1, so each sample can be traced.
"""

import ctypes
import json
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
from pyglet import media
from pyglet.media.player_worker_thread import PlayerWorkerThread

from game.audio.speaker import Speaker
from game.audio.waves import RATE

BYTES_PER_MS = RATE * 4 // 1000
# The count starts again before it overflows 16 bits.
WRAP = 30_000


class Card:
    def play(self):
        pass

    stop = delete = play
    is_emitter = is3d = False


class Voice(Card):
    """XAudio2 plays a queue, and falls silent at its end."""

    def __init__(self):
        self.queue = bytearray()
        self.samples_played = self.samples_played_at_last_recycle = 0
        self.submit_buffer = self.queue.extend

    def take(self):
        data = self.queue[:BYTES_PER_MS]
        del self.queue[:BYTES_PER_MS]
        self.samples_played += len(data) // 4
        return data.ljust(BYTES_PER_MS, b"\0")


class Ring(Card):
    """DirectSound goes round one buffer, whatever is in it."""

    def __init__(self, size):
        self.memory, self.buffer_size, self.cursor = ctypes.create_string_buffer(size), size, 0

    current_position = property(
        lambda self: SimpleNamespace(play_cursor=self.cursor), lambda self, position: None
    )

    def unlock(self, region):
        pass

    def lock(self, start, size):
        first, address = min(size, self.buffer_size - start), ctypes.addressof(self.memory)
        return SimpleNamespace(
            audio_ptr_1=ctypes.c_void_p(address + start),
            audio_length_1=ctypes.c_ulong(first),
            audio_ptr_2=ctypes.c_void_p(address),
            audio_length_2=ctypes.c_ulong(size - first),
        )

    def take(self):
        data = (self.memory.raw * 2)[self.cursor :][:BYTES_PER_MS]
        self.cursor = (self.cursor + BYTES_PER_MS) % self.buffer_size
        return data


def count_up(count):
    global rendered
    rendered += count
    return (np.arange(rendered - count, rendered) % WRAP + 1).astype(np.int16).repeat(2)


def open_card(card):
    cards.append(card)
    return card


def run(milliseconds, *, refilling=True):
    """The sound thread wakes as late as Windows' coarsest timer can make it."""
    global now_ms
    heard, queued_s = bytearray(), 0
    period_ms = -(-worker._nap_time * 1000 // 16) * 16
    for _ in range(milliseconds):
        now_ms += 1
        heard += cards[-1].take()
        held_up = mishap == "held up" and now_ms % 100 < 15
        if refilling and not held_up and now_ms % period_ms == 0:
            for output in worker.players:
                output.work()
        playing = int.from_bytes(heard[-2:], sys.byteorder)
        queued_s = max(queued_s, (rendered - playing) % WRAP / RATE)
    steps = np.diff(np.frombuffer(heard, np.int16)[::2].astype(int)) % WRAP
    return {"queued_s": queued_s, "breaks": int((steps != 1).sum())}


name, mishap = sys.argv[1:]
rendered, now_ms, cards = 0, 0, []
interface = sys.modules[f"pyglet.media.drivers.{name}.interface"] = MagicMock()
interface.create_xa2_buffer = lambda audio: audio.data
native = interface.XAudio2Driver()
native.get_source_voice = lambda audio_format, output: open_card(Voice())
native.return_voice = lambda voice, data: voice.stop()
interface.DirectSoundDriver().create_buffer = lambda _, size: open_card(Ring(size))
PlayerWorkerThread.start = lambda self: None
clock_speed = 1.1 if mishap == "drift" else 1
media.Player.time = property(lambda self: now_ms / 1000 * clock_speed)
package = __import__(f"pyglet.media.drivers.{name}", fromlist=["create_audio_driver"])
media.drivers._audio_driver = package.create_audio_driver()
worker = media.get_audio_driver().worker

speaker = Speaker()
speaker.mixer.render, speaker.mixer.prepare = count_up, lambda: None
speaker.start()
run(200)
if mishap == "underrun":
    run(600, refilling=False)
    run(100)
elif mishap == "replugged":
    run(3000)
    speaker._player._audio_player.on_driver_destroy()
    speaker._player.dispatch_event("on_driver_reset")
result = run(1000)
if mishap == "unplugged":
    speaker._player._audio_player.on_driver_destroy()
speaker.stop()
print(json.dumps(result))
