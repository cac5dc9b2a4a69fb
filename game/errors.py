"""The one kind of error that is shown to the player as it stands."""


class PlayerError(Exception):
    """Something the player can mend. The message is one line and names the cause."""
