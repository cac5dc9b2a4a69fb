"""Plays the mixer through the sound device, if there is one."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyglet

from game.audio.mixer import Mixer

# pyglet would try OpenAL before PulseAudio, but on Linux it only adds its own buffers to those.
DRIVERS = ("xaudio2", "directsound", "pulse", "openal", "silent")
# A refill lets go of the GIL at each of its dozens of calls into the driver, and waits this long
# to get it back from a busy thread. At Python's usual 5 ms the queue would run dry.
SWITCH_INTERVAL_S = 0.0001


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


def _find_driver() -> object:
    """pyglet searches only once."""
    if "PYGLET_AUDIO" not in os.environ:
        pyglet.options.audio = DRIVERS
    with _quiet_stderr():
        from pyglet import media

        return media.get_audio_driver()  # type: ignore[no-untyped-call]


class Speaker:
    def __init__(self) -> None:
        self.mixer = Mixer()
        self._player: Any = None
        self._search: threading.Thread | None = None
        self._usual_switch_interval_s = sys.getswitchinterval()

    def search_ahead(self) -> None:
        """Spares `start` the wait for the sound server. Only Linux's drivers suit any thread."""
        if sys.platform == "linux" and not self._search:
            self._search = threading.Thread(target=_find_driver, daemon=True)
            self._search.start()

    def start(self) -> None:
        self._end_search()
        driver = _find_driver()
        if driver is None or "silent" in type(driver).__module__:
            return
        from game.audio.player import DEVICE_ERRORS, LowLatencyPlayer
        from game.audio.stream import Stream

        sys.setswitchinterval(SWITCH_INTERVAL_S)
        threading.Thread(target=self.mixer.prepare, daemon=True).start()
        self._player = LowLatencyPlayer()
        try:
            self._player.queue(Stream(self.mixer))
            self._player.play()
        except DEVICE_ERRORS:
            # A sound server may be running with no device to play on.
            self.stop()

    def _end_search(self) -> None:
        """Until it is over, nothing that is written to stderr is seen."""
        if self._search:
            self._search.join()

    def stop(self) -> None:
        self._end_search()
        if self._player:
            self._player.delete()
            self._player = None
            sys.setswitchinterval(self._usual_switch_interval_s)
