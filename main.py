#!/usr/bin/env python3
"""Double-click this file to play Ridgeline. It installs what it needs by itself."""

import os
import sys


def refuse(text: str) -> int:
    """For when the game's own way to show a message cannot be imported."""
    print("ridgeline:", text, file=sys.stderr)
    if os.name == "nt" and sys.stdin and sys.stdin.isatty():
        print("Press Enter to close.", file=sys.stderr)
        sys.stdin.readline()
    return 2


def main() -> int:
    root = os.path.dirname(os.path.realpath(__file__))
    sys.path.insert(0, root)
    try:
        from game import interrupts

        interrupts.exit_silently()
        from game import OLDEST_PYTHON, alerts, languages
        from game.i18n import _

        languages.choose(sys.argv[1:])
        if sys.version_info < OLDEST_PYTHON:
            alerts.report(
                _("this needs Python 3.14 or later: it is free at https://www.python.org")
            )
            return 2
        from game import bootstrap
    except Exception as error:
        return refuse(f"unpack the whole Ridgeline folder, then open main.py in it ({error})")
    return bootstrap.start(root)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
