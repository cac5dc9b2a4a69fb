"""Watching a replay: seeking, the marks on its timeline, and the director."""
