"""What is counted besides a mode's score: combos, side goals, finds, medals and the log."""
