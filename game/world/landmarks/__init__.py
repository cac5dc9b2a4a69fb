"""Landmarks: what stands on the land, found from its shape and its seed."""
