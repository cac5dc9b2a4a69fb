"""What a flight sounds like, as plain data for the mixer."""
