"""Paints the textures in resources/. `python -m game.artwork` makes them all again."""
