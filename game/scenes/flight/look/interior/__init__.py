"""What a pilot sees of the plane from the cockpit."""
