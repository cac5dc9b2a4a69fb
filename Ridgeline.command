#!/bin/sh
# macOS starts a file with this ending on a double-click.
# Apple's own python3 is too old, and may come first on the PATH. So look for a newer one, also
# where python.org's installer and Homebrew put theirs.
main="$(dirname "$0")/main.py"
IFS=:
for folder in $PATH /Library/Frameworks/Python.framework/Versions/Current/bin /opt/homebrew/bin \
    /usr/local/bin; do
    for python in "$folder/python3" "$folder"/python3.[1-9][0-9]; do
        # Without the developer tools, Apple's python3 only offers to download them.
        if [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ]; then
            continue
        fi
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 14))' 2>/dev/null; then
            exec "$python" "$main" "$@"
        fi
    done
done
echo "ridgeline: this needs Python 3.14 or later: it is free at https://www.python.org" >&2
exit 2
