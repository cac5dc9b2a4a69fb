import numpy as np
import pytest

from game.options import Options


@pytest.fixture
def develop(window):
    from game.commands.pictures import Darkroom

    def picture(frame, quality="low", size=(320, 180)):
        return np.asarray(Darkroom(Options(size, quality)).develop(frame)).astype(int)

    return picture
