"""What the GPU tiers add to a globe: larger maps, and made-up detail."""

import gc

import numpy as np
import pytest

from game.loading import solar
from game.options import Options
from game.scenes.solar.recipe import Shot
from game.ui import theme
from game.ui.drawing.canvas import QUAD, Canvas
from game.ui.hud.corner_hud import draw_corners

SIZE = (160, 90)


@pytest.fixture
def near(start):
    scene = start("solar-system").scene

    def frame(body, radii=1.22):
        scene.shots = [Shot(date="2025-05-12", look_at=body, distance_radii=radii, bodies=(body,))]
        scene.begin_step(0)
        seen = scene.frame(1)
        # The middle of a picture 1080 pixels high.
        seen.view.fov_deg = 3.66
        return seen

    return frame


def crispness(picture):
    return np.abs(np.diff(picture, n=2, axis=0)).mean()


@pytest.mark.parametrize("body", ["Sun", "Mars", "Jupiter", "Earth"])
def test_the_nearest_view_has_detail_as_fine_as_its_pixels(near, develop, body):
    frame = near(body)
    detail = crispness(develop(frame, "high", SIZE))
    assert detail > 3 * crispness(develop(frame, "low", SIZE))
    # The tone map's dithering alone gives up to 1.
    assert detail > 2


def test_a_large_map_is_read_a_band_at_a_time_by_a_gpu_tier_alone(window, start, monkeypatch):
    from game.commands.offscreen import OffscreenRenderer
    from game.render.opengl import sharp_pictures

    read, pixels = [], solar._pixels
    monkeypatch.setattr(solar, "_pixels", lambda path: read.append(path) or pixels(path))
    scene = start("solar-system").scene
    assert not any(each.sharper for item in scene.warm_up_frame().items for each in item.pictures)
    scene.shots = [Shot(date="2025-05-12", view_from="Earth", look_at="Moon", fov_deg=0.04)]
    scene.begin_step(0)
    read.clear()
    frame = scene.frame(1)
    OffscreenRenderer(Options(SIZE, "medium")).render(frame)
    assert read == []

    renderer, pictures, bands = OffscreenRenderer(Options(SIZE, "high")), [], []
    for _ in range(34):
        pictures.append(np.asarray(renderer.render(frame, False)).astype(int))
        bands.append(len(read))
    assert np.diff([0, *bands]).max() == 1
    assert read == sorted((solar.FOLDER / "sharp/moon").iterdir())
    assert np.array_equal(pictures[0], pictures[20])
    assert 1 < np.abs(pictures[-1] - pictures[0]).mean() < 20

    held = len(sharp_pictures._arrivals)
    del scene, frame, renderer
    gc.collect()
    assert len(sharp_pictures._arrivals) < held


def test_the_date_has_a_dark_plate_to_be_read_on(start):
    canvas = Canvas()
    canvas.begin((1280, 720))
    draw_corners(canvas, start("solar-system").scene.readouts(), "metric")
    plate, *letters = QUAD.iter_unpack(b"".join(canvas.quads))
    assert plate[8:12] == pytest.approx(theme.SHADE)
    assert all(
        abs(x - plate[0]) < plate[2] and abs(y - plate[1]) < plate[3] for x, y, *_ in letters
    )
