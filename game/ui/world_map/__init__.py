"""The world map: where it looks, and its picture."""
