"""What the level editor shows, and how it changes a level."""
