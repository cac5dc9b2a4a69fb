"""Plays the mixer through the sound device, if there is one."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from game.audio.mixer import Mixer

# pyglet would keep most of a second in hand, and every sound would come that late.
BUFFER_S = 0.12


@contextmanager
def _quiet_stderr() -> Iterator[None]:
    """With no sound card, ALSA prints a screenful that would bury the game's own messages."""
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class Speaker:
    def __init__(self) -> None:
        self.mixer = Mixer()
        self._player: Any = None

    def start(self) -> None:
        with _quiet_stderr():
            from pyglet import media
            from pyglet.media.drivers.base import AbstractAudioPlayer

            from game.audio.stream import Stream

            driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
        if driver is None or "silent" in type(driver).__module__:
            return
        AbstractAudioPlayer.audio_buffer_length = BUFFER_S
        threading.Thread(target=self.mixer.prepare, daemon=True).start()
        self._player = media.Player()
        self._player.queue(Stream(self.mixer))
        self._player.play()

    def stop(self) -> None:
        if self._player:
            self._player.delete()
