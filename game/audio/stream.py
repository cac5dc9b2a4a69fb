"""The mixer as a pyglet source that never ends, which plays without gaps."""

from pyglet.media import StreamingSource
from pyglet.media.codecs.base import AudioData, AudioFormat

from game.audio.mixer import Mixer
from game.audio.waves import RATE


class Stream(StreamingSource):
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self.audio_format = AudioFormat(2, 16, RATE)  # type: ignore[assignment]

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData:
        data = self._mixer.render(max(1, int(num_bytes) // 4)).tobytes()
        return AudioData(data, len(data))
