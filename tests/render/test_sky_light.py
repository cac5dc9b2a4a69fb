"""How the sun, the Moon and lightning light the clouds, the air, the water and the planes."""

from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from game.frame import Item, Material, Shape, View, Weather
from game.geometry import shapes
from game.geometry.transforms import FORWARD, RIGHT, UP, direction, facing, heading_of
from game.scenes.flight.sky.weather_look import Outlook
from game.world.recipes import SkyRecipe
from game.world.sky import climate, clouds, daylight
from tests.render.test_clouds import MIDDLE, TOWER, differs
from tests.render.test_passes import CELLS, LOOK, SIZE, plain

BEFORE_TOWER = View(MIDDLE - FORWARD * 1500, facing(FORWARD))
# The tower fills these rows and columns of that view.
TOWER_PIXELS = np.s_[20:32, 42:54]
DOWN = facing(-UP, FORWARD)


@pytest.fixture(scope="module")
def draw(window):
    from game.commands.offscreen import OffscreenRenderer
    from game.options import Options

    renderers = {tier: OffscreenRenderer(Options(SIZE, tier)) for tier in ("low", "high", "ultra")}
    return lambda frame, tier: np.asarray(renderers[tier].render(frame, False)).astype(int)


def sky_at(hour):
    return daylight.sky(SkyRecipe(), hour)


def stormy(sky):
    return climate.overcast_sky(sky, climate.CLIMATES["storm"], 1)


def redness(pixels):
    return pixels[..., 0] - pixels[..., 2]


def red_thing(kind, away_m, view=BEFORE_TOWER):
    place, radius_m = view.eye + view.rotation * FORWARD * away_m, away_m / 25
    if kind == "sprite":
        return {"sprites": np.array([(*place, radius_m, 0, 0, 0, Shape.DISC, 1, 0, 0, 1)])}
    if kind == "line":
        ends = (place + RIGHT * side * radius_m for side in (-1, 1))
        return {"lines": np.array([(*end, radius_m, 1, 0, 0, 1) for end in ends])}
    transform = glm.scale(glm.translate(place), glm.dvec3(radius_m))
    return {"items": [Item(shapes.box().painted((1, 0, 0)), transform, Material(opacity=0.9))]}


@pytest.mark.parametrize("kind", ["sprite", "line", "glass"])
def test_a_volume_hides_what_is_seen_through_only_from_behind(draw, kind):
    frame = replace(plain(clouds=TOWER), view=BEFORE_TOWER)
    bare, before, behind = (
        draw(replace(frame, **changes), "ultra")[TOWER_PIXELS]
        for changes in ({}, red_thing(kind, 600), red_thing(kind, 3000))
    )
    assert differs(before, bare).sum() > 6
    assert not differs(behind, bare).any()


@pytest.mark.parametrize("kind", ["sprite", "line"])
def test_from_above_sprite_clouds_hide_what_is_under_them(draw, kind):
    view = View(MIDDLE + UP * 1500, DOWN)
    frame = replace(plain(clouds=TOWER), view=view)
    bare, above, under = (
        draw(replace(frame, **changes), "low")[TOWER_PIXELS]
        for changes in ({}, red_thing(kind, 600, view), red_thing(kind, 2100, view))
    )
    assert differs(above, bare).sum() > 6
    assert not differs(under, bare).any()


@pytest.mark.parametrize("tier", ["low", "ultra"])
def test_the_afterglow_reddens_the_side_of_a_cloud_that_faces_it(draw, tier):
    frame = replace(plain(clouds=TOWER), sky=sky_at(18.3))
    west = direction(heading_of(glm.dvec3(*frame.sky.dome.sun)))
    lit, shaded = (
        redness(draw(replace(frame, view=View(MIDDLE - way * 1500, facing(way))), tier))
        for way in (-west, west)
    )
    assert lit[27:33, 45:51].mean() > shaded[27:33, 45:51].mean() + 20


