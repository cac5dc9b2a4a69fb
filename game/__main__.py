"""The `ridgeline` command that pip installs. Unlike main.py, it installs nothing."""

import sys

from game import interrupts


def main() -> int:
    interrupts.exit_silently()
    from game import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
