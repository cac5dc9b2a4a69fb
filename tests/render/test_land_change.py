from dataclasses import replace

import numpy as np
import pytest

# One level of the ground cache as it is first baked, and the strips that follow it.
PIECE_TEXELS = 130_000
# The sky is written whenever it changes.
SKY_TABLE_BYTES = 16_384


@pytest.mark.parametrize("quality", ["low", "high"])
def test_the_next_land_is_made_piece_by_piece_and_leaves_nothing_to_do(
    start, window, resize, no_shelf, work, monkeypatch, quality
):
    from game.render.display import Display
    from game.render.opengl.textures import BAND_ROWS, Texture

    resize(64, 36)
    display, write = Display(window), Texture.write

    def counted(self, x, y, size, pixels, *more):
        work["written"] += memoryview(pixels).nbytes
        write(self, x, y, size, pixels, *more)

    def show(frame):
        work.clear()
        display.begin(quality)
        display.draw(frame)
        return np.asarray(display.framebuffer.picture()).astype(int)

    monkeypatch.setattr(Texture, "write", counted)
    # The near scene has no land, which would only be slow to draw.
    here, beyond = (start(level).frame() for level in ("bounce", "canyon"))
    before, written = show(here), 0
    for _ in range(150):
        assert np.array_equal(show(replace(here, upcoming=beyond)), before)
        assert work["written"] < 2.5 * BAND_ROWS * 2048 * 4
        assert work["texels"] < PIECE_TEXELS
        written += work["written"]
    assert written > 2048**2 * 4
    prepared = show(beyond)
    assert (work["lands"], work["fresh caches"]) == (0, 0)
    assert work["written"] <= SKY_TABLE_BYTES
    display = Display(window)
    assert np.abs(show(beyond) - prepared).mean() < 3
