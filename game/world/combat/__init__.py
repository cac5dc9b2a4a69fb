"""Missions: what their files say, where their units go, and when they are won."""
