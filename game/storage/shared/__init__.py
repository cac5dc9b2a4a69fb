"""The `.ridge` file, in which a level goes to a friend with all that it needs."""
