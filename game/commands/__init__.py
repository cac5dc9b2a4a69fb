"""The commands of `cli.py`.

`gallery`, `medals`, `shipped_places` and `translations` are for maintainers, with `python -m`.
"""
