#!/bin/sh
# macOS starts a file with this ending on a double-click.
exec python3 "$(dirname "$0")/main.py"
