"""Ridgeline, an arcade flight game.

Axes everywhere: x east, y up, z south, in metres, with the water at y = 0.
A map is an array indexed [z, x]. A model's nose points along -z.
"""

OLDEST_PYTHON = (3, 14)
