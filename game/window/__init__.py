"""Each system's window and keyboard, and the loop that runs the game in it."""
