"""Ctrl-C without a traceback. Standard library only, and an old Python must be able to read it."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

STATUS = 130


def exit_silently() -> None:
    """From now on Ctrl-C ends the process at once, except inside `as_exception`."""
    # A job that was started in the background ignores Ctrl-C, and should go on doing so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    sys.unraisablehook = _unraisable


def _unraisable(event: "sys.UnraisableHookArgs") -> None:
    # In a finaliser or a ctypes callback, Python would print the interrupt and then carry on.
    if event.exc_type is KeyboardInterrupt:
        os._exit(STATUS)
    sys.__unraisablehook__(event)


def defer() -> None:
    """Before an exec: Ctrl-C waits until the new Python has called `exit_silently`."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


@contextmanager
def as_exception() -> "Iterator[None]":
    """The first Ctrl-C raises KeyboardInterrupt, so that files are closed. A second one kills."""
    before = signal.getsignal(signal.SIGINT)
    if before is signal.SIG_IGN or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = False

    def interrupt(_: int, frame: "FrameType | None") -> None:
        nonlocal pressed
        # Native modules can crash when an exception is raised while they are being imported.
        if any("importlib._bootstrap" in f.f_code.co_filename for f, _ in walk_stack(frame)):
            os._exit(STATUS)
        pressed = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    try:
        signal.signal(signal.SIGINT, interrupt)
        yield
    except Exception:
        # Libraries may turn the interrupt into an error of their own.
        if pressed:
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL if pressed else before)


@contextmanager
def on_termination(stop: "Callable[[], None]") -> "Iterator[None]":
    """A logout, a shutdown or `kill` calls `stop`, so that all is saved. A second one kills."""

    def terminate(number: int, _: "FrameType | None") -> None:
        signal.signal(number, signal.SIG_DFL)
        stop()

    with handlers_kept():
        signal.signal(signal.SIGTERM, terminate)
        yield


@contextmanager
def handlers_kept() -> "Iterator[None]":
    """Around a library that takes Ctrl-C and SIGTERM for itself."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            if handler is not None and signal.getsignal(number) is not handler:
                signal.signal(number, handler)


@contextmanager
def ignored() -> "Iterator[None]":
    """For waiting on a child process, which gets the same Ctrl-C from the console."""
    # Not SIG_IGN, which the child would inherit.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
