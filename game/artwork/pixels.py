"""What all the painters do to their numbers on the way into a picture."""

import numpy as np
from PIL import Image

from game.geometry.mesh import Array


def standardised(values: Array) -> Array:
    """With a mean of 0 and a standard deviation of 1."""
    return np.asarray((values - values.mean()) / values.std())


def about_half(values: Array, deviation: float) -> Array:
    """With a mean of one half, so that a channel holds changes both ways."""
    return np.asarray(0.5 + standardised(values) * deviation)


def to_image(channels: Array) -> Image.Image:
    """From values in 0..1."""
    return Image.fromarray(np.round(channels.clip(0, 1) * 255).astype(np.uint8))