def test_the_light_on_the_clouds_never_jumps_between_sunset_and_night():
    ways = np.array([sky_at(hour).cloud_sun for hour in np.arange(18, 19.5, 0.01)])
    assert ways[0] @ ways[-1] < -0.8
    assert np.linalg.norm(np.diff(ways, axis=0), axis=1).max() < 0.3


def test_a_moonlit_volume_is_no_brighter_than_its_sprites(draw):
    frame = replace(plain(clouds=TOWER), view=BEFORE_TOWER, sky=sky_at(22))
    volume, sprites = (draw(frame, tier)[TOWER_PIXELS].mean() for tier in ("ultra", "high"))
    assert volume < sprites


def test_a_cloud_beside_a_low_sun_casts_a_shaft_of_shade_across_the_sky(draw):
    sky = sky_at(17)
    sun = glm.dvec3(*sky.sun)
    view = View(MIDDLE - sun * 4000 - glm.cross(sun, UP) * 750, facing(sun))
    clear, cloudy = (
        draw(replace(frame, sky=sky, view=view), "ultra").sum(-1)
        for frame in (plain(-900), plain(-900, clouds=TOWER))
    )
    # Beyond the cloud, and as far out on the sun's other side.
    change = np.abs(cloudy - clear)[22:30]
    assert change[:, 70:78].mean() > 10 > 2 > change[:, 18:26].mean()


def test_the_top_of_the_deck_is_bright_and_has_billows_on_high(draw):
    view = View(UP * 2500, facing(direction(0, -0.8)))
    deck = draw(replace(plain(weather=Weather(deck_m=1500)), view=view, sky=sky_at(16)), "high")
    assert np.percentile(deck[..., 1], 90) > 200
    assert deck[..., 0].std() > 14


def test_rags_under_the_deck_are_not_much_darker_than_it(draw):
    sky = climate.overcast_sky(sky_at(12), climate.CLIMATES["overcast"], 1)
    view = View(MIDDLE - FORWARD * 1200 - UP * 700, facing(direction(0, 0.45)))
    bare, ragged = (
        draw(replace(frame, view=view, sky=sky, weather=Weather(deck_m=1500)), "high")
        for frame in (plain(), plain(clouds=TOWER))
    )
    assert 0.85 < ragged[TOWER_PIXELS].mean() / bare[TOWER_PIXELS].mean() < 1


def test_warm_white_does_not_bloom_orange(draw):
    frame = replace(plain(), view=View(UP * 500, facing(UP, FORWARD)), sky=sky_at(22))
    transform = glm.scale(glm.translate(UP * 600), glm.dvec3(20, 1, 20))
    lamp = Item(shapes.box(), transform, Material(emission=(1.5, 0.62, 0.35)))
    glow = (draw(replace(frame, items=[lamp]), "high") - draw(frame, "high"))[22:32, 60:64]
    red, green, _ = glow.mean((0, 1))
    assert green > 0.5 * red > 2


