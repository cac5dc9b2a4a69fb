from itertools import combinations

import numpy as np
import pytest

from game.world.sky import weather


def test_the_three_modes_are_plainly_different(start, develop):
    session, pictures = start("free-flight"), []
    session.play_out(2)
    for _mode in range(3):
        session.scene.actions["fog"]()
        pictures.append(develop(session.frame()))
    for one, other in combinations(pictures, 2):
        assert np.abs(one - other).mean() > 0.06 * 255


def test_a_level_sets_the_density_and_the_colour_or_has_no_fog(start, develop, tmp_path):
    def frame(keys):
        path = tmp_path / "foggy.toml"
        path.write_text(f'extends = "free-flight"\n[weather]\nkind = "overcast"\n[fog]\n{keys}')
        session = start(str(path))
        return session.scene.frame(1)

    red = frame('mode = "exp"\ndensity_per_km = 20\ncolour = "#ff0000"')
    assert red.fog.density_per_m == pytest.approx(0.02)
    r, g, b = np.median(develop(red).reshape(-1, 3), 0)
    assert r > 100 > 10 * max(g, b)
    clear = frame('mode = "off"').fog
    assert (weather.share_seen(clear, 10_000), clear.mist) == (pytest.approx(1, abs=1e-3), 0)
