"""Paints the land: its mesh, its baked colours, and what of it is in view."""
