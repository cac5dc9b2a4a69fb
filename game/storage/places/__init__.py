"""Real places: how they are named, and how their heights are fetched and kept."""
