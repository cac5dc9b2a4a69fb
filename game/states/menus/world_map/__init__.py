"""The screen on which a real place is chosen."""
