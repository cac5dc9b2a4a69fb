"""The shadows of the sun, the clouds, the landmarks and the studio's lights."""
