"""The commands of `cli.py`.

`gallery`, `medals`, `shipped_places` and `translations` are for maintainers, with `python -m`.
The game itself starts `compile_shaders`.
"""
