from collections import Counter

import pytest


@pytest.fixture
def work(window, monkeypatch):
    """Counts the renderer's slow jobs: shaders linked, lands uploaded, texels baked and so on."""
    from game.render.land.ground_cache import GroundCache
    from game.render.land.land_maps import LandMaps
    from game.render.opengl import programs
    from game.render.opengl.textures import Texture

    counts = Counter()

    def count(owner, method, name, amount=lambda *_: 1):
        original = getattr(owner, method)

        def counted(self, *arguments):
            original(self, *arguments)
            counts[name] += amount(*arguments)

        monkeypatch.setattr(owner, method, counted)

    count(programs.Program, "__init__", "shaders")
    count(Texture, "_make_mipmaps", "mipmaps")
    count(LandMaps, "__init__", "lands")
    count(GroundCache, "_bake", "texels", lambda _, w, e, n, s: (e - w) * (s - n))
    count(GroundCache, "_start_over", "fresh caches")
    return counts
