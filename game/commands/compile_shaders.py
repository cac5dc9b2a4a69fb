"""The process that `render/preparing/precompiler.py` starts, to fill Mesa's cache of shaders.

It reads pickled draws from its standard input, and writes the digest of each when it is compiled.
"""

import os
import pickle
import select
import sys
import threading
from queue import PriorityQueue
from typing import TYPE_CHECKING

from game.window.opening import open_window

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

    from game.render.opengl.draw_state import DrawState

    Jobs = PriorityQueue[tuple[int, str, DrawState]]

MOST_THREADS = 4
IDLE_S = 2
# Mesa writes its cache on a thread of its own, and does not tell when it has finished.
WRITING_S = 0.03


def _compile(window: BaseWindow, jobs: Jobs) -> None:
    from game.render.opengl.draw_state import imitate

    window.switch_to()
    while True:
        _rank, digest, state = jobs.get()
        imitate(state)
        threading.Timer(WRITING_S, os.write, (sys.stdout.fileno(), f"{digest}\n".encode())).start()
        jobs.task_done()


def main() -> None:
    # The game finds out for itself what is wrong with a shader, and says so.
    threading.excepthook = lambda _: os._exit(1)
    # Nothing is ever filled in, so Mesa needs no threads for that.
    os.environ["LP_NUM_THREADS"] = "0"
    count = min(os.process_cpu_count() or 1, MOST_THREADS)
    # A thread needs a context of its own. The last one stays with this thread.
    *windows, _own = (open_window((8, 8), visible=False) for _ in range(count + 1))
    jobs: Jobs = PriorityQueue()
    for window in windows:
        threading.Thread(target=_compile, args=(window, jobs), daemon=True).start()
    with open(sys.stdin.fileno(), "rb", buffering=0) as pipe:
        while (is_due := select.select([pipe], [], [], IDLE_S)[0]) or jobs.unfinished_tasks:
            if is_due:
                digest, state = pickle.load(pipe)
                # The slowest first, so that the cores finish together.
                jobs.put((-len(state.textures), digest, state))


if __name__ == "__main__":
    try:
        main()
    finally:
        # Also when the game has gone. A tidy exit would pull LLVM from under the threads.
        os._exit(0)
