import numpy as np
import pytest


def read(level, shape, channels, number, dtype):
    from pyglet import gl

    pixels = np.empty(shape, dtype)
    gl.glGetTexImage(gl.GL_TEXTURE_2D, level, channels, number, pixels.ctypes)
    return pixels


@pytest.mark.parametrize(("rows", "columns", "last_level"), [(8, 8, 3), (3, 20, 4), (1, 2, 1)])
def test_the_smallest_mipmap_is_the_mean_of_each_channel(window, rows, columns, last_level):
    from game.render.opengl import textures

    pixels = np.zeros((rows, columns, 4), np.uint8)
    pixels[:, ::2], pixels[:, 1::2] = (200, 0, 40, 0), (0, 100, 40, 250)
    texture = textures.Texture.of(pixels)
    texture.bind("picture", textures.Sampler(textures.TRILINEAR))
    texture.select()
    smallest = read(last_level, 4, *textures.BYTES[1:], np.uint8)
    assert smallest.tolist() == pytest.approx([100, 50, 40, 125], abs=1)


def test_heights_keep_to_a_hand_even_on_the_highest_mountains(window):
    from pyglet import gl

    from game.render.opengl import textures

    heights = np.random.default_rng(0).uniform(-400, 8848, (128, 128)).astype(np.float32)
    heights[0, :2] = 0, 8848
    texture = textures.Texture(heights.shape, pixel_format=textures.HEIGHTS)
    list(texture.fill_with_heights(heights, 8848))
    texture.select()
    stored = read(0, heights.shape, gl.GL_RED, gl.GL_FLOAT, np.float32) * 8848
    assert stored[0, 0] == 0
    assert np.abs(stored - heights).max() < 0.14


def test_the_cached_mipmaps_of_artwork_are_those_of_its_own_pixels(window, monkeypatch, tmp_path):
    from pyglet import gl

    from game.render.opengl import textures

    # The cache is filled under a driver that reads nothing back, as with GALLIUM_NOOP.
    monkeypatch.setenv("RIDGELINE_HOME", str(tmp_path / "empty"))
    with monkeypatch.context() as other:
        other.setattr(gl, "glGetTexImage", lambda *_: None)
        textures.artwork.__wrapped__("stone").bind("picture", textures.Sampler(textures.TRILINEAR))

    def second_level(texture):
        texture.bind("picture", textures.Sampler(textures.TRILINEAR))
        texture.select()
        return read(1, (256, 256, 4), *textures.BYTES[1:], np.uint8)

    for name in ("stone", "grain", "stone"):
        artwork = textures.artwork.__wrapped__(name)
        pixels = read(0, (512, 512, 4), *textures.BYTES[1:], np.uint8)
        assert np.array_equal(second_level(artwork), second_level(textures.Texture.of(pixels)))
