"""The pages of the main menu, one for each kind of scene."""
