"""What the game keeps of a player's play, and the thread that writes it."""
