"""What helps a human through a flight. None of it runs for a computer pilot or in a replay."""
