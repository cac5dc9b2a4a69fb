"""The main menu, and the screens that lie between it and a flight."""
