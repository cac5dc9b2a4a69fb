"""Finding, reading, editing and writing levels."""
