"""Plays the mixer through the sound device, if there is one."""

import threading
from typing import Any

from game.audio.mixer import Mixer

# pyglet would keep most of a second in hand, and every sound would come that late.
BUFFER_S = 0.12


class Speaker:
    def __init__(self) -> None:
        self.mixer = Mixer()
        self._player: Any = None

    def start(self) -> None:
        from pyglet import media
        from pyglet.media.drivers.base import AbstractAudioPlayer

        from game.audio.stream import Stream

        driver = media.get_audio_driver()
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
