"""A pyglet player with a short queue, for sound that is made as it plays.

pyglet's own is tuned for music and film, and has no public way to queue less than 32,768 bytes.
Every use of its private names is in this file.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pyglet import media
from pyglet.media.drivers.base import AbstractAudioPlayer
from pyglet.media.exceptions import MediaException

# A sound waits behind this much at the most. The sound thread may be late by nearly as much.
QUEUE_S = 0.05
REFILL_PERIOD_S = 0.01
# The smallest gap in the queue that is worth filling.
MIN_REFILL_S = 0.005
# PulseAudio asks for at least this much at a time. What is left of the queue after two such
# requests, halved, becomes the sound card's own buffer.
PULSE_REQUEST_S = 0.01
# Windows reports a lost device as OSError.
DEVICE_ERRORS = (MediaException, OSError)


@contextmanager
def _short_queue() -> Iterator[None]:
    """Drivers size their buffers straight after the base class's `__init__`, so it is wrapped."""
    original = AbstractAudioPlayer.__init__

    def init(output: Any, source: media.Source, player: media.Player) -> None:
        original(output, source, player)  # type: ignore[no-untyped-call]
        full_s, refill_below_s = QUEUE_S, QUEUE_S - MIN_REFILL_S
        if type(output).__name__ == "PulseAudioPlayer":
            # This driver halves both, and gives them to the server as its queue and its request.
            full_s, refill_below_s = 2 * QUEUE_S, 2 * PULSE_REQUEST_S
        to_bytes = output.source.audio_format.timestamp_to_bytes_aligned
        output._buffered_data_ideal_size = to_bytes(full_s)
        output._buffered_data_comfortable_limit = to_bytes(refill_below_s)

    AbstractAudioPlayer.__init__ = init  # type: ignore[method-assign]
    try:
        yield
    finally:
        AbstractAudioPlayer.__init__ = original  # type: ignore[method-assign]


class LowLatencyPlayer(media.Player):
    _audio_player: Any

    def _create_audio_player(self) -> None:
        with _short_queue():
            super()._create_audio_player()
        output = self._audio_player
        output.driver.worker._nap_time = REFILL_PERIOD_S
        # pyglet drops or repeats samples to keep in step with a film, and each time it clicks.
        output.get_audio_time_diff = lambda audio_time: (0, False)
        # For PulseAudio it keeps a second queue, ahead of the server's.
        if second_queue := getattr(output, "_audio_data_buffer", None):
            second_queue._ideal_size = second_queue._comfortable_limit = 0
        refill = output.work

        def refill_until_it_fails() -> None:
            try:
                refill()
            except DEVICE_ERRORS:
                # The sound server has gone. The game goes on in silence, as with no device.
                output.work = lambda: None

        output.work = refill_until_it_fails

    def on_driver_reset(self) -> None:
        """XAudio2 has a device again. The old queue would count as full for ever, so start anew."""
        self._audio_player = None
        self.play()

    def delete(self) -> None:
        # With its device unplugged, XAudio2's player tries to hand back a voice that is None.
        with suppress(AttributeError, *DEVICE_ERRORS):
            super().delete()
        self._audio_player = None
