"""Particles, fire and wrecks."""
