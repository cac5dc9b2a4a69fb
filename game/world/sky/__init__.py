"""Daylight, clouds, fog and lightning."""
