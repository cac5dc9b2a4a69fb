"""The mixer as a pyglet source that never ends, which plays without gaps."""

from pyglet.media import StreamingSource
from pyglet.media.codecs.base import AudioData, AudioFormat

from game.audio import synth
from game.audio.mixer import Mixer


class Stream(StreamingSource):
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        # Stereo, because the drivers treat a mono sound as one with a place in 3D.
        self.audio_format = AudioFormat(2, 16, synth.RATE)  # type: ignore[assignment]

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData:
        data = self._mixer.render(max(1, int(num_bytes) // 4)).repeat(2).tobytes()
        return AudioData(data, len(data))
