"""How combat looks: units, the airship, ordnance, trails and blasts."""
