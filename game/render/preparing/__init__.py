"""Slow set-up work, spread over frames."""
