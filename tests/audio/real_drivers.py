"""Starts the speaker on the driver that it finds, and prints how much sound was queued.

The argument, if any, is the process id of a sound server to kill while it plays.
"""

import json
import os
import signal
import sys
import time

from game.audio.speaker import Speaker
from game.audio.waves import RATE

speaker = Speaker()
render, counts = speaker.mixer.render, []
speaker.mixer.render = lambda count: counts.append(count) or render(count)
speaker.mixer.prepare = lambda: None
speaker.start()
result = {"switch_interval_s": sys.getswitchinterval()}
if speaker._player:
    output = speaker._player._audio_player
    while not counts:
        time.sleep(0.01)
    time.sleep(0.1)
    # The lock keeps a refill from coming between the two readings.
    with output.driver.worker._operation_lock:
        result["queued_s"] = (sum(counts) - output.get_play_cursor() / 4) / RATE
    result["driver"] = type(output.driver).__name__
for server in sys.argv[1:]:
    os.kill(int(server), signal.SIGKILL)
    time.sleep(0.3)
speaker.stop()
print(json.dumps(result | {"switch_interval_after_s": sys.getswitchinterval()}))