def test_baked_shade_lies_away_from_the_sun_at_any_hour(draw):
    frame = plain(clouds=[(2560, 600, 2560, 300, 0, 0)])
    survey, _ = frame.land.surface()
    shade = clouds.shade_map(frame.land.clouds, frame.land.span_m)
    survey[..., 2] = 255 * (1 - np.kron(shade, np.ones((CELLS // len(shade),) * 2)))

    def brightness(hour, shade_hour):
        sun = glm.dvec3(*sky_at(shade_hour).sun)
        eye = glm.dvec3(2560, 600, 2560) - sun * (500 / sun.y)
        return draw(replace(frame, sky=sky_at(hour), view=View(eye, DOWN)), "low").mean()

    for hour, other in ((10, 14), (14, 10)):
        assert brightness(hour, hour) < 0.92 * brightness(hour, other)


def test_baked_shade_creeps_while_ground_is_baked_a_tile_at_a_time(window):
    from game.render.land.baked_light import SHADE_M_PER_STEP, CloudShade

    shade = CloudShade(plain(clouds=TOWER).land, sky_at(16), glm.dvec3())
    start_m = glm.dvec2(shade.shift_m)
    shade.follow(sky_at(16.5), glm.dvec3(), steps=1, all_anew=False)
    assert glm.distance(shade.shift_m, start_m) == pytest.approx(SHADE_M_PER_STEP)


def test_a_storm_raises_whitecaps(draw):
    frame = replace(plain(-50), view=View(UP * 60, DOWN), sky=stormy(sky_at(12)))
    calm, rough = (draw(replace(frame, weather=Weather(rain=rain)), "high") for rain in (0.5, 1))
    assert ((rough - calm).mean(-1) > 25).mean() > 0.002


def test_an_overcast_is_blue_by_night_and_warm_about_a_setting_sun():
    night, sunset = (stormy(sky_at(hour)) for hour in (22, 17.9))
    assert night.horizon[2] > 1.4 * night.horizon[0]
    assert sunset.glow[0] > sunset.glow[2] and sunset.zenith[0] < sunset.zenith[2]


@pytest.mark.parametrize("tier", ["low", "high"])
def test_a_storm_turns_a_turquoise_sea_grey(draw, tier):
    def saturation(sky):
        frame = replace(plain(-4), view=View(UP * 200, DOWN), sky=sky)
        look = [*LOOK[:24], 0.05, 0.6, 0.6, 0, 0.01, 0.1, 0.3, *LOOK[31:]]
        colour = draw(replace(frame, land=replace(frame.land, look=look)), tier).mean((0, 1))
        return 1 - colour.min() / colour.max()

    assert saturation(stormy(sky_at(12))) < 0.4 < 0.55 < saturation(sky_at(12))


@pytest.mark.parametrize("tier", ["low", "high"])
def test_water_glitters_where_it_mirrors_the_sun(draw, tier):
    frame = replace(plain(-50), sky=sky_at(16))
    east, up, south = frame.sky.sun
    sea = draw(replace(frame, view=View(UP * 300, facing(glm.dvec3(east, -up, south)))), tier)
    assert sea[24:30, 45:51].mean() > sea[24:30, 15:21].mean() + 35


def test_glossy_paint_reflects_the_sky(draw):
    frame = plain()
    green = replace(frame.sky, dome=None, **dict.fromkeys(("zenith", "horizon", "glow"), (0, 1, 0)))
    transform = glm.scale(glm.translate(glm.dvec3(0, 13, -20)), glm.dvec3(9, 0.1, 15))

    def greenness(gloss):
        wing = Item(shapes.box().painted((0, 0, 0), gloss=gloss), transform)
        paint = draw(replace(frame, sky=green, items=[wing]), "high")[33:37, 44:52]
        return (paint[..., 1] - paint[..., 0]).mean()

    assert greenness(gloss=1) > greenness(gloss=0) + 40


def test_lightning_lights_the_land_under_it_more_than_the_land_far_off(draw):
    frame = replace(plain(), view=View(UP * 200, DOWN), sky=stormy(sky_at(22)))

    def brightness(away_m):
        strike = Weather(lightning=1, lightning_at=glm.dvec3(away_m, 1500, 0))
        lamps = Outlook(frame.sky, frame.fog, strike, 0, []).lamps
        return draw(replace(frame, lamps=lamps), "high").mean()

    assert brightness(0) > 1.5 * brightness(7000)


@pytest.mark.parametrize("tier", ["low", "high"])
def test_from_high_up_the_haze_under_the_horizon_is_blue(draw, tier):
    frame = replace(plain(), view=View(UP * 6000, facing(direction(0, -0.22))))
    assert redness(draw(frame, tier)[SIZE[1] // 2]).max() < -45
