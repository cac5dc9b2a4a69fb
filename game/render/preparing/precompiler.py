"""Has another process compile the shaders, on all cores, while the window goes on answering.

Mesa's software renderer takes up to a second over a program's first draw, on the thread that draws.
So that draw is put off, and is imitated in `commands/compile_shaders.py`. Mesa keeps the machine
code in its cache on disk, where the game's own draw then finds it. If anything goes wrong on the
way, that draw compiles as it always would. A GPU's driver is quick, and is left to itself.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from pyglet import gl

from game import paths
from game.render.opengl import draw_state, gl_state, textures
from game.render.opengl.draw_state import DrawState
from game.render.opengl.programs import Program, context
from game.render.preparing.time_slices import TimeSlices, checkpoint

COMMAND = (sys.executable, "-P", "-m", "game.commands.compile_shaders")


class Precompiler:
    running: Precompiler | None = None

    def __init__(self) -> None:
        self._driver = (gl.gl_info.get_renderer(), gl.gl_info.get_version_string())
        self._process: subprocess.Popen[bytes] | None = None
        # By their digests. None is sent twice, so a process that fails holds nothing up for long.
        self._sent: set[str] = set()
        self._awaited: set[str] = set()

    def puts_off(self, program: Program, slices: TimeSlices) -> bool:
        """Whether the draw that is now set up must wait."""
        state = draw_state.current(program)
        digest = sha256(ascii((self._driver, program.digest, state)).encode()).hexdigest()
        if not (digest in self._sent or _receipt(digest).exists()):
            self._send(digest, state)
        if digest in self._awaited and self._is_busy():
            slices.wait_while(self._is_busy)
            return True
        if digest in self._sent:
            checkpoint("compiled", digest)
        return False

    def close(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()
        self._process = None
        self._awaited.clear()

    def _send(self, digest: str, state: DrawState) -> None:
        self._sent.add(digest)
        # It ends by itself when it has had no work for a while.
        if self._process and self._process.poll() is not None:
            self.close()
        with suppress(OSError):
            self._process = self._process or _started()
            assert self._process.stdin
            self._process.stdin.write(pickle.dumps((digest, state)))
            self._awaited.add(digest)

    def _is_busy(self) -> bool:
        if not (self._process and self._process.stdout):
            return False
        for digest in (self._process.stdout.read() or b"").decode().split():
            self._awaited.discard(digest)
            with suppress(OSError):
                _receipt(digest).parent.mkdir(parents=True, exist_ok=True)
                _receipt(digest).touch()
        return bool(self._awaited) and self._process.poll() is None


def _receipt(digest: str) -> Path:
    """An empty file, which tells later runs that Mesa has this one."""
    return paths.cache() / "compiled" / digest


def _started() -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        COMMAND,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    assert process.stdout
    os.set_blocking(process.stdout.fileno(), False)
    return process


@contextmanager
def precompiling() -> Iterator[None]:
    """Inside the `with` block, work that is done in time slices compiles nothing itself."""
    is_mesa = sys.platform == "linux" and "llvmpipe" in gl.gl_info.get_renderer()
    if is_mesa and gl.gl_info.have_version(4, 5):
        Precompiler.running = Precompiler()
    try:
        yield
    finally:
        if Precompiler.running:
            Precompiler.running.close()
        Precompiler.running = None


def is_put_off(slices: TimeSlices) -> bool:
    """Asked just before a draw. One whose picture is needed breaks the work off."""
    precompiler, program = Precompiler.running, context.program
    if not (precompiler and program):
        return False
    # The usual causes of another variant. Asking OpenGL for all of them is too slow for each draw.
    bound = map(textures.bound.get, program.samplers)
    use = (gl_state.framebuffer.value, gl_state.blending.value, *bound)
    if use in program.uses:
        return False
    if not precompiler.puts_off(program, slices):
        program.uses.add(use)
        return False
    if not gl_state.rasterizer_discard.value:
        slices.break_off()
    return True
