#!/usr/bin/env python3
"""Double-click this file to play Ridgeline. It installs what it needs by itself."""

import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)


def main() -> int:
    root = Path(__file__).resolve().parent
    if not (root / "game").is_dir():
        print("Unpack the whole Ridgeline folder first, then open main.py in it.", file=sys.stderr)
        if sys.stdin and sys.stdin.isatty():
            input("Press Enter to close.")
        return 2
    sys.path.insert(0, str(root))
    if sys.version_info < OLDEST_PYTHON:
        from game import alerts

        alerts.report("this needs Python 3.11 or later, which is free at https://www.python.org")
        return 2
    from game import bootstrap

    return bootstrap.start(root)


if __name__ == "__main__":
    sys.exit(main())
