"""One painter for each kind of thing besides the land."""
