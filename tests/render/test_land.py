import math
from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import Fog, Frame, Item, Material, View
from game.geometry import shapes
from game.geometry.transforms import FORWARD, RIGHT, UP, direction, facing, pose, turn
from game.options import Options
from game.render.tiers import TIERS
from game.world.sky.weather import share_seen

MAGENTA = (1, 0, 1)


def masked(land, cover_channels):
    survey, cover = land.surface()
    return replace(land, surface=lambda: (survey, cover * np.uint8(cover_channels)))


def bare(session, eye, way, **changes):
    """Only the land, with no trees, under a sky of a colour that no land has."""
    frame = session.frame()
    sky = replace(frame.sky, zenith=MAGENTA, horizon=MAGENTA, glow=MAGENTA, cloud_lit=MAGENTA)
    land = replace(frame.land, clouds=frame.land.clouds[:0])
    land = masked(land, [0, 1, 1, 1])
    return Frame(View(eye, facing(way), near_m=2), sky=sky, land=land, **changes)


def is_sky(picture):
    return (picture[..., 0] > 210) & (picture[..., 1] < 12) & (picture[..., 2] > 210)


def over_magenta(quality, size):
    """Gives a function that draws frames in turn. Nothing clears the picture under land, so
    without the magenta a hole in it would show the last frame's land, and pass unseen."""
    from game.render.opengl.framebuffers import RenderTarget
    from game.render.renderer import Renderer
    from game.render.view_state import ViewState

    renderer, target, view = Renderer(TIERS[quality]), RenderTarget(size, depth=True), ViewState()
    backdrop = Renderer(TIERS["low"])

    def draw(frame):
        backdrop.draw(Frame(frame.view, sky=frame.sky), target, ViewState())
        renderer.draw(frame, target, view)
        return np.asarray(target.picture())

    return draw


@pytest.mark.parametrize(
    ("mode", "start_share", "formula"),
    [
        ("linear", 0, lambda dz: 1 - dz),
        ("linear", 0.3, lambda dz: min((1 - dz) / 0.7, 1)),
        ("exp", 0, lambda dz: math.exp(-dz)),
        ("exp2", 0, lambda dz: math.exp(-dz * dz)),
    ],
)
@pytest.mark.parametrize("z", [150, 400, 650])
def test_fog_follows_its_formula(develop, mode, start_share, formula, z):
    def wall(emission, density):
        material = Material((0, 0, 0), (0, 0, 0), (0, 0, 0), emission=(emission,) * 3)
        transform = glm.scale(pose(FORWARD * z, turn(math.pi / 2, RIGHT)), glm.dvec3(z / 30))
        item = Item(shapes.square().painted(1, gloss=0), transform, material)
        fog = Fog(mode, density, start_share=start_share)
        frame = Frame(View(glm.dvec3(), glm.dquat()), items=[item], fog=fog)
        return develop(frame)[90, 160, 0]

    assert (wall(9, 1e-3) - wall(0, 1e-3)) / wall(9, 0) == pytest.approx(
        formula(z * 1e-3), abs=0.01
    )
    plotted = share_seen(Fog(mode, 1e-3, start_share=start_share), z)
    assert plotted == pytest.approx(formula(z * 1e-3))


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_no_sky_shows_through_the_ground(start, window, quality):
    session, rng = start("free-flight"), np.random.default_rng(1)
    frame, draw = bare(session, glm.dvec3(), FORWARD), over_magenta(quality, (320, 180))
    for height in (15, 40, 300, 2000) * (1 if quality == "high" else 3):
        x, z = rng.uniform(-30_000, 30_000, 2)
        eye = glm.dvec3(x, session.scene.terrain.surface(x, z) + height, z)
        view = View(eye, facing(direction(rng.uniform(0, 7))), near_m=2)
        sky = is_sky(draw(replace(frame, view=view)))
        # Land has no overhangs, so in a level view no sky lies below any land.
        land_above = np.cumsum(~sky, 0) > 8
        assert (sky & land_above).sum() <= 2
        assert not sky[-1].any()


def test_skipping_hidden_patches_changes_no_pixel(start, develop, monkeypatch):
    from game.commands.offscreen import OffscreenRenderer
    from game.render.land.lod.horizon import Horizon

    session, frames = start("fjords"), []
    for step in range(12):
        session.play_out(0.13 if step % 2 else 12)
        frames.append(session.frame())

    def tour():
        offscreen = OffscreenRenderer(Options((320, 180), "low"))
        for frame in frames:
            yield np.asarray(offscreen.render(frame)), offscreen.renderer.triangles

    culled, fewer = zip(*tour(), strict=True)
    monkeypatch.setattr(Horizon, "hides", lambda self, eye, x, *rest: np.zeros(len(x), bool))
    whole, more = zip(*tour(), strict=True)
    assert sum(fewer) < 0.9 * sum(more)
    assert (np.abs(np.array(culled, int) - whole).max(-1) > 24).sum((1, 2)).max() <= 10


