"""Watching a replay, and saving a clip of it."""
