"""Turns whatever goes wrong into one line and an exit status. Needs no package."""

import os
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress

from game import alerts, interrupts
from game.errors import PlayerError
from game.i18n import _


def reported(job: Callable[[], int | None]) -> int:
    try:
        with interrupts.as_exception():
            return job() or 0
    except PlayerError as error:
        alerts.report(str(error))
        return 2
    except KeyboardInterrupt:
        return interrupts.STATUS
    except BrokenPipeError:
        return 1
    except SystemExit:
        raise
    # Not only Exception: pyglet's ShaderException derives straight from BaseException.
    except BaseException as error:
        alerts.report(
            _("something unexpected went wrong ({error!r}). The log is {log}").format(
                error=error, log=_log()
            )
        )
        return 1


def _log() -> str:
    """Write the error that is being handled to a file, and give the file's name."""
    text = f"Python {sys.version} on {sys.platform}\n{sys.argv}\n\n{traceback.format_exc()}"
    for find_folder in (_log_folder, tempfile.gettempdir):
        with suppress(OSError, ImportError):
            os.makedirs(find_folder(), exist_ok=True)
            handle, name = tempfile.mkstemp(".log", "ridgeline-", find_folder())
            with open(handle, "w", encoding="utf-8", errors="replace") as file:
                file.write(text)
            return name
    print(text, file=sys.stderr)
    return _("above")


def _log_folder() -> str:
    # It needs platformdirs, which may be the very thing that is missing.
    from game import paths

    return str(paths.logs())