def test_keeping_patches_through_small_moves_and_turns_leaves_no_hole(start, window):
    session, rng = start("free-flight"), np.random.default_rng(5)
    frame, draw = bare(session, glm.dvec3(), FORWARD), over_magenta("low", (400, 170))
    eye = glm.dvec3(20_300, session.scene.terrain.top_m + 60, 900)
    for step in range(240):
        eye += glm.dvec3(*rng.normal((1.5, 0, 0), 2))
        way = direction(step * 0.012, -1.2)
        view = View(glm.dvec3(eye), facing(way) * turn(step * 0.004, FORWARD), 50 + step / 20, 2)
        assert is_sky(draw(replace(frame, view=view))).sum() <= 2


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_the_shore_does_not_flicker(start, develop, quality):
    session = start("islands")
    heights = session.scene.terrain.heights
    row, column = np.argwhere((np.abs(heights) < 0.05) & (np.roll(heights, 20, 1) > 8))[40]
    eye, way = glm.dvec3(column * 10, 90, row * 10 + 300), direction(0, -0.3)
    first, second = (develop(bare(session, eye + UP * lift, way), quality) for lift in (0, 0.01))
    assert (first[..., 2] > first[..., 0] + 40).mean() > 0.05
    assert (np.abs(first - second).max(-1) > 40).mean() < 0.002


def test_the_ground_is_drawn_where_the_plane_would_hit_it(start, develop):
    session, rng = start("free-flight"), np.random.default_rng(2)
    frame = bare(session, glm.dvec3(), FORWARD)
    glowing = Material(emission=(9, 0, 9), diffuse=(0, 0, 0), specular=(0, 0, 0))
    for x, z in rng.uniform(0, 20_000, (8, 2)):
        ground = glm.dvec3(x, session.scene.terrain.surface(x, z), z)
        view = View(ground + UP * 12, facing(-UP, FORWARD), fov_deg=10)
        for lift in (0.15, -0.15):
            place = glm.scale(glm.translate(ground + UP * lift), glm.dvec3(0.03))
            marker = Item(shapes.sphere(8).painted(1, gloss=0), place, glowing)
            seen = is_sky(develop(replace(frame, view=view, items=[marker]))).any()
            assert seen == (lift > 0)


def test_the_switches_change_the_picture(start, develop):
    session = start("islands")
    plain = develop(session.frame())
    for action, presses in (("water", 2), ("wireframe", 2), ("fog", 5)):
        for press in range(1, presses + 1):
            session.scene.actions[action]()
            assert (np.abs(develop(session.frame()) - plain).mean() > 0.5) == (press < presses)


def test_a_ridge_hides_the_flare(start):
    scene, verdicts = start("fjords").scene, []
    terrain, view = scene.terrain, scene.frame(1).view
    for x, z in np.random.default_rng(1).uniform(0, terrain.span_m, (150, 2)).tolist():
        eye = glm.dvec3(x, terrain.surface(x, z) + 60, z)
        frame = scene.stage.frame(View(eye, view.rotation), 1, scene.player.flyer, streaks=False)
        is_clear = terrain.first_hit(eye, eye + glm.dvec3(frame.sky.sun) * 6000) is None
        verdicts.append((is_clear, frame.glare > 0.5))
    for expected in (True, False):
        flared = [flare for is_clear, flare in verdicts if is_clear == expected]
        assert len(flared) >= 10
        assert flared.count(expected) > 0.85 * len(flared)


def test_the_flare_is_drawn_as_bright_as_the_glare(start, develop):
    frame = start("fjords").frame()
    frame.view = View(frame.view.eye + UP * 3000, facing(glm.dvec3(frame.sky.sun)))
    none, half, full = (develop(replace(frame, glare=g), size=(96, 54)) for g in (0, 0.5, 1))
    assert (full - none).sum() > 1.2 * (half - none).sum() > 1000


@pytest.mark.parametrize(
    "tier", [TIERS[n] for n in ("low", "medium", "high")], ids=lambda t: t.name
)
@pytest.mark.parametrize(("share", "fog"), [(0.97, Fog()), (0.75, Fog("exp", 1e-6))])
def test_land_is_drawn_as_far_as_the_benchmark_says(start, develop, tier, share, fog):
    """A ridge on a plain. Any fog melts the last third of the view into the sky."""
    assert tier.view_cells >= 1000
    frame = bare(start("free-flight"), glm.dvec3(0, 200, 0), RIGHT, fog=fog)
    frame.view.fov_deg = 20
    heights, column = np.ones_like(frame.land.heights), int(tier.view_cells * share)
    heights[:, column : column + 200] = 1500
    frame.land = replace(frame.land, heights=heights)
    above_the_horizon = develop(frame, tier.name, (64, 36))[13:16, 28:36]
    assert above_the_horizon[..., 1].min() > 30


@pytest.mark.parametrize("quality", ["low", "high"])
def test_dry_land_far_away_has_no_water_in_its_colour(start, develop, quality):
    frame = bare(start("free-flight"), glm.dvec3(0, 5000, 0), direction(0, -1.2))
    land = replace(masked(frame.land, [0, 0, 1, 1]), heights=frame.land.heights + 500)
    wet, drained = (
        develop(replace(frame, land=land, water=water), quality) for water in (True, False)
    )
    assert np.abs(wet - drained).mean() < 0.05
