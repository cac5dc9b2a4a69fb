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
    # The fullest that it gets, as a busy machine may be late with any one refill.
    result["queued_s"] = 0
    for _reading in range(20):
        time.sleep(0.01)
        # The lock keeps a refill from coming between the two figures.
        with output.driver.worker._operation_lock:
            queued_s = (sum(counts) - output.get_play_cursor() / 4) / RATE
        result["queued_s"] = max(result["queued_s"], queued_s)
    result["driver"] = type(output.driver).__name__
for server in sys.argv[1:]:
    os.kill(int(server), signal.SIGKILL)
    time.sleep(0.3)
speaker.stop()
print(json.dumps(result | {"switch_interval_after_s": sys.getswitchinterval()}))
