"""Where landmarks stand, and how they sit on the land."""

import numpy as np
from pyglm import glm

from game.world.landmarks import placing, shade
from game.world.landmarks.landmark import Site
from game.world.recipes import GroundRecipe
from game.world.terrain.ground import Terrain


def places(scene):
    return {(mark.kind, *mark.pieces[0].placement.position) for mark in scene.venue.landmarks}


def test_another_start_only_takes_away_what_is_in_its_way(start, tmp_path):
    usual = places(start("farmland").scene)
    mast = _, x, _, z = min(place for place in usual if place[0] == "mast")
    text = f'extends = "farmland"\n[start]\nat_m = [{x}, {z + 30}]\nheading_deg = 0\nheight_m = 40'
    (path := tmp_path / "moved.toml").write_text(text)
    moved = places(start(path).scene)
    assert moved < usual and mast not in moved and len(usual - moved) < 3
    assert not any(kind == "arch" for kind, *_ in usual)


def test_a_placed_ship_starts_where_it_is_put_and_sails_on():
    sea = Terrain(np.full((512, 512), -30, np.float32), 10)
    for kind in ("carrier", "boat"):
        ship, wake = placing.build([(kind, Site(2500, 2500, 1))], sea, GroundRecipe())[0].pieces
        start, later = (glm.distance(ship.at(s).position.xz, glm.dvec2(2500)) for s in (0, 10))
        assert start < 1 < 40 < later
        opacity = wake.picture.pixels[..., 3]
        assert opacity[-4:].max() < 10 < 150 < opacity.max()


def test_a_rock_shades_the_ground_at_its_foot_and_away_from_the_sun(plain):
    survey = np.full((*plain.heights.shape, 4), 255, np.uint8)
    arch = placing.build([("arch", Site(320, 320, 0))], plain, GroundRecipe())
    specks = shade.specks_of(arch, plain)
    shade.hide_sky(survey, specks, plain)
    sunshine, openness = np.ones(plain.heights.shape), survey[..., shade.OPENNESS]
    for cells, light in shade.shadows(specks, plain, (0, 0.7, 0.7)):
        sunshine.flat[cells] *= light
    assert sunshine[18:26, 18:26].mean() < 0.5 and sunshine[42:64].min() == 1
    assert openness[26:38].min() < 160 and openness[:20].min() == 255
