"""A flight's hour, weather and fog, and what shows the air."""
